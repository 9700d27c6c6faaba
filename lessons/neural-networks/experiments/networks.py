"""A network in training: its decision regions beside its loss, at any epoch."""

from dataclasses import dataclass

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import inputs
from lab.experiments.memo import memo
from lab.experiments.plots import axes_of, class_points, here
from lab.experiments.problems import DATA, Problem
from lab.figures.areas import Regions
from lab.figures.axis import Axis
from lab.figures.confidence import from_probabilities
from lab.figures.error_curves import ErrorCurves
from lab.figures.figure import Figure
from lab.figures.marks import Line
from lab.figures.network import NetworkDiagram
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Matrix, Vector
from lab.ml.logistic.probabilities import sigmoid
from lab.ml.neural_network.backpropagation import cross_entropy, forward

EPOCHS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500)
MOST_POINTS = 100
SOLVERS = {"Adam": "adam", "plain descent": "sgd"}


@dataclass(frozen=True)
class Snapshot:
    weights: list[Matrix]
    biases: list[Vector]
    activation: str

    def scores(self, X: Matrix) -> Matrix:
        return forward(X, self.weights, self.biases, self.activation)[-1]

    def loss(self, X: Matrix, y: Vector) -> float:
        return cross_entropy(self.scores(X), y[:, None])[0]

    def error(self, X: Matrix, y: Vector) -> float:
        return float(np.mean((self.scores(X)[:, 0] > 0) != y))


class MainPlot(Plot):
    """Among three figures, it gets a whole row of a large window, and is not pressed flat."""

    emphasis = 3


@memo
def history(
    data: Problem,
    sizes: tuple[int, ...],
    activation: str,
    optimiser: str,
    rate: float,
    draw: int,
    last: int,
) -> tuple[list[Snapshot], Matrix]:
    """The network at each of EPOCHS up to `last`, and its training and validation loss."""
    model = ml.MLPClassifier(
        sizes,
        activation,
        solver=SOLVERS[optimiser],
        momentum=0,
        alpha=0,
        learning_rate_init=rate,
        max_iter=last,
        n_iter_no_change=last,
        random_state=draw,
    )
    snapshots = [
        Snapshot(
            [W.copy() for W in model.coefs_], [b.copy() for b in model.intercepts_], activation
        )
        for epoch in model.fit_steps(data.X_train, data.y_train)
        if epoch.number in EPOCHS
    ]
    losses = [[net.loss(*data.rows(part)) for part in ("train", "validation")] for net in snapshots]
    return snapshots, np.array(losses)


@experiment(
    data=DATA,
    width=Number("width", 16, (2, 4, 8, 16)),
    depth=Number("depth", 2, (1, 2, 3)),
    activation=Choice("activation", "relu", ("relu", "tanh", "identity")),
    optimiser=Choice("optimiser", "Adam", tuple(SOLVERS)),
    rate=Number("learning rate", 0.03, (0.0001, 0.001, 0.01, 0.03, 0.1, 1)),
    draw=Number("random start", 1, range(1, 9)),
    last=Number("last epoch", 300, EPOCHS[1:]),
    epoch=lambda s: Number(
        "epoch", s["last"], [n for n in EPOCHS if n <= s["last"]], playable=True
    ),
    watch=Toggle("validation loss", False),
    mark_best=Toggle("mark the best epoch", True),
    diagram=Toggle("diagram", False),
)
def training(
    data: Problem,
    width: int,
    depth: int,
    activation: str,
    optimiser: str,
    rate: float,
    draw: int,
    last: int,
    epoch: int,
    watch: bool,
    mark_best: bool,
    diagram: bool,
) -> Result:
    snapshots, losses = history(data, (width,) * depth, activation, optimiser, rate, draw, last)
    seen = sum(number <= epoch for number in EPOCHS)
    network, (train, validation) = snapshots[seen - 1], losses.T
    scores = network.scores(inputs(data, "view"))
    confidence = from_probabilities(sigmoid(np.hstack([-scores, scores])))
    regions = Regions((scores[:, 0] > 0).astype(int), ("A", "B"), confidence=confidence)
    points = class_points(data.X_train[:MOST_POINTS], data.y_train[:MOST_POINTS], ("A", "B"))
    curves: list[Layer] = [Line(EPOCHS[:seen], train[:seen], "training loss", "train")]
    if epoch < last:
        curves.append(here(epoch, train[seen - 1], "ink"))
    if watch:
        epochs = EPOCHS[: len(snapshots)]
        curves = [ErrorCurves(epochs, train, validation, now=epoch, best=mark_best, gap=True)]
    highest = 2 if watch else max(1, 1.05 * train[0])
    decision_map = (MainPlot if diagram else Plot)(*axes_of(data), [regions, *points], "synthetic")
    loss = Plot(Axis("epoch", 1, last, log=True), Axis("cross-entropy", 0, highest), curves)
    figures: dict[str, Figure] = {"map": decision_map, "loss": loss}
    if diagram:
        figures["network"] = NetworkDiagram(network.weights, network.biases)
    readings = {
        "loss": train[seen - 1],
        "validation_loss": validation[seen - 1],
        "lowest_loss": validation.min(),
        "validation_error": network.error(*data.rows("validation")),
        "parameters": sum(part.size for part in (*network.weights, *network.biases)),
    }
    return Result(figures, readings, [ml.MLPClassifier])
