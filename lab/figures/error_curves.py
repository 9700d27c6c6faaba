"""Training and validation curves, which look the same wherever they appear."""

from dataclasses import dataclass

import numpy as np

from lab.figures.axis import Axis
from lab.figures.canvas import Canvas
from lab.figures.descriptions import describe_lines, spoken
from lab.figures.legend import LegendEntry
from lab.figures.marks import Line, Rule, key_entry
from lab.figures.plot import Layer, cells
from lab.figures.theme import Theme, Tone, style_of
from lab.ml.arrays import ArrayLike, Vector

BEST = "★"
GAP_STRENGTH = 0.45
CLEARLY_WORSE = 1.1  # times the best error; a side that is no worse than this gets no name
BACKDROP = " ┊┄░·"  # what a label may cover


@dataclass(frozen=True)
class ErrorCurves(Layer):
    """A measure on the training rows, and on the unseen rows that `name` stands for.

    `x` rises. `now` marks the current setting, and `best` the lowest unseen error. `gap` shades
    the space between the curves, and `sides` names where the model underfits and overfits.
    """

    x: ArrayLike
    train: ArrayLike
    unseen: ArrayLike
    name: str = "validation"
    now: float | None = None
    best: bool = False
    gap: bool = False
    sides: bool = False
    train_name: str = "training"
    tones: tuple[Tone, Tone] = ("train", "validation")  # others, where the colours would be a clue

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        train, unseen = (self._heights(canvas, x, y, ys) for ys in (self.train, self.unseen))
        if self.now is not None:
            Rule("x", self.now).draw(canvas, x, y)
        for line in self._lines(canvas.theme):
            line.draw(canvas, x, y)
        if self.gap:
            _shade_between(canvas, train, unseen)
        if self.best:
            column = int(cells(x.position(np.ravel(self.x)[self.lowest]), canvas.width))
            half = int(cells(y.position(np.ravel(self.unseen)[self.lowest]), 2 * canvas.height))
            if column >= 0 and half >= 0:
                canvas.mark(column, half / 2, BEST, "ink")
        # The names lie along the last stretch of the curves, which may cross at the very end.
        ends_higher = (unseen - train)[np.isfinite(unseen - train)][-len(self.name) :].sum() >= 0
        _label_end(canvas, unseen, train, self.name, self.tones[1], ends_higher)
        _label_end(canvas, train, unseen, self.train_name, self.tones[0], not ends_higher)
        for end, name in self.named_sides().items():
            _label_side(canvas, name, is_left=end == 0)

    def named_sides(self) -> dict[int, str]:
        """What goes wrong at the first (0) and last (-1) setting, judged against the best one."""
        if not self.sides:
            return {}
        train, unseen = np.ravel(self.train), np.ravel(self.unseen)
        return {
            end: "underfitting" if train[end] > train[self.lowest] else "overfitting"
            for end in (0, -1)
            if unseen[end] > CLEARLY_WORSE * unseen[self.lowest]
            and train[end] != train[self.lowest]
        }

    def anchor(self) -> tuple[float | None, None]:
        return self.now, None

    def extent(self) -> tuple[ArrayLike, ArrayLike]:
        return self.x, np.append(self.train, self.unseen)

    def key(self, theme: Theme) -> list[LegendEntry]:
        entries = [entry for line in self._lines(theme) for entry in line.key(theme)]
        if self.now is not None:
            entries += Rule("x", self.now, "now").key(theme)
        if self.best:
            entries += key_entry(BEST, self.best_name, "ink", theme)
        if self.gap and theme.has_fills:
            entries.append(LegendEntry("  ", "gap", style_of(None, _gap_colour(theme), False)))
        elif self.gap:
            entries += key_entry(_gap_texture(theme) * 2, "gap", "faint", theme)
        return entries

    def readout_on(self, x: Axis, y: Axis, across: float, up: float) -> str:
        nearest = int(np.abs(np.ravel(x.position(self.x)) - x.position(across)).argmin())
        train, unseen = (
            y.spell(float(f"{np.ravel(v)[nearest]:.3g}")) for v in (self.train, self.unseen)
        )
        at = spoken(x, np.ravel(self.x)[nearest])
        return f"at {at}: {self.train_name} {train}, {self.name} {unseen}"

    def describe(self, x: Axis, y: Axis) -> str:
        parts = [
            f"{name}: {describe_lines(x, y, *np.atleast_2d(self.x, values))}"
            for name, values in ((self.train_name, self.train), (self.name, self.unseen))
        ]
        if self.now is not None:
            parts.append(Rule("x", self.now, "now").describe(x, y))
        if self.best:
            at, error = (np.ravel(values)[self.lowest] for values in (self.x, self.unseen))
            parts.append(f"{self.best_name}: {spoken(y, error)} at {x.label} = {spoken(x, at)}.")
        for end, name in self.named_sides().items():
            parts.append(f"The {'left' if end == 0 else 'right'} side is marked as {name}.")
        return "\n".join(parts)

    @property
    def lowest(self) -> int:
        return int(np.nan_to_num(np.ravel(self.unseen), nan=np.inf).argmin())

    @property
    def best_name(self) -> str:
        # Only validation rows may choose a setting.
        return "best" if self.name == "validation" else "lowest"

    def _lines(self, theme: Theme) -> list[Line]:
        """Without colour, the training curve is the thinner one. In ASCII it is dotted."""
        thin = theme.colour("train") is None
        return [
            Line(self.x, self.train, self.train_name, self.tones[0], dashed=theme.ascii, thin=thin),
            Line(self.x, self.unseen, self.name, self.tones[1]),
        ]

    def _heights(self, canvas: Canvas, x: Axis, y: Axis, values: ArrayLike) -> Vector:
        """How many rows up a curve is in each column, or NaN beyond its ends."""
        across = np.clip(np.ravel(x.position(self.x)) * canvas.width, 0, canvas.width - 1e-6)
        up = np.ravel(y.position(values)) * canvas.height
        columns = np.arange(canvas.width)
        is_reached = (columns + 1 > across[0]) & (columns <= across[-1])
        return np.where(is_reached, np.interp(columns + 0.5, across, up), np.nan)


