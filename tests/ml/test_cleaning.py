"""Checks on columns, against SciPy and cases by hand."""

import numpy as np
import pytest
from scipy import stats

from lab.ml import cleaning


def test_limits_are_inclusive() -> None:
    found = cleaning.blank_outside(np.array([-1, 0, 5, 6, np.nan]), 0, 5)
    np.testing.assert_array_equal(found, [np.nan, 0, 5, np.nan, np.nan])


def test_shape_matches_scipy_and_ignores_gaps() -> None:
    values = np.random.RandomState(0).exponential(size=200)
    gappy = np.append(values, np.nan)
    assert cleaning.skewness(gappy) == pytest.approx(stats.skew(values))
    assert cleaning.far_from_mean(gappy, 2).tolist() == [*(abs(stats.zscore(values)) > 2), False]


def test_twins_are_not_one_of_a_kind() -> None:
    rows = np.array([[1, 2], [2, 1], [1, 2]])
    assert cleaning.one_of_a_kind(rows).tolist() == [False, True, False]
