"""Checking each exercise's right solution, from the command to its end."""

import os
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from lab.course.outline import load_course
from lab.exercises.exercise import load_exercise
from tests.benchmarks.measure import BARE, first_frame, report
from tests.support.terminal import MLAB


def run():
    course, seconds = load_course(), {}
    with TemporaryDirectory() as folder:
        for name, lesson in course.exercises.items():
            source = load_exercise(course.folder_of(lesson.id), name).source
            Path(folder, f"{name}.py").write_text(source)
            began = time.perf_counter()
            subprocess.run(
                [MLAB, "exercise", "check", name, "--no-payoff"],
                cwd=folder,
                env=os.environ | {"MLAB_HOME": folder},
                check=True,
                capture_output=True,
            )
            seconds[name] = time.perf_counter() - began
    slowest = max(seconds, key=seconds.get)
    report(f"the slowest check, {slowest}", seconds[slowest], "s", at_most=2)
    report("over a bare Textual app's first frame", seconds[slowest] / first_frame(*BARE), "x")
