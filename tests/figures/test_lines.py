from rich.text import Text

from lab.figures.lines import wrap
from lab.figures.prose import prose
from lab.figures.theme import MONO


def wrapped(text, width):
    return [line.plain for line in wrap(Text(text), width)]


def test_a_short_formula_stays_on_one_line():
    assert wrapped("The margin is 2 / ‖w‖ wide.", 18) == ["The margin is", "2 / ‖w‖ wide."]


def test_a_formula_is_broken_rather_than_cost_a_line():
    assert wrapped("The margin is 2 / ‖w‖ at its widest.", 18) == [
        "The margin is 2 /",
        "‖w‖ at its widest.",
    ]


def test_beside_a_figure_a_formula_and_a_tuple_stay_whole():
    start = "a" * 32
    assert wrapped(f"{start} is n − 1, and {start}", 40)[1].startswith("n − 1,")
    assert wrapped(f"{start} (3, 1, −4) and so on", 40) == [start, "(3, 1, −4) and so on"]


def test_a_broken_formula_hangs_under_its_first_relation():
    lines = prose("```maths\nratio = 30 / 100 ÷ 0.5 = 0.6\n```", 26, MONO)
    assert [line.plain for line in lines] == ["▎ ratio = 30 / 100 ÷ 0.5", "▎       = 0.6"]


def test_a_long_formula_is_broken_before_a_relation_outside_brackets():
    source = "```maths\nP(any gap > ε) ≤ 2M e^(−2ε²n) = 0.05\n\nx = 1\n```"
    assert [line.plain.rstrip() for line in prose(source, 27, MONO)] == [
        "▎ P(any gap > ε)",
        "▎   ≤ 2M e^(−2ε²n) = 0.05",
        "▎",
        "▎ x = 1",
    ]
