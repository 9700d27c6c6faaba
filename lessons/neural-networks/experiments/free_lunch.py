"""No model wins everywhere: a contest on three tasks, and a count of every possible task."""

from itertools import product

import numpy as np
from numpy.random import RandomState

from lab import ml
from lab.data.synthetic import Sample
from lab.experiments.controls import Choice
from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import contest_errors
from lab.experiments.memo import memo
from lab.experiments.models import recipe
from lab.figures.bars import Bars
from lab.figures.theme import Tone
from lab.ml.arrays import Vector

ROWS, COLUMNS, VALIDATION_ROWS = 200, 20, 1000
MODEL_NAMES = (
    *("knn", "perceptron", "logistic", "naive-bayes", "tree"),
    *("forest", "adaboost", "svm", "network"),
)


def oblique(rows: int, rng: RandomState) -> Sample:
    """A linear boundary that depends on every feature."""
    X = rng.randn(rows, COLUMNS)
    return X, (X.sum(axis=1) > 0).astype(int)


def box(rows: int, rng: RandomState) -> Sample:
    """A square in two features. The others are useless."""
    X = rng.uniform(-2, 2, (rows, COLUMNS))
    return X, (abs(X[:, :2]).max(axis=1) < 1.4).astype(int)


def spreads(rows: int, rng: RandomState) -> Sample:
    """Both classes centre on 0. One is wider in the odd features, and one in the even."""
    y = np.arange(rows) % 2
    return rng.randn(rows, COLUMNS) * np.where((np.arange(COLUMNS) + y[:, None]) % 2, 1.5, 1), y


TASKS = {"oblique": oblique, "box": box, "spreads": spreads}


@memo
def _errors(task: str) -> Vector:
    rng = RandomState(0)
    train, validation = TASKS[task](ROWS, rng), TASKS[task](VALIDATION_ROWS, rng)
    return contest_errors([recipe(name).build(True) for name in MODEL_NAMES], train, validation)


@experiment(task=Choice("task", "oblique", tuple(TASKS)))
def contest(task: str) -> Result:
    errors = _errors(task)
    leading = errors <= errors.min() + 0.01  # a smaller difference is within sampling noise
    labels = [f"{'★' if ahead else ' '} {name}" for name, ahead in zip(MODEL_NAMES, leading)]
    tones: list[Tone] = ["good" if ahead else "muted" for ahead in leading]
    title = "Validation error, synthetic (★ best, or within a point)"
    readings = {name.replace("-", "_"): error for name, error in zip(MODEL_NAMES, errors)}
    readings |= {"best": errors.min(), "rows": ROWS, "columns": COLUMNS}
    bars = Bars(title, labels, errors, tones, ".0%", 0.55)
    winner = recipe(MODEL_NAMES[int(errors.argmin())]).build(True)[-1]
    return Result({"bars": bars}, readings, [type(winner)])


TRUTHS = ["".join(labels) for labels in product("AB", repeat=3)]


@experiment(guess=Choice("your predictions", TRUTHS[0], TRUTHS))
def every_task(guess: str) -> Result:
    right = [round(3 * ml.accuracy_score(list(truth), list(guess))) for truth in TRUTHS]
    labels = [f"if the truth is {truth}" for truth in TRUTHS]
    bars = Bars("Predictions that are right, of 3", labels, right, (), ".0f", 3)
    return Result({"table": bars}, {"accuracy": np.mean(right) / 3})
