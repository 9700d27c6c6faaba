import pytest

from tests.support.lessons import lesson_module

car = lesson_module("fuzzy-rules/experiments/fuzzy_rules")


def test_fuzzy_control_settles_where_on_off_swings() -> None:
    assert car.drive(control="on/off").readings["swing"] > 5
    assert car.drive(control="fuzzy").readings["worst"] < 0.1


def test_the_sag_on_a_hill_is_where_the_forces_balance() -> None:
    # Each km/h below the target adds 5% of throttle, and sheds some drag.
    sag = car.CLIMB * car.HILL / (5 * car.PUSH + car.DRAG)
    assert car.drive(hill=True).readings["average"] == pytest.approx(car.TARGET - sag, abs=0.05)


@pytest.mark.parametrize(("speed", "throttle"), [(64, 75), (75, 62.5), (80, 50), (96, 25)])
def test_a_symmetric_mamdani_output_balances_at_its_middle(speed, throttle) -> None:
    assert car.mamdani(speed=speed).readings["throttle"] == pytest.approx(throttle)


def test_joined_has_the_figure_that_earlier_lesson_files_name() -> None:
    assert list(car.joined().figures) == ["table"]


def test_the_rules_can_be_shown_without_their_sums() -> None:
    whole, short = (car.blend(sums=sums).figures["rules"].rows for sums in (True, False))
    assert whole[-1] == ["total", "", "1.0", "70"]
    assert [row[1:] for row in short] == [["100%", "0.4"], ["50%", "0.6"], ["0%", "0.0"]]