def _gap_texture(theme: Theme) -> str:
    """In ASCII, the usual shade would look like the dotted training curve."""
    return "·" if theme.ascii else "░"


def _gap_colour(theme: Theme) -> str | None:
    return theme.shade("muted", GAP_STRENGTH)


def _shade_between(canvas: Canvas, first: Vector, second: Vector) -> None:
    """The lines as they were drawn bound the shade, since they are rounded to halves of a cell."""
    low, high = np.minimum(first, second), np.maximum(first, second)
    middles = canvas.height - 0.5 - np.arange(canvas.height)[:, None]
    is_line = np.array([[bold for _, _, bold in row] for row in canvas.inks])
    signs, counts = np.array(canvas.characters), is_line.cumsum(axis=0)
    # A level piece of line leaves half of its cell empty, and that half may lie in the gap.
    is_under = (counts - is_line > 0) | (signs == "▀") | (high > canvas.height)
    is_over = (counts < counts[-1]) | (signs == "▄") | (low < 0)
    between = is_under & is_over & (middles > low - 0.75) & (middles < high + 0.75)
    colour = _gap_colour(canvas.theme)
    for row, column in np.argwhere(between).tolist():
        if canvas.theme.has_fills:
            ink, background, bold = canvas.inks[row][column]
            canvas.inks[row][column] = (ink, background or colour, bold)
        elif canvas.characters[row][column] == " ":
            canvas.write(column, row, _gap_texture(canvas.theme), "faint")


def _is_free(canvas: Canvas, start: int, row: int, length: int) -> bool:
    """Whether words fit here, with a blank at each end."""
    covered = canvas.characters[row][max(start - 1, 0) : start + length + 1]
    return all(cell in BACKDROP for cell in covered)


def _label_end(
    canvas: Canvas, heights: Vector, other: Vector, name: str, tone: Tone, above: bool
) -> None:
    """Write a name in the free place nearest its curve's end, away from the other curve."""
    visible = np.flatnonzero((heights >= 0) & (heights <= canvas.height))
    if not len(visible) or len(name) > canvas.width:
        return
    end, height = visible[-1], heights[visible[-1]]
    starts = np.arange(canvas.width - len(name) + 1)
    middles = canvas.height - 0.5 - np.arange(canvas.height)[:, None]
    beside = np.clip(starts + len(name) // 2, visible[0], end)
    from_end = np.maximum(np.abs(starts + len(name) / 2 - end) - len(name) / 2, 0)
    on_wrong_side = (middles > height) != above
    cost = from_end / 3 + np.abs(middles - height) + np.where(on_wrong_side, 1.2, 0)
    # A name that lies nearer to the other curve would be read as that curve's.
    nearer_other = np.abs(middles - other[beside]) + 0.25 < np.abs(middles - heights[beside])
    cost += np.where(nearer_other, 6, 0)
    # So would one beyond the other's end. The legend alone is then better.
    lead = other[end] - height
    is_beyond = (abs(lead) > 1) & ((middles - other[end]) * lead > 0)
    for place in np.argsort(cost, axis=None, kind="stable").tolist():
        row, start = divmod(place, len(starts))
        if not is_beyond[row, 0] and _is_free(canvas, start, row, len(name)):
            canvas.write(start, row, name, tone, bold=True)
            return


def _label_side(canvas: Canvas, name: str, is_left: bool) -> None:
    """Write a side's name as high as there is room for it, within its half of the plot."""
    full = f"← {name}" if is_left else f"{name} →"
    text = full if len(full) < canvas.width // 2 else name.removesuffix("ting")
    for row in range(canvas.height):
        for indent in range(max(1, min(6, canvas.width // 2 - len(text)))):
            start = indent if is_left else canvas.width - len(text) - indent
            if _is_free(canvas, start, row, len(text)):
                canvas.write(start, row, text, "muted")
                return
