"""Layers of a plot that are drawn as points, lines and words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from lab.figures.axis import Axis
from lab.figures.canvas import Canvas
from lab.figures.descriptions import (
    describe_columns,
    describe_lines,
    describe_points,
    place,
    spoken,
)
from lab.figures.legend import LegendEntry
from lab.figures.plot import Layer, cells
from lab.figures.strokes import draw_bold, draw_fine
from lab.figures.theme import Theme, Tone, marker
from lab.ml.arrays import ArrayLike

LINE_SYMBOLS = "=~"
ROOMY_CANVAS = 19  # rows; here a small point is four dots, since one would be lost


def key_entry(symbol: str, label: str, tone: Tone, theme: Theme) -> list[LegendEntry]:
    return [LegendEntry(symbol, label, theme.style(tone, True))] if label else []


@dataclass(frozen=True)
class Points(Layer):
    """A marker at each point. `small` draws fine dots instead, for many points."""

    x: ArrayLike
    y: ArrayLike
    label: str = ""
    tone: Tone = 0
    symbol: str = ""
    small: bool = False

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        across, up = np.ravel(x.position(self.x)), np.ravel(y.position(self.y))
        if self.small:
            dots = np.column_stack([cells(across, 2 * canvas.width), cells(up, 4 * canvas.height)])
            dots = dots[(dots >= 0).all(axis=1)]
            if canvas.height >= ROOMY_CANVAS and 4 * len(dots) <= canvas.width * canvas.height:
                dots = ((dots & ~1)[:, None] + [(0, 0), (0, 1), (1, 0), (1, 1)]).reshape(-1, 2)
            ends = (np.unique(dots, axis=0) + 0.5) / [2 * canvas.width, 4 * canvas.height]
            instead = "." if canvas.theme.ascii else ""
            draw_fine(canvas, np.stack([ends, ends], axis=1), self.tone, instead, joined=False)
            return
        symbol = self.symbol or marker(self.tone)
        for column, half in zip(cells(across, canvas.width), cells(up, 2 * canvas.height)):
            if column >= 0 and half >= 0:
                canvas.mark(column, half / 2, symbol, self.tone)

    def extent(self) -> tuple[ArrayLike, ArrayLike]:
        return self.x, self.y

    def key(self, theme: Theme) -> list[LegendEntry]:
        symbol = (".." if theme.ascii else "⠢⠂") if self.small else self.symbol or marker(self.tone)
        return key_entry(symbol, self.label, self.tone, theme)

    def describe(self, x: Axis, y: Axis) -> str:
        symbol = "dots" if self.small else self.symbol or marker(self.tone)
        description = describe_points(x, y, np.ravel(self.x), np.ravel(self.y))
        return f"{self.label or 'Marked'} ({symbol}): {description}"


@dataclass(frozen=True)
class Mixed(Layer):
    """Several sets of points. A cell that they share shows the set with the most points in it."""

    sets: Sequence[Points]

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        halves = np.zeros((len(self.sets), 2 * canvas.height, canvas.width))
        for index, points in enumerate(self.sets):
            columns = cells(x.position(points.x), canvas.width)
            rows = cells(y.position(points.y), 2 * canvas.height)
            inside = (columns >= 0) & (rows >= 0)
            np.add.at(halves[index], (rows[inside], columns[inside]), 1)
        counts, is_upper = halves[:, ::2] + halves[:, 1::2], halves[:, 1::2] > halves[:, ::2]
        rows, columns = np.nonzero(counts.any(axis=0))
        leading = (counts == counts.max(axis=0, initial=0))[:, rows, columns]
        turns = (rows + columns) % leading.sum(axis=0)  # ties take turns
        leaders = (leading.cumsum(axis=0) <= turns).sum(axis=0)
        heights = rows + is_upper[leaders, rows, columns] / 2
        for leader, column, height in zip(leaders.tolist(), columns.tolist(), heights.tolist()):
            points = self.sets[leader]
            canvas.mark(column, height, points.symbol or marker(points.tone), points.tone)

    def extent(self) -> tuple[ArrayLike, ArrayLike]:
        xs, ys = zip(*(points.extent() for points in self.sets))
        return np.concatenate(xs), np.concatenate(ys)

    def key(self, theme: Theme) -> list[LegendEntry]:
        return [entry for points in self.sets for entry in points.key(theme)]

    def describe(self, x: Axis, y: Axis) -> str:
        return "\n".join(points.describe(x, y) for points in self.sets)


@dataclass(frozen=True)
class Line(Layer):
    """A line through points, broken at each NaN. A y of shape (lines, n) draws several.

    One line is drawn bold, unless it is `thin` or grey, as a guide is. Several are thin.
    Where two lines share a plot, dash one: colour is never the only signal. It is then fine
    dots, unless it is `bold`.
    """

    x: ArrayLike
    y: ArrayLike
    label: str = ""
    tone: Tone = "accent"
    dashed: bool = False
    thin: bool = False
    bold: bool = False
    symbol: str = ""  # a character to draw it with

    def _is_bold(self, theme: Theme) -> bool:
        is_one = np.ndim(self.x) < 2 and np.ndim(self.y) < 2
        is_guide = self.dashed or self.thin or self.tone in ("muted", "faint")
        # ASCII has no blocks, and its slopes are chosen from the fine dots.
        return is_one and (self.bold or not is_guide) and not (theme.ascii or self.symbol)

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        across, up = np.broadcast_arrays(*np.atleast_2d(x.position(self.x), y.position(self.y)))
        points = np.stack([across, up], axis=-1)
        if points.shape[1] == 1:
            points = points.repeat(2, axis=1)
        segments = np.stack([points[:, :-1], points[:, 1:]], axis=2).reshape(-1, 2, 2)
        if self._is_bold(canvas.theme):
            draw_bold(canvas, segments, self.tone, self.dashed)
        else:
            # ASCII has no fine dots, so each kind of stroke keeps a character of its own.
            instead = self.symbol or (":" if canvas.theme.ascii and self.dashed else "")
            draw_fine(canvas, segments, self.tone, instead, self.dashed)

    def variant(self, number: int) -> "Line":
        return replace(self, symbol=LINE_SYMBOLS[(number - 1) % len(LINE_SYMBOLS)])

    def extent(self) -> tuple[ArrayLike, ArrayLike]:
        return self.x, self.y

    def key(self, theme: Theme) -> list[LegendEntry]:
        if self.symbol:
            return key_entry(2 * self.symbol, self.label, self.tone, theme)
        if self._is_bold(theme):
            return key_entry("▖▖" if self.dashed else "▄▄", self.label, self.tone, theme)
        dashes = "::" if theme.ascii else "⠂⠂"
        is_upright = np.ndim(self.x) == 2 and not np.any(np.diff(self.x))
        return key_entry(
            dashes if self.dashed else "⡇" if is_upright else "⠒⠒", self.label, self.tone, theme
        )

    def describe(self, x: Axis, y: Axis) -> str:
        xs, ys = np.broadcast_arrays(*np.atleast_2d(self.x, self.y))
        style = ("dashed" if self.bold else "dotted") if self.dashed else "solid"
        name = self.label or ("A line" if len(ys) == 1 else "Lines")
        return f"{name} ({style}): {describe_lines(x, y, xs, ys)}"

    def height_at(self, x: Axis, y: Axis, across: float) -> str:
        xs, ys = np.asarray(self.x), np.asarray(self.y)
        is_curve = xs.ndim == ys.ndim == 1 and len(xs) > 2 and (np.diff(xs) > 0).all()
        if not (self.label and is_curve and xs[0] <= across <= xs[-1]):
            return ""
        up = y.value_at(np.interp(x.position(across), x.position(xs), y.position(ys)).item())
        return f"{self.label} is {spoken(y, up)}" if np.isfinite(up) else ""


def segments(starts: ArrayLike, ends: ArrayLike, label: str = "", tone: Tone = "muted") -> Line:
    """Separate straight lines from starts (n, 2) to ends (n, 2). Either may be one point."""
    pairs = np.stack(np.broadcast_arrays(*np.atleast_2d(starts, ends)), axis=1)
    return Line(pairs[..., 0], pairs[..., 1], label, tone)


@dataclass(frozen=True)
class Rule(Layer):
    """A dotted line right across the plot, where `axis` has this value."""

    axis: Literal["x", "y"]
    value: float
    label: str = ""
    tone: Tone = "muted"

    @property
    def _symbol(self) -> str:
        return "┊" if self.axis == "x" else "┄"

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        if self.axis == "x":
            column = int(cells(x.position(self.value), canvas.width))
            for row in range(canvas.height):
                if not canvas.is_two_coloured(column, row):
                    canvas.write(column, row, self._symbol, self.tone)
        else:
            row = canvas.height - 1 - int(cells(y.position(self.value), canvas.height))
            canvas.write(0, row, self._symbol * canvas.width, self.tone)

    def extent(self) -> tuple[ArrayLike, ArrayLike]:
        return ([self.value], []) if self.axis == "x" else ([], [self.value])

    def key(self, theme: Theme) -> list[LegendEntry]:
        return key_entry(self._symbol, self.label, self.tone, theme)

    def describe(self, x: Axis, y: Axis) -> str:
        axis = x if self.axis == "x" else y
        return f"{self.label or 'A mark'}: at {axis.label} = {spoken(axis, self.value)}."


@dataclass(frozen=True)
class Label(Layer):
    """Words centred on a point, and kept inside the plot."""

    x: float
    y: float
    text: str
    tone: Tone = "ink"
    below: bool = False  # on the row under the point, to name a marker there

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        column = int(cells(x.position(self.x), canvas.width))
        row = int(cells(y.position(self.y), canvas.height)) - self.below
        if column >= 0 and row >= 0:
            start = max(0, min(column - len(self.text) // 2, canvas.width - len(self.text)))
            canvas.label(start, canvas.height - 1 - row, self.text, self.tone)

    def anchor(self) -> tuple[float, float]:
        return self.x, self.y

    def describe(self, x: Axis, y: Axis) -> str:
        return f'"{self.text}" is written at {place(x, y, self.x, self.y)}.'


@dataclass(frozen=True)
class Columns(Layer):
    """A histogram: a column of each height, between neighbouring edges."""

    edges: ArrayLike
    heights: ArrayLike
    label: str = ""
    tone: Tone = 0

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        edges = x.position(self.edges) * canvas.width
        heights = np.asarray(self.heights)
        eighths = np.nan_to_num(np.clip(y.position(heights), 0, 1)) * canvas.height * 8
        tallest = np.zeros(canvas.width, dtype=int)
        tops = np.ceil(eighths - 1e-6).astype(int)
        for left, right, top, following in zip(edges, edges[1:], tops, [*tops[1:], 0]):
            # A narrow column takes the cell of its middle, as a marker there would.
            first = max(0, min(round(left), int((left + right) / 2), canvas.width - 1))
            if right > 0 and left < canvas.width:
                # Columns that stand apart are equally wide. Others must meet.
                end = round(right) if following or left < 0 else first + round(right - left)
                span = slice(first, max(first + 1, end))
                tallest[span] = np.maximum(tallest[span], top)
        for column, top in enumerate(tallest):
            for row in range(-(-top // 8)):
                block = " ▁▂▃▄▅▆▇█"[min(8, top - 8 * row)]
                canvas.bar(column, canvas.height - 1 - row, block, self.tone)

    def extent(self) -> tuple[ArrayLike, ArrayLike]:
        return self.edges, np.append(self.heights, 0)

    def key(self, theme: Theme) -> list[LegendEntry]:
        return key_entry("▆▆", self.label, self.tone, theme)

    def describe(self, x: Axis, y: Axis) -> str:
        return f"{self.label or 'Columns'}: {describe_columns(x, y, self.edges, self.heights)}"
