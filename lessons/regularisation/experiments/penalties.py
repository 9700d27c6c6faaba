"""Ridge and lasso on a few house sales, whose real features are mixed with columns of noise."""

from typing import NamedTuple

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.experiments.controls import Choice, Number
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.error_curves import ErrorCurves
from lab.figures.marks import Line, Points, Rule
from lab.figures.plot import Plot
from lab.ml.arrays import Matrix, Vector

REAL = {
    "area": "living_area_sqft",
    "lot": "lot_area_sqft",
    "basement": "basement_sqft",
    "bedrooms": "bedrooms",
    "rooms": "rooms",
    "bathrooms": "bathrooms",
    "garage": "garage_cars",
    "year built": "year_built",
}
TRAINING, MOST_NOISE = 60, 50
ALPHAS = (0.3, 0.5, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 300, 1000)
MODELS = {"ridge": ml.Ridge, "lasso": ml.Lasso}
PENALTY = Choice("penalty", "ridge", list(MODELS))


class Fit(NamedTuple):
    weights: Vector
    train_error: float
    validation_error: float
    r2: float


@memo
def sales(noise: int, sample: int) -> tuple[Matrix, Vector]:
    """Shuffled, and standardised by the first TRAINING sales. Prices are in thousands."""
    table, rng = load_table("houses"), np.random.RandomState(sample)
    order = rng.permutation(len(table))
    columns = [table[name] for name in REAL.values()]
    X = np.column_stack([*columns, rng.randn(len(table), MOST_NOISE)[:, :noise]])[order]
    return ml.StandardScaler().fit(X[:TRAINING]).transform(X), table["price_usd"][order] / 1000


@memo
def fit(penalty: str, alpha: float, noise: int, sample: int) -> Fit:
    X, y = sales(noise, sample)
    model = MODELS[penalty](alpha).fit(X[:TRAINING], y[:TRAINING])
    predicted = model.predict(X)
    return Fit(
        model.coef_,
        ml.root_mean_squared_error(y[:TRAINING], predicted[:TRAINING]),
        ml.root_mean_squared_error(y[TRAINING:], predicted[TRAINING:]),
        ml.r2_score(y[TRAINING:], predicted[TRAINING:]),
    )


def readings_of(found: Fit) -> dict[str, float]:
    return {
        "train_error": found.train_error,
        "validation_error": found.validation_error,
        "r2": found.r2,
        "kept": int(np.count_nonzero(found.weights)),
        "real_kept": int(np.count_nonzero(found.weights[: len(REAL)])),
        "noise_kept": int(np.count_nonzero(found.weights[len(REAL) :])),
        "length": float(np.linalg.norm(found.weights)),
        "examples": TRAINING,
        "real": len(REAL),
    }


@experiment(noise=Number("noise features", 0, range(0, MOST_NOISE + 1, 10)))
def least_squares(noise: int) -> Result:
    found = fit("ridge", 0, noise, 0)
    errors = [found.train_error, found.validation_error]
    names, limit = ["training", "validation"], max(120, *errors)
    bars = Bars("RMSE, $1,000s", names, errors, ("train", "validation"), ".0f", limit)
    return Result({"errors": bars}, readings_of(found), [ml.LinearRegression])


@experiment(penalty=PENALTY, alpha=Number("α", 0.3, ALPHAS, playable=True))
def paths(penalty: str, alpha: float) -> Result:
    fits, now = [fit(penalty, each, 40, 0) for each in ALPHAS], fit(penalty, alpha, 40, 0)
    weights = np.array([each.weights for each in fits]).T
    across = Axis("α", ALPHAS[0], ALPHAS[-1], log=True, ticks=(1, 10, 100, 1000))
    layers = [
        Line(ALPHAS, weights[: len(REAL)], "real", 1),
        # A cell has one colour. Drawn first, the noise would all take that of the real weights.
        Line(ALPHAS, weights[len(REAL) :], "noise", "muted"),
        Rule("x", alpha, "now"),
    ]
    train = [each.train_error for each in fits]
    validation = [each.validation_error for each in fits]
    curves = ErrorCurves(ALPHAS, train, validation, now=alpha, best=True)
    figures = {
        "paths": Plot(across, Axis("weight"), layers),
        "errors": Plot(across, Axis("RMSE, $1,000s", 0, 100), [curves]),
    }
    readings = readings_of(now) | {"best_error": min(validation)}
    return Result(figures, readings, [MODELS[penalty]])


