"""Where a learner stands: a fold over the events."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal

from lab.progress import events
from lab.progress.events import Answered, Event, Shown, Visited

Status = Literal["new", "started", "read", "mastered"]

MASTERY = 7 / 8


@dataclass(slots=True)
class Card:
    """One question of an attempt, and what has been done about it."""

    shown: Shown
    answers: list[Answered] = field(default_factory=list)
    hints: int = 0
    revealed: bool = False
    scored: bool = False  # right at the first try, with no help

    @property
    def solved(self) -> bool:
        return any(answer.right for answer in self.answers)

    @property
    def misconceptions(self) -> list[str]:
        return list(dict.fromkeys(a.misconception for a in self.answers if a.misconception))

    @property
    def untouched(self) -> bool:
        return not (self.answers or self.hints or self.revealed)


@dataclass(slots=True)
class Attempt:
    id: str
    mode: str
    scope: str
    started: str
    cards: list[Card]
    index: int = 0
    finished: str | None = None

    @property
    def withholds_feedback(self) -> bool:
        return self.mode == "exam" and not self.finished

    @property
    def score(self) -> int:
        return sum(card.scored for card in self.cards)

    @property
    def share(self) -> float:
        return self.score / len(self.cards)

    @property
    def mastered(self) -> bool:
        return self.mode == "quiz" and self.finished is not None and self.share >= MASTERY


@dataclass
class Work:
    """An exercise. `passed` is from the latest check, and `best` is the most that ever passed."""

    path: str = ""
    passed: tuple[str, ...] = ()
    best: int = 0
    tasks: int = 0
    slips: set[str] = field(default_factory=set)
    hints: Counter[str] = field(default_factory=Counter)
    revealed: set[str] = field(default_factory=set)

    def apply(self, event: events.Started | events.Checked | events.Helped) -> None:
        match event:
            case events.Started():
                self.path = event.path
            case events.Checked():
                self.passed, self.tasks = event.passed, max(event.tasks, len(event.passed))
                self.best = min(max(self.best, len(event.passed)), self.tasks)
                self.slips.update(event.slips)
            case events.Helped(kind="hint"):
                self.hints[event.task] += 1
            case events.Helped():
                self.revealed.add(event.task)


@dataclass
class State:
    visits: dict[str, Visited] = field(default_factory=dict)
    seen_steps: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    read: set[str] = field(default_factory=set)
    guesses: dict[tuple[str, str], str] = field(default_factory=dict)
    solved: set[tuple[str, str]] = field(default_factory=set)
    tuned: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)
    attempts: dict[str, Attempt] = field(default_factory=dict)
    by_scope: dict[tuple[str, str], list[Attempt]] = field(default_factory=dict)
    last_dealt: dict[tuple[str, str], int] = field(default_factory=dict)
    openings: Counter[str] = field(default_factory=Counter)
    retired: set[tuple[str, str]] = field(default_factory=set)
    work: dict[str, Work] = field(default_factory=dict)
    preferences: dict[str, str] = field(default_factory=dict)
    latest: Visited | Attempt | None = None  # what Continue goes back to

    def apply(self, event: Event) -> None:
        match event:
            case events.Move():
                self._move(event)
            case Visited():
                self.visits[event.lesson] = self.latest = event
                self.seen_steps[event.lesson].add(event.step)
                if event.position == event.steps:
                    self.read.add(event.lesson)
            case events.Dealt() if event.questions:
                self._deal(event)
            case events.Finished() if attempt := self.attempts.get(event.attempt):
                attempt.finished = attempt.finished or event.time
            case events.Guessed():
                self.guesses[event.lesson, event.step] = event.choice
            case events.Solved():
                self.solved.add((event.lesson, event.step))
            case events.Tuned():
                self.tuned[event.lesson, event.step] = event.settings
            case events.Retired():
                self.retired.add((event.lesson, event.question))
            case events.Unsealed():
                self.openings[event.data] += 1
            case events.Started() | events.Checked() | events.Helped():
                self.work.setdefault(event.exercise, Work()).apply(event)
            case events.Preferred():
                self.preferences[event.name] = event.value

    def _deal(self, event: events.Dealt) -> None:
        cards = [Card(shown) for shown in event.questions]
        attempt = Attempt(event.id, event.mode, event.scope, event.time, cards)
        self.attempts[attempt.id] = attempt
        self.by_scope.setdefault((event.mode, event.scope), []).append(attempt)
        if event.mode != "step":
            self.latest = attempt
            for shown in event.questions:
                self.last_dealt[shown.lesson, shown.question] = event.n
                self.retired.discard((shown.lesson, shown.question))

    def _move(self, event: events.Move) -> None:
        attempt = self.attempts.get(event.attempt)
        if attempt is None or not 0 <= event.index < len(attempt.cards):
            return
        card, attempt.index = attempt.cards[event.index], event.index
        if attempt.mode != "step":
            self.latest = attempt
        if isinstance(event, Answered):
            if attempt.withholds_feedback:
                card.answers.clear()  # nothing was learned from the earlier answer: it is replaced
            elif attempt.mode == "exam":
                return
            if card.untouched and not attempt.finished:
                card.scored = event.right
            card.answers.append(event)
        elif isinstance(event, events.Hinted):
            card.hints += 1
        elif isinstance(event, events.Revealed):
            card.revealed = True

    def history(self, mode: str, scope: str | None = None) -> list[Attempt]:
        if scope is None:
            return [attempt for attempt in self.attempts.values() if attempt.mode == mode]
        return self.by_scope.get((mode, scope), [])

    def unfinished(self, mode: str, scope: str | None = None) -> Attempt | None:
        return next((a for a in reversed(self.history(mode, scope)) if not a.finished), None)

    def best(self, lesson: str) -> Attempt | None:
        finished = [attempt for attempt in self.history("quiz", lesson) if attempt.finished]
        return max(finished, key=lambda attempt: attempt.share, default=None)

    def status(self, lesson: str) -> Status:
        if (best := self.best(lesson)) and best.mastered:
            return "mastered"
        if lesson in self.read:
            return "read"
        return "started" if lesson in self.visits or self.history("quiz", lesson) else "new"
