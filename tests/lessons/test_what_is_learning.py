from lab.figures.theme import MONO
from tests.support.lessons import lesson_module

learnable = lesson_module("what-is-learning/experiments/learnable")


def test_the_board_shows_each_tile_without_colour() -> None:
    lines = ["".join(line.plain.split()) for line in learnable.tile_board().draw(40, 11, MONO)]
    assert lines[:3] == ["·■·■····■", "yes·■·■■■■■■", "■■···■···"]
    assert lines[8:] == ["■■■", "new···", "·■·"]


def test_the_board_reads_out_a_square_but_not_a_gap() -> None:
    board = learnable.tile_board()
    spots = [board.spot_at(column, 0, 40, 11, MONO) for column in (5, 8, 14)]
    assert [spot and spot.readout for spot in spots] == ["empty", "filled", None]
