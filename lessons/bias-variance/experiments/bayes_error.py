"""Labels that are flipped by chance, so that the lowest possible error is known."""

import numpy as np

from lab import ml
from lab.experiments.controls import Number, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import class_points
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.marks import Line, Rule
from lab.figures.plot import Plot
from lab.ml.arrays import Array, Matrix, Vector
from lab.ml.error_sources import nearest_neighbour_bound
from lab.ml.watch import tick

NAMES = ("fails", "grows")
WET_ENOUGH = 0.5
FLIPPED = 0.1
SIZES = (10, 30, 100, 300, 1000)
REPEATS = 8
QUERIES = 250


def seeds(rows: int, features: int, seed: int) -> tuple[Matrix, Array]:
    """Only the first feature matters. One label in ten, chosen at random, is flipped."""
    rng = np.random.RandomState(seed)
    X = rng.rand(rows, features)
    flipped = rng.permutation(rows) < FLIPPED * rows
    return X, ((X[:, 0] > WET_ENOUGH) ^ flipped).astype(int)


@experiment(cut=Number("boundary", 0.2, steps(0.1, 0.9, 0.1), axis="moisture"))
def by_hand(cut: float) -> Result:
    X, y = seeds(20_000, 2, 0)
    regions = Regions((grid_points((0, 1), (0, 1))[:, 0] > cut).astype(int), NAMES)
    layers = [regions, *class_points(*seeds(60, 2, 1), NAMES)]
    plot = Plot(Axis("moisture", 0, 1), Axis("seed size", 0, 1), layers, "synthetic")
    error = 1 - ml.accuracy_score(y, (X[:, 0] > cut).astype(int))
    return Result({"map": plot}, {"error": error, "bayes": FLIPPED}, [ml.accuracy_score])


@memo
def _errors_by_size(features: int) -> Vector:
    errors = np.zeros((REPEATS, len(SIZES)))
    for repeat in range(REPEATS):
        tick(repeat, REPEATS)
        new_rows = seeds(QUERIES, features, 100 + repeat)
        for column, size in enumerate(SIZES):
            model = ml.KNeighborsClassifier(1).fit(*seeds(size, features, repeat))
            errors[repeat, column] = 1 - model.score(*new_rows)
    return np.asarray(errors.mean(axis=0))


@experiment(features=Number("features", 2, (2, 5, 10, 30, 100)))
def one_neighbour(features: int) -> Result:
    errors, bound = _errors_by_size(features), nearest_neighbour_bound(FLIPPED)
    layers = [
        Rule("y", FLIPPED, "Bayes error"),
        Line([SIZES[0], SIZES[-1]], [bound, bound], "2ε(1 − ε)", 2, dashed=True),
        Line(SIZES, errors, "1-NN", "validation"),
    ]
    across = Axis("training examples", SIZES[0], SIZES[-1], log=True)
    plot = Plot(across, Axis("error on new data", 0, 0.55, percent=True), layers, "synthetic")
    readings = {"error": errors[-1], "bayes": FLIPPED, "bound": bound, "rows": SIZES[-1]}
    return Result({"curve": plot}, readings, [nearest_neighbour_bound, ml.KNeighborsClassifier])
