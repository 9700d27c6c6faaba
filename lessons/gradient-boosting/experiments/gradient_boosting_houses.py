"""Gradient boosting on house prices: tuning it, comparing it, and interpreting it."""

from dataclasses import replace

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.problems import Problem, load_problem
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.error_curves import BEST, ErrorCurves
from lab.figures.marks import Line, Points, Rule
from lab.figures.plot import Plot
from lab.ml import watch
from lab.ml.arrays import Vector

from .gradient_boosting import CODE, staged_errors

ROUNDS = 50
TREES, TREE_AXIS = np.arange(ROUNDS + 1), Axis("trees", 0, ROUNDS, whole=True)
FEW_HOUSES = 300
FEATURES = {
    "living_area_sqft": "living area",
    "year_built": "year built",
    "basement_sqft": "basement",
    "garage_cars": "garage",
    "rooms": "rooms",
}


@memo
def houses(features: str = "", rows: int | None = None) -> Problem:
    """Prices are in thousands of dollars."""
    data = load_problem("houses", features, rows)
    return replace(data, y_train=data.y_train / 1000, y_validation=data.y_validation / 1000)


@memo
def errors_at(depth: int) -> list[Vector]:
    data = houses(rows=FEW_HOUSES)
    model = ml.GradientBoostingRegressor(learning_rate=0.2, n_estimators=ROUNDS, max_depth=depth)
    return staged_errors(model.fit(data.X_train, data.y_train), data)


@experiment(depth=Number("depth", 1, (1, 2, 3, 4, 6, 8)))
def depths(depth: int) -> Result:
    train, validation = errors_at(depth)
    readings = {"train_error": train[-1], "best_error": validation.min()}
    curves = ErrorCurves(TREES, train, validation, best=True)
    return Result({"curve": Plot(TREE_AXIS, Axis("RMSE, $1000", 0, 90), [curves])}, readings, CODE)


def stopping_round(losses: Vector, patience: int) -> int:
    """The first round that is `patience` rounds after the best so far."""
    best = 0
    for now, loss in enumerate(losses):
        if loss < losses[best]:
            best = now
        if now - best == patience:
            break
    return now


@experiment(patience=Number("patience", 1, (1, 2, 3, 5, 10, 20)))
def stopping(patience: int) -> Result:
    _, validation = errors_at(2)
    stop = stopping_round(validation, patience)
    best = validation[: stop + 1].argmin()
    layers = [
        Line(TREES[stop:], validation[stop:], "not trained", "muted", dashed=True),
        Rule("x", stop, "stop"),
        Line(TREES[: stop + 1], validation[: stop + 1], "validation", "validation"),
        Points([best], [validation[best]], "best so far", "ink", BEST),
    ]
    plot = Plot(TREE_AXIS, Axis("RMSE, $1000", 39, 44), layers, "close-up")
    readings = {"stop": stop, "best": best, "validation_error": validation[stop]}
    return Result({"curve": plot}, readings, [stopping_round, *CODE])


@memo
def cross_validated(rows: int) -> dict[str, float]:
    data = houses(rows=rows)
    models = {
        "linear regression": ml.LinearRegression(),
        "one tree": ml.DecisionTreeRegressor(max_depth=6),
        "random forest": ml.RandomForestRegressor(30, random_state=0),
        "gradient boosting": ml.GradientBoostingRegressor(),
    }
    scores = {}
    for done, (name, model) in enumerate(models.items()):
        with watch.part(done, len(models)):
            scores[name] = float(ml.cross_val_score(model, data.X_train, data.y_train).mean())
    return scores


@experiment(rows=Number("houses", 2000, (100, 2000)))
def compare(rows: int) -> Result:
    scores = cross_validated(rows)
    bars = Bars("mean R² of 5 folds", [*scores], [*scores.values()], (0, 0, 0, 1), ".2f", 1)
    readings = dict(zip(("linear", "tree", "forest", "boosting"), scores.values()))
    return Result({"scores": bars}, readings, CODE)


@memo
def fitted_on(features: tuple[str, ...]) -> tuple[ml.GradientBoostingRegressor, Problem]:
    data = houses(",".join(features))
    model = ml.GradientBoostingRegressor(learning_rate=0.3, n_estimators=15)
    return model.fit(data.X_train, data.y_train), data


@experiment(column=Choice("shuffled", "nothing", ("nothing", *FEATURES), FEATURES))
def shuffle(column: str) -> Result:
    model, data = fitted_on(tuple(FEATURES))
    X, y = data.X_validation.copy(), data.y_validation
    if column in FEATURES:
        np.random.RandomState(0).shuffle(X[:, data.features.index(column)])
    predicted = model.predict(X)
    layers = [
        Line([0, 600], [0, 600], "no error", "ink", thin=True),
        Points(y, predicted, "validation set", "validation"),
    ]
    plot = Plot(Axis("price, $1000", 0, 600), Axis("predicted", 0, 600), layers)
    readings = {"r2": ml.r2_score(y, predicted)}
    return Result({"prices": plot}, readings, [ml.permutation_importance, *CODE])


@memo
def importances(features: tuple[str, ...]) -> Vector:
    model, data = fitted_on(features)
    found = ml.permutation_importance(model, *data.rows("validation"), n_repeats=3, random_state=0)
    means: Vector = found.importances_mean
    return means


@experiment(with_area=Toggle("use living area", True))
def importance(with_area: bool) -> Result:
    features = tuple(FEATURES)[0 if with_area else 1 :]
    falls, (_, data) = importances(features), fitted_on(features)
    tones = [1 if name == "rooms" else 0 for name in features]
    bars = Bars("fall in R²", [FEATURES[name] for name in features], falls, tones, "z.2f", 0.5)
    readings = {
        "rooms": falls[-1],
        "highest": falls.max(),
        "correlation": np.corrcoef(data.X_train[:, -1], data.y_train)[0, 1],
    }
    return Result({"bars": bars}, readings, [ml.permutation_importance, *CODE])
