"""Opening the playground on a lesson step: its points and its model are read off its figure."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np

from lab import ml
from lab.errors import BadInput
from lab.experiments.controls import Settings
from lab.experiments.experiment import Result
from lab.experiments.models import MODELS, models_for, recipe
from lab.figures.areas import Regions
from lab.figures.figure import Figure
from lab.figures.marks import Line, Mixed, Points
from lab.figures.plot import Plot
from lab.ml.arrays import Array, Matrix
from lab.playground.drawing import (
    CLASS_NAMES,
    MOST_CLASSES,
    MOST_POINTS,
    VALIDATION_EVERY,
    Drawing,
    PaintedPoint,
)
from lab.playground.starts import Start, sample_note, sample_rows, showing_every_point
from lab.study.live_experiment import LiveExperiment

MODEL_TONE = 1  # of a fitted curve, over examples in tone 0
FEWEST_POINTS = 2


def can_open_playground(live: LiveExperiment | None) -> bool:
    """Whether the step now shows a map or a fitted curve, with its points."""
    # The footer asks after every key, so no more points are read than it takes to tell.
    return bool(live and live.outcome and _first_drawing(live.outcome.figures, FEWEST_POINTS))


def from_step(live: LiveExperiment) -> Start:
    """The step's training points are all kept as such, so the same model gives the same fit."""
    outcome = live.outcome
    drawing = _first_drawing(outcome.figures) if outcome else None
    if outcome is None or drawing is None:
        raise BadInput("This step has no map or fitted curve to open in the playground.")
    points, notes = drawing.points, []
    if not drawing.classes and outcome.settings.get("show") in ("training", "validation"):
        points = _both_sets(live, outcome.settings) or points
    training = [point for point in points if not point.is_validation]
    validation = [point for point in points if point.is_validation]
    # There is room for as many validation points as painting would have made.
    room = max(0, min(MOST_POINTS - len(training), len(training) // (VALIDATION_EVERY - 1)))
    points = _sample(training, MOST_POINTS) + _sample(validation, room)
    if len(training) > MOST_POINTS:
        notes.append(sample_note(len(training)))
    elif len(validation) > room:
        notes.append(f"{room} of {len(validation):,} validation points are kept, so scores differ.")
    settings = _model_settings(outcome.result, outcome.settings, bool(drawing.classes))
    if not settings:
        notes.append("These are the step's points, with the playground's own models.")
    elif MODELS[settings["model"]].controls(MOST_POINTS).keys() - settings.keys():
        notes.append("Some settings are the playground's own, so the fit may differ.")
    return Start(showing_every_point(replace(drawing, points=points)), " ".join(notes), settings)


def _both_sets(live: LiveExperiment, settings: Settings) -> tuple[PaintedPoint, ...]:
    """A figure that shows one set at a time is asked for each."""
    training, validation = (
        _first_drawing(live.experiment.run({**settings, "show": part}).figures.values())
        for part in ("training", "validation")
    )
    return tuple(_joined(training.points, validation.points)) if training and validation else ()


def _joined(
    training: Iterable[PaintedPoint], validation: Iterable[PaintedPoint]
) -> Iterator[PaintedPoint]:
    return chain(training, (point._replace(is_validation=True) for point in validation))


def _sample(points: Sequence[PaintedPoint], size: int) -> tuple[PaintedPoint, ...]:
    if len(points) <= size:
        return tuple(points)
    return tuple(points[row] for row in sample_rows(np.array([p.label for p in points]))[:size])


def _points_in(X: Matrix, y: Array) -> Iterator[PaintedPoint]:
    for (across, up), label in zip(X.tolist(), y.tolist()):
        yield PaintedPoint(across, up, label)


def _first_drawing(figures: Iterable[Figure], most_points: int | None = None) -> Drawing | None:
    drawings = (_drawing_of(figure, most_points) for figure in figures if isinstance(figure, Plot))
    return next(filter(None, drawings), None)


def _drawing_of(plot: Plot, most_points: int | None) -> Drawing | None:
    layers = [part for it in plot.layers for part in (it.sets if isinstance(it, Mixed) else [it])]
    marks = [it for it in layers if isinstance(it, Points) and isinstance(it.tone, int)]
    lines = [layer for layer in layers if isinstance(layer, Line)]
    regions = next((layer for layer in layers if isinstance(layer, Regions)), None)
    if regions:
        classes = tuple(regions.names)
    elif any("boundary" in line.label for line in lines):
        names = {mark.tone: mark.label for mark in reversed(marks)}
        classes = tuple(names.get(code) or name for code, name in enumerate(CLASS_NAMES))
        classes = classes[: max(len(names), 2)]
    elif any(map(_is_fitted_curve, lines)):
        classes = ()
    else:
        return None
    found = _points_of(marks, max(len(classes), 1))
    if regions and regions.examples:
        found = _joined(*(_points_in(X, y) for X, y in regions.examples))
    points = tuple(islice(found, most_points))
    if len(points) < FEWEST_POINTS or len(classes) > MOST_CLASSES:
        return None
    x, y = plot.axes
    if x.log or y.log or x.low is None or x.high is None or y.low is None or y.high is None:
        return None
    view = (x.low, x.high), (y.low, y.high)
    return Drawing(points, classes, x.label or "x", y.label or "y", view)


def _is_fitted_curve(line: Line) -> bool:
    """A line that is named by an equation, such as ŷ = y, is a guide. A loop is an outline."""
    is_one = np.ndim(line.x) == 1 and np.ndim(line.y) == 1
    if is_one and np.size(line.x) and np.ravel(line.x)[0] == np.ravel(line.x)[-1]:
        return False
    return is_one and line.tone == MODEL_TONE and not line.dashed and "=" not in line.label


def _points_of(marks: Sequence[Points], labels: int) -> Iterator[PaintedPoint]:
    """A point that a later layer marks again, as a support vector say, counts once."""
    earlier: set[PaintedPoint] = set()
    for mark in marks:
        if isinstance(mark.tone, int) and mark.tone < labels:
            places = np.column_stack([np.ravel(mark.x), np.ravel(mark.y)]).astype(float)
            finite = places[np.isfinite(places).all(axis=1)].tolist()
            found = [PaintedPoint(x, y, mark.tone) for x, y in finite]
            yield from (point for point in found if point not in earlier)
            earlier.update(found)


def _model_settings(result: Result, settings: Settings, classifies: bool) -> Settings:
    """The model of the table that the step runs, if any, and what is known of its settings."""
    plots = [figure for figure in result.figures.values() if isinstance(figure, Plot)]
    maps = [layer for plot in plots for layer in plot.layers if isinstance(layer, Regions)]
    drawn: Mapping[str, Any] = maps[0].model_settings if maps else {}
    names = models_for(classifies)
    name = settings.get("model")
    if name not in names:
        ran = [name for name in names if all(k in result.code for k in _steps(name, classifies))]
        name = max(ran, key=lambda name: len(_steps(name, classifies)), default=None)
    if name is None:
        return {}
    known = {"scale": False, **settings, **drawn}
    if "n_neighbors" in known:
        known["k"] = known["n_neighbors"]
    controls = MODELS[name].controls(MOST_POINTS)
    if "max_depth" in controls and known.get("max_depth", 0) is None:  # no limit
        known["max_depth"] = controls["max_depth"].ends()[-1]
    wanted = [*controls, "scale"]
    return {"model": name} | {key: known[key] for key in wanted if key in known}


def _steps(name: str, classifies: bool) -> list[type]:
    steps = recipe(name).build(classifies).steps
    return [type(step) for _, step in steps if not isinstance(step, ml.MinMaxScaler)]
