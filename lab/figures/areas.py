"""Layers that fill the whole of a plot. Row 0 of their grids is at the bottom."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from lab.figures.axis import Axis
from lab.figures.canvas import Canvas
from lab.figures.confidence import Confidence
from lab.figures.descriptions import describe_heights, roughly
from lab.figures.legend import LegendEntry
from lab.figures.plot import Layer, cells
from lab.figures.region_words import describe_regions
from lab.figures.theme import SHADES, TEXTURES, Theme, style_of
from lab.ml.arrays import Array, Matrix

GRID_COLUMNS, GRID_ROWS = 96, 48
LEVELS = 8  # of confidence, in full colour
WEAKEST = 0.45  # the shade at a tie, which keeps enough of its hue to show the boundary
VISIBLY_FADED = 0.75  # in full colour, the legend explains any strength below this
UNSURE = 0.5  # without full colour, a region is stippled below this strength
STIPPLE = "·"  # a denser pattern would make markers and borders stand out as bright boxes


def grid_points(x: tuple[float, float], y: tuple[float, float]) -> Matrix:
    """The fixed grid on which maps are computed, as rows of (x, y)."""
    across = x[0] + (np.arange(GRID_COLUMNS) + 0.5) / GRID_COLUMNS * (x[1] - x[0])
    up = y[0] + (np.arange(GRID_ROWS) + 0.5) / GRID_ROWS * (y[1] - y[0])
    return np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)


def resampled(grid: Array, width: int, height: int) -> Array:
    rows = ((np.arange(height) + 0.5) * grid.shape[0] / height).astype(int)
    columns = ((np.arange(width) + 0.5) * grid.shape[1] / width).astype(int)
    return np.asarray(grid[np.ix_(rows, columns)])


def _top_down(values: Array) -> Array:
    return (values.reshape(GRID_ROWS, GRID_COLUMNS) if values.ndim == 1 else values)[::-1]


def _paint(canvas: Canvas, grid: Array, colours: Sequence[str | None]) -> None:
    halves = resampled(grid, canvas.width, 2 * canvas.height).tolist()
    for row in range(canvas.height):
        for column, (upper, lower) in enumerate(zip(halves[2 * row], halves[2 * row + 1])):
            canvas.paint(column, row, colours[upper], colours[lower])


def swatch(colour: str | None, label: str) -> LegendEntry:
    return LegendEntry("  ", label, style_of(None, colour, False))


@dataclass(frozen=True)
class Regions(Layer):
    """The class predicted at each of `grid_points`, as a position in `names`. -1 is blank.

    With `confidence`, a region fades where the model is unsure.
    """

    codes: Array
    names: Sequence[str]
    verb: str = "predicts"
    confidence: Confidence | None = None
    # What made the map, from which the playground can fit it again. Neither is drawn.
    examples: Sequence[tuple[Matrix, Array]] = field(default=(), compare=False)  # train, validation
    model_settings: Mapping[str, object] = field(default_factory=dict, compare=False)

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        grid, theme = _top_down(self.codes), canvas.theme
        if theme.has_fills:
            self._fill(canvas, grid)
            return
        for row, codes in enumerate(resampled(grid, canvas.width, canvas.height).tolist()):
            for column, code in enumerate(codes):
                if code >= 0:
                    canvas.write(column, row, TEXTURES[code % len(TEXTURES)], code)

    def _fill(self, canvas: Canvas, grid: Array) -> None:
        theme, codes = canvas.theme, range(grid.max() + 1)
        strength = np.nan_to_num(_top_down(self.confidence.strength)) if self.confidence else None
        if strength is not None and theme.is_full_colour:
            steps = np.linspace(WEAKEST, 1, LEVELS).tolist()
            shades = [theme.shade(code, step) for code in codes for step in steps]
            levels = np.rint(strength * (LEVELS - 1)).astype(int)
            _paint(canvas, np.where(grid < 0, -1, grid * LEVELS + levels), [*shades, None])
            return
        _paint(canvas, grid, [*map(theme.fill, codes), None])
        if strength is not None and theme.has_halves:
            unsure = resampled((strength < UNSURE) & (grid >= 0), canvas.width, canvas.height)
            for row, column in np.argwhere(unsure).tolist():
                canvas.stipple(column, row, STIPPLE)

    def key(self, theme: Theme) -> list[LegendEntry]:
        if (self.codes < 0).all():
            return []
        entries = []
        for code, name in enumerate(self.names):
            if theme.has_fills:
                entry = swatch(theme.fill(code), name)
            else:
                entry = LegendEntry(TEXTURES[code % len(TEXTURES)] * 2, name, theme.style(code))
            entries.append(replace(entry, is_region=True, verb=self.verb))
        least_sure = np.nan_to_num(self.confidence.strength).min() if self.confidence else 1
        if least_sure < VISIBLY_FADED and theme.is_full_colour:
            entries.append(replace(swatch(theme.shade(0, WEAKEST), "less sure"), is_note=True))
        elif least_sure < UNSURE and theme.has_halves:
            stippled = style_of(theme.stipple, theme.fill(0), False)
            entries.append(LegendEntry(STIPPLE * 2, "less sure", stippled, is_note=True))
        return entries

    def readout_on(self, x: Axis, y: Axis, across: float, up: float) -> str:
        rows, columns = _top_down(self.codes).shape
        row, column = int(cells(y.position(up), rows)), int(cells(x.position(across), columns))
        index = row * columns + column
        if min(row, column) < 0 or not 0 <= (code := self.codes.flat[index]) < len(self.names):
            return ""
        said = f"{self.verb} {self.names[code]}".strip()
        return f"{said}, {self.confidence.at(index)}" if self.confidence else said

    def describe(self, x: Axis, y: Axis) -> str:
        grid = _top_down(self.codes)
        if (grid < 0).all():
            return "There are no regions."
        lines = describe_regions(x, y, grid, self.names)
        if self.confidence and (unsure := np.mean(self.confidence.strength < UNSURE)) >= 0.01:
            lines.append(
                f"The model is less sure, and the colour fades, over {unsure:.0%} of the plot."
            )
        return "\n".join(lines)


@dataclass(frozen=True)
class Field(Layer):
    """A value from 0 to 1 at each of `grid_points`, such as a probability or a scaled loss.

    `diverging` runs from the colour of class 0 to that of class 1; otherwise it is grey.
    """

    values: Array
    low_label: str
    high_label: str
    diverging: bool = True

    def _colours(self, theme: Theme) -> Sequence[str]:
        return theme.diverging if self.diverging else theme.relief

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        grid = np.clip(np.nan_to_num(_top_down(self.values), nan=1), 0, 1 - 1e-9)
        if colours := self._colours(canvas.theme):
            _paint(canvas, (grid * len(colours)).astype(int), colours)
            return
        shades = (resampled(grid, canvas.width, canvas.height) * 4).astype(int)
        for row, levels in enumerate(shades):
            canvas.write(0, row, "".join(SHADES[level] for level in levels), "faint")

    def key(self, theme: Theme) -> list[LegendEntry]:
        if colours := self._colours(theme):
            return [swatch(colours[0], self.low_label), swatch(colours[-1], self.high_label)]
        return [LegendEntry("blank:", self.low_label), LegendEntry(SHADES[3] * 2, self.high_label)]

    def describe(self, x: Axis, y: Axis) -> str:
        grid = np.nan_to_num(_top_down(self.values), nan=1)
        across = np.array([x.value_at(at) for at in np.linspace(0, 1, grid.shape[1])])
        rows = [
            f"At height {roughly(y, y.value_at(1 - (row + 0.5) / len(grid)))}: "
            f"{describe_heights(x, across, grid[row])}."
            for row in (int(part * len(grid)) for part in (0.1, 0.3, 0.5, 0.7, 0.9))
        ]
        return " ".join([f"Shading: from 0 ({self.low_label}) to 1 ({self.high_label}).", *rows])
