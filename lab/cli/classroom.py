"""Commands for a class: handing in, the gradebook, and a teacher's own course."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lab.cli.choices import chosen_course, course_folder, progress_in
from lab.cli.options import SingleValueCommand
from lab.cli.output import print_columns, say
from lab.errors import BadInput, complain
from lab.private_files import write_whole
from lab.system import HAS_FILE_MODES, join_command
from lab.text import count

if TYPE_CHECKING:
    from lab.classroom.gradebook import Gradebook

MOST_LISTED = 10
UNCHANGED = "a gradebook that mlab can tell is unchanged, so it may hold your work"
OTHER_WORKBOOKS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers")
A_PATH = click.Path(path_type=Path, readable=False)


def _write(path: Path, data: bytes, noun: str, is_earlier_one: Callable[[Path], bool]) -> None:
    """Write a private file atomically. Only an earlier file of the same kind is replaced."""
    try:
        if path.exists() and not (
            path.is_file() and (not path.stat().st_size or is_earlier_one(path))
        ):
            raise BadInput(f"{path} exists, and is not {noun}. Choose another name with -o.")
        path.parent.stat()  # a mistyped folder is reported, and not made
        write_whole(path, data)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None


@click.command()
@click.option("--name", required=True, help="Your name, in quotes.")
@click.option("--id", "student", required=True, help="Your student id or user name.")
@click.option(
    "-o", "--output", metavar="FILE", type=A_PATH, help="The file; by default ./handin-ID.json."
)
@click.option("--with-code", is_flag=True, help="Include the code of your exercises.")
def handin(name: str, student: str, output: Path | None, with_code: bool) -> None:
    """Write your scores to a file for your teacher."""
    from lab.classroom.code import own_code
    from lab.classroom.handin import encoded, hand_in, read_hand_in, unfinished_attempts
    from lab.progress.whole_history import whole_history

    with progress_in(course := chosen_course()) as progress:
        state, skipped_earlier = whole_history(progress)
        handed = hand_in(course, state, name, student)
        handed.code, unread = own_code(course, state) if with_code else ({}, {})
        unfinished = list(unfinished_attempts(course, progress.state))

    def is_mine(path: Path) -> bool:
        try:
            earlier = read_hand_in(path)
        except BadInput:
            return False
        if earlier.student == handed.student and earlier.course != handed.course:
            remedy = "Did you leave out --course? If not, choose another name with -o."
            raise BadInput(f"{path} is your hand-in for “{earlier.course_title[:60]}”. {remedy}")
        return earlier.student == handed.student

    path = output or Path(f"handin-{re.sub(r'[^a-z0-9]+', '-', handed.student)[:40]}.json")
    _write(path, encoded(handed), "an earlier hand-in of yours", is_mine)
    held: dict[str, Mapping[str, object]]
    held = {"quiz": handed.quizzes, "exam": handed.exams, "exercise": handed.exercises}
    tally = [
        count(sum(map(bool, scores.values())), f"{kind} score") for kind, scores in held.items()
    ]
    say(f"Wrote {path} for {handed.name}: {', '.join(tally)}.")
    send = "Only you can read the file: send it" if HAS_FILE_MODES else "Send the file"
    say(f"The course is “{course.title}”. {send} to your teacher.")
    if with_code:
        say(f"Code included: {', '.join(handed.code) or 'none'}.")
    for exercise, reason in unread.items():
        complain(f"The code of {exercise} is left out. {reason}")
    if state is not progress.state:
        say("It includes your work from before `mlab progress --reset`.")
    for remark in skipped_earlier:
        complain(f"Skipped {remark}")
    if unfinished:
        say("\nUnfinished attempts have no score. Finish each one, and then hand in again.")
        folder = course_folder()
        program = join_command("mlab", "--course", folder) if folder else "mlab"
        for attempt, command in unfinished:
            say(f"  {attempt}: {program} {command}")
    if progress.skipped:
        say(f"{count(len(progress.skipped), 'part')} of your log was skipped: see `mlab progress`.")


@click.command(cls=SingleValueCommand)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=A_PATH)
@click.option(
    "--roster", metavar="FILE", type=A_PATH, help="A Moodle or Canvas export, to copy and fill in."
)
@click.option(
    "--mark",
    "marks",
    metavar="NAME",
    multiple=True,
    help='Fill the roster with only this mark, as "quiz: knn".',
)
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=A_PATH,
    help="A .csv or .xlsx file; by default gradebook.csv, or ROSTER-marked.csv.",
)
@click.option(
    "--until", metavar="DATE", help='The deadline: 2027-03-01, or "2027-03-01 17:00 UTC".'
)
@click.option(
    "--attempts", metavar="N", type=click.IntRange(min=1), help="Count only the first N attempts."
)
@click.option("--code", metavar="DIR", type=A_PATH, help="Write the students' code to a folder.")
def gradebook(
    files: tuple[Path, ...],
    roster: Path | None,
    marks: tuple[str, ...],
    output: Path | None,
    until: str | None,
    attempts: int | None,
    code: Path | None,
) -> None:
    """Turn hand-ins, or folders of them, into a table of marks."""
    from lab.classroom.deadline import read_deadline
    from lab.classroom.gradebook import gather
    from lab.classroom.marks import Rules
    from lab.cli.marks import report_code, report_rules

    if marks and not roster:
        raise BadInput("--mark chooses what goes into a roster, so give --roster too.")
    if output and output.suffix.lower() in OTHER_WORKBOOKS:
        raise BadInput(f"mlab writes no {output.suffix} file. End the name with .xlsx or .csv.")
    rules = Rules(None if until is None else read_deadline(until), attempts)
    book = gather(files, chosen_course().id if course_folder() else None, rules)
    for path, reason in book.unread.items():
        complain(f"Skipped {path}: {reason}.")
    if not book.students:
        raise BadInput("None of these is a hand-in that can be read, so nothing was written.")
    if roster:
        _write_roster(book, roster, marks, output or Path(f"{roster.stem}-marked.csv"))
    else:
        _write_gradebook(book, output or Path("gradebook.csv"))
    report_rules(book)
    if code:
        report_code(book, code)
    if roster:
        return  # its lists of students are what the teacher must read
    for warning in book.warnings():
        say(warning)
    if missed := book.most_missed()[:MOST_LISTED]:
        say("\nMost-missed questions, of the students who met them")
        print_columns([(f"  {x.missed} of {x.met}", x.lesson[:30], x.title[:60]) for x in missed])
    if beliefs := book.commonest_misconceptions()[:MOST_LISTED]:
        say("\nMost common misconceptions")
        print_columns([(f"  {count(n, 'student')}", belief[:120]) for belief, n in beliefs])


def _write_gradebook(book: "Gradebook", output: Path) -> None:
    from lab.classroom.gradebook import is_unchanged_gradebook
    from lab.classroom.workbook import as_workbook, is_unchanged_workbook, names_a_workbook

    if names_a_workbook(output):
        table = book.table()
        data = as_workbook([table.headings, *(row.cells for row in table.rows)])
        _write(output, data, UNCHANGED, is_unchanged_workbook)
    else:
        _write(output, book.as_csv(), UNCHANGED, is_unchanged_gradebook)
    skipped = f", {count(len(book.unread), 'file')} skipped" if book.unread else ""
    students = count(len(book.students), "student")
    say(f"Wrote {output}: {students}{skipped}. Scores are self-reported.")


def _write_roster(book: "Gradebook", roster: Path, marks: tuple[str, ...], output: Path) -> None:
    from lab.classroom.roster import fill_roster
    from lab.classroom.workbook import as_workbook, is_unchanged_workbook, names_a_workbook
    from lab.cli.roster import report_filling

    filled = fill_roster(roster, book, marks)
    if os.path.exists(output) and output.samefile(roster):
        raise BadInput(
            f"{output} is the roster, which is never changed. Choose another name with -o."
        )
    if names_a_workbook(output):
        _write(output, as_workbook(filled.cells()), UNCHANGED, is_unchanged_workbook)
    else:
        # A checksum would be imported as a column, so only the very same file is replaced.
        data = filled.as_csv()
        _write(output, data, UNCHANGED, lambda path: path.read_bytes() == data)
    report_filling(filled, output)


@click.command("new-course")
@click.argument("folder", metavar="DIR", type=A_PATH)
def new_course(folder: Path) -> None:
    """Write a small working course, for you to edit."""
    from lab.course.scaffold import write_new_course

    for path in write_new_course(folder):
        say(f"Wrote {path}")
    name = join_command(folder)
    say(f"Take it with: mlab --course {name}\nAfter each edit: mlab check {name}")
