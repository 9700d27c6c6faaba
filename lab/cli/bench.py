"""The workbench's commands, with a screen and without."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from lab.cli.options import chosen_course, is_plain
from lab.cli.output import json_option
from lab.cli.study import open_screen
from lab.errors import BadInput

Function = TypeVar("Function", bound=Callable[..., Any])

RUN_OPTIONS = (
    click.option("--target", metavar="COL", help="The column to predict; by default the last."),
    click.option("--model", metavar="NAME", help="knn by default; also tree, forest, logistic..."),
    click.option("--set", "pairs", metavar="KEY=VALUE", multiple=True, help="Any setting, as k=3."),
    click.option("--seed", metavar="N", help="Reshuffle the training and validation rows."),
    click.option("--sheet", metavar="NAME", help="Which sheet of a workbook to read."),
    click.option(
        "--decimal", type=click.Choice(["point", "comma"]), help="The file's decimal mark."
    ),
)


def run_options(command: Function) -> Function:
    for option in reversed(RUN_OPTIONS):
        command = option(command)
    return command


def split_pair(pair: str, option: str) -> tuple[str, str]:
    name, equals, value = pair.partition("=")
    if not (equals and name.strip()):
        raise BadInput(f"{option} needs a name, = and a value, as in k=3, and not {pair!r}.")
    return name.strip(), value


def _typed(pairs: tuple[str, ...], named: dict[str, str | None]) -> dict[str, str]:
    typed = dict(split_pair(pair, "--set") for pair in pairs)
    return typed | {name: text for name, text in named.items() if text is not None}


@click.command()
@click.argument("data", default="penguins")
@run_options
def workbench(
    data: str, pairs: tuple[str, ...], sheet: str | None, decimal: str | None, **named: str | None
) -> None:
    """Try any model on a bundled dataset, or on your own file."""
    from lab.cli.training import print_report
    from lab.workbench.plan import read_typed
    from lab.workbench.report import report
    from lab.workbench.source import open_source

    course = chosen_course()
    source, typed = open_source(data, sheet, decimal), _typed(pairs, named)
    if is_plain():
        print_report(report(source, typed, None, False), as_json=False)
        click.echo("\nWithout a screen, change settings with `mlab train`: see its --help.")
    else:
        given = read_typed(source, typed)
        open_screen(course, lambda app: app.open_workbench(source, given))


@click.command()
@click.argument("data")
@run_options
@click.option("--sweep", metavar="KEY=A,B,C", help="Compare several values of one setting.")
@click.option("--test", "with_test", is_flag=True, help="Open the sealed test rows too.")
@json_option
def train(
    data: str,
    pairs: tuple[str, ...],
    sheet: str | None,
    decimal: str | None,
    sweep: str | None,
    with_test: bool,
    as_json: bool,
    **named: str | None,
) -> None:
    """Run the workbench without a screen, and print its figures."""
    from lab.cli.training import print_report
    from lab.workbench.report import report
    from lab.workbench.source import open_source

    chosen_course()  # its own tables can be named too
    swept = split_pair(sweep, "--sweep") if sweep else None
    print_report(
        report(open_source(data, sheet, decimal), _typed(pairs, named), swept, with_test), as_json
    )
