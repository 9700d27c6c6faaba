"""Layers on a pair of labelled axes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from lab.figures.axis import Axis
from lab.figures.canvas import Canvas
from lab.figures.descriptions import span, spoken
from lab.figures.figure import Figure, Spot
from lab.figures.legend import LegendEntry
from lab.figures.lines import Lines, fitted, spread
from lab.figures.theme import Theme
from lab.ml.arrays import Array, ArrayLike, Vector

FRAME_ROWS = 3  # the y label, the x axis and its ticks
NAME_BELOW_FROM = 19  # in this many rows, the x label has its own, and so covers no tick
UNIT, IN_BRACKETS = re.compile(r", (.*)"), r" (\1)"  # "bill length, mm"
SAME_HEIGHT = 0.25  # of a row


class Layer(ABC):
    @abstractmethod
    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None: ...

    @abstractmethod
    def describe(self, x: Axis, y: Axis) -> str: ...

    def extent(self) -> tuple[ArrayLike, ArrayLike]:
        """The x and y values that axes without limits must include."""
        return [], []

    def key(self, theme: Theme) -> list[LegendEntry]:
        return []

    def variant(self, number: int) -> "Layer":
        """The layer in another style, from 1, for where its colour cannot set it apart."""
        return self

    def anchor(self) -> tuple[float | None, float | None]:
        """The one place that the layer marks, if it does. A rule has only an x or a y."""
        xs, ys = map(np.ravel, self.extent())
        if max(len(xs), len(ys)) != 1:
            return None, None
        return float(xs[0]) if len(xs) else None, float(ys[0]) if len(ys) else None

    def height_at(self, x: Axis, y: Axis, across: float) -> str:
        """For a named curve, where a vertical rule crosses it, in words."""
        return ""

    def readout(self, x: float, y: float) -> str:
        """What the layer shows at or near these data coordinates, in a few words."""
        return ""

    def readout_on(self, x: Axis, y: Axis, across: float, up: float) -> str:
        """`readout`, for a layer that fills the plot and so needs its axes to find the place."""
        return self.readout(across, up)


def cells(positions: Vector, size: int) -> Array:
    """The cell, of `size`, at each position from 0 to 1; -1 for a position outside."""
    inside = (positions >= -1e-9) & (positions <= 1 + 1e-9)
    found = np.clip(np.where(inside, positions, 0) * size, 0, size - 1).astype(int)
    return np.where(inside, found, -1)


@dataclass(frozen=True)
class Plot(Figure):
    """Later layers are drawn over earlier ones.

    `equal` draws a unit of x as long as a unit of y, for pictures of distances and angles.
    """

    x: Axis
    y: Axis
    layers: Sequence[Layer]
    title: str = ""
    equal: bool = False
    spoken: str = ""  # if given, it replaces the layers' own descriptions

    def draw(self, width: int, height: int, theme: Theme) -> Lines:
        x, y = self.axes
        margin, columns, rows = self._frame(width, height)
        canvas = Canvas(columns, rows, theme)
        for layer in self._told_apart(theme):
            layer.draw(canvas, x, y)

        muted = theme.style("muted")
        y_ticks = {row: label for row, label in self._y_ticks(rows).items() if len(label) <= margin}
        heading = Text.assemble((f"↑ {y.label}" if y.label else "", muted))
        title = Text.assemble((self.title, theme.style(bold=True)))
        lines = [spread(heading, title, max(margin + 1 + columns, self._heading_width()))]
        for row, line in zip(reversed(range(rows)), canvas.lines()):
            lines.append(_y_axis_piece(y_ticks.get(row), margin, theme).copy().append_text(line))
        lines += _x_axis_lines(x, margin, columns, height >= NAME_BELOW_FROM, theme)
        return [fitted(line, width) if line.cell_len > width else line for line in lines]

    def _y_ticks(self, rows: int) -> dict[int, str]:
        """A tick on the row of a horizontal rule would be read as the rule's value."""
        y = self.axes[1]
        ticks = _row_ticks(y, rows).copy()
        for across, up in (layer.anchor() for layer in self.layers):
            if across is None and up is not None and len(ticks) > 2:
                row = int(cells(at := y.position(up), rows))
                if row in ticks and abs(ticks[row][0] - at) * rows > SAME_HEIGHT:
                    del ticks[row]
        return {row: label for row, (_, label) in ticks.items()}

    def _frame(self, width: int, height: int) -> tuple[int, int, int]:
        """The width of the y ticks' labels, and the columns and rows inside the axes."""
        used = height if self.equal else min(height, max(width // 2, 16))
        rows = max(used - self._frame_rows(height), 2)
        margin = self._margin(rows)
        columns = max(width - margin - 1, 4)
        if self.equal:
            columns = max(4, min(columns, round(rows * self._aspect())))
            rows = max(2, min(rows, round(columns / self._aspect())))
        return margin, columns, rows

    def _frame_rows(self, height: int) -> int:
        return FRAME_ROWS + (height >= NAME_BELOW_FROM)

    def size_in(self, width: int, height: int) -> tuple[int, int]:
        margin, columns, rows = self._frame(width, height)
        across = max(margin + 1 + columns, self._heading_width())
        return min(across, width), min(rows + self._frame_rows(height), height)

    def spot_at(self, column: int, row: int, width: int, height: int, theme: Theme) -> Spot | None:
        margin, columns, rows = self._frame(width, height)
        if margin < column <= margin + columns and 0 < row <= rows:
            return self.nearest_spot(column, row, width, height, theme)
        return None

    def nearest_spot(self, column: int, row: int, width: int, height: int, theme: Theme) -> Spot:
        (margin, columns, rows), (x, y) = self._frame(width, height), self.axes
        across = x.value_at(min(max((column - margin - 0.5) / columns, 0), 1))
        up = y.value_at(min(max((rows - row + 0.5) / rows, 0), 1))
        values = (x.label, x.rounded(across, columns)), (y.label, y.rounded(up, rows))
        place = ", ".join(
            f"{UNIT.sub(IN_BRACKETS, name)} {value}" for name, value in values if name and value
        )
        details = (layer.readout_on(x, y, across, up) for layer in reversed(self.layers))
        return Spot(place, (across, up), detail=next(filter(None, details), ""))

    def key(self, theme: Theme) -> list[LegendEntry]:
        return [entry for layer in self._told_apart(theme) for entry in layer.key(theme)]

    def _told_apart(self, theme: Theme) -> Iterator[Layer]:
        """Without colour, layers that would share a symbol in the legend get one each."""
        labels_of: dict[str, list[str]] = {}
        for layer in self.layers:
            if theme.series or len(entries := layer.key(theme)) != 1:
                yield layer
                continue
            labels = labels_of.setdefault(entries[0].symbol, [])
            if (label := entries[0].label) not in labels:
                labels.append(label)
            yield layer.variant(number) if (number := labels.index(label)) else layer

    def describe(self) -> str:
        x, y = self.axes
        spans = span(x), span(y)
        name = f"{self.title}: a" if self.title else "A"
        head = f"{name} plot with {spans[0]} across" + (f", {spans[1]} up." if y.label else ".")
        layers = (layer.describe(x, y) for layer in self.layers)
        return self.spoken or "\n".join(filter(None, [head, *layers, *self._crossings()]))

    def _crossings(self) -> Iterator[str]:
        x, y = self.axes
        for across, up in (layer.anchor() for layer in self.layers):
            if across is not None and up is None:
                heights = (layer.height_at(x, y, across) for layer in self.layers)
                if told := ", ".join(filter(None, heights)):
                    yield f"At {spoken(x, across)}: {told}."

    def least_size(self) -> tuple[int, int]:
        return max(28, self._heading_width(), cell_len(self.x.label) + 10), 10

    def most_width(self, height: int) -> int | None:
        if not self.equal:
            return None
        rows = max(height - self._frame_rows(height), 2)
        drawn = self._margin(rows) + 1 + round(rows * self._aspect())
        return max(drawn, self.least_size()[0])

    def _heading_width(self) -> int:
        title_width = cell_len(self.title) + 2 if self.title else 0
        return cell_len(self.y.label) + 2 + title_width

    def _margin(self, rows: int) -> int:
        return max((len(label) for _, label in _row_ticks(self.axes[1], rows).values()), default=0)

    def _aspect(self) -> float:
        """Columns for each row. A cell is about twice as tall as it is wide."""
        across, up = (abs(axis.limits[1] - axis.limits[0]) for axis in self.axes)
        return 2 * across / up

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        """Both axes, with their limits set."""
        extents = [layer.extent() for layer in self.layers]
        xs, ys = (np.concatenate([[], *(np.ravel(e[side]) for e in extents)]) for side in (0, 1))
        return self.x.around(xs), self.y.around(ys)


@lru_cache(maxsize=256)  # the axes seldom change from one key to the next
def _row_ticks(y: Axis, rows: int) -> dict[int, tuple[float, str]]:
    """Ticks fall on whole rows. Where close ones would look uneven, fewer are used."""
    most = max(3, min((rows + 2) * 2 // 5, 8))
    for fewer in range(most, 2, -1):
        ticks = {int(cells(np.array(at), rows)): (at, label) for at, label in y.marks(fewer)}
        gaps = np.diff(list(ticks))
        if y.log or len(set(gaps)) < 2 or gaps.min() > 2:
            break
    return ticks


@lru_cache(maxsize=64)
def _y_axis_piece(label: str | None, margin: int, theme: Theme) -> Text:
    edge = "│" if label is None else "┤", theme.style("faint")
    return Text.assemble(((label or "").rjust(margin), theme.style("muted")), edge)


@lru_cache(maxsize=64)
def _x_axis_lines(x: Axis, margin: int, columns: int, name_below: bool, theme: Theme) -> Lines:
    rule, labels = ["─"] * columns, ""
    for at, label in x.marks(max(3, columns // 7) if x.ticks is None else 99):
        column = int(cells(np.array(at), columns))
        start = min(margin + 1 + column - len(label) // 2, margin + 1 + columns - len(label))
        if start > len(labels) or not labels:
            labels = labels.ljust(start) + label
            rule[column] = "┬"
    name = f" {x.label} →" if x.label else ""
    muted, faint = theme.style("muted"), theme.style("faint")
    line = " " * margin + "└" + "".join(rule)
    before_name = max(margin + 1, len(line) - cell_len(name))
    if name_below:
        return [Text(line, faint), Text(labels, muted), Text(" " * before_name + name, muted)]
    return [Text.assemble((line[:before_name], faint), (name, muted)), Text(labels, muted)]
