import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lab.figures.areas import Field, Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.canvas import BLOCKS, Canvas
from lab.figures.confusion import ConfusionMatrix
from lab.figures.error_curves import ErrorCurves
from lab.figures.grids import Grid, Tile
from lab.figures.images import Gallery, Picture
from lab.figures.lines import widest
from lab.figures.marks import Columns, Label, Line, Points, Rule
from lab.figures.plot import Plot
from lab.figures.prose import prose
from lab.figures.tables import Sheet, Words
from lab.figures.theme import DARK, LIGHT, MONO, SIXTEEN, choose_theme, in_ascii

GRID = grid_points((0, 1), (0, 1))
UNIT = Axis("across", 0, 1), Axis("up", 0, 1)
FIGURES = [
    Plot(*UNIT, [Regions((GRID[:, 0] > 0.5).astype(int), "ab"), Points([0.2], [0.9], "p")]),
    Plot(*UNIT, [Field(GRID[:, 1], "low", "high"), Label(1, 1, "corner")], equal=True),
    Plot(Axis("x"), Axis("y"), [Columns([0, 1, 2], [3, 1]), Rule("x", 1), Rule("y", 2)]),
    Bars("signed", "abc", [-2, 0, 5]),
    ConfusionMatrix(np.eye(10, dtype=int) * 45, "0123456789", selected=(2, 3)),
    Gallery([Picture(np.eye(8), "eight", window=(1, 1, 3, 3))] * 3),
    Sheet(["name", "size"], [["a", "1"]] * 40, current=20),
    Words(["a few words " * 5]),
]


def drawn(figure, width=40, height=13, theme=MONO):
    return [line.plain for line in figure.draw(width, height, theme)]


@pytest.mark.parametrize("theme", [DARK, LIGHT, SIXTEEN, MONO], ids=lambda theme: theme.name)
@pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: type(figure).__name__)
def test_a_figure_stays_inside_any_size_from_its_least(figure, theme):
    least_width, least_height = figure.least_size()
    for more_width, more_height in ((0, 0), (1, 1), (7, 2), (90, 30)):
        width, height = least_width + more_width, least_height + more_height
        lines = figure.draw(width, height, theme)
        assert 0 < widest(lines) <= width
        assert len(lines) <= height
    assert figure.describe()


@given(
    st.lists(st.tuples(st.floats(), st.floats()), min_size=1, max_size=8),
    st.booleans(),
    st.booleans(),
)
def test_no_value_can_crash_or_hang_a_plot(points, log, fixed):
    x, y = zip(*points)
    axes = UNIT if fixed else (Axis("x"), Axis("y", log=log))
    plot = Plot(*axes, [Line(x, y), Line(y, x, dashed=True), Points(x, y, small=True)])
    assert len(drawn(plot)) == 13


def test_points_lines_and_regions_land_where_the_axes_say():
    left_half = Regions((GRID[:, 0] > 0.5).astype(int), "ab")
    rows = drawn(Plot(*UNIT, [left_half, Line([0, 1], [0, 0]), Points([1], [1], symbol="@")]))
    assert rows[1].lstrip().startswith("1┤·") and rows[1].endswith("░@")
    assert set(rows[-3].partition("┤")[2]) == {"▄"}
    assert rows[-1].split() == ["0", "0.5", "1"]


def test_in_a_tall_plot_the_x_label_covers_no_tick():
    *_, rule, ticks, name = drawn(Plot(*UNIT, []), height=20)
    assert rule.count("┬") == len(ticks.split()) and rule.endswith("┬")
    assert name.strip() == "across →"


def test_the_dots_of_a_level_line_are_evenly_spaced():
    xs = np.linspace(0, 1, 37)
    [row] = [r for r in drawn(Plot(*UNIT, [Line(xs, 0 * xs + 0.43, dashed=True)])) if "⠄" in r]
    assert set(row[4:]) == {"⠄"}


def test_a_bold_dashed_line_has_gaps():
    row = drawn(Plot(*UNIT, [Line([0, 1], [0, 0], dashed=True, bold=True)]))[-3]
    assert row.partition("┤")[2].startswith("▄▄ ▗▄▖ ▄▄")


def test_a_line_over_a_column_leaves_no_hole():
    canvas = Canvas(4, 4, DARK)
    for layer in (Columns([0, 1], [1]), Rule("y", 0.5)):
        layer.draw(canvas, *UNIT)
    assert {ink[1] for row in canvas.inks for ink in row} == {DARK.colour(0)}


def test_equal_columns_that_stand_apart_are_equally_wide():
    row = drawn(Plot(*UNIT, [Columns(np.linspace(0, 1, 15), [1, 0] * 7)]))[5]
    assert len(set(row[4:].split())) == 1


def test_a_share_is_not_rounded_to_all_or_none():
    matrix = ConfusionMatrix(np.array([[937, 3], [0, 5]]), "ab", by_row=True)
    assert [matrix.text(cell) for cell in np.ndindex(2, 2)] == [">99%", "<1%", "0%", "100%"]


