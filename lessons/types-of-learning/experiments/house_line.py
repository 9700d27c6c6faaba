"""A straight line through house prices, set by hand and then by training."""

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.experiments.controls import Number, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import residual_lines, so_far
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points
from lab.figures.plot import Plot
from lab.ml.arrays import Vector
from lab.ml.descent import descent_steps, mse_and_gradient

HOUSES = 16
SQUARE_METRES_PER_FOOT = 0.092903
AREAS, PRICES = (50.0, 260.0), (0.0, 450.0)
FIRST_HEIGHT, FIRST_TILT = 280, 0.0
NUDGES, RATE = 30, 0.06


@memo
def sales() -> tuple[Vector, Vector]:
    """Area (m²) and price ($1,000s) of a few sales, spread out so that each can be seen."""
    table = load_table("houses")
    area = table["living_area_sqft"] * SQUARE_METRES_PER_FOOT
    rows = [np.abs(area - wanted).argmin() for wanted in np.linspace(65, 245, HOUSES)]
    return area[rows], table["price_usd"][rows] / 1000


def predicted(height: float, tilt: float, area: Vector) -> Vector:
    """The line pivots on the average area, so that height and tilt can be set one at a time."""
    prices: Vector = height + tilt * (area - sales()[0].mean())
    return prices


def loss(height: float, tilt: float) -> float:
    area, price = sales()
    return ml.mean_squared_error(price, predicted(height, tilt, area))


@memo
def least_loss() -> float:
    area, price = sales()
    X = area[:, None]
    return ml.mean_squared_error(price, ml.LinearRegression().fit(X, price).predict(X))


def line_plot(height: float, tilt: float) -> Plot:
    area, price = sales()
    ends = np.array(AREAS)
    layers = [
        residual_lines(area, price, predicted(height, tilt, area)),
        Line(ends, predicted(height, tilt, ends), "line", 1),
        Points(area, price, "a sale"),
    ]
    return Plot(Axis("floor area (m²)", *AREAS), Axis("price ($1,000s)", *PRICES), layers)


@experiment(
    height=Number("height", FIRST_HEIGHT, range(100, 301, 20)),
    tilt=Number("slope", FIRST_TILT, steps(-1, 2.4, 0.2)),
)
def by_hand(height: int, tilt: float) -> Result:
    area, price = sales()
    readings = {
        "loss": loss(height, tilt),
        "least_loss": least_loss(),
        "houses": HOUSES,
        "above": int(np.sum(price > predicted(height, tilt, area))),
    }
    return Result({"fit": line_plot(height, tilt)}, readings, [ml.mean_squared_error])


@memo
def training() -> tuple[list[tuple[float, float]], list[float]]:
    area, price = sales()
    # With the area standardised, one rate suits both the height and the tilt.
    spread = area.std()
    X = (area - area.mean())[:, None] / spread
    start = np.array([FIRST_TILT * spread]), FIRST_HEIGHT
    path = list(descent_steps(X, price, RATE, NUDGES, start))
    lines = [(line.intercept, line.coef[0] / spread) for line in path]
    return lines, [line.loss for line in path]


@experiment(nudges=Number("training steps", 0, range(NUDGES + 1), playable=True))
def trained(nudges: int) -> Result:
    lines, losses = training()
    curve = Plot(
        Axis("training steps", 0, NUDGES), Axis("loss", 0, 1.05 * losses[0]), so_far(losses, nudges)
    )
    readings = {
        "loss": losses[nudges],
        "least_loss": least_loss(),
        "always_falls": bool((np.diff(losses) < 0).all()),
    }
    figures = {"fit": line_plot(*lines[nudges]), "curve": curve}
    return Result(figures, readings, [descent_steps, mse_and_gradient])
