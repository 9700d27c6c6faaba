"""Horizontal bars, each with its name and its value."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rich.text import Text

from lab.figures.figure import ROOMY, Figure, Spot
from lab.figures.lines import Lines, fitted
from lab.figures.theme import Theme, Tone
from lab.ml.arrays import ArrayLike, Vector
from lab.text import number


@dataclass(frozen=True)
class Bars(Figure):
    """`limit` fixes the value of a full bar, so that bars can be compared as a control moves."""

    title: str
    labels: Sequence[str]
    values: ArrayLike
    tones: Sequence[Tone] = ()
    format: str = ""
    limit: float | None = None

    def spelled(self) -> list[str]:
        """NaN is a value that is not known yet."""
        return [
            "?" if np.isnan(value) else format(value, self.format) if self.format else number(value)
            for value in np.ravel(self.values)
        ]

    def ends(self, values: Vector) -> tuple[float, float]:
        """The values at the left and the right of the room for these bars."""
        high, lowest = self.limit or values.max(initial=0), values.min(initial=0)
        return -high if self.limit and lowest < 0 else lowest, high

    def draw(self, width: int, height: int, theme: Theme) -> Lines:
        values, spelled = np.nan_to_num(np.ravel(self.values)), self.spelled()
        names, digits = self._widths()
        names = min(names, max(4, width - digits - 10))
        room = max(2, width - names - digits - 3)
        low, high = self.ends(values)
        unit = room / ((high - low) or 1)
        left = round(-low * unit)
        thickness, is_spaced = self._spacing(height)
        block = "█" if is_spaced else "▇"  # so that bars on neighbouring rows do not merge
        lines = [Text(self.title, theme.style("muted"))]
        for row, (label, value) in enumerate(zip(self.labels, np.clip(values, low, high))):
            style = theme.style(self.tones[row] if self.tones else int(value < 0))
            full, eighths = divmod(min(round(max(value, 0) * unit * 8), 8 * (room - left)), 8)
            if full and not is_spaced:  # a part of a cell would stand taller than the bar
                full, eighths = full + (eighths >= 4), 0
            rising = block * full + " ▏▎▍▌▋▊▉"[eighths].strip()
            falling = (block * min(left, round(max(-value, 0) * unit))).rjust(left)
            name, axis = fitted(Text(label), names), ("│", theme.style("faint"))
            value_text = (f" {spelled[row]:>{digits}} ", theme.style(bold=True))
            if is_spaced:
                lines.append(Text())
            bar = Text.assemble((falling, style), axis, (rising.ljust(room - left), style))
            words = Text.assemble(name, value_text)
            for part in range(thickness):
                is_middle = part == (thickness - 1) // 2
                lines.append(Text.assemble(words if is_middle else " " * words.cell_len, bar))
        return lines if len(lines) <= height or not is_spaced else [lines[0], *lines[2:]]

    def _spacing(self, height: int) -> tuple[int, bool]:
        """The rows that a bar takes, and whether a blank row goes before each."""
        count = max(len(self.labels), 1)
        if height >= ROOMY and (pitch := (height - 1) // count) >= 2:
            return min(pitch - 1, 3), True
        return 1, 2 * count <= height and count <= 6

    def size_in(self, width: int, height: int) -> tuple[int, int]:
        thickness, is_spaced = self._spacing(height)
        return width, min(1 + (thickness + is_spaced) * len(self.labels), height)

    def spot_at(self, column: int, row: int, width: int, height: int, theme: Theme) -> Spot | None:
        thickness, is_spaced = self._spacing(height)
        pitch = thickness + is_spaced
        first = 1 + (is_spaced and pitch * len(self.labels) < height)
        item, part = divmod(row - first, pitch)
        if not (0 <= item < len(self.labels) and part < thickness):
            return None
        return Spot(f"{' '.join(self.labels[item].split())}: {self.spelled()[item]}", item=item)

    def selection(self) -> int | None:
        """The one bar whose tone is unlike that of all the others."""
        tones = list(self.tones)
        odd = [row for row, tone in enumerate(tones) if tones.count(tone) == 1]
        return odd[0] if len(odd) == 1 else None

    def item_names(self) -> Sequence[str]:
        return self.labels

    def describe(self) -> str:
        pairs = [f"{label}: {value}" for label, value in zip(self.labels, self.spelled())]
        return f"{self.title}. {'; '.join(pairs)}."

    def least_size(self) -> tuple[int, int]:
        return max(len(self.title), sum(self._widths()) + 11), len(self.labels) + 1

    def _widths(self) -> tuple[int, int]:
        return max(map(len, self.labels), default=0), max(map(len, self.spelled()), default=0)
