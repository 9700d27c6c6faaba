"""What the common options and the environment choose: the mode, the course and its progress."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lab import system
from lab.course.outline import Course, load_course
from lab.errors import BadInput, complain
from lab.progress.files import home_folder
from lab.progress.log import Progress

# Kept here, and not in click's context, which has closed by the time that an error is printed.
given: dict[str | None, Any] = {}
forget_choices = given.clear


def _chosen(name: str) -> Any:
    """From the command line, or else from MLAB_PLAIN, MLAB_ASCII or MLAB_COURSE."""
    return given.get(name, os.environ.get(f"MLAB_{name.upper()}") or None)


def _switch(name: str) -> bool | None:
    chosen = _chosen(name)
    return None if chosen is None else str(chosen).lower() not in ("0", "false", "no", "off")


def is_plain() -> bool:
    on_a_terminal = all(
        stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)
    )
    chosen = _switch("plain")
    return not on_a_terminal or (
        system.terminal_environment().get("TERM", "") in ("", "dumb") if chosen is None else chosen
    )


def wants_words() -> bool:
    """Printed figures are described, not drawn, only when plain mode is asked for by name."""
    return bool(_switch("plain"))


def is_ascii() -> bool:
    chosen = _switch("ascii")
    return "utf" not in system.output_encoding().lower() if chosen is None else chosen


def course_folder(named: Path | None = None) -> Path | None:
    if not (chosen := named or _chosen("course")):
        return None
    folder = Path(os.path.expanduser(chosen))
    folder = folder.parent if folder.name == "course.toml" else folder
    if not os.path.isfile(folder / "course.toml"):
        raise BadInput(f"{folder} has no course.toml that you can read. Give a course's folder.")
    return folder


def chosen_course() -> Course:
    return load_course(course_folder())


def progress_of(course: Course) -> Progress:
    """For reading only. A command that records anything uses `progress_in`."""
    return Progress(home_folder(course.id))


@contextmanager
def progress_in(course: Course) -> Iterator[Progress]:
    progress = progress_of(course)
    try:
        yield progress
    finally:
        progress.close()
        if progress.trouble:
            complain(progress.trouble)
