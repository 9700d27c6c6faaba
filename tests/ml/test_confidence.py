from math import dist

import numpy as np
import pytest

from lab.ml.confidence import UNKNOWN, distance_ratio, match


def test_the_ratio_matches_a_loop_over_the_classes() -> None:
    rng = np.random.RandomState(0)
    X, y, queries = rng.randn(30, 3), rng.choice(list("abc"), 30), rng.randn(20, 3)
    for query, ratio in zip(queries, distance_ratio(X, y, queries)):
        first, second, _ = sorted(min(dist(query, row) for row in X[y == c]) for c in "abc")
        assert ratio == pytest.approx(first / second)


def test_two_labels_on_top_of_the_query_are_a_dead_heat() -> None:
    assert distance_ratio([[1], [1]], ["a", "b"], [[1]]).tolist() == [1]


def test_a_lone_class_has_no_rival() -> None:
    assert distance_ratio([[1], [2]], ["a", "a"], [[5]]).tolist() == [0]


def test_match_rejects_only_beyond_the_threshold() -> None:
    examples, queries = np.array([[0.0, 0], [20, 0]]), np.array([[3.0, 4], [19, 0], [10, 0]])
    assert match(examples, queries, 5).tolist() == [0, 1, UNKNOWN]
