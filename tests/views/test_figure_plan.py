"""Where figures go in a space, and what lies under a cell of each."""

from dataclasses import replace

import numpy as np
import pytest

from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.confusion import ConfusionMatrix
from lab.figures.grids import Grid, Tile
from lab.figures.images import Gallery, Picture
from lab.figures.marks import Points
from lab.figures.plot import Plot
from lab.figures.tables import Sheet
from lab.figures.theme import DARK
from lab.views.figure_layout import draw_plan, layout
from lab.views.figure_plan import held_still

PLOT = Plot(Axis("x", 0, 10), Axis("y", 1, 1e4, log=True), [Points([7], [100], "star", 0, "★")])
SQUARE = Plot(Axis("a", 0, 1), Axis("b", 0, 1), [Points([0.5], [0.5], "dot")], equal=True)
GRID = Grid([[Tile("a"), Tile("b")], [Tile("★"), Tile("d")]], "grid", ["1", "2"], ["A", "B"])
BARS = Bars("bars", ["one", "★", "three"], [1, 2, 3])
SHEET = Sheet(["name", "n"], [["★" if n == 30 else "row", str(n)] for n in range(40)], 30)
IMAGE = Gallery([Picture(np.eye(8), window=(0, 0, 3, 3))])
SIZES = [(78, 12), (78, 18), (76, 45), (124, 38)]


def star_spot(figure, size):
    lines = [line.plain for line in figure.draw(*size, DARK)]
    row = next(row for row, line in enumerate(lines) if "★" in line)
    return figure.spot_at(lines[row].index("★"), row, *size, DARK)


@pytest.mark.parametrize("size", SIZES)
def test_a_cell_reads_out_what_is_drawn_in_it(size):
    x, y = star_spot(PLOT, size).point
    assert abs(x - 7) < 0.1 and abs(np.log10(y) - 2) < 0.25
    assert star_spot(GRID, size).cell == (1, 0)
    assert star_spot(BARS, size).readout == "★: 2"
    assert star_spot(SHEET, size).item == 30
    assert PLOT.spot_at(0, 0, *size, DARK) is None


def test_a_click_on_an_image_centres_its_window():
    spot = IMAGE.spot_at(13, 6, 24, 12, DARK)  # three cells to a pixel
    assert (spot.readout, spot.detail, spot.cell) == ("row 4, column 4", "100% ink", (3, 3))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("figures", [[PLOT, SQUARE], [SHEET, PLOT], [GRID, BARS, IMAGE]])
def test_no_figure_is_cut_by_another(figures, size):
    plan = layout(figures, {"error": "5%"}, *size, DARK)
    lines = [line.plain for line in draw_plan(plan, DARK)]
    assert len(lines) <= size[1] and max(map(len, lines)) <= size[0]
    for place in plan.places:
        for row, line in enumerate(place.figure.draw(*place.room, DARK), place.box.top):
            assert lines[row][place.box.left :].startswith(line.plain)


@pytest.mark.parametrize(("figure", "rows"), [(SQUARE, 30), (GRID, 12), (IMAGE, 30)])
def test_a_fixed_shape_grows_and_stands_at_the_top_middle_of_a_large_space(figure, rows):
    box = layout([figure], {}, 76, 45, DARK).places[0].box
    assert box.height >= rows and box.top == 2
    assert abs(2 * box.left + box.width - 76) <= 1


def test_two_plots_are_stacked_in_a_tall_space_each_over_its_legend():
    plan = layout([PLOT, SQUARE], {}, 76, 45, DARK)
    lines = draw_plan(plan, DARK)
    for place, label in zip(plan.places, ("star", "dot")):
        assert place.box.height >= 20 and label in lines[place.box.top + place.box.height].plain


def test_a_matrix_takes_its_next_size_from_a_figure_that_stretches():
    matrix = ConfusionMatrix(np.eye(10, dtype=int), "0123456789")
    assert layout([matrix, PLOT], {}, 76, 44, DARK).places[0].box.height == 22


def test_a_legend_that_grows_stays_centred():
    def plan(label):
        return layout([replace(PLOT, layers=[Points([7], [100], label)])], {}, 76, 45, DARK)

    after = plan("a much longer name")
    assert held_still(plan("star"), after, 76, 45).notes[0].left == after.notes[0].left


def test_a_figure_stays_still_while_a_reading_shrinks():
    before = layout([SQUARE], {"says": "Chinstrap penguin"}, 78, 14, DARK)
    after = layout([SQUARE], {"says": "Adelie"}, 78, 14, DARK)
    assert after.places != before.places == held_still(before, after, 78, 14).places
