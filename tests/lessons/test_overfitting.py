import numpy as np
import pytest

from lab.experiments.general import errors_by_size
from lab.experiments.models import recipe
from tests.support.lessons import lesson_module

overfitting = lesson_module("overfitting/experiments/overfitting")


@pytest.mark.parametrize("degree", range(11))
def test_the_quick_learning_curve_is_that_of_a_fresh_fit_at_each_size(degree: int) -> None:
    model = recipe("polynomial", degree=degree)
    for seed in range(3):
        problem = overfitting.judged_by("wave", overfitting.SIZES[-1], 0.3, seed, "test")
        expected = errors_by_size(problem, model, overfitting.SIZES)
        np.testing.assert_allclose(
            overfitting.prefix_errors(problem, model, overfitting.SIZES), expected, rtol=1e-5
        )


def test_the_winners_curve_is_drawn_only_when_a_lesson_asks_for_it() -> None:
    assert list(overfitting.picking_a_winner().figures) == ["bars"]
    assert list(overfitting.picking_a_winner(every_size=True).figures) == ["curve", "bars"]
