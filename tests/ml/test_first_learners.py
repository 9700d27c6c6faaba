from collections import Counter
from itertools import pairwise

import numpy as np

from lab.ml.first_learners import best_so_far, commonest_next, from_memory


def test_the_search_keeps_the_first_rule_with_fewest_mistakes() -> None:
    rng = np.random.RandomState(0)
    X, repaid, rules = rng.rand(30, 2), rng.rand(30) < 0.5, rng.rand(50, 2)
    mistakes = [
        sum((salary >= bar + penalty * debt) != paid for (salary, debt), paid in zip(X, repaid))
        for bar, penalty in rules
    ]
    expected = [mistakes.index(min(mistakes[: tried + 1])) for tried in range(len(rules))]
    assert best_so_far(rules, X, repaid).tolist() == expected


def test_memory_repeats_known_rows_and_refuses_the_rest() -> None:
    X, asked = np.array([[1, 2], [3, 4]]), np.array([[3, 4], [1, 2], [3, 5]])
    assert from_memory(X, np.array([False, True]), asked).tolist() == [True, False, False]


def test_the_commonest_next_ball_matches_a_plain_count() -> None:
    draws = np.random.RandomState(0).randint(4, size=60)
    pairs = Counter(pairwise(draws.tolist()))
    expected = [max(range(4), key=lambda after: pairs[ball, after]) for ball in range(4)]
    assert commonest_next(draws, 4).tolist() == expected
