"""What becomes of distances as the number of features grows."""

import numpy as np
from numpy.random import RandomState

from lab import ml
from lab.experiments.controls import Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import here
from lab.figures.areas import Regions
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Columns, Line
from lab.figures.plot import Plot
from lab.figures.theme import Tone
from lab.ml.arrays import Vector
from lab.ml.distances import euclidean

from .scaling import wine_error, wines

JUNK = (0, 10, 30, 100, 300, 1000)
DIMENSIONS = (1, 2, 3, 5, 10, 20, 50, 100, 300, 1000)
POINTS, MARGIN = 500, 0.05


@memo
def error_with_junk(columns: int) -> float:
    X = wines()[0]
    junk = RandomState(0).randn(columns, len(X)).T  # more columns keep the earlier ones
    return wine_error(np.hstack([X, junk]), scale=True)


@experiment(junk=Number("random features", 0, JUNK, ","))
def junk_features(junk: int) -> Result:
    errors = [error_with_junk(columns) if columns <= junk else np.nan for columns in JUNK]
    labels = ["real features only", *(f"+ {n:,} random" for n in JUNK[1:])]
    tones: list[Tone] = ["validation"] * len(errors)
    bars = Bars("validation error", labels, errors, tones, ".0%", 0.6)
    readings = {"validation_error": error_with_junk(junk)}
    return Result({"errors": bars}, readings, [ml.KNeighborsClassifier])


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
    return Result({"distances": plot}, readings, [euclidean])


def share_near_surface(d: int, margin: float = MARGIN) -> float:
    """The fraction of a cube of side 1 that lies within `margin` of its surface."""
    return 1 - (1 - 2 * margin) ** d


def square_with_edge() -> Plot:
    """The two-feature case, on a grid whose squares are MARGIN wide."""
    is_edge = np.pad(np.zeros((round(1 / MARGIN) - 2,) * 2, int), 1, constant_values=1)
    regions = Regions(is_edge, ["middle", "edge"], verb="")
    axes = Axis("feature 1", 0, 1), Axis("feature 2", 0, 1)
    spoken = f"A square of side 1. The points near the edge form a border {MARGIN} wide."
    return Plot(*axes, [regions], equal=True, spoken=spoken)


@experiment(d=Number("features, d", 2, DIMENSIONS[:8]), curve=Toggle("show the curve", True))
def surface(d: int, curve: bool) -> Result:
    sizes = np.arange(1, d + 1)
    points = RandomState(0).rand(2000, d)
    counted = np.mean((np.minimum(points, 1 - points) < MARGIN).any(axis=1))
    layers = [
        Line(sizes, [share_near_surface(size) for size in sizes.tolist()], tone=1),
        here(d, share_near_surface(d), "ink"),
    ]
    across = Axis("features, d", 1, DIMENSIONS[7], log=True)
    plot = Plot(across, Axis("near the edge", 0, 1, percent=True), layers)
    readings = {"share": share_near_surface(d), "counted": counted}
    return Result({"share": plot if curve else square_with_edge()}, readings)
