from lab.figures.theme import MONO
from tests.support.lessons import lesson_module

learnable = lesson_module("what-is-learning/experiments/learnable")


def test_the_board_shows_each_tile_without_colour() -> None:
    lines = ["".join(line.plain.split()) for line in learnable.tile_board("").draw(40, 11, MONO)]
    assert lines[:3] == ["·■·■····■", "yes·■·■■■■■■", "■■···■···"]
    assert lines[8:] == ["■■■", "new···", "·■·"]


def test_the_board_reads_out_a_square_but_not_a_gap() -> None:
    board = learnable.tile_board("")
    spots = [board.spot_at(column, 0, 40, 11, MONO) for column in (5, 8, 14)]
    assert [spot and spot.readout for spot in spots] == ["empty", "filled", None]


def test_the_board_gives_the_verdict_of_the_chosen_rule() -> None:
    for rule, verdict in zip(learnable.RULES, ("NO", "YES")):
        board = learnable.tiles(rule=rule).figures["tiles"]
        sentence = f"Rule fits 6 of 6. New tile: {verdict}"
        assert board.draw(40, 12, MONO)[0].plain == sentence and sentence in board.describe()


def test_the_listed_draws_agree_with_the_score() -> None:
    result = learnable.lottery(listed=True)
    drawn, predicted, marks = (row[1:] for row in result.figures["scores"].tiles)
    matches = [ball.text == guess.text for ball, guess in zip(drawn, predicted)]
    assert matches == [mark == learnable.RIGHT for mark in marks]
    assert sum(matches) / len(matches) == result.readings["studied"] == 5 / 9
