"""Scoring a classifier: a confusion matrix built by hand, and the measures read from it."""

from dataclasses import replace

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, Toggle, cell
from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import predictions
from lab.experiments.models import recipe
from lab.experiments.problems import load_problem
from lab.figures.bars import Bars
from lab.figures.confusion import ConfusionMatrix
from lab.figures.tables import Sheet, Span, Words
from lab.ml.arrays import Matrix
from lab.ml.metrics.scores import count_pairs

KINDS = ("genuine", "spam")
# Each message, with its true and its predicted label as positions in KINDS.
INBOX = (
    ("Lunch at one?", 0, 0),
    ("WIN cash now", 1, 1),
    ("We won the cup!", 0, 1),
    ("Train is late", 0, 0),
    ("Hi, it's me", 1, 0),
    ("Free tonight?", 0, 1),
    ("Claim a prize", 1, 1),
)
TRUE, PREDICTED = np.array([labels for _, *labels in INBOX]).T

PLACES = {"TN": (0, 0), "FP": (0, 1), "FN": (1, 0), "TP": (1, 1)}
MEANINGS = {
    "TN": ("true negative", "Correctly delivered:"),
    "FP": ("false positive", "A false alarm. Wrongly blocked:"),
    "FN": ("false negative", "Overlooked. Wrongly let through:"),
    "TP": ("true positive", "Rightly blocked:"),
}
SCORERS = {
    "recall": ml.recall_score,
    "specificity": ml.specificity_score,
    "precision": ml.precision_score,
}
# Each measure is its first cell divided by the sum of its two cells.
MEASURES = {
    "recall": ("TP", "FN", "Of the malignant tumours, what fraction did it find?"),
    "specificity": ("TN", "FP", "Of the benign tumours, what fraction did it call benign?"),
    "precision": ("TP", "FP", "Of those it called malignant, what fraction really are?"),
}


def _named_grid(
    counts: Matrix, names: tuple[str, ...], used: tuple[str, ...] = ()
) -> ConfusionMatrix:
    """A 2x2 matrix with a name in each cell. The cells in `used` stand out, in brackets."""
    tags = {place: name for name, place in PLACES.items()}
    return ConfusionMatrix(counts, names, tags=tags, used=[PLACES[n] for n in used], legend=False)


def _inbox_row(index: int, marked: bool, verdicts: bool) -> list[Span]:
    message, true, predicted = INBOX[index]
    verdict: Span = ("right", "good") if true == predicted else ("WRONG", "bad")
    row: list[Span] = [message, KINDS[true], KINDS[predicted] if marked else "?"]
    return [*row, verdict if marked else ""] if verdicts else row


@experiment(seen=Number("messages", 1, range(1, len(INBOX) + 1), playable=True, selects="item"))
def inbox(seen: int) -> Result:
    """A made-up spam filter, marked one message at a time."""
    true, predicted = TRUE[:seen], PREDICTED[:seen]
    counts = ml.confusion_matrix(true, predicted, labels=(0, 1))
    accuracy = ml.accuracy_score(true, predicted)

    def sheet(verdicts: bool) -> Sheet:
        header = ["message", "true", "predicted"]
        if verdicts:
            header.append("verdict")
        rows = [_inbox_row(index, index < seen, verdicts) for index in range(len(INBOX))]
        return Sheet(header, rows, seen - 1, "synthetic messages")

    matrix = ConfusionMatrix(counts, KINDS, selected=(int(true[-1]), int(predicted[-1])))
    figures = {"marked": sheet(True), "list": sheet(False), "matrix": replace(matrix, legend=False)}
    readings = {name.lower(): int(counts[place]) for name, place in PLACES.items()} | {
        "wrong": int(np.sum(true != predicted)),
        "accuracy": accuracy,
        "error": 1 - accuracy,
    }
    return Result(figures, readings, [ml.accuracy_score, count_pairs])


@experiment(cell=cell("cell", (0, 0), 2, 2))
def four_names(cell: tuple[int, int]) -> Result:
    """The name of a cell, and the messages in it."""
    counts = ml.confusion_matrix(TRUE, PREDICTED)
    name = next(name for name, place in PLACES.items() if place == cell)
    term, meaning = MEANINGS[name]
    inside = [f"  “{message}”" for message, *labels in INBOX if tuple(labels) == cell]
    inside += [""] * (counts.max() - len(inside))  # so that the matrix above does not move
    figures = {
        "matrix": replace(_named_grid(counts, KINDS), selected=cell),
        "meaning": Words(["", (f"{name}: {term}", "accent"), "", meaning, *inside], width=34),
    }
    return Result(figures, {"count": int(counts[cell])}, [count_pairs])


def _worked(counts: Matrix, measure: str) -> Words:
    part, other, question = MEASURES[measure]
    top, rest = counts[PLACES[part]], counts[PLACES[other]]
    lines: list[Span] = [
        (measure, "accent"),
        question,
        "",
        f"  {part} / ({part} + {other})",
        f"= {top} / ({top} + {rest})",
        f"= {top / (top + rest):.0%}",
    ]
    return Words(lines, width=30)


@experiment(
    # A larger k never predicts malignant, and then precision is undefined.
    k=Number("k", 15, (15, 51, 101, 151, 201, 251, 275, 301)),
    measure=Choice("metric", "recall", list(MEASURES)),
    f1_code=Toggle("open the code on F1", False),
)
def tumours(k: int, measure: str, f1_code: bool) -> Result:
    """kNN on the size and texture of cell nuclei. Malignant is the positive class."""
    data = load_problem("breast_cancer", "mean_radius,mean_texture")
    true = data.y_validation
    predicted = predictions(data, recipe("knn", scale=True, k=k), "validation")
    counts, names = ml.confusion_matrix(true, predicted), tuple(data.classes)
    precision, recall = ml.precision_score(true, predicted), ml.recall_score(true, predicted)
    f1 = ml.f1_score(true, predicted)
    labels = ["precision", "recall", "mean of both", "F1"]
    values = [precision, recall, (precision + recall) / 2, f1]
    figures = {
        "matrix": _named_grid(counts, names),
        "used": _named_grid(counts, names, MEASURES[measure][:2]),
        "sum": _worked(counts, measure),
        "f1": Bars("the tumour model", labels, values, [0, 1, "muted", 2], ".2f", 1),
    }
    readings = {name.lower(): int(counts[place]) for name, place in PLACES.items()} | {
        "rows": len(true),
        "benign_share": float(np.mean(data.y_train == 0)),
        "precision": precision,
        "recall": recall,
        "specificity": ml.specificity_score(true, predicted),
        "f1": f1,
    }
    first = ml.f1_score if f1_code else SCORERS[measure]
    return Result(figures, readings, [first, *SCORERS.values(), ml.f1_score])


@experiment(
    tn=Number("TN", 1, (0, 999)),
    fp=Number("FP", 1, (0, 999)),
    fn=Number("FN", 1, (0, 999)),
    tp=Number("TP", 1, (0, 999)),
    by_row=Toggle("fractions of each row", False),
)
def given_counts(tn: int, fp: int, fn: int, tp: int, by_row: bool) -> Result:
    """A spam filter's matrix, for a question to show."""
    grid = ConfusionMatrix(np.array([[tn, fp], [fn, tp]]), KINDS, by_row, legend=False)
    return Result({"matrix": grid})
