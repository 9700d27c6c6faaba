"""What the figures of marbles say in words."""

from tests.support.lessons import lesson_module

marbles = lesson_module("generalisation/experiments/marbles")


def test_the_best_hypothesis_is_described_by_its_error_alone() -> None:
    told = marbles.many_bins(bins=1000).figures["spread"].describe()
    assert told.endswith("the best (★): at training error = 15%.")
