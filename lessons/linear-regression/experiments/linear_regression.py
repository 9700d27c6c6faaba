"""Taxi receipts: a line fitted by hand, and then by gradient descent."""

import numpy as np

from lab import ml
from lab.experiments.controls import Number, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import residual_lines
from lab.figures.areas import Field, grid_points
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Matrix, Vector
from lab.ml.descent import descent_steps, mse_and_gradient

TRIPS = 10
INTERCEPTS, COEFFICIENTS = (-1.0, 9.0), (-1.0, 7.0)
FAR_COEFFICIENTS = (-6.0, 12.0)  # room for the first jumps of a descent that diverges
RATES = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3)
MOST_STEPS = 60
FIRST_JUMPS = 4  # all that is drawn of a path that diverges, since more would cover the surface
BOWL, BOWL_LOSSES = (-1.0, 7.0), (-2.0, 16.0)
# One trip of 1 km that cost 3, and no intercept: its loss is exactly (w − 3)².
ONE_TRIP = np.array([[1.0]]), np.array([3.0])


@memo
def receipts() -> tuple[Matrix, Vector]:
    """Synthetic trips: a starting fee, a price per km, and random noise."""
    km = np.linspace(0.3, 3, TRIPS)
    return km[:, None], 5 + 2 * km + 0.8 * np.random.RandomState(1).randn(TRIPS)


def loss(b: float, w: float) -> float:
    return mse_and_gradient(np.array([w]), b, *receipts())[0]


@memo
def best_line() -> tuple[float, float]:
    model = ml.LinearRegression().fit(*receipts())
    return model.intercept_, float(model.coef_[0])


def fare_plot(b: float, w: float, with_residuals: bool = True) -> Plot:
    X, fare = receipts()
    km, ends = X[:, 0], np.array([0, 3.2])
    residuals = [residual_lines(km, fare, b + w * km)] if with_residuals else []
    layers = [
        *residuals,
        Line(ends, b + w * ends, "line", 1),
        Points(km, fare, "a trip"),
    ]
    return Plot(Axis("distance, km", *ends), Axis("fare, £", 0, 14), layers, "synthetic")


@experiment(
    b=Number("intercept b", 2.0, steps(0, 8, 0.5)),
    w=Number("coefficient w", 1.0, steps(0, 5, 0.25)),
    solve=Toggle("least squares", False),
)
def by_hand(b: float, w: float, solve: bool) -> Result:
    b, w = best_line() if solve else (b, w)
    readings = {
        "loss": loss(b, w),
        "least": loss(*best_line()),
        "intercept": b,
        "coefficient": w,
    }
    code = [ml.LinearRegression, mse_and_gradient] if solve else [mse_and_gradient]
    return Result({"fit": fare_plot(b, w)}, readings, code)


def loss_and_slope(w: float) -> tuple[float, float]:
    """The one trip's loss, and its slope."""
    height, slopes, _ = mse_and_gradient(np.array([w]), 0, *ONE_TRIP)
    return height, float(slopes[0])


def loss_plot(layers: list[Layer]) -> Plot:
    across = np.linspace(*BOWL, 41)
    curve = Line(across, [loss_and_slope(w)[0] for w in across], "(w − 3)²")
    return Plot(Axis("weight w", *BOWL), Axis("loss", *BOWL_LOSSES), [curve, *layers])


class DropLines(Line):
    """Lines down to the axis, whose gaps show the steps in w. Their own lengths mean nothing."""

    def describe(self, x: Axis, y: Axis) -> str:
        return ""


@experiment(w=Number("w", 1.0, steps(-0.5, 6.5, 0.5)))
def slope(w: float) -> Result:
    height, steepness = loss_and_slope(w)
    reach = np.array([-2, 2])
    tangent = Line(w + reach, height + steepness * reach, "tangent", 1)
    plot = loss_plot([tangent, Points([w], [height], "now", "ink", "◆")])
    return Result({"bowl": plot}, {"slope": steepness, "loss": height}, [mse_and_gradient])


@experiment(step=Number("steps", 0, range(11), playable=True))
def downhill(step: int) -> Result:
    rate, path = 0.2, [0.0]
    for _ in range(step):
        path.append(path[-1] - rate * loss_and_slope(path[-1])[1])
    heights = [loss_and_slope(w)[0] for w in path]
    ends = np.c_[heights, np.full(len(path), BOWL_LOSSES[0])]
    layers: list[Layer] = [DropLines(np.c_[path, path], ends, tone=1)]
    if step:
        layers.append(Points(path[:-1], heights[:-1], "earlier", 1, "o"))
    layers.append(Points(path[-1:], heights[-1:], "now", "ink", "◆"))
    steepness = loss_and_slope(path[-1])[1]
    readings = {"rate": rate, "w": path[-1], "slope": steepness, "move": -rate * steepness}
    return Result({"bowl": loss_plot(layers)}, readings, [descent_steps, mse_and_gradient])


