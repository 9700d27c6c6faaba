"""Gradient boosting on one feature, where every round can be seen."""

import numpy as np

from lab import ml
from lab.experiments.controls import Number, Point
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.problems import Problem, load_problem
from lab.figures.axis import Axis
from lab.figures.error_curves import ErrorCurves
from lab.figures.marks import Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.figures.tables import Sheet
from lab.ml.arrays import Matrix, Vector

CODE = [ml.GradientBoostingRegressor]
MOST_TREES = 100
TREE_COUNTS = (*range(11), 12, 15, 20, 25, 30, 40, 50, 60, 80, MOST_TREES)
GRID = np.linspace(0, 1, 200)
X_AXIS, Y_AXIS = Axis("x", 0, 1), Axis("y", -2, 2)
SMALL_X, SMALL_Y = np.array([[1], [2], [3], [4]]), np.array([2, 6, 14, 18])


def wave() -> Problem:
    return load_problem("wave", "", 40, 0.3)


def stages(model: ml.GradientBoostingRegressor, X: Matrix) -> Matrix:
    """Predictions (rounds + 1, n), beginning with those before any tree."""
    return np.array([np.full(len(X), model.start_[0]), *model.staged_predict(X)])


def staged_errors(model: ml.GradientBoostingRegressor, data: Problem) -> list[Vector]:
    """The training RMSE and the validation RMSE, with 0, 1, 2 and more trees."""
    parts = map(data.rows, ("train", "validation"))
    return [np.sqrt(np.mean((y - stages(model, X)) ** 2, axis=1)) for X, y in parts]


@memo
def history(rate: float) -> tuple[ml.GradientBoostingRegressor, Matrix, Matrix, list[Vector]]:
    data = wave()
    # One tree more than is offered, so that there is always a next tree to show.
    model = ml.GradientBoostingRegressor(
        learning_rate=rate, n_estimators=MOST_TREES + 1, max_depth=2
    ).fit(data.X_train, data.y_train)
    errors = [curve[:-1] for curve in staged_errors(model, data)]
    return model, stages(model, GRID[:, None]), stages(model, data.X_train), errors


@experiment(
    trees=Number("trees", 0, TREE_COUNTS, playable=True),
    rate=Number("learning rate", 0.3, (0.01, 0.03, 0.1, 0.3, 1)),
)
def rounds(trees: int, rate: float) -> Result:
    model, curves, fitted, (train, validation) = history(rate)
    x, y = wave().X_train[:, 0], wave().y_train
    fit = [Line(GRID, curves[trees], "model", 1), Points(x, y, "training set", 0)]
    residuals: list[Layer] = [
        Rule("y", 0),
        Line(GRID, model.estimators_[trees, 0].predict(GRID[:, None]), "next tree", 2),
        Points(x, y - fitted[trees], "residuals", 0),
    ]
    errors = ErrorCurves(np.arange(MOST_TREES + 1), train, validation, now=trees, best=True)
    figures = {
        "fit": Plot(X_AXIS, Y_AXIS, fit, "synthetic"),
        "residuals": Plot(X_AXIS, Axis("y − ŷ", -2, 2), residuals),
        "curve": Plot(Axis("trees", 0, MOST_TREES, whole=True), Axis("RMSE", 0, 0.8), [errors]),
    }
    readings = {
        "train_error": train[trees],
        "validation_error": validation[trees],
        "best": int(validation.argmin()),
        "best_error": validation.min(),
        "largest_rise": np.diff(train).max(),
    }
    return Result(figures, readings, CODE)


@experiment(trees=Number("trees", 0, range(6), playable=True))
def table(trees: int) -> Result:
    model = ml.GradientBoostingRegressor(learning_rate=0.5, n_estimators=trees + 1, max_depth=1)
    now, after = stages(model.fit(SMALL_X, SMALL_Y), SMALL_X)[-2:]
    tree = model.estimators_[-1, 0].predict(SMALL_X)
    numbers = np.column_stack([SMALL_X, SMALL_Y, now, SMALL_Y - now, tree, after])
    rows = [[f"{round(value, 2) + 0:g}" for value in row] for row in numbers]
    sheet = Sheet(["x", "y", "ŷ", "residual", "next tree", "new ŷ"], rows)
    readings = {"first": now[0], "first_tree": tree[0], "first_after": after[0]}
    return Result({"table": sheet}, readings | {"mse": np.mean((SMALL_Y - now) ** 2)}, CODE)


@experiment(
    point=Point("extra example", (0.75, -1.0), (0, 1), (-2, 4), (0.05, 0.5)),
    leaf=Number("examples in a leaf", 1, (1, 2, 3, 5, 8)),
)
def outlier(point: tuple[float, float], leaf: int) -> Result:
    data = wave()
    model = ml.GradientBoostingRegressor(
        learning_rate=0.3, n_estimators=25, max_depth=2, min_samples_leaf=leaf
    ).fit(np.vstack([data.X_train, point[:1]]), np.append(data.y_train, point[1]))
    layers = [
        Line(GRID, model.predict(GRID[:, None]), "model", 1),
        Points(data.X_train[:, 0], data.y_train, "training set", 0),
        Points([point[0]], [point[1]], "extra example", "accent", "◆"),
    ]
    error = ml.root_mean_squared_error(data.y_validation, model.predict(data.X_validation))
    readings = {"predicted": model.predict([point[:1]])[0], "validation_error": error}
    return Result({"fit": Plot(X_AXIS, Axis("y", -2, 4), layers, "synthetic")}, readings, CODE)
