from itertools import combinations

import numpy as np
import pytest

from lab.ml.association import association_rules, frequent_sets, measure_rule

HELD = np.random.RandomState(0).rand(60, 6) < [0.8, 0.6, 0.5, 0.4, 0.2, 0.05]
ITEMS = "abcdef"
BASKETS = [frozenset(item for item, held in zip(ITEMS, row) if held) for row in HELD]


@pytest.mark.parametrize("least", [0.01, 0.1, 0.3, 1])
def test_apriori_finds_what_counting_every_set_finds(least: float) -> None:
    expected = {
        frozenset(ITEMS[i] for i in columns)
        for size in (1, 2, 3)
        for columns in combinations(range(6), size)
        if HELD[:, columns].all(axis=1).mean() >= least
    }
    assert set(frequent_sets(BASKETS, least, 3)) == expected


def test_measures_match_a_table_of_ticks() -> None:
    rules = association_rules(BASKETS, 0.1)
    assert any(len(rule.given) == 2 for rule in rules)
    for rule in rules:
        given = HELD[:, [ITEMS.index(item) for item in rule.given]].all(axis=1)
        then = HELD[:, ITEMS.index(rule.then)]
        both = (given & then).mean()
        assert rule[2:] == pytest.approx(
            (both, then[given].mean(), both / given.mean() / then.mean())
        )


def test_nothing_to_count() -> None:
    assert measure_rule(BASKETS, {"z"}, "a").lift == 0
    assert association_rules([], 0.5) == []
    with pytest.raises(ValueError, match="min_support"):
        association_rules(BASKETS, 0)
