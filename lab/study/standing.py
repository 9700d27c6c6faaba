"""Where the learner stands in the course, and what comes next. It reads no lesson."""

from datetime import datetime
from math import ceil
from typing import Literal, NamedTuple

from lab.course.outline import Course, Listing
from lab.progress.events import Visited
from lab.progress.state import MASTERY, Attempt, State
from lab.text import count


class Next(NamedTuple):
    activity: Literal["lesson", "quiz"]
    listing: Listing


def what_next(course: Course, state: State) -> Next:
    """Back to what was left unfinished, or on to the first lesson not yet mastered."""
    latest = state.latest
    lesson = latest.lesson if isinstance(latest, Visited) else latest.scope if latest else ""
    order = list(course.listings)
    if lesson in course.listings:
        unmastered = state.status(lesson) != "mastered"
        if isinstance(latest, Attempt) and (unmastered or state.unfinished("quiz", lesson)):
            return Next("quiz", course.listings[lesson])
        if isinstance(latest, Visited) and (unmastered or latest.position < latest.steps):
            return Next("lesson", course.listings[lesson])
        order = order[order.index(lesson) :] + order
    waiting = (lesson for lesson in order if state.status(lesson) != "mastered")
    return Next("lesson", course.listings[next(waiting, order[0])])


def lesson_summary(state: State, lesson: str) -> str:
    """A few words on how far a lesson has got."""
    best, visit = state.best(lesson), state.visits.get(lesson)
    if state.unfinished("quiz", lesson) and not best:
        return "quiz begun"
    if best:
        return f"{'mastered' if best.mastered else 'best'} {best.score}/{len(best.cards)}"
    if lesson in state.read:
        return "quiz next"
    return f"step {visit.position}/{visit.steps}" if visit else ""


def attempt_summary(attempt: Attempt) -> str:
    total = len(attempt.cards)
    if not attempt.finished:
        answered = sum(bool(card.answers) for card in attempt.cards)
        return f"unfinished, {answered} of {count(total, 'question')} answered"
    solved = sum(card.solved for card in attempt.cards)
    return f"{attempt.score} of {total} at the first try, {solved} solved in the end"


def local_time(stamp: str) -> str:
    try:
        return f"{datetime.fromisoformat(stamp).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError):
        return "unknown time"


def outlook(course: Course, state: State, attempt: Attempt) -> str:
    """What a finished attempt means, and what to do now."""
    if attempt.mode != "quiz":
        return "Practice is not scored."
    if attempt.mastered:
        following = course.after(attempt.scope)
        return f"Next comes “{following.title}”." if following else "That was the last lesson."
    best, total = state.best(attempt.scope), len(attempt.cards)
    if best and best.mastered:
        return f"Your best attempt counts, so you keep your {best.score} of {len(best.cards)}."
    needed = ceil(MASTERY * total)
    return f"Mastery is {needed} of {total}. Go over the misses, then retake as often as you like."
