"""A confusion matrix, drawn as a heat map."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from lab.figures.figure import Figure, Spot
from lab.figures.legend import LegendEntry
from lab.figures.lines import Lines
from lab.figures.theme import Theme, Tone, style_of
from lab.ml.arrays import Matrix
from lab.text import count

Cell = tuple[int, int]
Margins = Literal["none", "totals", "scores"]

DOWN, ACROSS = "true label ↓", "predicted →"
HEADER_ROWS = 2
TALLEST_TILE = 11
ALWAYS_NAMED = 36  # a wider matrix numbers its columns when it is short of room
LONGEST_NAME = 12  # of a row, once the columns are numbered
MARGIN_WIDTH = 7
MANY_MISTAKES = 8  # fewer than this never get the strongest shade
FEW_CLASSES = 4
TEXTURES = " ░▒▓"
ASCII_TEXTURES = " ~*#"  # the usual stand-ins include %, which would be read as part of a count
RIGHT: Tone = 0
WRONG: Tone = "bad"
# In 256 colours, the weakest third of a class's shades is grey.
WEAKEST_SHADE = {RIGHT: 0.4, WRONG: 0.3}


@dataclass(frozen=True)
class _Layout:
    rows: Sequence[str]
    columns: Sequence[str]
    left: int
    wide: int
    tall: int = 1
    margins: int = 0  # how many columns stand to the right of the tiles, and rows below them

    @property
    def width(self) -> int:
        tiles = self.left + self.wide * len(self.columns) + MARGIN_WIDTH * self.margins
        return max(tiles, len(DOWN) + 2 + len(ACROSS))


@dataclass(frozen=True)
class ConfusionMatrix(Figure):
    """True labels are in rows. `by_row` shows shares of each row in place of counts.

    Where there is room, `margins` adds the totals, or those with recall and precision. Leave
    them out where the learner is asked to work them out. `tags` name cells, as in "TP", and
    the cells in `used` stand out, in brackets.
    """

    counts: Matrix
    names: Sequence[str]
    by_row: bool = False
    selected: Cell | None = None
    margins: Margins = "none"
    tags: Mapping[Cell, str] = field(default_factory=dict)
    used: Sequence[Cell] = ()
    legend: bool = True

    def draw(self, width: int, height: int, theme: Theme) -> Lines:
        layout, muted = self._layout(width, height), theme.style("muted")
        tiles_width = layout.wide * len(self.names)
        start = max(len(DOWN) + 2, layout.left + (tiles_width - len(ACROSS)) // 2)
        right, below = (side[: layout.margins] for side in self.margin_texts())
        names = "".join(_centred(name, layout.wide) for name in layout.columns)
        names += "".join(name.rjust(MARGIN_WIDTH) for name, _ in right)
        lines = [Text(DOWN.ljust(start) + ACROSS, muted), Text(" " * layout.left + names, muted)]
        for row, heats in enumerate(self.heat().tolist()):
            tiles = [self._tile((row, at), heat, layout, theme) for at, heat in enumerate(heats)]
            for part, pieces in enumerate(zip(*tiles)):
                is_middle = part == (layout.tall - 1) // 2
                name = _right_aligned(layout.rows[row] if is_middle else "", layout.left)
                ends = "".join(values[row].rjust(MARGIN_WIDTH) for _, values in right if is_middle)
                lines.append(Text.assemble((name, muted), *pieces, (ends, muted)))
        for name, values in below:
            cells = "".join(_centred(value, layout.wide) for value in values)
            lines.append(Text(_right_aligned(name, layout.left) + cells, muted))
        return lines

    def selection(self) -> Cell | None:
        return self.selected

    def spot_at(self, column: int, row: int, width: int, height: int, theme: Theme) -> Spot | None:
        layout = self._layout(width, height)
        true, predicted = (row - HEADER_ROWS) // layout.tall, (column - layout.left) // layout.wide
        if not (0 <= true < len(self.names) and 0 <= predicted < len(self.names)):
            return None
        cell = true, predicted
        amount = self._value(cell) if self.by_row else count(int(self.counts[cell]), "row")
        return Spot(
            f"true {self.names[true]}, predicted {self.names[predicted]}: {amount}", cell=cell
        )

    def key(self, theme: Theme) -> list[LegendEntry]:
        if not self.legend:
            return []
        if not theme.has_fills:
            return [LegendEntry(_textures(theme).strip(), "more mistakes", theme.style(WRONG))]
        return [
            LegendEntry("  ", label, style_of(None, _background(theme, tone, 1), False))
            for label, tone in (("right", RIGHT), ("wrong", WRONG))
        ]

    def describe(self) -> str:
        parts = ["A confusion matrix, with a row for each true label."]
        is_large = len(self.names) > FEW_CLASSES
        for row, name in enumerate(self.names):
            cells = [
                self._cell_in_words((row, column))
                for column, amount in enumerate(self.counts[row])
                if amount or not is_large
            ]
            parts.append(f"True {name}: {', '.join(cells) or 'none'}.")
        for side, margins in zip(("row", "column"), self.margin_texts()):
            parts += [
                f"The {name} of each {side}: {', '.join(values)}." for name, values in margins
            ]
        if self.selected:
            true, predicted = (self.names[index] for index in self.selected)
            parts.append(f"Selected: row {true}, column {predicted}.")
        return "\n".join(parts)

    def _cell_in_words(self, cell: Cell) -> str:
        words = f"{self._value(cell)} predicted {self.names[cell[1]]}"
        if cell not in self.tags:
            return words
        return f"{words} ({self.tags[cell]}{', highlighted' if cell in self.used else ''})"

    def least_size(self) -> tuple[int, int]:
        named, numbered = self._tight(), self._tight(numbered=True)
        width = named.width if named.width <= ALWAYS_NAMED else min(named.width, numbered.width)
        return width, HEADER_ROWS + len(self.names)

    def most_width(self, height: int) -> int:
        return self._layout(10_000, height).width

    def _tight(self, numbered: bool = False, margins: int = 0) -> _Layout:
        """The narrowest layout with these labels and margins."""
        rows = columns = list(self.names)
        if numbered:
            columns = [str(number) for number in range(1, len(rows) + 1)]
            rows = [f"{_shortened(name)} {number}" for name, number in zip(rows, columns)]
        below = self.margin_texts()[1][:margins]
        texts = [*columns, *(text for _, values in below for text in values)]
        texts += [self.text((row, at)) for row in range(len(rows)) for at in range(len(rows))]
        left = max(map(cell_len, [*rows, *(name for name, _ in below)])) + 1
        return _Layout(rows, columns, left, max(map(cell_len, texts)) + 1, margins=margins)

    def _layout(self, width: int, height: int) -> _Layout:
        classes, spare_rows = len(self.names), height - HEADER_ROWS
        most_margins = max(0, min(len(self.margin_texts()[0]), spare_rows - classes))
        choices = (self._tight(margins=margins) for margins in range(most_margins, -1, -1))
        tight = next((choice for choice in choices if choice.width <= width), None)
        tight = tight or min(self._tight(), self._tight(numbered=True), key=lambda it: it.width)
        room = (width - tight.left - MARGIN_WIDTH * tight.margins) // classes
        tall = max(1, min(TALLEST_TILE, (spare_rows - tight.margins) // classes, room // 2))
        if tall > 2 and tall % 2 == 0 and classes < 6:
            tall -= 1  # so that the count is in the very middle
        wide = max(tight.wide, min(room, max(tight.wide + 2, 3 * tall)))
        return _Layout(tight.rows, tight.columns, tight.left, wide, tall, tight.margins)

    def margin_texts(self) -> list[list[tuple[str, list[str]]]]:
        """The named columns to the right of the tiles, and the named rows below them."""
        shown = ("none", "totals", "scores").index(self.margins)
        if self.by_row and shown:  # under shares, totals of counts would look like their sums
            return [[("count", list(map(str, self.counts.sum(axis=1).tolist())))], []]
        sides = []
        for axis, score in ((1, "recall"), (0, "precision")):
            totals = self.counts.sum(axis=axis).tolist()
            scores = list(map(_percent, np.diag(self.counts).tolist(), totals))
            if axis == 0 and len(self.names) > FEW_CLASSES:  # narrow columns would run together
                score, scores = f"{score} %", [text.removesuffix("%") for text in scores]
            sides.append([("total", list(map(str, totals))), (score, scores)][:shown])
        return sides

    def heat(self) -> Matrix:
        """From 0 to 1. Mistakes have a log scale of their own, or the diagonal would drown them."""
        values = self.counts.astype(float)
        if self.by_row:
            values *= 100 / np.maximum(values.sum(axis=1, keepdims=True), 1)
        is_right = np.eye(len(values), dtype=bool)
        most_wrong = values[~is_right].max(initial=MANY_MISTAKES)
        wrong = np.log(np.maximum(values, 1)) / np.log(most_wrong)
        heat: Matrix = np.where(is_right, values / values[is_right].max(initial=1), wrong)
        return heat

    def _value(self, cell: Cell) -> str:
        if self.by_row:
            return _percent(self.counts[cell], self.counts[cell[0]].sum())
        return str(self.counts[cell])

    def text(self, cell: Cell) -> str:
        if cell not in self.tags:
            return self._value(cell)
        text = f"{self.tags[cell]} {self._value(cell)}"
        return f"[{text}]" if cell in self.used else f" {text} "

    def _tile(self, cell: Cell, heat: float, layout: _Layout, theme: Theme) -> Lines:
        is_right, is_empty = cell[0] == cell[1], not self.counts[cell]
        text = "·" if is_empty and len(self.names) > FEW_CLASSES else self.text(cell)
        tone, texture = RIGHT if is_right else WRONG, " "
        if is_empty or (self.used and cell not in self.used):
            style = style_of(theme.colour("muted"), theme.panel, False)
        elif theme.has_fills:
            style = style_of(theme.colour("ink"), _background(theme, tone, heat), True)
        else:
            style = theme.style(tone, bold=is_right)
            level = 0 if is_right else math.ceil(heat * (len(TEXTURES) - 1) - 1e-9)
            texture = _textures(theme)[level]
        if texture != " " and layout.wide > len(text) + 3:
            text = f" {text} "
        # A blank column keeps the textures of neighbouring tiles apart.
        rows = [" " + texture * (layout.wide - 1)] * layout.tall
        middle = (layout.tall - 1) // 2
        rows[middle] = " " + f"{text:{texture}^{layout.wide - 1}}"
        if cell != self.selected:
            return [Text(row, style) for row in rows]
        if layout.tall < 3 or layout.wide < len(text) + 3:
            return [Text(row, theme.selected()) for row in rows]
        rule = "─" * (layout.wide - 2)
        framed = [f"┌{rule}┐", *(f"│{row[1:-1]}│" for row in rows[1:-1]), f"└{rule}┘"]
        return [Text(row, style + theme.style("ink", bold=True)) for row in framed]


def _textures(theme: Theme) -> str:
    return ASCII_TEXTURES if theme.ascii else TEXTURES


def _background(theme: Theme, tone: Tone, heat: float) -> str | None:
    # In 256 colours there are three reds, and the weakest is already strong.
    weakest = 0.01 if tone == WRONG and not theme.is_full_colour else WEAKEST_SHADE[tone]
    return theme.shade(tone, weakest + (1 - weakest) * heat)


def _percent(part: float, whole: float) -> str:
    """Only all is 100%, and only none is 0%."""
    text = f"{part / whole:.0%}" if whole else "-"
    return {"100%": ">99%", "0%": "<1%"}.get(text, text) if 0 < part < whole else text


def _shortened(name: str) -> str:
    return name if cell_len(name) <= LONGEST_NAME else set_cell_size(name, LONGEST_NAME - 1) + "…"


def _centred(text: str, width: int) -> str:
    """Centred in all but the first column, as a tile's count is."""
    return f" {text:^{width - 1 - cell_len(text) + len(text)}}"


def _right_aligned(text: str, width: int) -> str:
    return " " * (width - 1 - cell_len(text)) + text + " "