@memo
def loss_surface(coefficients: tuple[float, float]) -> Field:
    """Shaded by the logarithm of the loss, so that the region near the minimum shows."""
    X, fare = receipts()
    b, w = grid_points(INTERCEPTS, coefficients).T
    heights = np.log(np.mean((b + X * w - fare[:, None]) ** 2, axis=0))
    return Field((heights - heights.min()) / np.ptp(heights), "low loss", "high", diverging=False)


@memo
def descent_path(rate: float) -> Matrix:
    """The intercept, coefficient and loss (steps, 3) along the way."""
    lines = descent_steps(*receipts(), rate, MOST_STEPS)
    return np.array([(line.intercept, line.coef[0], line.loss) for line in lines])


def descent_path_plot(
    b: Vector, w: Vector, coefficients: tuple[float, float], marks: list[Layer]
) -> Plot:
    """A path over the loss of every line."""
    best_b, best_w = best_line()
    diverges = loss(b[-1], w[-1]) > loss(b[0], w[0])  # its bold lines would merge into one patch
    path = Line(b, w, "path", thin=diverges)
    if diverges and len(b) > FIRST_JUMPS + 1:
        drawn = slice(FIRST_JUMPS + 1)
        path = Line(b[drawn], w[drawn], f"first {FIRST_JUMPS} steps", thin=True)
    layers = [
        loss_surface(coefficients),
        path,
        *marks,
        Points([best_b], [best_w], "minimum", "ink", "★"),
        Points(b[-1:], w[-1:], "now", "ink", "◆"),
    ]
    return Plot(Axis("intercept b", *INTERCEPTS), Axis("coefficient w", *coefficients), layers)


@experiment(
    rate=Number("learning rate", 0.1, RATES),
    step=Number("steps", 0, range(MOST_STEPS + 1), playable=True),
)
def descend(rate: float, step: int) -> Result:
    b, w, losses = descent_path(rate)[: step + 1].T
    across = Axis("steps", 0, max(step, 10), whole=True)
    up = Axis("loss", 0.5, 2000, log=True, ticks=(1, 10, 100, 1000))
    landings: list[Layer] = [Points(b[:-1], w[:-1], "earlier", "ink", "o")]
    figures = {
        "surface": descent_path_plot(b, w, COEFFICIENTS, []),
        "jumps": descent_path_plot(b, w, FAR_COEFFICIENTS, landings),
        "fit": fare_plot(b[-1], w[-1], with_residuals=False),
        "curve": Plot(across, up, [Line(np.arange(step + 1), losses)]),
    }
    readings = {"loss": losses[-1], "first_loss": losses[0], "least": loss(*best_line())}
    return Result(figures, readings, [descent_steps, mse_and_gradient])


def minibatch_path(batch: int, rate: float) -> Matrix:
    """The intercept and coefficient after each step on a random batch."""
    X, y = receipts()
    rng, w, b = np.random.RandomState(0), np.zeros(1), 0.0
    path = [(b, w[0])]
    for _ in range(MOST_STEPS):
        chosen = rng.choice(len(y), batch, replace=False)
        _, dw, db = mse_and_gradient(w, b, X[chosen], y[chosen])
        w, b = w - rate * dw, b - rate * db
        path.append((b, w[0]))
    return np.array(path)


@experiment(batch=Number("batch size", TRIPS, (1, 2, 5, TRIPS)))
def batches(batch: int) -> Result:
    path = minibatch_path(batch, rate=0.08)
    losses = np.array([loss(b, w) for b, w in path])
    up = Axis("loss", 0.5, 100, log=True, ticks=(1, 10, 100))
    curve = Line(np.arange(len(path)), losses)
    figures = {
        "surface": descent_path_plot(path[:, 0], path[:, 1], COEFFICIENTS, []),
        "curve": Plot(Axis("steps", 0, MOST_STEPS, whole=True), up, [curve]),
    }
    rises = int(np.sum(np.diff(losses) > 0))
    readings = {"loss": losses[-1], "first_loss": losses[0], "rises": rises}
    return Result(figures, readings, [minibatch_path, mse_and_gradient])
