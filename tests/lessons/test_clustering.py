import pytest
from sklearn.cluster import KMeans

from tests.support.lessons import lesson_module

baskets = lesson_module("clustering/experiments/baskets")
clustering = lesson_module("clustering/experiments/clustering")


@pytest.mark.parametrize("start", range(1, 7))
def test_each_start_ends_where_scikit_learn_does(start: int) -> None:
    run = clustering.run_from(start)
    oracle = KMeans(4, init=run[0].centres, n_init=1, tol=0).fit(clustering.homes())
    assert run[-1].inertia == pytest.approx(oracle.inertia_)


def test_the_words_tell_that_each_kitchen_serves_both_rings() -> None:
    _, *kitchens = clustering.shapes(shape="rings").figures["map"].describe().splitlines()
    assert len(kitchens) == 2
    assert all("inner ring" in line and "outer ring" in line for line in kitchens)


def test_mining_finds_only_the_planted_pair() -> None:
    strong = {baskets.format_rule(rule) for rule in baskets.mined(0.02) if rule.lift > 2}
    assert strong == {"wings → dip", "dip → wings"}


def test_every_rule_that_ends_in_pizza_is_about_as_confident_as_pizza_is_common() -> None:
    bars = baskets.one_rule(given="cola", then="pizza", others=True).figures["shares"]
    *confidences, usual = bars.values
    assert confidences == pytest.approx([usual] * 5, abs=0.1)


@pytest.mark.parametrize("rounds", range(4))
def test_each_home_is_drawn_in_the_region_of_its_own_kitchen(rounds: int) -> None:
    plot = clustering.settle(rounds=rounds).figures["map"]
    regions, homes, *_ = plot.layers
    for number, cluster in enumerate(homes.sets, 1):
        found = {regions.readout_on(*plot.axes, *home) for home in zip(cluster.x, cluster.y)}
        assert found == {f"in cluster {number}"}
