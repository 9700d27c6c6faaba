import numpy as np

from tests.support.lessons import lesson_module

film_club = lesson_module("recommenders/experiments/film_club")


def test_validation_ratings_are_missing_in_training() -> None:
    train, validation, _ = film_club.club()
    assert np.isnan(train[~np.isnan(validation)]).all()


def test_validation_finds_the_rank_that_made_the_ratings() -> None:
    scores = [film_club.rank_curve(rank=rank).readings["validation_rmse"] for rank in range(7)]
    assert np.argmin(scores) == film_club.TYPICAL.shape[1]


def test_no_rank_is_marked_as_best_before_the_curve_turns() -> None:
    figures = [film_club.rank_curve(rank=rank).figures["curve"] for rank in range(7)]
    assert ["best" in figure.describe() for figure in figures] == [False] * 3 + [True] * 4
