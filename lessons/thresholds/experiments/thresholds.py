"""Tumours scored by kNN's vote fraction, and all that depends on where the threshold stands."""

import math
from dataclasses import replace

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import knn
from lab.experiments.memo import memo
from lab.experiments.problems import load_problem
from lab.figures.axis import Axis
from lab.figures.canvas import Canvas
from lab.figures.confusion import ConfusionMatrix
from lab.figures.marks import Columns, Label, Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.figures.tables import Sheet
from lab.figures.theme import Tone
from lab.ml.arrays import Array, Vector
from lab.ml.metrics.ranking import counts_by_threshold

NEIGHBOURS = 10
SCORE_STEP = 1 / NEIGHBOURS
THRESHOLDS = steps(0, 1 + SCORE_STEP, SCORE_STEP)  # the last is above every score
THRESHOLD = Number("threshold", 0.5, THRESHOLDS, ".1f", axis="score")
CLASSES = ("benign", "cancer")
SCORES_SHOWN = (-0.037, 1.03)  # at 80x24, each score then gets exactly three columns
TALLY_RANGE = (-18, 36)  # benign tumours are counted upwards, and cancers downwards
COUNTS_AT = (27, -16)  # the heights at which each class's counts are written
USUAL = "texture and smoothness"
FEATURES = {
    "one useless feature": "texture_error",
    "symmetry": "mean_symmetry",
    USUAL: "mean_texture, mean_smoothness",
    "all 30": "",
}


@memo
def scored(features: str = USUAL) -> tuple[Array, Vector]:
    """Each validation example's label (1 for cancer), and its vote fraction for cancer."""
    data = load_problem("breast_cancer", FEATURES[features])
    model = knn(NEIGHBOURS, scale=True)
    shares = model.fit(data.X_train, data.y_train).predict_proba(data.X_validation)
    return data.y_validation, shares[:, 1].round(10)


def counts_at(truth: Array, scores: Vector, threshold: float) -> Array:
    """Predict positive where the score is at least the threshold.

    Returns the confusion matrix [[TN, FP], [FN, TP]].
    """
    predicted = (scores >= threshold).astype(int)
    return ml.confusion_matrix(truth, predicted, labels=[0, 1])


def total_cost(counts: Array, price: int) -> int:
    """A false positive costs 1, and a false negative costs `price`."""
    (_, fp), (fn, _) = counts
    return int(fp + price * fn)


class ColumnFromZero(Columns):
    """One column that rises from y = 0, or hangs from it, in halves of a cell."""

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        left, right = x.position(self.edges) * canvas.width
        first, width = round(left), max(1, round(right - left))
        zero, end = y.position([0, *np.ravel(self.heights)]) * canvas.height
        rises, halves = end > zero, math.ceil(2 * abs(end - zero))
        for cell in range(math.ceil(halves / 2)):
            level = round(zero) + (cell if rises else -1 - cell)
            block = "█" if 2 * cell + 1 < halves else "▄" if rises else "▀"
            if not rises and canvas.theme.colour(self.tone) is None:
                block = "░"  # or it would merge with the column above
            canvas.write(first, canvas.height - 1 - level, block * width, self.tone)


def tally(truth: Array, scores: Vector, threshold: float) -> Plot:
    """How many examples of each class got each score, on either side of the threshold."""
    left, right = SCORES_SHOWN
    cut = threshold - SCORE_STEP / 2
    columns: list[Layer] = []
    labels: list[Layer] = []
    table = [[f"{score:g}"] for score in THRESHOLDS[:-1]]
    for code, direction in enumerate((1, -1)):
        for score, line in zip(THRESHOLDS, table):
            rows = int(np.sum((truth == code) & (scores == score)))
            line.append(str(rows))
            tone: Tone = 0 if (score >= threshold) == code else "bad"
            edges = score - SCORE_STEP / 3, score + SCORE_STEP / 3
            columns.append(ColumnFromZero(edges, [direction * rows], tone=tone))
            labels.append(Label(score, COUNTS_AT[code], str(rows), tone))
    for side, start, end in (("negative", left, cut), ("positive", cut, right)):
        if end - start > 2.5 * SCORE_STEP:  # else the word would cross the line
            labels.append(Label((start + end) / 2, TALLY_RANGE[1], side, "muted"))
    across = Axis("score", left, right, ticks=steps(0, 1, 0.2))
    up = Axis("tumours with each score", *TALLY_RANGE, ticks=dict(zip(COUNTS_AT, CLASSES)))
    told = Sheet(["score", *CLASSES], table, title=up.label).describe()
    layers = [*columns, Rule("x", cut, tone="accent"), *labels]
    return Plot(across, up, layers, spoken=f"{told}\nThe threshold is {threshold:g}.")


