"""Features that let a linear model bend: a product of two features, and bins."""

import numpy as np

from lab import ml
from lab.experiments.controls import Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Matrix, Vector

TRAINING = 60


def with_product(area: Vector, in_city: Vector, product: bool) -> Matrix:
    columns = [area, in_city]
    if product:
        columns.append(area * in_city)
    return np.column_stack(columns)


@experiment(product=Toggle("area × city", False))
def interaction(product: bool) -> Result:
    rng = np.random.RandomState(0)
    area, in_city = rng.uniform(20, 120, 1000), np.arange(1000) % 2.0
    rent = 200 + area * (4 + 10 * in_city) + 60 * rng.randn(1000)
    X = with_product(area, in_city, product)
    model = ml.LinearRegression().fit(X[:TRAINING], rent[:TRAINING])
    ends, slopes = np.array([20.0, 120.0]), {}
    layers: list[Layer] = []
    for code, name in enumerate(("village", "city")):
        line = model.predict(with_product(ends, np.full(2, code), product))
        slopes[name] = (line[1] - line[0]) / (ends[1] - ends[0])
        shown = slice(code, TRAINING, 2)
        layers.append(Line(ends, line, tone=code))
        layers.append(Points(area[shown], rent[shown], name, code))
    plot = Plot(Axis("area, m²", *ends), Axis("rent, £", 0, 2000), layers, "synthetic")
    error = ml.root_mean_squared_error(rent[TRAINING:], model.predict(X[TRAINING:]))
    return Result({"fit": plot}, {**slopes, "error": error}, [with_product, ml.LinearRegression])


def one_hot_bins(hour: Vector, bins: int) -> Matrix:
    """A 1 in the column of each hour's bin. Hours are below 24."""
    table: Matrix = np.eye(bins)[(hour / 24 * bins).astype(int)]
    return table


@experiment(bins=Number("bins", 2, (1, 2, 3, 4, 6, 8, 12, 24, 48, 96)))
def binning(bins: int) -> Result:
    rng = np.random.RandomState(0)
    hour = rng.uniform(0, 24, 1000)
    peaks = np.exp(-((hour - 8) ** 2) / 6) + np.exp(-((hour - 17) ** 2) / 6)
    hires = 25 + 60 * peaks + 9 * rng.randn(1000)
    X, grid = one_hot_bins(hour, bins), np.arange(0, 24, 0.05)
    model = ml.LinearRegression().fit(X[:TRAINING], hires[:TRAINING])
    layers = [
        Line(grid, model.predict(one_hot_bins(grid, bins)), "model", 1),
        Points(hour[:TRAINING], hires[:TRAINING], "training"),
    ]
    across = Axis("hour", 0, 24, ticks=(0, 6, 12, 18, 24))
    plot = Plot(across, Axis("bicycles hired", 0, 110), layers, "synthetic")
    readings = {
        "train_error": ml.root_mean_squared_error(hires[:TRAINING], model.predict(X[:TRAINING])),
        "error": ml.root_mean_squared_error(hires[TRAINING:], model.predict(X[TRAINING:])),
    }
    return Result({"fit": plot}, readings, [one_hot_bins, ml.LinearRegression])
