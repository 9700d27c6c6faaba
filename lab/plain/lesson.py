"""A lesson, line by line."""

from functools import partial

from lab.course.reader import load_lesson
from lab.errors import BadInput
from lab.experiments.memo import forget
from lab.plain import asking as questions
from lab.plain import live as experiments
from lab.plain.finding import finding_orders
from lab.plain.talk import Order, Room, Talk
from lab.study.asking import Asking
from lab.study.reading import Reading, Stage


class LessonRoom(Room):
    """It ends with `wants_quiz` set, if the learner went on to the quiz."""

    def __init__(self, talk: Talk, lesson: str, step: str | None = None) -> None:
        super().__init__(talk)
        self.reading = Reading(load_lesson(talk.course, lesson), talk.progress, talk.rng, step)
        self.wants_quiz = False
        self._told = ""

    def stay(self) -> None:
        self.say(f"\nLesson: {self.reading.lesson.listing.title}")
        try:
            super().stay()
        finally:
            self.reading.leave()
            forget()

    def show(self) -> None:
        reading, current = self.reading, self.reading.current
        self.say(f"\nStep {reading.index + 1} of {len(reading.lesson.steps)}: {reading.step.title}")
        if isinstance(current, Asking):
            questions.pose(self.talk, current)
            return
        experiments.refresh(self.talk, current.live)
        self._told = current.fill(current.step.text)
        self.talk.read_out(self._told)
        if current.failure:
            self.say(current.failure)
        if current.awaits_guess:
            if current.live and current.shows_figure:
                experiments.describe(self.talk, current.live)
            questions.numbered(self.talk, [current.fill(c.text) for c in current.choices])
            self.say("Type a number to make a guess. It is not graded.")
        else:
            self._show_outcome(current)

    def _show_outcome(self, stage: Stage) -> None:
        if stage.prediction and stage.guess:
            self.talk.remark("You guessed:", stage.fill(stage.guess.text))
            self.talk.remark(*stage.reaction)
            self.talk.read_out(stage.fill(stage.prediction.after))
        if stage.live:
            experiments.describe(self.talk, stage.live)
            experiments.list_controls(self.talk, stage.live)
        self._show_goal(stage)

    def _show_goal(self, stage: Stage) -> None:
        self.reading.note_outcome()
        if stage.challenge and stage.goal_met:
            self.talk.remark("Goal reached.", stage.fill(stage.challenge.success))
        elif stage.challenge:
            self.talk.remark("Goal:", stage.fill(stage.challenge.aim))

    def _changed(self) -> None:
        stage = self.reading.current
        assert isinstance(stage, Stage) and stage.live
        known = stage.live.outcome.figures if stage.live.outcome else []
        experiments.say_settings(self.talk, stage.live)
        experiments.refresh(self.talk, stage.live)
        if (text := stage.fill(stage.step.text)) != self._told and not stage.prediction:
            self.talk.read_out(text)
            self._told = text
        experiments.describe(self.talk, stage.live, known)
        self._show_goal(stage)

    def orders(self) -> list[Order]:
        reading, current = self.reading, self.reading.current
        orders = []
        if isinstance(current, Asking):
            orders += questions.help_orders(self.talk, current)
            orders += [Order(["r", "again"], "again", self._again)] * current.shows_solution
        elif current.live and current.live.controls and not current.awaits_guess:
            orders += experiments.control_orders(self.talk, current.live, self._changed)
            if current.challenge:
                label = "hint" if current.has_more_hints else "solve"
                orders.append(Order(["h", "hint"], label, partial(self._hint, current)))
        is_asked = current.is_open if isinstance(current, Asking) else current.awaits_guess
        onward = self._quiz if reading.is_last else partial(self._go, reading.index + 1)
        return [
            *orders,
            Order(
                ["n", "next", *[""] * (not is_asked)], "quiz" if reading.is_last else "next", onward
            ),
            Order(["b", "back"], "back", partial(self._go, max(reading.index - 1, 0))),
            Order(["s"], "list the steps, or go to one", self._steps, "[N]", False),
            Order(["z", "quiz"], "the quiz", self._quiz, offered=False),
            *experiments.code_orders(current.live),
            *finding_orders(self.talk, reading.step.text),
        ]

    def otherwise(self, typed: str) -> None:
        current = self.reading.current
        if not typed:
            super().otherwise(typed)
        elif isinstance(current, Asking):
            questions.answer(self.talk, current, typed)
        elif current.awaits_guess:
            self.reading.guess(*questions.picked(typed, [c.text for c in current.choices], 1))
            experiments.refresh(self.talk, current.live)
            self._show_outcome(current)
        elif current.live and current.live.controls:
            try:
                experiments.set_control(current.live, typed)
            except BadInput:
                self.suggest(typed)
                raise
            self._changed()
        else:
            super().otherwise(typed)

    def _hint(self, stage: Stage) -> None:
        had_more = stage.has_more_hints
        stage.hint()
        if had_more and stage.challenge:
            self.talk.remark("Hint:", stage.fill(stage.challenge.hints[stage.hints_seen - 1]))
        else:
            self._changed()

    def _go(self, index: int) -> None:
        self.reading.go(index)
        self.show()

    def _again(self) -> None:
        self.reading.ask_again()
        self.show()

    def _steps(self, typed: str) -> None:
        steps = self.reading.lesson.steps
        if typed in map(str, range(1, len(steps) + 1)):
            self._go(int(typed) - 1)
        elif typed:
            raise BadInput(f"The steps go from 1 to {len(steps)}.")
        else:
            for number, step in enumerate(steps, 1):
                self.say(
                    f"{number}. {step.title} ({step.kind}{', done' * self.reading.is_done(step)})"
                )

    def _quiz(self) -> None:
        self.wants_quiz = True
        self.leave()
