"""Commands for the learner's own study."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from lab.cli.output import json_option, print_columns, print_json
from lab.course.outline import load_course
from lab.errors import BadInput, unknown
from lab.progress.files import home_folder
from lab.progress.log import Progress
from lab.study.standing import lesson_summary, what_next

if TYPE_CHECKING:
    from lab.tui.app import Mlab


def open_app(opening: Callable[["Mlab"], None] | None = None) -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise BadInput("This needs a terminal. Over SSH, connect with `ssh -t`.")
    from lab.tui import terminal
    from lab.tui.app import Mlab

    app = Mlab(load_course(), Progress(home_folder()), opening)
    try:
        terminal.run(app)
    finally:
        app.progress.close()
    if app.progress.trouble:
        click.echo(f"mlab: {app.progress.trouble}", err=True)
    sys.exit(app.return_code)


@click.command()
@click.argument("lesson_id", metavar="ID")
@click.option("--step", help="Begin at the step with this id or number.")
def lesson(lesson_id: str, step: str | None) -> None:
    """Open a lesson where you left it."""
    from lab.course.reader import load_lesson

    steps = [known.id for known in load_lesson(load_course(), lesson_id).steps]
    step = {str(number): name for number, name in enumerate(steps, 1)}.get(step or "", step)
    if step and step not in steps:
        raise unknown("step", step, steps)
    open_app(lambda app: app.open_lesson(lesson_id, step))


@click.command()
@click.argument("lesson_id", metavar="ID")
def quiz(lesson_id: str) -> None:
    """Take a lesson's quiz, or resume it."""
    from lab.course.reader import load_lesson

    load_lesson(load_course(), lesson_id)
    open_app(lambda app: app.open_quiz(lesson_id))


@click.command()
@json_option
def progress(as_json: bool) -> None:
    """Show where you stand."""
    course, log = load_course(), Progress(home_folder())
    state = log.state
    lessons = [
        {
            "id": lesson,
            "status": state.status(lesson),
            "step": visit.step if (visit := state.visits.get(lesson)) else None,
            "best": best.score if (best := state.best(lesson)) else None,
            "attempts": [
                {"started": a.started, "finished": a.finished, "score": a.score, "of": len(a.cards)}
                for a in state.history("quiz", lesson)
            ],
        }
        for lesson in course.listings
    ]
    mastered = sum(entry["status"] == "mastered" for entry in lessons)
    if as_json:
        print_json(
            {
                "mastered": mastered,
                "lessons": lessons,
                "folder": str(log.folder),
                "skipped": log.skipped,
            }
        )
        return
    rows = [
        (listing.title, lesson_summary(state, lesson) or "-", len(state.history("quiz", lesson)))
        for lesson, listing in course.listings.items()
    ]
    print_columns([("Lesson", "Standing", "Quiz attempts"), *rows])
    activity, listing = what_next(course, state)
    click.echo(f"\n{mastered} of {len(lessons)} mastered. Next: mlab {activity} {listing.id}")
    click.echo(f"Progress is kept in {log.folder}")
    print_columns([("Skipped", remark) for remark in log.skipped])
