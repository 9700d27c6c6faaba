"""An exam: questions from across some units, with no feedback until the end."""

from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from random import Random

from lab.course.outline import Course, Unit
from lab.course.reader import lesson_if_readable
from lab.errors import unknown
from lab.progress.log import Progress
from lab.study.dealing import begin, stalest_first
from lab.study.sitting import Sitting

EXAM_LENGTH = 20
EXAM_LENGTHS = (10, 20, 30, 40, 60)


def units_named(course: Course, typed: str) -> list[Unit]:
    """Units by number or title, with commas between; a range such as 1-3; or `all`."""
    by_name = {str(number): unit for number, unit in enumerate(course.units, 1)}
    numbers = list(by_name)
    by_name |= {unit.title.lower(): unit for unit in course.units}
    chosen: list[Unit] = []
    for name in (part.strip().lower() for part in typed.split(",")):
        first, _, last = name.partition("-")
        if name in by_name:
            chosen.append(by_name[name])
        elif name == "all":
            chosen += course.units
        elif first in numbers and last in numbers and int(first) <= int(last):
            chosen += course.units[int(first) - 1 : int(last)]
        else:
            raise unknown("unit", name, by_name)
    return [unit for unit in course.units if unit in chosen]


def exam(
    course: Course, progress: Progress, rng: Random, units: Sequence[Unit], length: int | None
) -> Sitting:
    """The unfinished exam on these units, or else a new one, spread evenly over their lessons.

    With nothing chosen: any unfinished exam, or else one on the whole course.
    """
    if not (units or length) and (attempt := progress.state.unfinished("exam")):
        return Sitting(progress, attempt)
    units, length = units or course.units, length or EXAM_LENGTH
    whole = len(units) == len(course.units)
    scope = "whole course" if whole else " + ".join(unit.title for unit in units)
    if attempt := progress.state.unfinished("exam", scope):
        return Sitting(progress, attempt)
    # Taking a lesson from each unit in turn keeps every unit in even a short exam.
    by_unit = [rng.sample(unit.lessons, len(unit.lessons)) for unit in units]
    readable = (lesson_if_readable(course, x.id) for x in chain(*zip_longest(*by_unit)) if x)
    lessons = islice(filter(None, readable), length)
    pools = [[(x.id, step) for step in stalest_first(x, progress.state, rng)] for x in lessons]
    picks = [pick for pick in chain(*zip_longest(*pools)) if pick][:length]
    return Sitting(progress, begin(progress, "exam", scope, rng.sample(picks, len(picks)), rng))
