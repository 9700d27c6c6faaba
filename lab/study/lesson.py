"""A lesson in progress: the current step, and the moves that it allows."""

from dataclasses import replace
from random import Random

import msgspec

from lab.course.lesson import Challenge, FigureReference, Lesson, Prediction, Step
from lab.experiments import formulas
from lab.experiments.controls import Settings
from lab.progress.events import AttemptMode, Guessed, Solved, Tuned, Visited
from lab.progress.log import Progress
from lab.questions.choices import Option
from lab.study.corrections import correction
from lab.study.error_log import explain
from lab.study.live_experiment import LiveExperiment, texts_in
from lab.study.question import QuestionState
from lab.study.question_selection import begin


class StepState:
    """A step that is not a question: reading, a prediction, exploring or a challenge."""

    def __init__(self, step: Step, carried: Settings | None = None) -> None:
        self.step = step
        self.prediction = step.activity if isinstance(step.activity, Prediction) else None
        self.challenge = step.activity if isinstance(step.activity, Challenge) else None
        self.guess: Option | None = None
        self.hints_seen = 0
        self.was_met = False  # the goal, at some time since this step was opened
        self.failure = ""  # why the step has only its text
        self.live: LiveExperiment | None = None
        self.illustration: LiveExperiment | None = None  # an earlier step's figure
        if step.scene:
            texts = [step.text, *texts_in(step.activity)]
            goals = [self.challenge.goal] if self.challenge else []
            self.live = LiveExperiment(step.scene, step.resources, texts, goals, carried)

    def fill(self, text: str) -> str:
        return self.live.fill(text) if self.live else text

    @property
    def awaits_guess(self) -> bool:
        return self.prediction is not None and self.guess is None

    @property
    def choices(self) -> list[Option]:
        """Shuffled, so that the place of the right one tells nothing, but always the same way."""
        choices = self.prediction.choices if self.prediction else ()
        return Random(self.step.id + self.step.title).sample(choices, len(choices))

    @property
    def shows_figure(self) -> bool:
        """Before a guess, a figure that would give the answer away is kept back."""
        gives_away = self.awaits_guess and self.prediction and self.prediction.reveal is None
        return self.live is not None and not gives_away

    def as_illustration(self, reference: FigureReference) -> LiveExperiment | None:
        """Its figure as it stands, without controls, for a later step to show."""
        if not (self.live and self.shows_figure):
            return None
        scene = msgspec.structs.replace(
            self.live.scene, controls=(), figures=reference.figures or self.live.scene.figures
        )
        still = LiveExperiment(scene, self.step.resources, carried=self.live.start)
        still.change({**self.live.settings, **reference.settings})
        return still

    def commit(self, choice: str) -> None:
        self.guess = next((option for option in self.choices if option.text == choice), None)
        if self.guess and self.live and self.prediction:
            self.live.change(self.prediction.reveal or {})

    @property
    def reaction(self) -> tuple[str, str]:
        """The verdict on the guess, and its feedback."""
        assert self.guess
        if self.guess.right:
            return "Correct.", self.fill(self.guess.feedback or self.guess.text.rstrip(".") + ".")
        return "Not correct.", self.fill(self.guess.feedback)

    @property
    def goal_met(self) -> bool:
        if not (self.challenge and self.live and self.live.outcome):
            return False
        return bool(formulas.evaluate(self.challenge.goal, self.live.outcome.scope))

    @property
    def has_more_hints(self) -> bool:
        return self.challenge is not None and self.hints_seen < len(self.challenge.hints)

    def hint(self) -> None:
        """The next hint. After the last, the solution."""
        if self.has_more_hints:
            self.hints_seen += 1
        elif self.challenge and self.live:
            self.live.reset()
            self.live.change(self.challenge.solution)


