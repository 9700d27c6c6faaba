"""From a key on a control to its new figure, on every live step at 80x24.

`keys:knn:errors` measures only those lessons.
"""

from tempfile import TemporaryDirectory

import numpy as np

from lab.course.outline import load_course
from lab.course.reader import load_lesson
from tests.benchmarks.measure import BARE, key_cost, megabytes, report, settle
from tests.support.terminal import ENTER, LEFT, MLAB, RIGHT, TAB, Terminal

WITH_MNIST = ("data-as-vectors", "digits-project", "deep-learning")


def step_costs(terminal, step):
    if step.kind == "predict":
        key_cost(terminal, ENTER)
    costs = []
    for _ in step.scene.controls:
        costs += [key_cost(terminal, key) for key in (RIGHT, RIGHT, LEFT, LEFT, LEFT)]
        key_cost(terminal, TAB)
    return [cost for cost in costs if cost]


def lesson_costs(lesson, home):
    costs = {}
    with Terminal(MLAB, "lesson", lesson.id, MLAB_HOME=home) as terminal:
        for number, step in enumerate(lesson.steps, 1):
            terminal.expect(rf" {number}/{len(lesson.steps)}\n")
            settle(terminal)
            # A step marked slow shows progress, and is not held to these figures.
            if step.is_live and step.scene.reduced is None:
                costs[f"{lesson.id}/{step.id}"] = step_costs(terminal, step)
            terminal.send(TAB * ("stop typing" in terminal.text) + "n")
        return costs, megabytes(terminal.child.pid)


def run(*only):
    with Terminal(*BARE) as terminal:
        terminal.expect("mastered")
        terminal.drain()
        bare = np.median([key_cost(terminal, "a")[0] for _ in range(15)])
    course, costs, peaks = load_course(), {}, {}
    with TemporaryDirectory() as home:
        for lesson in only or course.listings:
            found, peaks[lesson] = lesson_costs(load_lesson(course, lesson), home)
            costs |= found
    seconds, sizes = np.array([cost for found in costs.values() for cost in found]).T
    print(f"  {len(seconds)} keys on {len(costs)} steps")
    report("bare Textual app, median key", 1000 * bare, "ms")
    report("mlab, median key", 1000 * np.median(seconds), "ms", at_most=50)
    report("mlab, median key beside the bare app", np.median(seconds) / bare, "x")
    report("mlab, 95th percentile", 1000 * np.percentile(seconds, 95), "ms", at_most=100)
    report("sent for a key, median", np.median(sizes) / 1000, "KB", at_most=12)
    for lesson in sorted(peaks, key=peaks.get)[:-7:-1]:
        report(f"peak memory, {lesson}", peaks[lesson], "MB", 600 if lesson in WITH_MNIST else 120)
    slowest = {step: max(found)[0] for step, found in costs.items() if found}
    for step in sorted(slowest, key=slowest.get)[:-11:-1]:
        report(f"slowest key, {step}", 1000 * slowest[step], "ms")
