"""Figures made of cells: confusion matrices, boards and images."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from lab.export.page import Page, text_width
from lab.export.style import PANEL, PAPER, RULE, Key, add_legend, colour, shade, swatch
from lab.figures.confusion import RIGHT, WRONG, ConfusionMatrix
from lab.figures.correlations import CorrelationMap
from lab.figures.grids import Grid, Tile
from lab.figures.images import Gallery, Picture
from lab.figures.neuron_maps import NeuronMaps, shares_of

SIGNED = LinearSegmentedColormap.from_list("signed", [colour(0), PAPER, colour(1)])
MOST_WRITTEN_CLASSES = 30  # with more, a cell has no room for its count
MOST_PICTURES, PICTURES_ACROSS = 40, 8


def tiled(
    page: Page,
    fills: Sequence[Sequence[str]],
    size: tuple[float, float],
    rows: Sequence[str],
    columns: Sequence[str],
    labels_on_top: bool = False,
) -> Axes:
    """Coloured cells of this size in inches, each centred on its column and row."""
    down, across = len(fills), len(fills[0])
    axes = page.axes(across * size[0], down * size[1])
    colours = np.array([[to_rgb(fill) for fill in row] for row in fills])
    axes.imshow(colours, interpolation="none", aspect="auto")
    axes.hlines(np.arange(1, down) - 0.5, -0.5, across - 0.5, PAPER, lw=min(1.5, 4 * size[1]))
    axes.vlines(np.arange(1, across) - 0.5, -0.5, down - 0.5, PAPER, lw=min(1.5, 4 * size[1]))
    axes.set(xlim=(-0.5, across - 0.5), ylim=(down - 0.5, -0.5))
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labeltop=labels_on_top, labelbottom=not labels_on_top)
    axes.set_yticks(range(len(rows)), rows, color=colour("ink"))
    axes.set_xticks(range(len(columns)), columns, color=colour("ink"))
    if any(text_width(name) > size[0] - 0.03 for name in columns):
        for label in axes.get_xticklabels():
            label.set(rotation=45, ha="left" if labels_on_top else "right", rotation_mode="anchor")
    return axes


def _frame(axes: Axes, row: int, column: int, ink: str, rows: int = 1, columns: int = 1) -> None:
    corner = column - 0.5, row - 0.5
    axes.add_patch(
        Rectangle(corner, columns, rows, fill=False, ec=ink, lw=1.6, clip_on=False, zorder=3)
    )


def draw_confusion(page: Page, matrix: ConfusionMatrix) -> None:
    classes, heat = len(matrix.names), matrix.heat()
    is_written = classes <= MOST_WRITTEN_CLASSES

    def fill(row: int, column: int) -> str:
        if not matrix.counts[row, column] or (matrix.used and (row, column) not in matrix.used):
            return PANEL
        return shade(RIGHT if row == column else WRONG, 0.3 + 0.7 * heat[row, column])

    side = max(0.45, min(1.0, 3.3 / classes)) if is_written else 0.17
    texts = {cell: matrix.text(cell).strip() for cell in np.ndindex(classes, classes) if is_written}
    side = max([side, *(text_width(text) + 0.12 for text in set(texts.values()))])
    fills = [[fill(row, column) for column in range(classes)] for row in range(classes)]
    axes = tiled(page, fills, (side, side), matrix.names, matrix.names, labels_on_top=True)
    axes.set(xlabel="predicted label", ylabel="true label")
    axes.xaxis.set_label_position("top")
    for (row, column), text in texts.items():
        ink = colour("ink" if matrix.counts[row, column] else "faint")
        axes.text(column, row, text, ha="center", va="center", color=ink)
    if is_written:
        _write_margins(axes, matrix, side)
    if matrix.selected:
        _frame(axes, *matrix.selected, colour("ink"))


def _write_margins(axes: Axes, matrix: ConfusionMatrix, side: float) -> None:
    def write(across: float, down: float, text: str, align: str = "center") -> None:
        axes.text(across, down, text, ha=align, va="center", color=colour("muted"), size=9)

    edge, (right, below) = len(matrix.names) - 0.5, matrix.margin_texts()
    for index, (name, values) in enumerate(right):
        across = edge + (0.35 + 0.55 * index) / side
        write(across, -0.5 - 0.12 / side, name)
        for row, value in enumerate(values):
            write(across, row, value)
    for index, (name, values) in enumerate(below):
        down = edge + (0.17 + 0.22 * index) / side
        write(-0.5 - 0.05 / side, down, name, "right")
        for column, value in enumerate(values):
            write(column, down, value)


def _tile_fill(tile: Tile) -> str:
    if tile.fill is None:
        return PANEL if tile.text else PAPER  # an empty tile is a gap
    return shade(tile.fill, tile.strength * (0.5 if isinstance(tile.fill, str) else 1))


def draw_grid(page: Page, grid: Grid) -> None:
    texts = {tile.text.strip() for row in grid.tiles for tile in row}
    tall = max(0.28, min(0.6, 4.5 / max(len(grid.tiles), len(grid.tiles[0]))))
    wide = max(tall, *(text_width(text) + 0.16 for text in texts))
    wide = max([wide, *(w for name in grid.column_labels if (w := text_width(name) + 0.1) < 0.9)])
    fills = [[_tile_fill(tile) for tile in row] for row in grid.tiles]
    axes = tiled(page, fills, (wide, tall), grid.row_labels, grid.column_labels, True)
    axes.set_title(grid.title)
    for row, tiles in enumerate(grid.tiles):
        for column, tile in enumerate(tiles):
            if text := tile.text.strip():
                axes.text(column, row, text, ha="center", va="center", color=colour(tile.tone))
    if grid.selected:
        _frame(axes, *grid.selected, colour("accent"))
    key: Key = []
    for label, tile in grid.legend.items():
        words = f"{tile.text.strip()}  {label}".strip()
        key += (
            [(Line2D([], [], ls=""), words)]
            if tile.fill is None
            else swatch(_tile_fill(tile), words)
        )
    add_legend(axes, key)


def draw_correlations(page: Page, heat_map: CorrelationMap) -> None:
    """Paper has room for the columns' names, which the screen replaces with numbers."""
    names = [label.rpartition(" ")[0] for label in heat_map.row_labels]
    tiles = [
        [tile if tile.fill is None else replace(tile, text=tile.spoken) for tile in row]
        for row in heat_map.tiles
    ]
    draw_grid(page, replace(heat_map, tiles=tiles, row_labels=names, column_labels=names))


