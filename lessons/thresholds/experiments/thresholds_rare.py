"""A rare illness: the rule that always says no, and a model on balanced training examples."""

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import knn
from lab.experiments.memo import memo
from lab.experiments.problems import load_problem
from lab.figures.bars import Bars
from lab.figures.confusion import ConfusionMatrix
from lab.ml.arrays import Array, Matrix

NEIGHBOURS = 15
ALWAYS_NO = "always healthy"
CLASSES = ("healthy", "ill")
CELL_NAMES = {(0, 0): "TN", (0, 1): "FP", (1, 0): "FN", (1, 1): "TP"}
ALL_ROWS = 20  # more healthy examples for each ill one than the table holds


@memo
def patients(part: str) -> tuple[Matrix, Array]:
    """Two hormone levels, and 1 for an underactive thyroid."""
    data = load_problem("thyroid", "t3, tt4")
    X, y = data.rows(part)
    return X, (y == data.classes.index("hypothyroid")).astype(int)


def undersample(y: Array, healthy_per_ill: int) -> Array:
    """Keep every ill example, and the first of the shuffled healthy ones."""
    healthy = np.flatnonzero(y == 0)[: healthy_per_ill * y.sum()]
    return np.append(np.flatnonzero(y == 1), healthy)


def kept_rows(healthy_per_ill: int) -> tuple[Matrix, Array]:
    X, y = patients("train")
    kept = undersample(y, healthy_per_ill)
    return X[kept], y[kept]


@memo
def answers(model: str, healthy_per_ill: int) -> Array:
    learner = ml.DummyClassifier() if model == ALWAYS_NO else knn(NEIGHBOURS, scale=True)
    return learner.fit(*kept_rows(healthy_per_ill)).predict(patients("validation")[0])


@experiment(
    model=Choice("model", "kNN", (ALWAYS_NO, "kNN")),
    ratio=Number("healthy examples per ill one, at most", ALL_ROWS, (1, 2, 5, 10, ALL_ROWS)),
    named=Toggle("name the cells", False),
)
def screening(model: str, ratio: int, named: bool) -> Result:
    truth, predicted = patients("validation")[1], answers(model, ratio)
    counts = ml.confusion_matrix(truth, predicted)
    scores = {
        "accuracy": ml.accuracy_score(truth, predicted),
        "recall": ml.recall_score(truth, predicted),
        "specificity": ml.specificity_score(truth, predicted),
        "balanced": ml.balanced_accuracy_score(truth, predicted),
    }
    names = ["accuracy", "recall", "specificity", "balanced accuracy"]
    values = list(scores.values())
    if named:
        matrix = ConfusionMatrix(counts, CLASSES, tags=CELL_NAMES, legend=False)
    else:
        matrix = ConfusionMatrix(counts, CLASSES, margins="totals")
    figures = {
        "matrix": matrix,
        "pair": Bars("on the validation set", names[:2], values[:2], format=".1%", limit=1),
        "four": Bars("on the validation set", names, values, format=".1%", limit=1),
    }
    labels = kept_rows(ratio)[1]
    readings = scores | {
        "patients": len(truth),
        "ill": int(truth.sum()),
        "found": int(counts[1, 1]),
        "false_alarms": int(counts[0, 1]),
        "training_ill": int(labels.sum()),
        "training_healthy": int(np.sum(labels == 0)),
    }
    if model == ALWAYS_NO:
        return Result(figures, readings, [ml.balanced_accuracy_score, ml.DummyClassifier])
    code = [undersample, ml.balanced_accuracy_score, ml.KNeighborsClassifier]
    return Result(figures, readings, code)
