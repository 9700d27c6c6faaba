"""Printing for people and for programs."""

import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click
import msgspec

from lab.text import printable

if TYPE_CHECKING:
    from lab.figures.lines import Lines
    from lab.figures.look import Look

WIDTH = 78

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")


def print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)).decode())


def printing_look() -> "Look":
    """Printed lines lie on the terminal's own background, whatever that is."""
    from lab.figures.look import MONO, SIXTEEN, choose_look

    return SIXTEEN if sys.stdout.isatty() and choose_look(os.environ) is not MONO else MONO


def print_lines(lines: "Lines") -> None:
    from rich.console import Console

    console = Console(color_system="standard" if printing_look().series else None)
    for line in lines:
        line.rstrip()
        console.print(line, soft_wrap=True)


def print_columns(rows: Sequence[Sequence[object]]) -> None:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    for row in cells:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip())
