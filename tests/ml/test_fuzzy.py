import numpy as np
import pytest

from lab.ml import fuzzy


@pytest.mark.parametrize("x", np.linspace(-2, 12, 15))
def test_memberships_match_interpolation(x: float) -> None:
    assert fuzzy.triangle(x, 1, 3, 9) == pytest.approx(np.interp(x, [1, 3, 9], [0, 1, 0]))
    assert fuzzy.ramp(x, zero_at=7, one_at=2) == pytest.approx(np.interp(x, [2, 7], [1, 0]))


@pytest.mark.parametrize("speed", range(60, 101, 4))
def test_the_cruise_rules_amount_to_a_clipped_straight_line(speed: int) -> None:
    throttle = fuzzy.defuzzify(fuzzy.cruise_rules(speed, 80, 10))
    assert throttle == pytest.approx(np.clip(50 + 5 * (80 - speed), 0, 100))


def test_the_hill_rule_by_hand() -> None:
    rules = fuzzy.with_hill_rule(fuzzy.cruise_rules(78, 80, 10), steep=0.9, throttle=75)
    assert fuzzy.defuzzify(rules) == pytest.approx((0.2 * 100 + 0.1 * 50 + 0.8 * 75) / 1.1)


@pytest.mark.parametrize(("a", "b"), [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_fuzzy_logic_is_ordinary_logic_at_the_ends(a: int, b: int) -> None:
    assert (fuzzy.fuzzy_and(a, b), fuzzy.fuzzy_or(a, b)) == (a and b, a or b)
    assert fuzzy.fuzzy_not(a) == (not a)


def test_a_gap_between_the_sets_is_refused() -> None:
    with pytest.raises(ValueError, match="No rule applies"):
        fuzzy.defuzzify([(0, 10), (0, 90)])