class LessonState:
    """Nothing is locked: any step can be reached from any other."""

    current: StepState | QuestionState
    index: int

    def __init__(
        self, lesson: Lesson, progress: Progress, rng: Random, step: str | None = None
    ) -> None:
        self.lesson, self.progress, self.rng = lesson, progress, rng
        visit = progress.state.visits.get(lesson.id)
        self._open(lesson.position(step or (visit.step if visit else "")) or 0)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_last(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    def go(self, index: int) -> None:
        if 0 <= index < len(self.lesson.steps) and index != self.index:
            self.leave()
            self._open(index)

    def revise(self, lesson: Lesson, new_code: bool) -> None:
        """Change to the lesson as newly saved, at the same step, or its place if it is gone."""
        old, current = self.step, self.current
        self.leave()
        position = lesson.position(old.id)
        self.lesson = lesson
        self.index = min(self.index, len(lesson.steps) - 1) if position is None else position
        step, is_same = self.step, self.step.reads_as(old)
        runs_code = step.scene or self.is_drill
        if is_same and isinstance(current, QuestionState) and not (new_code and runs_code):
            self._illustrate()  # and keep the answer that is being typed
            return
        self._open(self.index)
        if step.id != old.id:
            return
        if isinstance(self.current, QuestionState) and self.current.shows_solution:
            self.ask_again()  # the log holds the question as it was before
        elif (live := self.current.live) and current.live and live.start == current.live.start:
            live.change({k: v for k, v in current.live.chosen.items() if k in live.scene.controls})

    def mark_place(self) -> None:
        """Make this the step that Continue returns to, as after a detour to another."""
        here = Visited(self.lesson.id, self.step.id, self.index + 1, len(self.lesson.steps))
        latest = self.progress.state.latest
        place = (latest.lesson, latest.step) if isinstance(latest, Visited) else None
        if place != (here.lesson, here.step):
            self.progress.record(here)

    def leave(self) -> None:
        """Keep the controls of a step that a later one carries from, or shows again."""
        live, step = self.current.live, self.step.id
        wanted = any(
            (s.scene and step in s.scene.carry) or (s.figure and s.figure.step == step)
            for s in self.lesson.steps
        )
        if wanted and live and live.chosen != self._tuned(step):
            self.progress.record(Tuned(self.lesson.id, step, live.chosen))

    def guess(self, choice: str) -> None:
        assert isinstance(self.current, StepState)
        self.progress.record(Guessed(self.lesson.id, self.step.id, choice))
        self.current.commit(choice)

    def note_outcome(self) -> None:
        """Call when an outcome has arrived: it may have met a challenge's goal."""
        key = self.lesson.id, self.step.id
        if isinstance(self.current, StepState) and self.current.goal_met:
            self.current.was_met = True
            if key not in self.progress.state.solved:
                self.progress.record(Solved(*key))

    def ask_again(self) -> None:
        """Deal this step's question afresh; a drill gets new numbers."""
        picks = [(self.lesson.id, self.step)]
        attempt = begin(self.progress, AttemptMode.STEP, self._scope(self.step), picks, self.rng)
        self.current = QuestionState(self.step.resources, self.progress, attempt, 0)
        self._illustrate()

    @property
    def is_drill(self) -> bool:
        return self.step.is_drill

    def is_done(self, step: Step) -> bool:
        state, key = self.progress.state, (self.lesson.id, step.id)
        match step.kind:
            case "predict":
                return key in state.guesses
            case "challenge":
                return key in state.solved
            case "question":
                return any(
                    a.cards[0].solved for a in state.history(AttemptMode.STEP, self._scope(step))
                )
        return step.id in state.seen_steps[self.lesson.id]

    def _open(self, index: int) -> None:
        self.index = index
        self.mark_place()
        try:
            self._begin(self.step)
        except Exception as error:  # a broken step must not bar the way to the next
            text = formulas.fill(self.step.text, None)
            self.current = StepState(replace(self.step, text=text, scene=None, activity=None))
            self.current.failure = explain(error, self.progress.folder)

    def _begin(self, step: Step) -> None:
        if step.kind != "question":
            self.current = self._restored_state(step)
            self._illustrate()
            return
        history = self.progress.state.history(AttemptMode.STEP, self._scope(step))
        card = history[-1].cards[0] if history else None
        if card and (card.solved or not correction(card.shown, step)):
            self.current = QuestionState(step.resources, self.progress, history[-1], 0)
            self._illustrate()
        else:
            self.ask_again()

    def _illustrate(self) -> None:
        reference = self.step.figure
        if reference and (index := self.lesson.position(reference.step)) is not None:
            source = self._restored_state(self.lesson.steps[index])
            self.current.illustration = source.as_illustration(reference)

    def _restored_state(self, step: Step) -> StepState:
        sources = step.scene.carry if step.scene else ()
        state = StepState(
            step, {k: v for source in sources for k, v in self._tuned(source).items()}
        )
        state.commit(self.progress.state.guesses.get((self.lesson.id, step.id), ""))
        if state.live:
            state.live.change(self._tuned(step.id))
        return state

    def _tuned(self, step: str) -> Settings:
        return self.progress.state.tuned.get((self.lesson.id, step), {})

    def _scope(self, step: Step) -> str:
        return f"{self.lesson.id}/{step.id}"
