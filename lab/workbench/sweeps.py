"""The Sweep view: error against one setting or two, and the settings that it offers to adopt."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import product

import numpy as np

from lab.errors import BadInput
from lab.experiments.controls import Control, Number, Settings, Value
from lab.experiments.general import sweep_axis
from lab.experiments.models import MODELS
from lab.figures.figure import Figure, Spot
from lab.figures.plot import Layer
from lab.ml.arrays import Matrix
from lab.ml.watch import part
from lab.workbench import evaluation
from lab.workbench.charts import sweep_figure, warned
from lab.workbench.evaluation import as_bad_input
from lab.workbench.forecast import origin_of
from lab.workbench.grid import Cell, SweptSetting, heat_map, search
from lab.workbench.limits import check_size
from lab.workbench.overlays import marked_line, overlaid
from lab.workbench.plan import Plan, held_in_sweeps, plan_of, resolve_settings
from lab.workbench.preparation import main_problem
from lab.workbench.runs import Run
from lab.workbench.source import DataSource

NO_SECOND = "(none)"
MOST_SWEPT = 20
MOST_DOWN, MOST_ACROSS = 12, 6  # what a heat map has room for at 80x24


class SweepFigures(list[Figure]):
    """The view's figures, with the best settings, and those behind each place in the figure."""

    def __init__(
        self,
        figures: list[Figure],
        best: Settings,
        cells: Mapping[Cell, Settings] | None = None,
        swept: SweptSetting | None = None,
    ) -> None:
        super().__init__(figures)
        self.best, self.cells, self._swept = best, cells or {}, swept

    def settings_at(self, spot: Spot) -> Settings:
        """Of a heat map's cell, of a bar, or of the nearest place on a curve."""
        if not (swept := self._swept):
            return self.cells.get(spot.cell, {}) if spot.cell else {}
        if spot.point:
            axis, places = sweep_axis("", rising := sorted(swept.values))
            gaps = np.abs(axis.position(places) - axis.position(spot.point[0]))
            return {swept.name: rising[gaps.argmin()]}
        is_value = spot.item is not None and spot.item < len(swept.values)
        return {swept.name: swept.values[spot.item or 0]} if is_value else {}


def _values(name: str, control: Control) -> list[Value]:
    values = list(control.values if isinstance(control, Number) else control.ends())
    # With no lags it is another task, and no forecast.
    return [value for value in values if name != "lags" or value]


def _spaced(values: list[Value], most: int) -> list[Value]:
    places = np.linspace(0, len(values) - 1, min(most, len(values)))
    return [values[round(place)] for place in places]


def _plan_with(source: DataSource, given: Settings, changes: Settings) -> Plan:
    """Raises BadInput unless the changed settings can be run just as they are."""
    settings = resolve_settings(source, {**given, **changes}, False)[0]
    if any(settings.get(name, value) != value for name, value in changes.items()):
        raise BadInput("These settings do not go together.")
    plan = plan_of(source, settings)
    check_size(plan)
    return plan


def _runnable(
    source: DataSource, given: Settings, name: str, values: Sequence[Value]
) -> tuple[list[Value], list[Plan]]:
    kept, plans = [], []
    for index, value in enumerate(values):
        # A value that these rows rule out, such as more components than columns, is left off.
        with part(index, len(values)), suppress(BadInput), as_bad_input():
            plan = _plan_with(source, given, {name: value})
            if name != "k":
                evaluation.scores(plan)
                evaluation.converged(plan)  # noted while the fitted model is still in the memo
            kept.append(value)
            plans.append(plan)
    return kept, plans


def sweep_view(
    source: DataSource,
    given: Settings,
    settings: Settings,
    controls: Mapping[str, Control],
    pins: Sequence[Run],
) -> SweepFigures:
    """`given` are the settings that the learner chose, and `settings` all that are in force."""
    plan, name, second = plan_of(source, settings), settings["against"], settings["and_against"]
    given = {**given, **held_in_sweeps(settings)}
    if "model" in (name, second):
        own = (*MODELS[settings["model"]].controls(1), "threshold")
        given = {key: value for key, value in given.items() if key not in own}
    if second != NO_SECOND:
        down, across = (
            SweptSetting(n, controls[n], _grid_values(n, controls[n], settings[n], most))
            for n, most in ((name, MOST_DOWN), (second, MOST_ACROSS))
        )
        return _grid_view(source, given, settings, down, across)
    control = controls[name]
    offered = _values(name, control)
    offered = offered if name == "threshold" else offered[:MOST_SWEPT]
    values, plans = _runnable(source, given, name, offered)
    if not plans:
        raise BadInput(f"No value of {control.label} can be run with these settings.")
    errors = evaluation.swept(plans)
    swept = SweptSetting(name, control, values)
    figures = sweep_figures(plan, settings, swept, errors, pins)
    caution = evaluation.sweep_caution(plans, control, values)
    best = {name: values[errors[:, 1].argmin()]}
    return SweepFigures(warned(caution, figures), best, swept=swept)


def _grid_values(name: str, control: Control, now: Value, most: int) -> list[Value]:
    """The current value is always among them, so that the best cell is never worse than it."""
    values = _values(name, control)
    if not isinstance(control, Number):
        return values
    spaced = _spaced(values[:MOST_SWEPT] if name == "k" else values, most)
    if now not in spaced:
        spaced[int(np.abs(np.subtract(spaced, now)).argmin())] = now
    return spaced


def _grid_view(
    source: DataSource,
    given: Settings,
    settings: Settings,
    down: SweptSetting,
    across: SweptSetting,
) -> SweepFigures:
    plans = {}
    for (row, first), (column, second) in product(*map(enumerate, (down.values, across.values))):
        with suppress(BadInput), as_bad_input():
            plan = _plan_with(source, given, {down.name: first, across.name: second})
            if plan.setup.components:
                main_problem(plan.setup)  # refuses more components than there are columns
            if MODELS[plan.recipe.name].takes_counts or "metric" in (down.name, across.name):
                evaluation.scores(plan)  # these refuse some tables
            plans[row, column] = plan
    if not plans:
        raise BadInput("No pair of values can be run with these settings.")
    grid = search(down, across, plans)
    figure = heat_map(grid, settings["task"] == "classification", settings)
    cells = {cell: grid.settings_at(cell) for cell in grid.cells}
    return SweepFigures(warned(grid.caution, [figure]), cells[grid.best], cells)


def sweep_figures(
    plan: Plan, settings: Settings, swept: SweptSetting, errors: Matrix, pins: Sequence[Run]
) -> list[Figure]:
    """One swept setting. Each pin is swept too, or is a level line if it lacks the setting."""

    def layers(pin: Run, label: str, tone: int) -> list[Layer]:
        rising = sorted(swept.values)
        places = sweep_axis("", rising)[1]
        source = origin_of(pin.plan.setup.source)
        control = resolve_settings(source, pin.settings, False)[1].get(swept.name)
        if control is None or control.label != swept.control.label:
            level = pin.scores["validation"].error
            return marked_line(places[[0, -1]], [level, level], label, tone)
        values, plans = _runnable(source, pin.settings, swept.name, rising)
        if not plans:
            return []
        across = places[[rising.index(value) for value in values]]
        return marked_line(across, evaluation.swept(plans)[:, 1], label, tone)

    now = settings.get(swept.name, swept.values[0])
    figure = sweep_figure(plan, swept.control, swept.values, errors, now)
    return overlaid([figure], plan, settings, pins, layers)