@experiment(threshold=THRESHOLD)
def slide(threshold: float) -> Result:
    truth, scores = scored()
    counts = counts_at(truth, scores, threshold)
    (_, fp), (fn, tp) = counts.tolist()
    figures = {
        "tally": tally(truth, scores, threshold),
        "matrix": ConfusionMatrix(counts, CLASSES, legend=False),
    }
    readings = {"k": NEIGHBOURS, "fp": fp, "fn": fn, "tp": tp, "recall": tp / (tp + fn)}
    return Result(figures, readings, [counts_at, ml.KNeighborsClassifier])


@experiment(price=Number("cost of a false negative", 1, (1, 2, 3, 5, 10)))
def costs(price: int) -> Result:
    total = np.array([total_cost(counts_at(*scored(), t), price) for t in THRESHOLDS])
    best = int(total.argmin())
    layers = [
        Line(THRESHOLDS, total, "total cost"),
        Points([THRESHOLDS[best]], [total[best]], "cheapest", "ink", "★"),
    ]
    plot = Plot(Axis("threshold", 0, THRESHOLDS[-1]), Axis("total cost", 0, 200), layers)
    readings = {
        "best": THRESHOLDS[best],
        "best_cost": int(total[best]),
        "cost_at_half": int(total[THRESHOLDS.index(0.5)]),
    }
    return Result({"cost": plot}, readings, [total_cost, counts_at])


def share_axis(label: str) -> Axis:
    return Axis(label, 0, 1, percent=True, ticks=(0, 0.5, 1))


def roc_plot(across: Vector, up: Vector, *marks: Layer) -> Plot:
    guessing = Line([0, 1], [0, 1], "guessing", "muted", dashed=True)
    layers = [guessing, Line(across, up, "model"), *marks]
    return Plot(share_axis("false positive rate"), share_axis("true positive rate"), layers, "ROC")


@experiment(threshold=THRESHOLD)
def trace(threshold: float) -> Result:
    """The ROC curve, drawn as far as this threshold."""
    truth, scores = scored()
    across, up, cuts = ml.roc_curve(truth, scores)
    across, up = across[cuts >= threshold], up[cuts >= threshold]
    here = Points(across[-1:], up[-1:], "this threshold", "ink", "★")
    readings = {"rate": across[-1], "recall": up[-1]}
    code = [ml.roc_curve, counts_by_threshold]
    return Result({"roc": roc_plot(across, up, here)}, readings, code)


@experiment(features=Choice("features", USUAL, list(FEATURES)))
def area(features: str) -> Result:
    truth, scores = scored(features)
    across, up, _ = ml.roc_curve(truth, scores)
    readings = {"auc": ml.roc_auc_score(truth, scores)}
    return Result({"roc": roc_plot(across, up)}, readings, [ml.roc_auc_score, ml.roc_curve])


@experiment(copies=Number("copies of each benign example", 1, (1, 2, 5, 10, 20)))
def rarer(copies: int) -> Result:
    """Copying the benign examples makes cancer rarer, and changes nothing else."""
    truth, scores = scored()
    repeats = np.where(truth == 0, copies, 1)
    truth, scores = truth.repeat(repeats), scores.repeat(repeats)
    across, up, _ = ml.roc_curve(truth, scores)
    precision, recall, _ = ml.precision_recall_curve(truth, scores)
    flagged = (scores >= 0.5).astype(int)
    readings = {
        "cancer_share": truth.mean(),
        "auc": ml.roc_auc_score(truth, scores),
        "precision": ml.precision_score(truth, flagged),
        "recall": ml.recall_score(truth, flagged),
    }
    # The last point, at a recall of 0, is a convention and belongs to no threshold.
    curve = [
        Line(recall[:-1], precision[:-1]),
        Points([readings["recall"]], [readings["precision"]], "threshold 0.5", "ink", "★"),
    ]
    on_roc = Points([flagged[truth == 0].mean()], [readings["recall"]], "", "ink", "★")
    figures = {
        "roc": replace(roc_plot(across, up), layers=[Line(across, up), on_roc]),
        "precision": Plot(share_axis("recall"), share_axis("precision"), curve, "precision-recall"),
    }
    return Result(figures, readings, [ml.precision_recall_curve, counts_by_threshold])
