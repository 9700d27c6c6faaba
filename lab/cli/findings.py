"""Printing the check of an exercise."""

import click
from rich.text import Text

from lab.cli.options import wants_words
from lab.cli.output import WIDTH, print_lines, printing_look
from lab.exercises.launching import check_file, run_payoff
from lab.exercises.verdict import Findings
from lab.figures.lines import Lines, flow, stacked
from lab.study.coding import Coding
from lab.views.body import SMALLEST
from lab.views.exercise import (
    comparison_body,
    comparison_in_words,
    hint_lines,
    printed_lines,
    task_label,
    verdict_lines,
)


def print_check(coding: Coding, with_payoff: bool) -> bool:
    """Say whether every task passed."""
    findings, look = check_file(coding.exercise, coding.path), printing_look()
    coding.note(findings)
    print_lines(_summary(coding, findings))
    if findings.next_task:
        return False
    for number, payoff in enumerate(coding.exercise.payoffs if with_payoff else ()):
        print_lines([Text(), Text(payoff.title, look.style("accent", bold=True))])
        comparison = run_payoff(coding.exercise, coding.path, number)
        if wants_words():
            print_lines(comparison_in_words(comparison, WIDTH, look))
        else:
            print_lines(comparison_body(comparison, *SMALLEST, look).lines)
    return True


def _summary(coding: Coding, findings: Findings) -> Lines:
    look, whole, name = printing_look(), findings.whole, coding.name
    heading = look.style(bold=True)
    if whole.standing != "passed":
        return stacked([Text(f"{name} cannot run", heading)], verdict_lines(whole, WIDTH, look))
    labels = [task_label(task, v.standing, look) for task, v in findings.tasks.items()]
    tally = Text(f"{name}: {len(findings.passed)} of {len(findings.tasks)} tasks pass", heading)
    blocks = [[tally, *flow(labels, WIDTH)], printed_lines(whole.printed, WIDTH, look)]
    for task, verdict in findings.tasks.items():
        if verdict.standing == "failed" or verdict.printed or task == findings.next_task:
            blocks.append([Text(task, heading), *verdict_lines(verdict, WIDTH, look)])
    if findings.next_task:
        blocks.append([Text(f"For a hint: mlab exercise hint {coding.exercise.id}")])
    return stacked(*blocks)


def print_hints(coding: Coding, task: str) -> None:
    look = printing_look()
    print_lines([Text(task, look.style(bold=True)), *hint_lines(coding.hints(task), WIDTH, look)])
    last = f"That was the last. The answer: mlab exercise solution {coding.exercise.id} {task}"
    click.echo("Ask again for another." if coding.has_more_hints(task) else last)
