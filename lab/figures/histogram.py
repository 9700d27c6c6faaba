"""A histogram whose bars are stacked by class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lab.figures.axis import Axis
from lab.figures.canvas import Canvas
from lab.figures.legend import LegendEntry
from lab.figures.marks import key_entry
from lab.figures.plot import Layer
from lab.figures.theme import Theme, Tone, marker
from lab.ml.arrays import Array, ArrayLike, Vector
from lab.text import number

EIGHTHS = "▁▁▂▃▄▅▆▇█"  # a bar with any examples gets at least one


@dataclass(frozen=True, eq=False)
class Histogram(Layer):
    """`counts` is (classes, bins), with the first class at the bottom of each bar."""

    edges: Vector
    counts: Array
    names: Sequence[str]
    edge_names: Sequence[str] = ()  # where the edges are not plain numbers, such as dates
    tones: Sequence[Tone] = ()  # where a class's colour is not that of its place in the stack

    def tone(self, code: int) -> Tone:
        return self.tones[code] if self.tones else code

    def _block(self, code: int, theme: Theme) -> str:
        if theme.has_fills or len(self.names) == 1:
            return "█"
        return marker(tone if isinstance(tone := self.tone(code), int) else code)

    def _bin_at(self, x: float) -> int:
        return int(np.searchsorted(self.edges[1:-1], x, side="right"))

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        low, high = x.limits
        tops = self.counts.cumsum(axis=0) * canvas.height / y.limits[1]
        for column in range(canvas.width):
            stack = tops[:, self._bin_at(low + (high - low) * (column + 0.5) / canvas.width)]
            for level in range(min(int(np.ceil(stack[-1])), canvas.height)):
                shares = np.diff(np.clip(stack - level, 0, 1), prepend=0)
                self._draw_cell(canvas, column, canvas.height - 1 - level, shares)

    def _draw_cell(self, canvas: Canvas, column: int, row: int, shares: Vector) -> None:
        """`shares` is how much of the cell each class fills. A cell has only two colours."""
        theme, filled = canvas.theme, shares.sum()
        largest = np.argsort(-shares, kind="stable")[:2].tolist()
        block = self._block(largest[0], theme)
        if theme.has_halves and filled >= 0.5 and len(largest) == 2:
            lower, upper = sorted(largest)
            eighths = round(8 * shares[lower] / shares[largest].sum())
            if 0 < eighths < 8:  # the top of a bar is rounded up, so that both classes show
                canvas.bar(column, row, "█", self.tone(upper))
                canvas.write(column, row, EIGHTHS[eighths], self.tone(lower))
                return
        block = EIGHTHS[round(8 * filled)] if block == "█" else block
        canvas.bar(column, row, block, self.tone(largest[0]))

    def extent(self) -> tuple[ArrayLike, ArrayLike]:
        return self.edges, [0, self.counts.sum(axis=0).max()]

    def key(self, theme: Theme) -> list[LegendEntry]:
        return [
            entry
            for code, name in enumerate(self.names)
            for entry in key_entry(self._block(code, theme), name, self.tone(code), theme)
        ]

    def _summary(self, index: int) -> str:
        edges = self.edge_names or [number(edge, 4) for edge in self.edges]
        pairs = zip(self.counts[:, index], self.names)
        listed = ", ".join(f"{count:,} {name}".strip() for count, name in pairs if count)
        return f"{edges[index]} to {edges[index + 1]}: {listed or 'none'}"

    def readout(self, x: float, y: float) -> str:
        return self._summary(self._bin_at(x))

    def describe(self, x: Axis, y: Axis) -> str:
        return "\n".join(f"From {self._summary(index)}." for index in range(len(self.edges) - 1))