@pytest.mark.parametrize("theme", [MONO, in_ascii(MONO)], ids=["unicode", "ascii"])
def test_without_colour_each_named_line_has_its_own_stroke(theme):
    heights = {"low": 0.15, "middle": 0.55, "high": 0.95}
    lines = [Line([0, 1], [y, y], name, tone) for tone, (name, y) in enumerate(heights.items())]
    plot = Plot(*UNIT, lines)
    assert len({entry.symbol for entry in plot.key(theme)}) == 3
    assert len({row[10] for row in drawn(plot, theme=theme)[1:-2]} - {" "}) == 3
    assert {entry.symbol for entry in plot.key(DARK)} == {"▄▄"}


def test_the_gap_is_shaded_only_between_the_curves_as_drawn():
    canvas, x = Canvas(40, 10, DARK), np.linspace(0, 1, 9)
    ErrorCurves(x, 0.4 - 0.33 * x, 0.45 + 0.4 * x**2, gap=True).draw(canvas, *UNIT)
    for column in range(40):
        cells = [
            (signs[column], inks[column][1]) for signs, inks in zip(canvas.characters, canvas.inks)
        ]
        on_lines = [row for row, (sign, _) in enumerate(cells) if sign in BLOCKS[1:]]
        blanks = [(row, bool(shade)) for row, (sign, shade) in enumerate(cells) if sign == " "]
        assert all(is_shaded == (on_lines[0] < row < on_lines[-1]) for row, is_shaded in blanks)


def test_a_rule_leaves_the_border_between_two_regions_in_its_place():
    canvas = Canvas(4, 3, DARK)
    for layer in (Regions((GRID[:, 1] > 0.5).astype(int), "ab"), Rule("x", 0.5)):
        layer.draw(canvas, *UNIT)
    assert [row[2] for row in canvas.characters] == ["┊", "▀", "┊"]


def test_a_curve_is_not_named_beyond_the_other():
    curves = ErrorCurves([0, 0.8, 0.9, 1], [0.25, 0.2, 0, 0], [0.15, 0.1, 0.25, 0.28])
    rows = drawn(Plot(*UNIT, [curves]), theme=DARK)
    names = [name for row in rows for name in ("training", "validation") if name in row]
    assert names[0] == "validation"


def test_tiles_of_one_colour_stay_apart():
    lines = drawn(Grid([[Tile("a", fill=0)] * 2] * 2), 12, 6, DARK)
    assert lines[2] == lines[5] == "▀▀▀▀▀ ▀▀▀▀▀ "


def test_shares_of_each_row_have_no_column_totals():
    matrix = ConfusionMatrix(np.array([[3, 1], [2, 6]]), "ab", by_row=True, margins="totals")
    assert matrix.margin_texts() == [[("count", ["4", "8"])], []]


@pytest.mark.parametrize(("level", "label"), [(20, "20┤"), (23.5, "│")])
def test_a_horizontal_rule_is_never_labelled_with_another_value(level, label):
    rows = drawn(Plot(Axis("x", 0, 1), Axis("y", 0, 50), [Rule("y", level)]))
    assert [row.partition("┄")[0].strip() for row in rows if "┄" in row] == [label]


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis("", 0, 33, whole=True), ["0", "10", "20", "30"]),
        (Axis("", 0, 2, whole=True), ["0", "1", "2"]),
        (Axis("", 0, 0.42, percent=True), ["0%", "10%", "20%", "30%", "40%"]),
        (Axis("", 1, 200, log=True), ["1", "3", "10", "30", "100"]),
        (Axis("", 0, 450_000), ["0", "100k", "200k", "300k", "400k"]),
    ],
)
def test_ticks_are_round(axis, labels):
    assert [label for _, label in axis.marks(5)] == labels


def test_a_confusion_matrix_has_true_labels_in_rows():
    rows = drawn(ConfusionMatrix(np.array([[2, 2], [1, 2]]), ["no", "yes"], by_row=True), height=4)
    assert "true label ↓" in rows[0]
    assert rows[3].split() == ["yes", "▓33%▓", "67%"]


def test_prose_is_not_markup_and_keeps_an_equation_whole():
    lines = [line.plain for line in prose("X[i] and [/] and then k = 15", 25, MONO)]
    assert lines == ["X[i] and [/] and then", "k = 15"]


@pytest.mark.parametrize(
    ("environment", "theme"),
    [
        ({"TERM": "xterm-256color"}, DARK),
        ({"TERM": "xterm-256color", "COLORFGBG": "0;15"}, LIGHT),
        ({"TERM": "xterm"}, SIXTEEN),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, MONO),
    ],
)
def test_the_theme_follows_the_terminal(environment, theme):
    assert choose_theme(environment) is theme


def test_a_marker_on_a_border_stands_on_the_colour_of_its_own_half():
    canvas = Canvas(2, 1, DARK)
    for column, height in enumerate((0.2, 0.7)):
        canvas.paint(column, 0, "red", "blue")
        canvas.mark(column, height, "o", 0)
    assert [background for _, background, _ in canvas.inks[0]] == ["blue", "red"]


def test_labels_do_not_write_over_each_other():
    plot = Plot(Axis("x", 0, 1), Axis("y", 0, 1), [Label(0.5, 0.5, n) for n in ("[1]", "[2]")])
    drawn = "".join(line.plain for line in plot.draw(40, 12, MONO))
    assert "[1]" in drawn and "[2]" in drawn