@experiment(sample=Number("training set", 1, range(1, 9)))
def selection(sample: int) -> Result:
    found = fit("lasso", 10, 40, sample - 1)
    bars = Bars("lasso's weights", list(REAL), found.weights[: len(REAL)], format=".1f", limit=50)
    kept = ", ".join(name for name, weight in zip(REAL, found.weights) if weight)
    readings = {**readings_of(found), "names": kept, "area": found.weights[0]}
    return Result({"weights": bars}, readings, [ml.Lasso])


@experiment(penalty=PENALTY, lead=Number("first copy is larger by", 1, (-2, -1, 1, 2), unit="%"))
def copies(penalty: str, lead: int) -> Result:
    """Area twice. One copy is a little larger, so that lasso has a single best answer."""
    X, y = sales(0, 0)
    twice = X[:TRAINING, :1] * [1 + lead / 100, 1]
    first, second = MODELS[penalty](10).fit(twice, y[:TRAINING]).coef_
    bars = Bars(
        f"{penalty} weights", ["area", "area again"], [first, second], format=".1f", limit=60
    )
    return Result({"weights": bars}, {"first": first, "second": second}, [MODELS[penalty]])


@experiment(penalty=PENALTY, alpha=Number("α", 1.0, (0, 0.5, 1, 1.5, 2, 3)))
def shrinkage(penalty: str, alpha: float) -> Result:
    """One example with x = 1, so that the least-squares weight is the target itself."""
    plain = np.linspace(-4, 4, 17)
    model = MODELS[penalty](alpha, fit_intercept=False)
    shrunk = [model.fit([[1.0]], [target]).coef_[0] for target in plain]
    layers = [
        Line(plain, plain, "no penalty", "muted"),
        Line(plain, shrunk, penalty),
    ]
    plot = Plot(Axis("least-squares weight", -4, 4), Axis("new weight", -4, 4), layers)
    at = dict(zip(plain, shrunk))
    return Result({"rule": plot}, {"small": at[0.5], "large": at[4]}, [MODELS[penalty]])


@experiment(penalty=PENALTY, alpha=Number("α", 0.5, (0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2)))
def geometry(penalty: str, alpha: float) -> Result:
    """The set of weights with the solution's penalty, and the set with its squared error."""
    X, best = np.array([[1.2, 0.3], [0.0, 1.3]]), np.array([3.0, 1.0])
    w = MODELS[penalty](alpha, fit_intercept=False).fit(X, X @ best).coef_
    angles = np.linspace(0, 2 * np.pi, 81)
    circle, order = np.array([np.cos(angles), np.sin(angles)]), 1 if penalty == "lasso" else 2
    border = circle / np.linalg.norm(circle, order, axis=0) * np.linalg.norm(w, order)
    contour = best[:, None] + np.linalg.solve(X, circle) * np.linalg.norm(X @ (w - best))
    is_small = bool(border.max() < 0.75)  # in bold it would lose its corners at 80x24
    layers = [
        Rule("y", 0, tone="faint"),
        Line(contour[0], contour[1], "same error", 0, thin=True),
        Line(border[0], border[1], "same penalty", 1, thin=is_small),
        Points(best[:1], best[1:], "least squares", "ink", "★"),
        Points(w[:1], w[1:], penalty, "ink", "◆"),
    ]
    plot = Plot(Axis("w₁", -3, 6), Axis("w₂", -3, 3.5), layers, equal=True)
    return Result({"plane": plot}, {"w1": w[0], "w2": w[1]}, [MODELS[penalty]])
