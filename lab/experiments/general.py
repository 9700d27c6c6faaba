"""Experiments that take any dataset and any model, so that a lesson needs no Python."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from lab import ml
from lab.errors import BadInput
from lab.experiments.controls import Choice, Control, Number, Settings, Toggle, cell, steps
from lab.experiments.experiment import Group, Result, experiment
from lab.experiments.fits import Part, code_of, error, nested_errors, predictions, scores
from lab.experiments.memo import memo
from lab.experiments.models import MODEL, MODELS, Recipe
from lab.experiments.plots import SHOWN, can_draw, error_curves, fit_picture, spaced
from lab.experiments.problems import DATA, Problem, problem_at, row_counts
from lab.figures.axis import Axis
from lab.figures.confusion import ConfusionMatrix, Margins
from lab.figures.figure import Figure
from lab.figures.images import Gallery, Picture
from lab.figures.tables import NO_ROW, Sheet
from lab.ml.arrays import Array, Matrix
from lab.ml.metrics.scores import count_pairs
from lab.ml.watch import part
from lab.text import count, number

SHOW = Choice("examples shown", "training", SHOWN)
CEILING = Number("top of the error axis", 0.0, (0, 1e9))
MOST_ROWS_LISTED = 40


@experiment(data=DATA, model=MODEL, show=SHOW)
def decision_map(data: Problem, model: Recipe, show: str) -> Result:
    return Result(
        {"fit": fit_picture(data, model, show)}, scores(data, model), code_of(data, model)
    )


fitted_curve = decision_map


def numeric_controls(problem: Problem, model: str) -> dict[str, Number]:
    controls = MODELS[model].controls(len(problem.y_train))
    return {name: control for name, control in controls.items() if isinstance(control, Number)}


def _against(settings: Settings) -> Control:
    names = list(numeric_controls(problem_at(settings), settings["model"]))
    if not names:
        raise BadInput(f"{settings['model']} has no numeric setting to plot the error against.")
    return Choice("against", names[0], names)


@memo
def sweep(problem: Problem, recipe: Recipe, setting: str, values: tuple[float, ...]) -> Matrix:
    """Training and validation error (values, 2). A sweep over k searches only once."""
    parts: tuple[Part, ...] = ("train", "validation")
    errors = []
    if setting == recipe.nested_setting:
        for index, rows in enumerate(parts):
            with part(index, len(parts)):
                errors.append(nested_errors(problem, recipe, rows, [int(k) for k in values]))
        return np.column_stack(errors)
    for index, value in enumerate(values):
        with part(index, len(values)):
            varied = recipe.but(**{setting: value})
            errors.append([error(problem, varied, rows) for rows in parts])
    return np.array(errors)


def sweep_axis(label: str, values: Sequence[float]) -> tuple[Axis, Array]:
    """An axis for a setting, and where its values stand. Wide ranges are logarithmic."""
    places = np.array(values, dtype=float)
    positive = places[places > 0]
    if len(positive) < 2 or positive.max() / positive.min() < 30:
        whole = all(isinstance(value, int) for value in values)
        return Axis(label, places.min(), places.max(), whole=whole), places
    if places.min() > 0:
        return Axis(label, places.min(), places.max(), log=True), places
    # Zero has no logarithm, so it stands one step to the left of the rest.
    places[places == 0] = positive.min() / 10
    ticks = {place: f"{value:g}" for place, value in zip(places, values)}
    return Axis(label, places.min(), places.max(), log=True, ticks=ticks), places


def sweep_result(
    data: Problem,
    model: Recipe,
    against: str,
    values: tuple[float, ...],
    ceiling: float,
    sides: bool,
) -> Result:
    errors = sweep(data, model.but(**{against: values[0]}), against, values)
    axis, places = sweep_axis(numeric_controls(data, model.name)[against].label, values)
    now = float(np.interp(model[against], values, places))
    best = int(errors[:, 1].argmin())
    readings = {"best": values[best], "best_error": errors[best, 1]}
    curve = error_curves(data, axis, places, errors, now, ceiling, best=True, sides=sides)
    return Result({"curve": curve}, readings)


@experiment(
    data=DATA,
    model=MODEL,
    against=_against,
    up_to=Number("largest value", 1e9, (0, 1e9)),
    sides=Toggle("underfitting and overfitting named", False),
    ceiling=CEILING,
    show=SHOW,
)
def error_curve(
    data: Problem, model: Recipe, against: str, up_to: float, sides: bool, ceiling: float, show: str
) -> Result:
    values = tuple(v for v in numeric_controls(data, model.name)[against].values if v <= up_to)
    swept = sweep_result(data, model, against, values, ceiling, sides)
    fit = {"fit": fit_picture(data, model, show)} if can_draw(data) else {}
    readings = {**scores(data, model), **swept.readings}
    return Result({**fit, **swept.figures}, readings, code_of(data, model))


@memo
def _mean_errors(
    source: tuple[tuple[str, object], ...], recipe: Recipe, sizes: tuple[int, ...], repeats: int
) -> Matrix:
    errors = np.zeros((len(sizes), 2))
    for seed in range(repeats):
        with part(seed, repeats):
            problem = problem_at(dict(source) | {"seed": seed, "rows": sizes[-1]})
            errors += errors_by_size(problem, recipe, sizes)
    return errors / repeats


def errors_by_size(problem: Problem, recipe: Recipe, sizes: Sequence[int]) -> Matrix:
    """Training and validation error (sizes, 2), learning from only the first rows."""
    errors = []
    for index, size in enumerate(sizes):
        with part(index, len(sizes)):
            fewer = problem.first(size)
            model = recipe.within(size)
            errors.append([error(fewer, model, "train"), error(fewer, model, "validation")])
    return np.array(errors)


_SOURCE = Group(
    lambda _: (),
    lambda s: tuple((name, s[name]) for name in ("dataset", "features", "noise") if name in s),
)


@experiment(
    data=DATA,
    model=MODEL,
    source=_SOURCE,
    fewest=Number("fewest examples", 10, (2, 1000)),
    most=Number("most examples", 300, (4, 5000)),
    repeats=Number("samples averaged", 10, steps(1, 50, 1)),
    ceiling=CEILING,
    show=SHOW,
)
def learning_curve(
    data: Problem,
    model: Recipe,
    source: tuple[tuple[str, object], ...],
    fewest: int,
    most: int,
    repeats: int,
    ceiling: float,
    show: str,
) -> Result:
    available = len(problem_at(dict(source) | {"seed": 0, "rows": most}).y_train)
    sizes = tuple(size for size in row_counts(available) if size >= min(fewest, available))
    errors = _mean_errors(source, model, sizes, repeats)
    rows = len(data.y_train)
    train, validation = (float(np.interp(rows, sizes, column)) for column in errors.T)
    readings = scores(data, model) | {
        "mean_train_error": train,
        "mean_validation_error": validation,
        "mean_gap": validation - train,
    }
    axis = Axis("training examples", sizes[0], sizes[-1], log=True)
    fit = {"fit": fit_picture(data, model, show)} if can_draw(data) else {}
    curve = error_curves(data, axis, sizes, errors, rows, ceiling)
    return Result({**fit, "curve": curve}, readings, code_of(data, model))


def _cell(settings: Settings) -> Control:
    classes = len(problem_at(settings).classes)
    if not classes:
        raise BadInput(
            f"A confusion matrix needs classes, and {settings['dataset']} has a numeric target."
        )
    return cell("cell", (0, 0), classes, classes)


def rows_in_cell(data: Problem, X: Matrix, true: str, predicted: str) -> Figure:
    """The images or the rows behind one cell of a confusion matrix."""
    noun = "image" if data.image_side else "row"
    title = f"true {true}, predicted {predicted}: {count(len(X), noun)}"
    if side := data.image_side:
        ink = float(X.max(initial=1))
        pictures = [Picture(row.reshape(side, side) / ink) for row in X[:MOST_ROWS_LISTED]]
        return Gallery(pictures, title, least=1, keeps_room=True)
    rows = [
        [v if isinstance(v, str) else number(v, 4) if v == v else "" for v in row[:4]]
        for row in X[:200]
    ]
    return Sheet([spaced(name) for name in data.features[:4]], rows, NO_ROW, title)


@experiment(
    data=DATA,
    model=MODEL,
    by_row=Toggle("fractions of each row", False),
    pick=Toggle("pick", False),
    cell=_cell,
    margins=Choice("margins", "totals", get_args(Margins)),
)
def confusion(
    data: Problem, model: Recipe, by_row: bool, pick: bool, cell: tuple[int, int], margins: Margins
) -> Result:
    truth, predicted = data.y_validation, predictions(data, model, "validation")
    counts = ml.confusion_matrix(truth, predicted, labels=range(len(data.classes)))
    mistakes = counts - np.diag(np.diag(counts))
    row, column = cell
    inside = data.X_validation[(truth == row) & (predicted == column)]
    figures = {
        "matrix": ConfusionMatrix(counts, data.classes, by_row, cell if pick else None, margins),
        "cell": rows_in_cell(data, inside, data.classes[row], data.classes[column]),
    }
    readings = {
        "validation_error": float(np.mean(truth != predicted)),
        "validation_rows": len(truth),
        "mistakes": int(mistakes.sum()),
        "largest_mistake": int(mistakes.max()),
        "true": data.classes[row],
        "predicted": data.classes[column],
        "count": int(counts[cell]),
        "row_total": int(counts[row].sum()),
        "column_total": int(counts[:, column].sum()),
    }
    return Result(figures, readings, [count_pairs, *code_of(data, model)])
