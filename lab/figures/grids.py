"""Figures that are a grid of cells: a board, or a table of weights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from lab.figures.figure import ROOMY, Figure, Spot
from lab.figures.legend import LegendEntry
from lab.figures.lines import Lines
from lab.figures.table_words import row_sentences
from lab.figures.theme import Theme, Tone


@dataclass(frozen=True)
class Tile:
    """`fill` is a class's background, where there is colour. The text must be clear without it."""

    text: str = ""
    tone: Tone = "ink"
    fill: Tone | None = None
    spoken: str = ""
    strength: float = 1  # of the fill


@dataclass(frozen=True)
class Grid(Figure):
    """Tiles in rows and columns, which grow with the room that they are given."""

    tiles: Sequence[Sequence[Tile]]
    title: str = ""
    row_labels: Sequence[str] = ()
    column_labels: Sequence[str] = ()
    selected: tuple[int, int] | None = None
    legend: Mapping[str, Tile] = field(default_factory=dict)

    def draw(self, width: int, height: int, theme: Theme) -> Lines:
        margin, (wide, tall) = self._margin(), self._tile_size(width, height)
        muted = theme.style("muted")
        # A column and half a row are left between tiles, or those of one colour would merge.
        is_parted = theme.has_halves and tall > 1 and wide >= self._least_tile_width() + 2
        lines = [Text(self.title, muted)] if self.title else []
        if self.column_labels:
            names = "".join(
                _centred(label, wide - is_parted).ljust(wide) for label in self.column_labels
            )
            lines.append(Text(" " * margin + names, muted))
        for row, tiles in enumerate(self.tiles):
            for part in range(tall):
                middle = part == (tall - 1) // 2
                label = self.row_labels[row] if self.row_labels and middle else ""
                indent = " " * (margin - 1 - cell_len(label))
                line = Text.assemble((f"{indent}{label} " if margin else "", muted))
                for column, tile in enumerate(tiles):
                    chosen = (row, column) == self.selected
                    style = theme.selected() if chosen else _style(tile, theme)
                    text = _centred(tile.text if middle else "", wide - is_parted)
                    if is_parted and part == tall - 1:
                        fill = style.color if chosen else style.bgcolor
                        text, style = ("▀" if fill else " ") * len(text), Style(color=fill)
                    line.append(text, style).append(" " * is_parted)
                lines.append(line)
        return lines

    def key(self, theme: Theme) -> list[LegendEntry]:
        return [
            LegendEntry(tile.text.ljust(2), label, _style(tile, theme))
            for label, tile in self.legend.items()
            if tile.text or theme.has_fills
        ]

    def describe(self) -> str:
        header = self.column_labels or [str(i + 1) for i in range(len(self.tiles[0]))]
        names = self.row_labels or [f"row {i + 1}" for i in range(len(self.tiles))]
        meanings = {tile.text: label for label, tile in self.legend.items() if tile.text}
        rows = [
            [name, *(tile.spoken or meanings.get(tile.text, tile.text) for tile in tiles)]
            for name, tiles in zip(names, self.tiles)
        ]
        parts = [*filter(None, [self.title]), *row_sentences(["", *header], rows)]
        told = " ".join(cell for _, *cells in rows for cell in cells)
        parts += [f"{sign} means {label}." for sign, label in meanings.items() if sign in told]
        if self.selected:
            row, column = self.selected
            row_name = self.row_labels[row] if self.row_labels else row + 1
            parts.append(f"Selected: row {row_name}, column {header[column]}.")
        return "\n".join(parts)

    def least_size(self) -> tuple[int, int]:
        width = self._margin() + self._least_tile_width() * len(self.tiles[0])
        return max(width, len(self.title)), self._header_rows() + len(self.tiles)

    def most_width(self, height: int) -> int:
        width = self._margin() + self._preferred_tile_width(self._tile_height(height)) * len(
            self.tiles[0]
        )
        return max(width, len(self.title))

    def size_in(self, width: int, height: int) -> tuple[int, int]:
        wide, tall = self._tile_size(width, height)
        across = max(self._margin() + wide * len(self.tiles[0]), cell_len(self.title))
        return min(across, width), min(self._header_rows() + tall * len(self.tiles), height)

    def selection(self) -> tuple[int, int] | None:
        return self.selected

    def spot_at(self, column: int, row: int, width: int, height: int, theme: Theme) -> Spot | None:
        wide, tall = self._tile_size(width, height)
        row, column = (row - self._header_rows()) // tall, (column - self._margin()) // wide
        if not (0 <= row < len(self.tiles) and 0 <= column < len(self.tiles[row])):
            return None
        tile = self.tiles[row][column]
        down = self.row_labels[row] if self.row_labels else row
        across = self.column_labels[column] if self.column_labels else column
        place = f"row {down}, column {across}"
        readout = f"{place}: {tile.text}" if tile.text.strip() else place
        detail = "" if tile.spoken == tile.text else tile.spoken
        return Spot(readout, cell=(row, column), detail=detail)

    def _tile_size(self, width: int, height: int) -> tuple[int, int]:
        tall, room = self._tile_height(height), (width - self._margin()) // len(self.tiles[0])
        wide = max(self._least_tile_width(), min(self._preferred_tile_width(tall), room))
        return wide, min(tall, max(3, wide // 2))

    def _header_rows(self) -> int:
        return bool(self.title) + bool(self.column_labels)

    def _tile_height(self, height: int) -> int:
        side = max(len(self.tiles), len(self.tiles[0]))
        tallest = 3 if height < ROOMY else min(2 * side + 1, 9)
        return max(1, min(tallest, (height - self._header_rows()) // len(self.tiles)))

    def _margin(self) -> int:
        return max(map(cell_len, self.row_labels), default=-1) + 1

    def _least_tile_width(self) -> int:
        texts = [*self.column_labels, *(tile.text for row in self.tiles for tile in row)]
        return max(map(cell_len, texts)) + 1

    def _preferred_tile_width(self, tall: int) -> int:
        return max(self._least_tile_width() + min(tall, 2), 2 * tall)


def _centred(text: str, width: int) -> str:
    spare = width - cell_len(text)
    return " " * ((spare + 1) // 2) + text + " " * (spare // 2)


def _style(tile: Tile, theme: Theme) -> Style:
    background = None if tile.fill is None else theme.fill(tile.fill)
    if tile.fill is not None and tile.strength < 1:
        background = theme.shade(tile.fill, tile.strength)
    return Style(color=theme.colour(tile.tone), bgcolor=background, bold=tile.tone != "faint")
