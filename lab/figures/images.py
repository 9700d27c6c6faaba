"""Small grey images, two pixels to a cell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from lab.figures.areas import swatch
from lab.figures.canvas import Canvas
from lab.figures.figure import ROOMY, Figure, Spot
from lab.figures.legend import LegendEntry
from lab.figures.lines import Lines, beside
from lab.figures.theme import Theme, Tone, diverging_ramp, mix
from lab.ml.arrays import Matrix

GAP = 1
LARGEST_ZOOM, LARGEST_ROOMY_ZOOM = 3, 8
# By whether the upper and the lower pixel of a cell are inked.
HALF_BLOCKS = {(False, False): " ", (False, True): "▄", (True, False): "▀", (True, True): "█"}


@cache
def _signed_colours(theme: Theme) -> tuple[str, ...]:
    """From -1 to 1. No text lies on a picture, so its colours can be stronger than a map's."""
    if not (theme.is_full_colour and theme.panel):
        return theme.diverging
    return diverging_ramp(theme.series[0], theme.panel, theme.series[1])


@dataclass(frozen=True)
class Picture:
    """Pixels from 0 (paper) to 1 (ink); or from -1 to 1, in two colours, if `signed`.

    `window` marks a box of pixels: top, left, height, width.
    """

    pixels: Matrix
    caption: str = ""
    tone: Tone = "muted"
    window: tuple[int, int, int, int] | None = None
    signed: bool = False

    def draw(self, zoom: int, theme: Theme) -> Lines:
        marked = np.zeros(self.pixels.shape, dtype=bool)
        if self.window:
            top, left, height, width = self.window
            marked[top : top + height, left : left + width] = True
        pixels, marked = (
            np.pad(np.kron(a, np.ones((zoom, zoom))), ((0, len(a) * zoom % 2), (0, 0)))
            for a in (np.nan_to_num(self.pixels), marked)
        )
        inked = "@" if theme.ascii else "▓"
        canvas = Canvas(pixels.shape[1], len(pixels) // 2, theme)
        for row, column in np.ndindex(canvas.height, canvas.width):
            pair = slice(2 * row, 2 * row + 2), column
            (upper, lower), boxed = pixels[pair].tolist(), marked[pair].tolist()
            if theme.has_halves:
                above, below = map(self._colour, (upper, lower), boxed, (theme, theme))
                is_whole = 2 * row + 1 < len(self.pixels) * zoom  # an odd height ends in mid-cell
                canvas.paint(column, row, above, below if is_whole else None)
            elif any(boxed):
                canvas.write(column, row, inked if max(upper, lower) > 0.4 else "░", "accent")
            elif self.signed and min(upper, lower) < -0.4:
                canvas.write(column, row, "-", 0)
            else:
                canvas.write(column, row, HALF_BLOCKS[upper > 0.4, lower > 0.4], "ink")
        return canvas.lines()

    def _colour(self, value: float, boxed: bool, theme: Theme) -> str | None:
        if boxed and theme.is_full_colour:
            return mix(theme.ramps[1][-1], theme.series[1], min(abs(value), 1))
        if boxed:
            return theme.colour(1) if abs(value) > 0.4 else theme.fill(1)
        colours = _signed_colours(theme) if self.signed else theme.greys
        level = (value + 1) / 2 if self.signed else value
        return colours[max(0, min(int(level * len(colours)), len(colours) - 1))]

    def describe(self) -> str:
        step = -(-self.pixels.shape[1] // 14)
        rows = [
            "".join("#" if value > 0.4 else "-" if value < -0.4 else "." for value in row)
            for row in self.pixels[step // 2 :: step, step // 2 :: step]
        ]
        facts = ["# is positive, and - is negative" if self.signed else "# is ink"]
        if step > 1:
            facts.append(f"a mark stands for {step} by {step} pixels")
        if self.window:
            facts.append(f"the window is at pixel row {self.window[0]}, column {self.window[1]}")
        return "\n".join([f"Image {self.caption} ({'; '.join(facts)}):".replace("  ", " "), *rows])


@dataclass(frozen=True)
class Gallery(Figure):
    """Pictures in rows, as large as fit. At least `least` are shown, and more if they fit."""

    pictures: Sequence[Picture]
    title: str = ""
    least: int | None = None
    keeps_room: bool = False  # so that its neighbours stay put when the number of pictures changes
    emphasis: int = 1
    largest: tuple[int, int] = (1, 1)  # a shape that pictures may grow to, at the same scale

    def draw(self, width: int, height: int, theme: Theme) -> Lines:
        zoom, across, down, blank = self._arrangement(width, height)
        shown = self.pictures[: across * down]
        title = self._heading(len(shown), width)
        lines = [Text(title, theme.style("muted"))] if self.title else []
        wide = self._slot(zoom)[0] - GAP
        for start in range(0, len(shown), across):
            blocks = []
            for picture in shown[start : start + across]:
                block = picture.draw(zoom, theme)
                if self._has_caption_row:
                    block.append(Text(picture.caption, theme.style(picture.tone)))
                blocks.append((block, wide))
            if start and blank:
                lines.append(Text())
            lines += beside(blocks, GAP)
        return lines

    def describe(self) -> str:
        captions = "; ".join(picture.caption for picture in self.pictures if picture.caption)
        head = ": ".join(filter(None, [self.title or "Images", captions])) + "."
        return "\n".join([head, *(picture.describe() for picture in self.pictures[:3])])

    def key(self, theme: Theme) -> list[LegendEntry]:
        if not any(picture.signed for picture in self.pictures):
            return []
        if not theme.has_halves:
            return [LegendEntry("██", "positive"), LegendEntry("--", "negative")]
        colours = _signed_colours(theme)
        return [swatch(colours[-1], "positive"), swatch(colours[0], "negative")]

    def least_size(self) -> tuple[int, int]:
        wide, tall = self._slot(1)
        needed = len(self.pictures) if self.least is None else self.least
        down = max(1, min(12 // tall, -(-needed // 4)))
        width = wide * -(-needed // down) - GAP
        return max(width, len(self.title)), tall * down + bool(self.title)

    def most_width(self, height: int) -> int | None:
        if self.least is not None or len(self.pictures) > 3:
            return None
        zoom = self._arrangement(1000, height)[0]
        return max(self._slot(zoom)[0] * len(self.pictures) - GAP, len(self.title))

    def size_in(self, width: int, height: int) -> tuple[int, int]:
        if self.keeps_room:
            return width, height
        zoom, across, down, blank = self._arrangement(width, height)
        (wide, tall), count = self._slot(zoom), len(self.pictures)
        title = cell_len(self._heading(across * down, width))
        rows = bool(self.title) + (tall + blank) * min(down, -(-count // across)) - blank
        return min(max(wide * min(across, count) - GAP, title), width), min(rows, height)

    def selection(self) -> tuple[int, int] | None:
        """The top left corner of the window."""
        return next((picture.window[:2] for picture in self.pictures if picture.window), None)

    def spot_at(self, column: int, row: int, width: int, height: int, theme: Theme) -> Spot | None:
        """Its cell is where the window's corner goes, to put the window's middle on the pixel."""
        zoom, across, down, blank = self._arrangement(width, height)
        wide, tall = self._slot(zoom)
        (line, y), (slot, x) = divmod(row - bool(self.title), tall + blank), divmod(column, wide)
        item = line * across + slot
        if not (0 <= line < down and 0 <= slot < across and item < len(self.pictures)):
            return None
        picture, y, x = self.pictures[item], 2 * y // zoom, x // zoom
        if y >= picture.pixels.shape[0] or x >= picture.pixels.shape[1]:
            return None
        box = picture.window
        corner = (y - box[2] // 2, x - box[3] // 2) if box else None
        value = float(np.nan_to_num(picture.pixels[y, x]))
        detail = f"{value:+.0%} of full scale" if picture.signed else f"{value:.0%} ink"
        return Spot(f"row {y}, column {x}", cell=corner, item=item, detail=detail)

    def _heading(self, shown: int, width: int) -> str:
        is_cut = self.title and shown < len(self.pictures) and len(self.title) + 11 <= width
        return f"{self.title} (first {shown})" if is_cut else self.title

    @property
    def _has_captions(self) -> bool:
        return any(picture.caption for picture in self.pictures)

    @property
    def _has_caption_row(self) -> bool:
        """Whether each picture has a line under it: a caption, or a gap before the next row."""
        return self.least is not None or self._has_captions

    def _slot(self, zoom: int) -> tuple[int, int]:
        shapes = [self.largest, *(picture.pixels.shape for picture in self.pictures)]
        rows, columns = np.max(shapes, axis=0).tolist()
        caption = max((len(picture.caption) for picture in self.pictures), default=0)
        return max(columns * zoom, caption) + GAP, -(-rows * zoom // 2) + self._has_caption_row

    def _arrangement(self, width: int, height: int) -> tuple[int, int, int, bool]:
        """The zoom, the slots across and down, and whether a blank line parts the rows.

        Without that line, a caption is as near to the picture below it as to its own. Large
        pictures shrink to make room for it, and small ones do not.
        """
        room, count = height - bool(self.title), len(self.pictures)
        for zoom in range(LARGEST_ZOOM if height < ROOMY else LARGEST_ROOMY_ZOOM, 0, -1):
            wide, tall = self._slot(zoom)
            across, down = (width + GAP) // wide, room // tall
            rows = min(down, -(-count // max(across, 1)))
            is_tight = self._has_captions and rows * (tall + 1) - 1 > room
            if across * down >= count and not (is_tight and zoom > LARGEST_ZOOM):
                break
        return zoom, max(across, 1), max(down, 1), self._has_captions and not is_tight
