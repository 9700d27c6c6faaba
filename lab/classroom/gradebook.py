"""Many hand-ins as one table, and what the class found hard."""

import csv
import io
import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lab.classroom.handin import HandIn, Score, read_hand_in, tidy
from lab.errors import BadInput
from lab.text import unaccented

FIRST_COLUMNS = ("id", "name", "handed in", "solutions seen")
KINDS = ("quiz", "exam", "exercise")
# What a spreadsheet would run as a formula, or would turn into a number or a date that differs.
NOT_TEXT = re.compile(r"[=+\-@].*|0\d+|\d{12,}|\d+e[-+]?\d+|\d+([-/.,:]\d+)+|\d+%", re.IGNORECASE)


class Missed(NamedTuple):
    lesson: str
    title: str
    missed: int
    met: int


@dataclass
class Gradebook:
    """Each student's hand-ins, the latest last. They may come from several machines."""

    students: dict[str, list[HandIn]] = field(default_factory=dict)
    unread: dict[Path, str] = field(default_factory=dict)

    def as_csv(self) -> bytes:
        """Each score is the student's best, as a percentage. The BOM tells Excel it is UTF-8."""
        scores = {student: _best(files) for student, files in self.students.items()}
        columns = list(dict.fromkeys(column for best in scores.values() for column in best))
        columns.sort(key=lambda column: KINDS.index(column.partition(":")[0]))
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow([*FIRST_COLUMNS, *columns])
        for student, files in sorted(self.students.items()):
            latest, seen = files[-1], {task for file in files for task in file.solutions_seen}
            about = [as_text(latest.id), as_text(latest.name), _day(latest.written), len(seen)]
            writer.writerow([*about, *(scores[student].get(column) for column in columns)])
        return text.getvalue().encode("utf-8-sig")

    def doubts(self) -> Iterator[str]:
        """Signs that an id was mistyped."""
        ids_of = defaultdict(list)
        for files in self.students.values():
            names = {_loosely(file.name): file.name for file in files}
            ids_of[_loosely(files[-1].name)].append(files[-1])
            if len(names) > 1:
                listed = " / ".join(names.values())
                yield f"The id {files[-1].id} has several names, in one row: {listed}"
        for files in ids_of.values():
            if len(files) > 1:
                ids = ", ".join(file.id for file in files)
                yield f"The name {files[0].name} has several ids, each with its own row: {ids}"

    def most_missed(self) -> list[Missed]:
        met, missed = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        titles: dict[tuple[str, str], str] = {}
        for files in self.students.values():
            lessons = [pair for file in files for pair in file.questions.items()]
            misses = {(lesson, q): t for lesson, m in lessons for q, t in m.missed.items()}
            met.update({(lesson, q) for lesson, m in lessons for q in m.right} | misses.keys())
            missed.update(misses.keys())
            titles |= misses
        found = [Missed(key[0], titles[key], missed[key], met[key]) for key in missed]
        return sorted(found, key=lambda each: (-each.missed, each.met, each))

    def commonest_misconceptions(self) -> list[tuple[str, int]]:
        held = Counter(
            belief
            for files in self.students.values()
            for belief in sorted({belief for file in files for belief in file.misconceptions})
        )
        return held.most_common()


def gather(paths: Iterable[Path], course: str | None = None) -> Gradebook:
    """Hand-ins for another course than `course`, by default the commonest, are left out."""
    book, read = Gradebook(), {}
    for path in (file for given in paths for file in _files_in(given)):
        try:
            read[path] = read_hand_in(path)
        except BadInput as reason:
            book.unread[path] = str(reason)
    if course is None and read:
        course = Counter(
            c for c, _ in {(x.course, x.student) for x in read.values()}
        ).most_common()[0][0]
    for path, handed in sorted(read.items(), key=lambda pair: pair[1].written):
        if handed.course == course:
            book.students.setdefault(handed.student, []).append(handed)
        else:
            book.unread[path] = f"it is for another course, {tidy(handed.course_title)[:60]}"
    return book


def _files_in(path: Path) -> list[Path]:
    """A learning platform's download has a folder for each student."""
    if not os.path.isdir(path):
        return [path]
    return sorted(inner for inner in path.rglob("[!.]*") if not os.path.isdir(inner)) or [path]


def _best(files: list[HandIn]) -> dict[str, int | None]:
    best: dict[str, int | None] = {}
    for file in files:
        groups: list[Mapping[str, Score | None]] = [file.quizzes, file.exams, file.exercises]
        for kind, scores in zip(KINDS, groups):
            for name, score in scores.items():
                known = best.setdefault(column := f"{kind}: {tidy(name)}", None)
                if score:  # a half rounds up, as at school
                    best[column] = max(known or 0, (200 * score.best + score.of) // (2 * score.of))
    return best


def as_text(cell: str) -> str:
    return "'" * bool(NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", cell))) + cell


def _day(written: str) -> str:
    return "".join(re.findall(r"^\d{4}-\d\d-\d\d", written))


def _loosely(name: str) -> str:
    return " ".join(sorted(unaccented(name).casefold().replace(",", " ").split()))


def is_gradebook(path: Path) -> bool:
    """Whether a file has only the columns that mlab writes, so that replacing it loses nothing."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        header = next(csv.reader([file.readline(100_000).replace("\0", "")]), [])
    first, rest = header[: len(FIRST_COLUMNS)], header[len(FIRST_COLUMNS) :]
    return tuple(first) == FIRST_COLUMNS and all(c.partition(":")[0] in KINDS for c in rest)
