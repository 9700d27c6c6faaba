"""Figures made of words and numbers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rich.cells import cell_len
from rich.text import Text

from lab.figures.figure import ROOMY, Figure, Spot
from lab.figures.legend import LegendEntry
from lab.figures.lines import Lines, fitted, widest, wrap
from lab.figures.table_words import row_sentences
from lab.figures.theme import MONO, Theme, Tone

NUMERIC = re.compile(r"[-−+$]?[\d.,/∞]+(e[-+]?\d+)?%?|[-–?]?")
UNBOUNDED = 1000
NO_ROW = -1  # as `current`: the first rows are enough, and none is marked
MOST_DESCRIBED = 24  # lines of a table

# Plain words, or words with a tone.
Span = str | tuple[str, Tone]


def are_numbers(cells: Iterable[str]) -> bool:
    """Whether a column with these cells lines up on the right."""
    return all(map(NUMERIC.fullmatch, cells))


def toned(span: Span, theme: Theme) -> Text:
    return Text(span) if isinstance(span, str) else Text.assemble((span[0], theme.style(span[1])))


def aligned(
    header: Sequence[Text], rows: Sequence[Sequence[Text]], width: int, theme: Theme
) -> Lines:
    """A header, a rule and rows. Numbers line up on the right; the widest column is cut to fit."""
    columns = list(zip(header, *rows))
    widths = [widest(column) for column in columns]
    while sum(widths) + 2 * (len(widths) - 1) > width and max(widths) > 3:
        widths[widths.index(max(widths))] -= 1
    numeric = [are_numbers(cell.plain for cell in column[1:]) for column in columns]

    def line(cells: Sequence[Text]) -> Text:
        return Text("  ").join(
            fitted(Text.assemble(" " * (size - cell.cell_len), cell) if right else cell, size)
            for cell, size, right in zip(cells, widths, numeric)
        )

    top = line(header)
    top.stylize(theme.style("muted", bold=True))
    return [top, Text("─" * top.cell_len, theme.style("faint")), *map(line, rows)]


@dataclass(frozen=True)
class Sheet(Figure):
    """A table. When it has more rows than fit, those around `current` are shown."""

    header: Sequence[str]
    rows: Sequence[Sequence[Span]]
    current: int | None = None
    title: str = ""

    def draw(self, width: int, height: int, theme: Theme) -> Lines:
        shown, pitch = self._shown(height)
        rows = [[toned(cell, theme) for cell in self.rows[row]] for row in shown]
        margin = 0 if self.current is None else 2
        header = [*map(Text, self.header)]
        top, rule, *body, _ = aligned(header, [*rows, self._stand_in], width - margin, theme)
        if self.current is not None:
            top, rule = Text.assemble("  ", top), Text.assemble("  ", rule)
            for row, line in enumerate(body):
                here = shown[row] == self.current
                body[row] = Text.assemble(("▸ " if here else "  ", theme.style("accent")), line)
                if here:
                    body[row].stylize("bold")
        head = [top, rule]
        if self.title:
            head.insert(0, Text(self.title, theme.style("muted")))
        if pitch > 1:
            return head + [line for row in body for line in (Text(), row)]
        if len(shown) == len(self.rows):
            return head + body
        more = Text(f"  {shown.start + 1}-{shown.stop} of {len(self.rows)}", theme.style("muted"))
        return [*head, *body, fitted(more, min(width, len(more)))]

    @cached_property
    def _stand_in(self) -> list[Text]:
        """A row that gives each column the width and the alignment that all the rows would."""
        texts = [[cell if isinstance(cell, str) else cell[0] for cell in row] for row in self.rows]
        columns = zip([""] * len(self.header), *texts)
        return [Text(("0" if are_numbers(c) else "x") * max(map(cell_len, c))) for c in columns]

    @property
    def _head_rows(self) -> int:
        return 2 + bool(self.title)

    def _shown(self, height: int) -> tuple[range, int]:
        """The rows that fit, and the lines that each takes."""
        room, count = height - self._head_rows, len(self.rows)
        if count <= room:
            return range(count), 2 if height >= ROOMY and 2 * count <= room else 1
        room = max(room - 1, 1)
        first = max(0, min((self.current or 0) - room // 2, count - room))
        return range(first, first + room), 1

    def size_in(self, width: int, height: int) -> tuple[int, int]:
        shown, pitch = self._shown(height)
        rows = self._head_rows + pitch * len(shown) + (len(shown) < len(self.rows))
        return min(self._width, width), min(rows, height)

    def spot_at(self, column: int, row: int, width: int, height: int, theme: Theme) -> Spot | None:
        shown, pitch = self._shown(height)
        if not 0 <= (place := (row - self._head_rows) // pitch) < len(shown):
            return None
        cells = (toned(cell, MONO).plain for cell in self.rows[shown[place]])
        pairs = [f"{name} {text}".strip() for name, text in zip(self.header, cells) if text]
        return Spot(", ".join(pairs), item=shown[place])

    def selection(self) -> int | None:
        return self.current

    def item_names(self) -> Sequence[str]:
        return [toned(row[0], MONO).plain for row in self.rows]

    @cached_property
    def _width(self) -> int:
        return widest(self.draw(UNBOUNDED, self._head_rows + 2, MONO)[: self._head_rows])

    def describe(self) -> str:
        shown = self._shown(MOST_DESCRIBED)[0]
        rows = [[toned(cell, MONO).plain for cell in self.rows[row]] for row in shown]
        lines = row_sentences(self.header, rows)
        if self.current is not None and self.current in shown:
            lines.append(f"Selected: {self.item_names()[self.current]}.")
        if len(shown) < len(self.rows):
            lines.append(f"Those are rows {shown.start + 1} to {shown.stop} of {len(self.rows)}.")
        return "\n".join(filter(None, [self.title, *lines])) or "An empty table."

    def least_size(self) -> tuple[int, int]:
        shown = len(self.rows) if self.current is None else min(len(self.rows), 5)
        return self._width, shown + self._head_rows

    def most_width(self, height: int) -> int:
        return self.least_size()[0]


@dataclass(frozen=True)
class Words(Figure):
    """Lines of text, such as a worked sum, a tree or a message. Long lines wrap."""

    lines: Sequence[Span | list[Span]]
    title: str = ""
    width: int = 30
    legend: Mapping[str, Tone] = field(default_factory=dict)
    spoken: str = ""  # for lines that are a drawing

    def draw(self, width: int, height: int, theme: Theme) -> Lines:
        drawn = [Text(self.title, theme.style("muted"))] if self.title else []
        for line in self.lines:
            spans = line if isinstance(line, list) else [line]
            text = Text.assemble(*(toned(span, theme) for span in spans))
            drawn += wrap(text[2:], width, "• ") if text.plain[:2] == "• " else wrap(text, width)
        return drawn

    def describe(self) -> str:
        return self.spoken or "\n".join(
            line.plain for line in self.draw(UNBOUNDED, UNBOUNDED, MONO) if line
        )

    def key(self, theme: Theme) -> list[LegendEntry]:
        return [LegendEntry("■", label, theme.style(tone)) for label, tone in self.legend.items()]

    def least_size(self) -> tuple[int, int]:
        return self.width, self._height

    def size_in(self, width: int, height: int) -> tuple[int, int]:
        rows = self._height if width == self.width else len(self.draw(width, height, MONO))
        return width, min(rows, height)

    @cached_property
    def _height(self) -> int:
        return len(self.draw(self.width, UNBOUNDED, MONO))

    def most_width(self, height: int) -> int:
        return self.width
