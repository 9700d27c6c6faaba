"""Gradient descent on real house sales: feature scales, batch sizes and schedules."""

from collections.abc import Callable

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.experiments.controls import Choice, Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.marks import Line, Rule
from lab.figures.plot import Plot
from lab.ml.arrays import Matrix, Vector
from lab.ml.descent import descent_steps, mse_and_gradient, steepest_curvature

COLUMNS = ("living_area_sqft", "garage_cars", "year_built")
EXAMPLES, EPOCHS, STEPS = 256, 12, 50
SCHEDULES: dict[str, Callable[[int], float]] = {
    "constant": lambda epoch: 1.0,
    "step decay": lambda epoch: 0.1 ** (epoch // 4),
    "exponential": lambda epoch: 0.65**epoch,
    "too fast": lambda epoch: 0.001 ** min(epoch, 4),
}


@memo
def houses(scale: bool) -> tuple[Matrix, Vector]:
    """A sample of the sales, with prices in thousands of dollars."""
    table = load_table("houses")
    X = np.column_stack([table[name] for name in COLUMNS])
    chosen = np.random.RandomState(0).permutation(len(X))[:EXAMPLES]
    X, y = X[chosen], table["price_usd"][chosen] / 1000
    return ml.StandardScaler().fit_transform(X) if scale else X, y


@memo
def lowest_loss() -> float:
    X, y = houses(True)
    return ml.mean_squared_error(y, ml.LinearRegression().fit(X, y).predict(X))


@experiment(scale=Toggle("standardise", False))
def scaling(scale: bool) -> Result:
    X, y = houses(scale)
    rate = 1 / steepest_curvature(X)
    losses = np.array([line.loss for line in descent_steps(X, y, rate, STEPS)])
    curve = Line(np.arange(STEPS + 1), losses, "training", "train")
    layers = [Rule("y", lowest_loss(), "lowest possible"), curve]
    plot = Plot(Axis("steps", 0, STEPS, whole=True), Axis("MSE", 0, 6000), layers)
    readings = {"loss": losses[-1], "least": lowest_loss(), "rate": rate}
    return Result({"curve": plot}, readings, [descent_steps, steepest_curvature])


@memo
def minibatch_losses(batch: int, rate: float, schedule: str) -> Vector:
    """The training MSE, at the start and after each update."""
    X, y = houses(True)
    rng, w, b = np.random.RandomState(0), np.zeros(X.shape[1]), 0.0
    path = [(w, b)]
    for epoch in range(EPOCHS):
        eta = rate * SCHEDULES[schedule](epoch)
        for chosen in rng.permutation(len(y)).reshape(-1, batch):
            _, dw, db = mse_and_gradient(w, b, X[chosen], y[chosen])
            w, b = w - eta * dw, b - eta * db
            path.append((w, b))
    return np.array([np.mean((y - X @ w - b) ** 2) for w, b in path])


@experiment(
    batch=Number("batch size", EXAMPLES, (4, 8, 16, 32, 64, 128, EXAMPLES)),
    rate=Number("learning rate", 0.03, (0.001, 0.003, 0.01, 0.03, 0.1)),
    schedule=Choice("schedule", "constant", list(SCHEDULES)),
)
def batches(batch: int, rate: float, schedule: str) -> Result:
    excess = minibatch_losses(batch, rate, schedule) / lowest_loss() - 1
    epochs, updates = np.linspace(0, EPOCHS, len(excess)), EXAMPLES // batch
    across = Axis("epochs", 0, EPOCHS, whole=True)
    ticks = {0.001: "0.1%", 0.01: "1%", 0.1: "10%", 1: "100%", 10: "1,000%"}
    up = Axis("MSE above the minimum", 1e-4, 30, log=True, percent=True, ticks=ticks)
    rates = [rate * SCHEDULES[schedule](epoch) for epoch in range(EPOCHS)]
    stairs = Line(np.repeat(np.arange(EPOCHS + 1), 2)[1:-1], np.repeat(rates, 2))
    figures = {
        "curve": Plot(across, up, [Line(epochs, excess.clip(1e-4), tone="train")]),
        "rates": Plot(across, Axis("learning rate", 0, 1.1 * rate), [stairs]),
    }
    readings = {
        "excess": excess[-updates:].mean(),  # over the last epoch
        "halfway": excess[5 * updates : 6 * updates].mean(),
        "updates": updates,
        "examples": EXAMPLES,
    }
    return Result(figures, readings, [minibatch_losses, mse_and_gradient])
