"""Many fits to fresh samples of one known curve, and their bias-variance decomposition."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.polynomial import polyvander

from lab import ml
from lab.experiments.controls import Number, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.error_curves import ErrorCurves
from lab.figures.marks import Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.figures.tables import Sheet
from lab.figures.theme import Tone
from lab.ml.arrays import Matrix, Vector
from lab.ml.error_sources import bias_and_variance, fit_polynomials

PLACES = (np.arange(60) + 0.5) / 30 - 1
TRUTH = np.sin(np.pi * PLACES)
ROWS_SIMULATED = 24_000  # in all: small samples vary more, so they get more repeats
MOST_DRAWN = 20
SIZES = (10, 15, 20, 30, 50, 100)
DELIVERIES = np.array([20, 22, 25, 28, 105])  # minutes


@dataclass(frozen=True)
class Simulation:
    """The first few samples and their fits, and averages over all of them."""

    x: Matrix
    y: Matrix
    fits: Matrix
    average: Matrix
    squared_bias: float
    variance: float
    train_mse: float
    new_mse: float


@memo
def simulate(degree: int, rows: int, noise: float, even: bool) -> Simulation:
    """`even` puts one row in each equal strip of x, so that no wide gap gives an extreme fit."""
    rng, shape = np.random.RandomState(3), (ROWS_SIMULATED // rows, rows)
    x = 2 * ((np.arange(rows) + rng.rand(*shape)) / rows if even else rng.rand(*shape)) - 1
    y = np.sin(np.pi * x) + noise * rng.randn(*shape)
    weights = fit_polynomials(x, y, degree)
    fits = weights @ polyvander(PLACES, degree).T
    on_own_rows = (polyvander(x, degree) @ weights[..., None])[..., 0]
    return Simulation(
        x[:MOST_DRAWN].copy(),
        y[:MOST_DRAWN].copy(),
        fits[:MOST_DRAWN].copy(),
        fits.mean(axis=0),
        *bias_and_variance(fits, TRUTH),
        float(np.mean((on_own_rows - y) ** 2)),
        float(np.mean((fits - TRUTH) ** 2)) + noise**2,
    )


def fits_in_words(run: Simulation, samples: int, average: bool) -> str:
    drawn = run.fits[:samples]
    columns = {"x": PLACES, "true wave": TRUTH}
    columns |= {"lowest fit": drawn.min(axis=0), "highest fit": drawn.max(axis=0)}
    if average:
        columns["average fit"] = run.average
    rows = np.column_stack(list(columns.values()))[[0, 15, 30, 44, -1]]
    table = [[f"{value:z.2f}" for value in row] for row in rows]
    return Sheet(
        list(columns), table, title=f"synthetic training sets fitted: {samples}"
    ).describe()


@experiment(
    rows=Number("training examples", 2, (2, 3, 5, 10, 20, 50, 200)),
    degree=lambda s: Number("degree", 1, range(min(s["rows"], 8))),
    noise=Number("noise", 0.0, steps(0, 1, 0.1)),
    even=Toggle("evenly spread", False),
    samples=Number("training sets", 10, range(1, MOST_DRAWN + 1), playable=True),
    newest=Toggle("newest training set", False),
    average=Toggle("average fit", False),
    full_bar=Number("a full bar", 2.0, (0.1, 10)),
)
def many_fits(
    rows: int,
    degree: int,
    noise: float,
    even: bool,
    samples: int,
    newest: bool,
    average: bool,
    full_bar: float,
) -> Result:
    run, last = simulate(degree, rows, noise, even), samples - 1
    fits, name = (run.fits[:last], "older lines") if newest else (run.fits[:samples], "fits")
    layers: list[Layer] = [Line(PLACES, fits, name, 1, dashed=True)] if len(fits) else []
    told = fits_in_words(run, samples, average)
    layers.append(Line(PLACES, TRUTH, "true wave", 0))
    if average:
        layers.append(Line(PLACES, run.average, tone=3))
        layers.append(Points(PLACES[5::10], run.average[5::10], "average fit", 3, "◆"))
    if newest:
        layers.append(Line(PLACES, run.fits[last], "newest line", 1))
        layers.append(Points(run.x[last], run.y[last], "its examples", "ink", "●"))
        places = ", ".join(f"({x:.2f}, {y:.2f})" for x, y in zip(run.x[last], run.y[last]))
        told += f"\nThe newest training set is {places}."
    parts = [run.squared_bias, run.variance, noise**2, run.new_mse]
    names = ["bias²", "variance", "noise", "total"]
    tones: list[Tone] = [0, 1, "muted", "validation"]
    up = Axis("y", -2.1, 2)  # off centre, or an average of 0 could fall in the row below 0
    figures = {
        "fits": Plot(Axis("x", -1, 1), up, layers, "synthetic", spoken=told),
        "parts": Bars("expected MSE", names, parts, tones, ".3f", full_bar),
    }
    readings = dict(zip(("bias2", "variance", "floor", "mse"), parts))
    return Result(figures, readings, [bias_and_variance, fit_polynomials])


@experiment(degree=Number("degree", 1, (1, 3, 7)), noise=Number("noise", 0.4, (0, 0.5)))
def curves(degree: int, noise: float) -> Result:
    runs = [simulate(degree, rows, noise, True) for rows in SIZES]
    train, new = [run.train_mse for run in runs], [run.new_mse for run in runs]
    layers = [Rule("y", noise**2, "noise"), ErrorCurves(SIZES, train, new, "new data", gap=True)]
    across = Axis("training examples", SIZES[0], SIZES[-1], log=True)
    plot = Plot(across, Axis("MSE", 0, 0.6), layers, "synthetic")
    readings = {
        "first_gap": new[0] - train[0],
        "last_gap": new[-1] - train[-1],
        "last_mse": new[-1],
        "floor": noise**2,
    }
    return Result({"curves": plot}, readings, [fit_polynomials])


@experiment(guess=Number("prediction", 40, range(15, 56, 5), unit="minutes"))
def deliveries(guess: int) -> Result:
    guesses = np.arange(15, 56)
    answers = np.tile(guesses[:, None], len(DELIVERIES))
    mse = np.array([ml.mean_squared_error(DELIVERIES, row) for row in answers])
    mae = np.array([ml.mean_absolute_error(DELIVERIES, row) for row in answers])

    def plot(label: str, errors: Vector) -> Plot:
        lowest = Points([guesses[errors.argmin()]], [errors.min()], "lowest", "ink", "★")
        layers = [Rule("x", guess, "now"), Line(guesses, errors), lowest]
        return Plot(Axis("prediction"), Axis(label), layers)

    figures = {"loss": plot("MSE: the loss", mse), "measure": plot("MAE: the metric", mae)}
    readings = {
        "times": ", ".join(map(str, DELIVERIES)),
        "mse": mse[guess - guesses[0]],
        "mae": mae[guess - guesses[0]],
        "best_for_mse": int(guesses[mse.argmin()]),
        "best_for_mae": int(guesses[mae.argmin()]),
    }
    return Result(figures, readings, [ml.mean_squared_error, ml.mean_absolute_error])
