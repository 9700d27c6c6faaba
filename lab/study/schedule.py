"""Which questions are due for review, worked out by fsrs from the log. It reads no lesson."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

import fsrs

from lab.progress.state import Attempt, State

# Practice follows straight on from seeing the solution, so it says nothing about memory.
COUNTED = ("quiz", "exam", "review")

# Review is daily, so there are no steps of minutes. Without fuzzing, one log gives one schedule.
SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@dataclass(frozen=True)
class Memory:
    lesson: str
    question: str
    card: fsrs.Card
    missed: bool  # the last time that it was asked
    due: datetime


def _encounters(attempts: Iterable[Attempt]) -> list[tuple[datetime, str, str, str, bool]]:
    found = []
    for attempt in attempts:
        if attempt.mode not in COUNTED or attempt.withholds_feedback:
            continue
        for card in attempt.cards:
            stamp = card.answers[0].time if card.answers else attempt.finished
            try:
                when = datetime.fromisoformat(stamp or "").astimezone(UTC)
            except (ValueError, OverflowError):
                continue
            if 2000 < when.year < 3000:
                found.append(
                    (when, attempt.mode, card.shown.lesson, card.shown.question, card.scored)
                )
    return sorted(found, key=lambda encounter: encounter[0])


def memories(state: State, lessons: Container[str]) -> list[Memory]:
    """Every question that has been met: the missed ones first, then the soonest due."""
    known: dict[tuple[str, str], Memory] = {}
    for when, mode, lesson, question, scored in _encounters([*state.attempts.values()]):
        if lesson not in lessons or (lesson, question) in state.retired:
            continue
        before = known.get((lesson, question))
        card = before.card if before else fsrs.Card(card_id=len(known), due=when)
        card, _ = SCHEDULER.review_card(
            card, fsrs.Rating.Good if scored else fsrs.Rating.Again, when
        )
        # A miss in a quiz or an exam can be reviewed the same day.
        due = card.due if scored or mode == "review" else when
        known[lesson, question] = Memory(lesson, question, card, not scored, due)
    return sorted(known.values(), key=lambda memory: (not memory.missed, memory.due))


def due_on(known: Iterable[Memory], now: datetime) -> list[Memory]:
    """Those due by the end of the learner's own day."""
    return [m for m in known if m.due.astimezone().date() <= now.astimezone().date()]


def due_today(state: State, lessons: Container[str]) -> int:
    return len(due_on(memories(state, lessons), datetime.now(UTC)))


def nothing_due(known: list[Memory]) -> str:
    if not known:
        return "Nothing to review yet. Take a quiz, and its questions will come back here."
    soonest = min(memory.due for memory in known).astimezone()
    return f"Nothing is due today. The next review is on {soonest:%Y-%m-%d}."
