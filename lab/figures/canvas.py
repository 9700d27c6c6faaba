"""A rectangle of character cells to draw on."""

from itertools import groupby

from rich.text import Span, Text

from lab.figures.lines import Lines
from lab.figures.theme import Theme, Tone, style_of

BRAILLE = 0x2800
BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # a position here has one bit for each quarter of the cell
Ink = tuple[str | None, str | None, bool]  # colour, background, bold


def _in_long_runs(characters: list[str], inks: list[Ink]) -> list[Ink]:
    """A space shows only its background, so it can share a neighbour's ink. Less is then sent."""
    inks = inks.copy()
    spaces = [at for at, ink in enumerate(inks) if ink[1] and characters[at] == " "]
    for columns, step, edge in ((spaces[::-1], 1, len(inks) - 1), (spaces, -1, 0)):
        for at in columns:
            if at != edge and inks[at][1] == inks[at + step][1]:
                inks[at] = inks[at + step]
    return inks


class Canvas:
    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self.width, self.height, self.theme = width, height, theme
        self.characters = [[" "] * width for _ in range(height)]
        self.inks: list[list[Ink]] = [[(None, None, False)] * width for _ in range(height)]
        # Where two lines share a cell, one is its background. This is what that one covers.
        self._under_lines: dict[tuple[int, int], str | None] = {}
        self._labelled: set[tuple[int, int]] = set()

    def paint(self, column: int, row: int, upper: str | None, lower: str | None) -> None:
        """Colour the two halves of a cell."""
        if upper == lower or not self.theme.has_halves:
            self.characters[row][column], self.inks[row][column] = " ", (None, lower, False)
        else:
            self.characters[row][column] = "▀"
            self.inks[row][column] = (upper or self.theme.paper, lower, False)

    def stipple(self, column: int, row: int, pattern: str) -> None:
        """Put a pattern on a cell of one colour, which keeps its background."""
        if self.characters[row][column] == " ":
            self.characters[row][column] = pattern
            self.inks[row][column] = (self.theme.stipple, self.inks[row][column][1], False)

    def write(self, column: int, row: int, text: str, tone: Tone, bold: bool = False) -> None:
        """Write over the background. What falls outside the canvas is dropped."""
        if not 0 <= row < self.height:
            return
        colour = self.theme.colour(tone)
        for at, character in enumerate(text, column):
            if 0 <= at < self.width:
                self.characters[row][at] = character
                background = self._under_lines.pop((row, at), self.inks[row][at][1])
                self.inks[row][at] = (colour, background, bold)

    def is_two_coloured(self, column: int, row: int) -> bool:
        """Whether a border between areas runs through the cell, which writing would shift."""
        if not 0 <= column < self.width:
            return False
        _, background, is_line = self.inks[row][column]
        return self.characters[row][column] in "▀▁▂▃▄▅▆▇" and bool(background) and not is_line

    def mark(self, column: int, height: float, symbol: str, tone: Tone) -> None:
        """A marker, `height` rows up. On a border, it takes its own half's background."""
        row = self.height - 1 - min(int(height), self.height - 1)
        is_border = self.characters[row][column] == "▀" and not self.inks[row][column][2]
        if is_border and height % 1 >= 0.5:
            self.inks[row][column] = (None, self.inks[row][column][0], False)
        self.write(column, row, symbol, tone, bold=True)

    def bar(self, column: int, row: int, block: str, tone: Tone) -> None:
        """A cell of an upright bar. A full one stays whole when a line is drawn over it."""
        if block == "█" and self.theme.has_halves:
            self.paint(column, row, self.theme.colour(tone), self.theme.colour(tone))
        self.write(column, row, block, tone)

    def label(self, column: int, row: int, text: str, tone: Tone) -> None:
        """Write a label, one row up or down if it would overlap an earlier one."""
        span = range(column, column + len(text))
        near = [r for r in (row, row - 1, row + 1) if 0 <= r < self.height]
        row = next((r for r in near if self._labelled.isdisjoint((r, c) for c in span)), row)
        self._labelled.update((row, c) for c in span)
        self.write(column, row, text, tone, bold=True)

    def add_dots(self, column: int, row: int, dots: str, tone: Tone, line: bool) -> None:
        """Braille dots. Lines that cross in a cell are merged; a bold line stays whole."""
        if self.characters[row][column] in BLOCKS[1:] and self.inks[row][column][2]:
            return  # dots would cut a hole in a bold line
        present = ord(self.characters[row][column])
        if present & ord(dots) & 0xFF00 == BRAILLE and line and self.inks[row][column][2]:
            dots = chr(present | ord(dots))
        self.write(column, row, dots, tone, bold=line)

    def add_block(self, column: int, row: int, block: str, tone: Tone) -> None:
        """A piece of a bold line. Where it meets another, neither is broken."""
        colour, background, is_line = self.inks[row][column]
        new, old = BLOCKS.index(block), max(BLOCKS.find(self.characters[row][column]), 0)
        if not is_line:
            # On a border between regions, the half that the line leaves bare keeps its colour.
            background = colour if old == BLOCKS.index("▀") and not new & old else background
        elif old == new and column % 2:
            return  # lines that run together take turns, so that both are seen
        elif BLOCKS[old | new] == "█" and colour != self.theme.colour(tone):
            self._under_lines.setdefault((row, column), background)
            background = colour
        else:
            block = BLOCKS[old | new]
        self.characters[row][column] = block
        self.inks[row][column] = (self.theme.colour(tone), background, True)

    def box(self, column: int, row: int, width: int, height: int, tone: Tone, edges: str) -> None:
        """A frame. `edges` is its four corners, then its level and upright lines: "┌┐└┘─│"."""
        level = edges[4] * (width - 2)
        self.write(column, row, edges[0] + level + edges[1], tone)
        self.write(column, row + height - 1, edges[2] + level + edges[3], tone)
        for between in range(row + 1, row + height - 1):
            self.write(column, between, edges[5] + " " * (width - 2) + edges[5], tone)

    def lines(self) -> Lines:
        lines = []
        for characters, inks in zip(self.characters, self.inks):
            spans, start = [], 0
            for ink, run in groupby(_in_long_runs(characters, inks)):
                end = start + len(list(run))
                spans.append(Span(start, end, style_of(*ink)))
                start = end
            lines.append(Text("".join(characters), spans=spans))
        return lines
