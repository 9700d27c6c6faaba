"""The entries of a figure's legend, and the two ways to lay them out."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text

from lab.figures.lines import Lines

SYMBOL_WIDTH = 2


@dataclass(frozen=True)
class LegendEntry:
    """A symbol and its label.

    A region's label is the name of its class, and `verb` goes before it, as in "predicts spam".
    """

    symbol: str
    label: str
    style: Style | str = ""
    is_region: bool = False
    verb: str = ""
    is_note: bool = False  # where rows are scarce, it comes after the classes

    def line(self, symbol_width: int = SYMBOL_WIDTH) -> Text:
        words = f"{self.verb} {self.label}" if self.verb else self.label
        return Text.assemble((self.symbol.rjust(symbol_width), self.style), " ", words)


def compact(entries: Sequence[LegendEntry]) -> Lines:
    """A legend for where rows are scarce: a class's region and its marker share one entry."""
    regions = {entry.label: entry for entry in entries if entry.is_region}
    marked = {entry.label for entry in entries if not entry.is_region}
    lines = []
    for entry in sorted(entries, key=lambda entry: entry.is_note):
        line = entry.line(symbol_width=1)
        if entry.label not in regions or entry.label not in marked:
            lines.append(line)
        elif not entry.is_region:
            region = regions[entry.label]
            lines.append(Text.assemble((region.symbol, region.style), line))
    return lines
