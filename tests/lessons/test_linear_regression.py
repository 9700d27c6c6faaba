"""The linear regression lesson's numbers, against reference values and NumPy's own fit."""

import numpy as np
from pytest import approx

from lab.figures.marks import Line
from tests.support.lessons import lesson_module

linear_regression = lesson_module("linear-regression/experiments/linear_regression")
linear_regression_houses = lesson_module("linear-regression/experiments/linear_regression_houses")


def test_area_explains_half_of_the_price_and_all_columns_four_fifths() -> None:
    assert linear_regression_houses.prices(features="area").readings["r2"] == approx(0.50, abs=0.03)
    assert linear_regression_houses.prices(features="all").readings["r2"] == approx(0.81, abs=0.03)


def test_descent_nears_the_least_squares_line() -> None:
    X, fare = linear_regression.receipts()
    w, b = np.polyfit(X[:, 0], fare, 1)
    assert linear_regression.best_line() == approx((b, w))
    assert linear_regression.descent_path(0.2)[-1, :2] == approx([b, w], abs=0.1)


def test_the_bowl_has_the_slope_of_a_square() -> None:
    assert linear_regression.slope(w=5).readings == {"slope": 4, "loss": 4}


def test_a_batch_of_every_example_is_batch_gradient_descent() -> None:
    path = linear_regression.minibatch_path(linear_regression.TRIPS, 0.1)
    assert path == approx(linear_regression.descent_path(0.1)[:, :2])


def test_the_lines_for_bedrooms_have_the_coefficient_as_their_slope() -> None:
    for with_area, coefficient in ((False, 11_542), (True, -31_711)):
        result = linear_regression_houses.bedrooms(with_area=with_area, show="lines")
        lines = [layer for layer in result.figures["lines"].layers if isinstance(layer, Line)]
        assert len(lines) == 1 + with_area
        for line in lines:
            assert 1000 * np.diff(line.y) == approx(coefficient, abs=1)


def test_bedrooms_has_only_its_bars_unless_a_lesson_asks_for_lines() -> None:
    assert list(linear_regression_houses.bedrooms().figures) == ["bars"]


def test_a_path_that_diverges_is_cut_short_and_its_label_says_so() -> None:
    for rate, label, points in ((0.2, "path", 31), (0.25, "first 4 steps", 5)):
        layers = linear_regression.descend(rate=rate, step=30).figures["surface"].layers
        (path,) = [layer for layer in layers if isinstance(layer, Line)]
        assert (path.label, len(path.x)) == (label, points)


def test_the_lines_under_the_steps_are_not_described_as_lengths() -> None:
    told = linear_regression.downhill(step=3).figures["bowl"].describe()
    assert "(0, 9), (1.2, 3.24)" in told and "length" not in told
