"""The parts of logistic regression, each on its own: sigmoid, logarithm, loss and softmax."""

from dataclasses import replace

import numpy as np

from lab import ml
from lab.experiments.controls import Number, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.plots import class_points, here
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Line, Rule
from lab.figures.plot import Plot
from lab.figures.sums import signed
from lab.figures.tables import Sheet
from lab.ml.arrays import Array, ArrayLike
from lab.ml.logistic import log_softmax, sigmoid, softmax

CHANCES = (0.01, 0.02, 0.05, *steps(0.1, 0.9, 0.1), 0.95, 0.98, 0.99)
LOOKALIKES = np.array([1] * 7 + [0] * 3)
SEPARABLE = np.array([[-3], [-2], [-1.5], [-0.5], [0.5], [1], [2], [3]])
ILLNESSES = ("cold", "flu", "allergy")


@experiment(z=Number("score z", 0.0, steps(-6, 6, 0.5)))
def squash(z: float) -> Result:
    across, p = np.linspace(-6, 6, 61), float(sigmoid(z))
    layers = [Rule("y", 0.5), Line(across, sigmoid(across)), here(z, p, "ink")]
    # With no margin, the curve would be drawn above the label 1 and below the label 0.
    plot = Plot(Axis("score z", -6, 6), Axis("probability", -0.05, 1.05, ticks=(0, 0.5, 1)), layers)
    return Result({"curve": plot}, {"p": p, "power": float(np.exp(-z))}, [sigmoid])


@experiment(x=Number("x", 1.0, (0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 2.718, 4)))
def logarithm(x: float) -> Result:
    across, power = np.geomspace(0.005, 4.2, 60), float(np.log(x))
    layers = [Rule("y", 0), Line(across, np.log(across)), here(x, power, "ink")]
    plot = Plot(Axis("x", 0, 4.2), Axis("ln x", -5, 2), layers)
    return Result({"curve": plot}, {"ln": power})


def cross_entropy(labels: Array, p: float) -> float:
    """The mean loss of giving every example the same probability of label 1."""
    return ml.log_loss(labels, np.full(len(labels), p), labels=[0, 1])


def loss_curve(labels: Array, across: ArrayLike) -> Line:
    losses = [cross_entropy(labels, p) for p in np.ravel(across)]
    return Line(across, losses, "cross-entropy")


@experiment(p=Number("p of the true class", 0.9, CHANCES))
def penalty(p: float) -> Result:
    truth = np.array([1])
    loss = cross_entropy(truth, p)
    layers = [
        Line([0, 0.5, 0.5, 1], [1, 1, 0, 0], "0/1 loss", 1, dashed=True, bold=True),
        loss_curve(truth, CHANCES),
        here(p, loss, "ink"),
    ]
    plot = Plot(Axis("p of the true class", 0, 1), Axis("loss", 0, 5), layers)
    return Result({"curve": plot}, {"loss": loss, "wrong": int(p <= 0.5)}, [ml.log_loss])


@experiment(p=Number("your p of disease", 0.99, CHANCES))
def honest(p: float) -> Result:
    ill, well = int(LOOKALIKES.sum()), int(np.sum(LOOKALIKES == 0))
    rows = []
    for name, label, patients in (("disease", 1, ill), ("healthy", 0, well)):
        each = cross_entropy(np.array([label]), p)
        given = signed(p if label else 1 - p)
        rows.append([name, str(patients), given, f"{each:.2f}", f"{patients * each:.2f}"])
    sheet = Sheet(["true class", "patients", "p given", "loss each", "total"], rows)
    loss = cross_entropy(LOOKALIKES, p)
    tried = [chance for chance in CHANCES if chance >= p]  # the whole curve would give it away
    layers = [replace(loss_curve(LOOKALIKES, tried), label=""), here(p, loss, "ink")]
    plot = Plot(Axis("your p", 0, 1), Axis("mean loss", 0.55, max(1.5, loss)), layers)
    readings = {
        "loss": loss,
        "least": min(cross_entropy(LOOKALIKES, chance) for chance in CHANCES),
        "ill": ill,
        "patients": ill + well,
    }
    return Result({"sheet": sheet, "curve": plot}, readings, [ml.log_loss])


@experiment(
    flu=Number("flu's score", 1.0, steps(-3, 5, 0.5)),
    added=Number("added to all", 0, range(4)),
)
def shares(flu: float, added: int) -> Result:
    scores = np.array([2, flu, 0]) + added
    chances = softmax(scores)
    rows = [[name, signed(score), f"{np.exp(score):.2f}"] for name, score in zip(ILLNESSES, scores)]
    figures = {
        "sheet": Sheet(["class", "score z", "e to the z"], rows),
        "bars": Bars("softmax probability", ILLNESSES, chances, format=".1%", limit=1),
    }
    return Result(figures, {"cold": chances[0], "total": chances.sum()}, [softmax, log_softmax])


@experiment(C=Number("C", 0.1, (0.01, 0.1, 1, 10, 100, 1000)))
def separable(C: float) -> Result:
    y = (SEPARABLE[:, 0] > 0).astype(int)
    model = ml.LogisticRegression(C=C, tol=1e-8).fit(SEPARABLE, y)
    across = np.linspace(-3.5, 3.5, 141)
    layers = [
        Line(across, model.predict_proba(across[:, None])[:, 1], "p"),
        *class_points(np.column_stack([SEPARABLE, y]), y, ("y = 0", "y = 1")),
    ]
    up = Axis("probability", -0.05, 1.05, ticks=(0, 0.5, 1))
    plot = Plot(Axis("x", -3.5, 3.5), up, layers, "synthetic")
    readings = {"weight": model.coef_[0, 0], "loss": ml.log_loss(y, model.predict_proba(SEPARABLE))}
    return Result({"curve": plot}, readings, [ml.LogisticRegression])
