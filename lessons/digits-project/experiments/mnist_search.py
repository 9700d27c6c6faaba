"""The digits project: searching with sketches, and matching from one example."""

import numpy as np

from lab.experiments.controls import Number, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import large_memo, memo
from lab.figures.bars import Bars
from lab.ml.arrays import Matrix
from lab.ml.confidence import UNKNOWN, match
from lab.ml.search._pruning import main_axes, pruned_nearest, sketch, squared_lengths
from lab.ml.watch import tick

from .mnist_rows import CHECKED, INK, training, validation

STORED = 3000
LENGTH = Number("numbers in a sketch", 5, (5, 10, 20, 40, 80))
KNOWN_DIGITS = 5  # the matcher is shown 0 to 4; the rest are unknown classes
MATCHED = 500


def _distances(queries: Matrix, X: Matrix) -> Matrix:
    """By one matrix product, which is far quicker than subtracting every pair of rows."""
    squares = squared_lengths(queries)[:, None] + squared_lengths(X) - 2 * queries @ X.T
    distances: Matrix = np.sqrt(squares.clip(0))
    return distances


@large_memo
def _searched(checked: int) -> tuple[Matrix, Matrix, Matrix, Matrix]:
    """Centred rows and queries, the main axes, and every true distance to judge by."""
    X, queries = training(STORED, False)[0] / INK, validation(checked, False)[0] / INK
    X, queries = X - X.mean(axis=0), queries - X.mean(axis=0)
    tick(0, 2)
    axes = main_axes(X[:1000], int(LENGTH.values[-1]))
    tick(1, 2)
    return X, queries, axes, _distances(queries, X)


@memo
def _sketch_readings(length: int, checked: int) -> dict[str, float]:
    X, queries, axes, distances = _searched(checked)
    axes = axes[:, : length - 1]  # a sketch's last number is the length of the residual
    bounds = _distances(sketch(queries, axes), sketch(X, axes))
    guess, nearest = bounds.argmin(axis=1), distances.argmin(axis=1)
    limits = distances[np.arange(checked), guess]
    labels, truth = training(STORED, False)[1], validation(checked, False)[1]
    return {
        "measured": float(np.sum(bounds <= limits[:, None]) / checked),
        "lost": int(np.sum(bounds[np.arange(checked), nearest] > limits)),
        "found": float(np.mean(guess == nearest)),
        "accuracy": float(np.mean(labels[guess] == truth)),
        "exact_accuracy": float(np.mean(labels[nearest] == truth)),
    }


@experiment(length=LENGTH, checked=CHECKED)
def sketches(length: int, checked: int) -> Result:
    readings = _sketch_readings(length, checked)
    work = Bars(
        "true distances calculated, for an average query",
        ["plain search", "with sketches"],
        [STORED, readings["measured"]],
        ["muted", 0],
        format=",.0f",
    )
    quality = Bars(
        "fraction of the validation images",
        ["sketch: true nearest", "sketch: right digit", "exact 1-NN: right digit"],
        [readings[name] for name in ("found", "accuracy", "exact_accuracy")],
        [0, 0, "muted"],
        format=".0%",
        limit=1,
    )
    return Result({"work": work, "quality": quality}, readings, [pruned_nearest, sketch])


@experiment(threshold=Number("reject beyond", 12.0, steps(4, 12, 0.25)))
def one_example(threshold: float) -> Result:
    (X, y), (queries, truth) = training(100, True), validation(MATCHED, True)
    examples = np.array([X[y == digit][0] for digit in range(KNOWN_DIGITS)])
    answers = match(examples / INK, queries / INK, threshold)
    known, rejected = truth < KNOWN_DIGITS, answers == UNKNOWN
    readings = {
        "named": float(np.mean(answers[known] == truth[known])),
        "misnamed": float(np.mean((answers != truth)[known] & ~rejected[known])),
        "refused": float(rejected[known].mean()),
        "let_in": float(np.mean(~rejected[~known])),
    }
    labels = [
        "0 to 4: correct",
        "0 to 4: wrong digit",
        "0 to 4: rejected",
        "5 to 9: accepted",
    ]
    shares = list(readings.values())
    bars = Bars("validation images", labels, shares, ["good", "muted", "bad", "bad"], ".0%", 1)
    return Result({"outcomes": bars}, readings, [match])
