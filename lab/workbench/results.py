"""What the workbench has computed, and what it should compute next."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from lab.errors import BadInput
from lab.figures.figure import Spot
from lab.workbench.charts import OF_THE_DATA, WorkbenchView
from lab.workbench.limits import check_size
from lab.workbench.plan import TooManyRows
from lab.workbench.runs import Run
from lab.workbench.state import WorkbenchState
from lab.workbench.sweeps import SweepFigures

Part = WorkbenchView | None  # a view, or else the scores
SCORES = None
NEEDS_NO_FIT = (WorkbenchView.DATA, WorkbenchView.PINS, *OF_THE_DATA)
FIRST_TURN = 0.4  # seconds; each later turn is four times as long, so little work is repeated


@dataclass(frozen=True)
class ViewTask:
    part: Part
    inputs: Hashable


@dataclass(frozen=True)
class ViewOutcome:
    inputs: Hashable = None
    value: Any = None
    refusal: str = ""


class WorkbenchResults:
    """An outcome stays until a newer one replaces it, so that nothing blinks during a refit."""

    def __init__(self, bench: WorkbenchState) -> None:
        self.bench = bench
        self._outcomes: dict[Part, ViewOutcome] = {}
        self._turns: Counter[ViewTask] = Counter()

    def _task(self, part: Part) -> ViewTask:
        return ViewTask(part, self.bench.inputs(part))

    def _is_current(self, part: Part) -> bool:
        return self._outcomes.get(part, ViewOutcome()).inputs == self.bench.inputs(part)

    def _lacks_fit(self, part: Part) -> bool:
        is_refused = self._is_current(SCORES) and bool(self._outcomes[SCORES].refusal)
        return is_refused and part not in NEEDS_NO_FIT

    def outcome(self, part: Part) -> ViewOutcome:
        return self._outcomes.get(SCORES if self._lacks_fit(part) else part, ViewOutcome())

    @property
    def run(self) -> Run | None:
        run: Run | None = self.outcome(SCORES).value
        return run

    def finished_run(self) -> Run:
        if not self.run or not self._is_current(SCORES):
            raise BadInput("Wait for this run to finish, then press the key again.")
        return self.run

    def finished_sweep(self) -> SweepFigures:
        sweep = self.outcome(WorkbenchView.SWEEP)
        if sweep.refusal:
            raise BadInput(sweep.refusal)
        if not isinstance(sweep.value, SweepFigures) or not self._is_current(WorkbenchView.SWEEP):
            raise BadInput("Wait for the sweep to finish, then press the key again.")
        return sweep.value

    def pick(self, view: WorkbenchView, spot: Spot) -> None:
        """A click on a sweep adopts the settings that it shows there."""
        figures = self.outcome(view).value
        if isinstance(figures, SweepFigures):
            self.bench.adopt(figures.settings_at(spot))
        elif spot.cell:
            self.bench.pick_cell(view, spot.cell)

    def seen(self) -> list[WorkbenchView]:
        """The views that have been on screen, for this run or an earlier one."""
        return [part for part in self._outcomes if part]

    def pending(self) -> list[Part]:
        """The scores come before each view that needs their fit."""
        shown = self.bench.shown
        parts: list[Part] = [view for view in shown if view in NEEDS_NO_FIT]
        parts += [SCORES, *(view for view in shown if view not in NEEDS_NO_FIT)]
        return [part for part in parts if not self._is_current(part) and not self._lacks_fit(part)]

    def next_task(self) -> ViewTask | None:
        return min(map(self._task, self.pending()), key=lambda t: self._turns[t], default=None)

    def job(self, task: ViewTask) -> Callable[[], Any]:
        return self.bench.view_job(task.part) if task.part else self.bench.scoring_job()

    def turn_length(self, task: ViewTask) -> float | None:
        """How long a view may keep the others waiting. They all need the scores, which go on."""
        return FIRST_TURN * 4.0 ** self._turns[task] if task.part else None

    def end_turn(self, task: ViewTask) -> None:
        self._turns[task] += 1

    def record(self, task: ViewTask, value: Any = None, refusal: str = "") -> None:
        self._outcomes[task.part] = ViewOutcome(task.inputs, value, refusal)
        del self._turns[task]

    def give_up(self, reason: str) -> None:
        pending = self.pending()
        for part in pending:
            # Without scores, the views that need a fit already show the reason.
            if not part or not self._lacks_fit(part):
                self.record(self._task(part), refusal=reason)

    def start_again(self) -> None:
        self._outcomes = {
            part: ViewOutcome(value=old.value) for part, old in self._outcomes.items()
        }
        self._turns.clear()

    def sample_size(self) -> int | None:
        """How many rows the model could take, if it has been given too many."""
        try:
            check_size(self.bench.plan())
        except BadInput as refusal:
            return refusal.most if isinstance(refusal, TooManyRows) else None
        return None