def _draw_picture(axes: Axes, picture: Picture) -> None:
    colours, low = (SIGNED, -1) if picture.signed else ("gray_r", 0)
    pixels = np.nan_to_num(picture.pixels)
    axes.imshow(pixels, colours, vmin=low, vmax=1, interpolation="none", aspect="auto")
    axes.set(xticks=[], yticks=[])
    axes.set_xlabel(picture.caption, color=colour(picture.tone), size=9)
    axes.spines[:].set(visible=True, color=RULE)
    if picture.window:
        top, left, rows, columns = picture.window
        _frame(axes, top, left, colour(1), rows, columns)


def _draw_pictures(page: Page, pictures: Sequence[Picture], title: str, key: Key) -> None:
    """All at one scale, so that a smaller image is seen to be smaller."""
    if not pictures:
        page.blank(1, 0.1, title)
        return
    lines = -(-len(pictures) // PICTURES_ACROSS)
    across = -(-len(pictures) // lines)
    rows, columns = np.max([picture.pixels.shape for picture in pictures], axis=0).tolist()
    pixel = min(2.0, 6 / across) / max(rows, columns)
    wide = max(columns * pixel, *(text_width(picture.caption, 9) for picture in pictures)) + 0.15
    tall = rows * pixel + (0.35 if any(picture.caption for picture in pictures) else 0.15)
    add_legend(page.blank(across * wide - 0.15, lines * tall - 0.15, title), key)
    for index, picture in enumerate(pictures):
        (line, slot), (height, width) = divmod(index, across), picture.pixels.shape
        left = slot * wide + (wide - 0.15 - width * pixel) / 2
        _draw_picture(page.axes(width * pixel, height * pixel, left, line * tall), picture)


def _signs(low: str, high: str) -> Key:
    return swatch(colour(1), high) + swatch(colour(0), low)


def draw_gallery(page: Page, gallery: Gallery) -> None:
    shown, title = gallery.pictures[:MOST_PICTURES], gallery.title
    if len(shown) < len(gallery.pictures):
        title = f"{title} (first {len(shown)})".strip()
    is_signed = any(picture.signed for picture in shown)
    _draw_pictures(page, shown, title, _signs("negative", "positive") if is_signed else [])


def draw_neuron_maps(page: Page, maps: NeuronMaps) -> None:
    for layer, neurons in enumerate(maps.layers):
        pictures = []
        for index, outputs in enumerate(neurons[:MOST_PICTURES]):
            rows, columns = outputs.shape  # stretched to a square
            square = np.repeat(2 * shares_of(outputs) - 1, max(1, round(columns / rows)), axis=0)
            pictures.append(Picture(square, f"neuron {index + 1}", signed=True))
        title = f"hidden layer {layer + 1}"
        if len(pictures) < len(neurons):
            title += f": {len(pictures)} of {len(neurons)}"
        with page.block():
            _draw_pictures(page, pictures, title, _signs("low output", "high output"))
