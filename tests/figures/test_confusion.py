import numpy as np
import pytest

from lab.figures.confusion import ConfusionMatrix
from lab.figures.lines import CONSOLE, segments_of, widest
from lab.figures.tables import Sheet
from lab.figures.theme import DARK, FULL_DARK, FULL_LIGHT, LIGHT, MONO, SIXTEEN, in_ascii
from lab.views.figure_layout import draw_plan, layout

IRIS = ["setosa", "versicolor", "virginica"]
COUNTS = np.array([[500, 1, 0], [8, 32, 0], [0, 7, 0]])


def drawn(figure, width, height):
    return [line.plain for line in figure.draw(width, height, MONO)]


@pytest.mark.parametrize(
    "theme", [FULL_DARK, FULL_LIGHT, DARK, LIGHT, SIXTEEN, MONO, in_ascii(MONO)]
)
@pytest.mark.parametrize("most", [2, 400])
def test_eight_mistakes_look_unlike_one(theme, most):
    figure = ConfusionMatrix(np.array([[500, 1, 0], [8, 500, 0], [0, most, 500]]), "abc")
    lines = figure.draw(40, 5, theme)

    def look(line, digit):
        at = line.plain.index(digit)
        return line.get_style_at_offset(CONSOLE, at).bgcolor, line.plain[at + 2]

    assert look(lines[2], "1") != look(lines[3], "8")


def test_the_margins_hold_totals_recall_and_precision():
    rows = [row.split() for row in drawn(ConfusionMatrix(COUNTS, IRIS, margins="scores"), 70, 7)]
    assert rows[1] == [*IRIS, "total", "recall"]
    assert rows[3][-2:] == ["40", "80%"]
    assert rows[5:] == [["total", "508", "40", "0"], ["precision", "98%", "80%", "-"]]


def test_a_matrix_gives_nothing_away_unless_asked():
    figure = ConfusionMatrix(COUNTS, IRIS)
    shown = "\n".join([*drawn(figure, 150, 50), figure.describe()])
    assert "%" not in shown and "total" not in shown


@pytest.mark.parametrize("names", [IRIS, "0123456789", ["猫" * 20, "a long name for a class"]])
def test_every_cell_is_drawn_where_the_pointer_finds_it(names):
    counts = np.arange(100, 100 + len(names) ** 2).reshape(len(names), -1)
    figure = ConfusionMatrix(counts, names, selected=(1, 1), margins="scores")
    least_width, least_height = figure.least_size()
    for more_width, more_height in ((0, 0), (9, 1), (20, 2), (30, 9), (100, 40)):
        size = least_width + more_width, least_height + more_height
        lines = figure.draw(*size, MONO)
        assert widest(lines) <= size[0] and len(lines) <= size[1]
        found = set()
        for row, line in enumerate(lines):
            for cell, value in np.ndenumerate(counts):
                if (at := line.plain.find(str(value))) >= 0:
                    spot = figure.spot_at(line[:at].cell_len, row, *size, MONO)
                    found |= {cell} if spot and spot.cell == cell else set()
        assert len(found) == counts.size
        assert figure.spot_at(0, 0, *size, MONO) is None


def test_a_matrix_grows_with_the_window():
    lines = ConfusionMatrix(COUNTS, IRIS).draw(120, 45, DARK)
    assert widest(lines) > 90 and len(lines) > 30


def test_a_wide_table_beside_it_does_not_cut_a_matrix():
    figures = [
        ConfusionMatrix(np.diag([71, 72, 73]), IRIS),
        Sheet(["sepal length cm"] * 4, [["1"] * 4] * 9, 0),
    ]
    shown = "\n".join(line.plain for line in draw_plan(layout(figures, {}, 78, 14, MONO), MONO))
    assert all(count in shown for count in ("71", "72", "73"))


def test_in_256_colours_the_smallest_counts_keep_their_hue():
    lines = ConfusionMatrix(np.array([[90, 1], [0, 1]]), "ab").draw(40, 4, DARK)
    backgrounds = [
        next(part.style.bgcolor.name for part in segments_of(line) if part.text.strip() == "1")
        for line in lines[2:]
    ]
    assert backgrounds == ["color(52)", "color(24)"]
