"""A lesson, one step at a time."""

import asyncio
from collections.abc import Mapping
from itertools import groupby
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from lab.checker.watching import POLL_SECONDS, LessonWatcher
from lab.course.maths import MathsPage
from lab.experiments.controls import Settings
from lab.experiments.memo import forget
from lab.playground.from_lesson import can_open_playground, from_step
from lab.questions.base import Response, Verdict
from lab.study.lesson import LessonState, StepState
from lab.study.live_experiment import LiveExperiment
from lab.study.notes import RECAP
from lab.study.question import QuestionState
from lab.tui.screens.base import HelpTopic
from lab.tui.screens.saving import SAVE_IMAGE, offer_to_save
from lab.tui.screens.step_list import StepListScreen
from lab.tui.screens.study import StudyScreen
from lab.tui.widgets.header import Header
from lab.views.key_help import control_keys
from lab.views.step_layout import awaits_answer


class LessonScreen(StudyScreen):
    HELP_TOPIC = HelpTopic.LESSON
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "next", "next"),
        Binding("m", "maths", "maths"),
        Binding("b", "back", "back"),
        Binding("y", "exercise", "write it yourself"),
        Binding("u", "notes", "notes"),
        Binding("r", "ask_again", "again"),
        Binding("r", "reset", "reset"),
        Binding("c", "code", "code"),
        Binding("g", "glossary", "terms"),
        Binding("s", "steps", "steps"),
        Binding("d", "playground", "playground"),
        Binding("o", "workbench", "workbench"),
        SAVE_IMAGE,
        Binding("slash", "search", "search", show=False),
        Binding("z", "quiz", "quiz", show=False),
        Binding("q", "leave", "leave"),
    ]

    def __init__(self, state: LessonState, watcher: LessonWatcher | None = None) -> None:
        super().__init__("Steps")
        self.state, self.lesson = state, state.lesson
        self._as_opened: tuple[LiveExperiment, Settings] | None = None
        self._has_moved_a_control = False
        self._watcher = watcher
        self._is_out_of_date = False

    def on_mount(self) -> None:
        if self._watcher:
            self.set_interval(POLL_SECONDS, self._poll)

    async def _poll(self) -> None:
        # On a thread, because a network folder may be slow to answer.
        if self._watcher and self.is_active and await asyncio.to_thread(self._watcher.has_settled):
            self.call_later(self._reload, self._watcher)

    async def _reload(self, watcher: LessonWatcher) -> None:
        async with self.change():
            self.app.clear_notifications()
            self._is_out_of_date = True  # which stands if the next line raises
            watcher.reload(self.state)
            self.lesson, self._is_out_of_date = self.state.lesson, False

    @property
    def current(self) -> StepState | QuestionState:
        return self.state.current

    @property
    def step_title(self) -> str:
        return self.state.step.title

    @property
    def maths_page(self) -> MathsPage | None:
        return self.state.step.maths

    def trail(self) -> list[str]:
        return [self.lesson.listing.title, self.step_title]

    def corner(self) -> Text:
        state, theme, dots = self.state, self.lab_theme, Text()
        signs = ["●" if state.is_done(step) else "·" for step in self.lesson.steps]
        signs[state.index] = "◆"
        for sign, run in groupby(signs):
            dots.append(
                "".join(run), theme.style("muted" if sign == "·" else "accent", sign == "◆")
            )
        return dots.append(f" {state.index + 1}/{len(self.lesson.steps)}", theme.style("muted"))

    def idle_status(self) -> Text:
        if self._is_out_of_date:
            words = "! The saved lesson has a fault, so this is the earlier one. Run mlab check."
            return Text(words, self.lab_theme.style("warn"))
        if (live := self.controlled) and not self._has_moved_a_control:
            return control_keys(live, self.app.size.width - 2, self.lab_theme)
        if self.state.index:
            return Text()
        words = "" if awaits_answer(self.current) else "Press Enter for the next step. "
        if earlier := self.lesson.listing.builds_on:
            words += f"Builds on: {', '.join(map(self.mlab.title_of, earlier))}"
        return Text(words, self.lab_theme.style("muted"))

    def _notice_moved_controls(self) -> None:
        if not (live := self.controlled):
            return
        if not self._as_opened or self._as_opened[0] is not live:
            self._as_opened, self._has_moved_a_control = (live, live.settings), False
        self._has_moved_a_control |= live.settings != self._as_opened[1]

    def refresh_view(self) -> None:
        super().refresh_view()
        self._notice_moved_controls()
        if self.is_wide:
            done = ("✓ ", self.lab_theme.style("good"))
            maths = ("m ", self.lab_theme.style("accent"))
            plain = "  " if self.lesson.steps_with_maths else ""
            rows = [
                Text.assemble(
                    done if self.state.is_done(step) else "  ",
                    maths if step.maths else plain,
                    step.title,
                )
                for step in self.lesson.steps
            ]
            self.outline.update_rows(rows, self.state.index)

    def resumed(self) -> None:
        super().resumed()
        self.state.mark_place()

    def answer(self, response: Response) -> Verdict | None:
        if isinstance(self.current, QuestionState):
            return self.current.submit(response)
        if response:
            self.state.guess(response[0])
        else:
            self.mlab.warn("Pick a guess first, with the arrows or its number. Or press n to skip.")
        return None

    def outcome_arrived(self) -> None:
        self.state.note_outcome()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "back":
                return self.state.index > 0
            case "maths":
                return bool(self.lesson.steps_with_maths)
            case "exercise":
                return bool(self.lesson.listing.exercise)
            case "playground":  # a question's figure is left alone, and so is one kept for a guess
                is_step = isinstance(self.current, StepState)
                return is_step and can_open_playground(self._shown_live)
            case "save_image":
                return bool(self._shown_live and self._shown_live.outcome)
            case "ask_again":
                return isinstance(self.current, QuestionState) and self.current.shows_solution
        return super().check_action(action, parameters)

    def footer_labels(self) -> Mapping[str, str]:
        state, live = self.state, self.current.live
        return {
            **super().footer_labels(),
            "next": "quiz" if state.is_last else "next",
            "maths": "maths" if state.step.maths else "",
            "exercise": "write it yourself" if state.is_last else "",
            "notes": "notes" if state.is_last or state.step.id == RECAP else "",
            "ask_again": "new numbers" if state.is_drill else "again",
            "workbench": "workbench" if live and "dataset" in live.settings else "",
        }

    @on(Header.CornerClicked)
    async def _go_to_dot(self, event: Header.CornerClicked) -> None:
        async with self.change():
            self.state.go(event.cell)

    @on(OptionList.OptionSelected, "#outline")
    async def _go_to_row(self, event: OptionList.OptionSelected) -> None:
        async with self.change():
            self.state.go(event.option_index)

    def action_next(self) -> None:
        if self.state.is_last:
            self.action_quiz()
        else:
            self.state.go(self.state.index + 1)

    def action_enter(self) -> None:
        self.action_next()

    def action_back(self) -> None:
        self.state.go(self.state.index - 1)

    def action_ask_again(self) -> None:
        self.state.ask_again()

    def action_maths(self) -> None:
        self.mlab.open_maths(self.lesson.id, self.state.step.id)

    def action_notes(self) -> None:
        self.mlab.open_notes(self.lesson.id)

    def action_exercise(self) -> None:
        self.mlab.open_exercise(self.lesson.listing.exercise)

    def action_glossary(self) -> None:
        self.mlab.open_glossary(self.state.step)

    def action_search(self) -> None:
        self.mlab.open_search()

    def action_steps(self) -> None:
        self.app.push_screen(StepListScreen(self.state))

    def action_workbench(self) -> None:
        self.mlab.open_workbench(None, self.current.live.settings if self.current.live else {})

    def action_playground(self) -> None:
        if live := self._shown_live:
            self.mlab.open_playground(from_step(live))

    def action_save_image(self) -> None:
        if (live := self._shown_live) and live.outcome:
            name = f"{self.lesson.id}-{self.state.step.id}"
            offer_to_save(self.mlab, {name: live.outcome.figures})

    def action_quiz(self) -> None:
        self.action_leave()
        self.mlab.open_quiz(self.lesson.id)

    def action_leave(self) -> None:
        self.stop_work()
        self.state.leave()
        forget()
        super().action_leave()
