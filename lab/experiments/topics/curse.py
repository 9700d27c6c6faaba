"""What becomes of distances as the features pile up."""

import numpy as np
from numpy.random import RandomState

from lab import ml
from lab.experiments.controls import Number
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.topics.scaling import wine_error, wines
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Columns, Line, Points
from lab.figures.plot import Plot
from lab.ml.arrays import Vector

JUNK = (0, 10, 30, 100, 300, 1000)
DIMENSIONS = (1, 2, 3, 5, 10, 20, 50, 100, 300, 1000)
POINTS, RIND = 500, 0.05


@memo
def error_with_junk(columns: int) -> float:
    X = wines()[0]
    junk = RandomState(0).randn(columns, len(X)).T  # more columns keep the earlier ones
    return wine_error(np.hstack([X, junk]), scale=True)


@experiment(junk=Number("random features", 0, JUNK, ","))
def junk_features(junk: int) -> Result:
    errors = [error_with_junk(columns) for columns in JUNK if columns <= junk]
    labels = [f"+ {columns:,} random" for columns in JUNK[: len(errors)]]
    bars = Bars("validation error", labels, errors, (), ".0%", 0.6)
    return Result({"errors": bars}, {"validation_error": errors[-1]}, [ml.KNeighborsClassifier])


@memo
def distances_in_cube(d: int) -> Vector:
    points = RandomState(0).rand(POINTS + 1, d)
    distances: Vector = ml.euclidean_distances(points[:1], points[1:])[0]
    return distances


@experiment(d=Number("features, d", 2, DIMENSIONS[1:], ",", playable=True))
def crowd(d: int) -> Result:
    shares = distances_in_cube(d) / distances_in_cube(d).max()
    heights, edges = np.histogram(shares, np.linspace(0, 1, 26))
    across = Axis("distance ÷ farthest distance", 0, 1)
    plot = Plot(across, Axis("points", 0, whole=True), [Columns(edges, heights)], "synthetic")
    readings = {"ratio": shares.min(), "points": POINTS}
    return Result({"distances": plot}, readings, [ml.euclidean_distances])


def rind_share(d: int, rind: float = RIND) -> float:
    """The share of a cube of side 1 that lies within `rind` of its surface."""
    return 1 - (1 - 2 * rind) ** d


@experiment(d=Number("features, d", 2, DIMENSIONS[:8]))
def surface(d: int) -> Result:
    sizes = np.arange(1, d + 1)
    points = RandomState(0).rand(2000, d)
    counted = np.mean((np.minimum(points, 1 - points) < RIND).any(axis=1))
    layers = [
        Line(sizes, [rind_share(size) for size in sizes.tolist()]),
        Points([d], [rind_share(d)], "", "ink", "★"),
    ]
    across = Axis("features, d", 1, DIMENSIONS[7], log=True)
    plot = Plot(across, Axis("share in the crust", 0, 1, percent=True), layers)
    return Result({"share": plot}, {"share": rind_share(d), "counted": counted})
