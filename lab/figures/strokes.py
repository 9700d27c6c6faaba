"""The one adapter to plotext, which turns line segments into braille dots or solid blocks.

plotext aborts on NaN and hangs on far-off points, so segments are clipped here first. Its figure
is global: call this from one thread.
"""

from functools import lru_cache

import numpy as np

from lab.figures.canvas import Canvas
from lab.figures.theme import Tone
from lab.ml.arrays import Array

DOT_PITCH = 2  # of a dotted line
DASH, DASH_PITCH = 4, 7  # of a dashed bold line, in quarters of a cell


def draw_fine(
    canvas: Canvas,
    segments: Array,
    tone: Tone,
    instead: str = "",
    dashed: bool = False,
    joined: bool = True,
) -> None:
    """In braille dots, or with the character `instead` in each cell that would hold any."""
    for row, line in enumerate(stroke(segments, canvas.width, canvas.height, dashed)):
        for column, dots in enumerate(line):
            if dots not in " \u2800":
                canvas.add_dots(column, row, instead or dots, tone, joined)


def draw_bold(canvas: Canvas, segments: Array, tone: Tone, dashed: bool) -> None:
    for row, line in enumerate(stroke(segments, canvas.width, canvas.height, dashed, solid=True)):
        for column, block in enumerate(line):
            if block != " ":
                canvas.add_block(column, row, block, tone)


def stroke(
    segments: Array, width: int, height: int, dashed: bool = False, solid: bool = False
) -> list[str]:
    """Rows of characters for segments (n, 2 ends, 2), given in the unit square with y upward."""
    return _stroke(segments.astype(float).tobytes(), width, height, dashed, solid)


@lru_cache(maxsize=32)  # a key press seldom changes every line of a figure
def _stroke(packed: bytes, width: int, height: int, dashed: bool, solid: bool) -> list[str]:
    size = np.array([2 * width, (2 if solid else 4) * height])
    segments = _clipped(np.frombuffer(packed).reshape(-1, 2, 2))
    if dashed and len(segments):
        segments = _dashes(segments, size, *((DASH, DASH_PITCH) if solid else (1, DOT_PITCH)))
    if not len(segments):
        return []
    # plotext is slow for each point, and a dense curve has many on the same dot.
    ends = np.clip(segments * size, 0, size - 1).astype(int)
    is_long = np.abs(ends[:, 1] - ends[:, 0]).max(axis=1) > 1
    long, dots = np.unique(ends[is_long], axis=0), np.unique(ends[~is_long].reshape(-1, 2), axis=0)
    x, y = ((np.vstack([long.reshape(-1, 2), dots]) + 0.5) / size).T.tolist()
    return _drawn(x, y, len(long), width, height, "hd" if solid else "braille")


def _drawn(
    x: list[float], y: list[float], pairs: int, width: int, height: int, marker: str
) -> list[str]:
    """The first points are the ends of `pairs` lines, and the rest are lone dots."""
    import plotext  # takes a quarter of a second, which would delay the first frame

    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear()
    figure.plot_size(width, height)
    figure.axes(False)
    signal = figure.signal(x, y, marker=plotext.marker(marker))
    for end in range(1, 2 * pairs, 2):
        signal.line(end, True)
    figure.draw(signal)
    for name in "xy":
        ruler = figure.ruler(name)
        ruler.lim(0, 1)
        ruler.alignment(lim="edge")
        ruler.ticks([], [])
    return str(figure.build().string(colorless=True)).splitlines()


def _clipped(segments: Array) -> Array:
    """The parts of the segments that lie in the unit square."""
    segments = np.clip(segments[np.isfinite(segments).all(axis=(1, 2))], -1e9, 1e9)
    start, travel = segments[:, 0], segments[:, 1] - segments[:, 0]
    travel = np.where(np.abs(travel) < 1e-15, 1e-15, travel)
    crossings = np.stack([(-1e-9 - start) / travel, (1 + 1e-9 - start) / travel])
    enters = np.maximum(crossings.min(axis=0).max(axis=1), 0)
    leaves = np.minimum(crossings.max(axis=0).min(axis=1), 1)
    ends = [start + part[:, None] * travel for part in (enters, leaves)]
    inside: Array = np.stack(ends, axis=1)[enters <= leaves]
    return inside


def _dashes(segments: Array, dots: Array, length: int, pitch: int) -> Array:
    """Evenly spaced runs of dots along the segments, each dot as a segment of no length."""
    travel = segments[:, 1] - segments[:, 0]
    lengths = np.abs(travel * dots).max(axis=1, initial=1e-9)
    ends = np.cumsum(lengths)
    # A little way in, so that rounding cannot make the spacing uneven.
    along = np.arange(min(1e-6, ends[-1] / 2), ends[-1])
    along = along[np.arange(len(along)) % pitch < length]
    which = np.minimum(np.searchsorted(ends, along), len(ends) - 1)
    part = 1 - (ends[which] - along) / lengths[which]
    points = segments[which, 0] + part[:, None] * travel[which]
    return np.stack([points, points], axis=1)
