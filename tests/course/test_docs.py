"""The examples in the docs run."""

import re
from pathlib import Path

from lab import ml
from lab.checker.course import check_course
from lab.experiments.experiment import Experiment
from lab.figures.look import MONO
from lab.questions.drill import Drill
from tests.support.commands import mlab
from tests.support.courses import write_course

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, opening, closing="```"):
    return re.findall(rf"(?ms)^{opening}\n(.*?)^{closing}$", (DOCS / page).read_text())


def test_the_lesson_examples_pass_the_checker(tmp_path):
    course = write_course(tmp_path)
    *steps, quiz = blocks("writing-lessons.md", "````markdown", "````")
    (tmp_path / "tiny/lesson.md").write_text("\n".join(steps))
    (tmp_path / "tiny/quiz.md").write_text(quiz)
    report = check_course(course)
    assert (report.problems, report.steps, report.questions) == ([], 3, 2)


def test_the_experiment_and_the_drill_run():
    names = {}
    for code in blocks("writing-lessons.md", "```python"):
        exec(code, names)
    by_hand, mean_miss = names["by_hand"], names["mean_miss"]
    assert isinstance(by_hand, Experiment) and isinstance(mean_miss, Drill)
    assert by_hand(slope=2).readings["rmse"] < by_hand().readings["rmse"]
    assert by_hand().figures["fit"].draw(40, 12, MONO)
    question = mean_miss.draw(0)
    assert question.grade(question.key()).right


def test_the_library_example_runs_and_the_page_names_every_export():
    names = {}
    exec(blocks("library.md", "```python")[0], names)
    assert names["accuracy"] > 0.85
    assert [
        name for name in ml.__all__ if f"`{name}`" not in (DOCS / "library.md").read_text()
    ] == []


def test_the_train_commands_run():
    lines = blocks("workbench.md", "```sh")[0].splitlines()
    assert [mlab(*line.split()[1:]).code for line in lines] == [0, 0, 0]
