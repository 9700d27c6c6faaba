"""What `mlab gradebook` says of its deadline, its limit on attempts, and the students' code."""

from pathlib import Path

from lab.classroom.deadline import spelled_out
from lab.classroom.gradebook import Gradebook
from lab.cli.output import say
from lab.errors import complain
from lab.text import count

MOST_NAMED = 10


def report_rules(book: Gradebook) -> None:
    if until := book.rules.until:
        say(f"Work counts until {spelled_out(until)}.")
    if attempts := book.rules.attempts:
        counted = "first attempt" if attempts == 1 else f"best of the first {attempts} attempts"
        say(f"The {counted} at each quiz and exam counts.")
    if unknown := book.with_unknown_marks():
        names = [f"{file.name} ({file.id})" for file in unknown[:MOST_NAMED]]
        if len(unknown) > MOST_NAMED:
            names.append(f"and {len(unknown) - MOST_NAMED:,} more")
        complain(
            f"Some marks of {count(len(unknown), 'student')} are left empty, because a "
            "hand-in from an older mlab has no times. Ask them to update mlab and hand in again, "
            f"from the same machine: {', '.join(names)}."
        )


def report_code(book: Gradebook, folder: Path) -> None:
    from lab.classroom.code import write_code

    having = sum(any(file.code for file in files) for files in book.students)
    if not having:
        say("No hand-in holds code. Students include it with `mlab handin --with-code`.")
        return
    written = count(write_code(book.students, folder), "new file")
    say(f"Wrote {written} in {folder}: the code of {count(having, 'student')}. None of it was run.")
