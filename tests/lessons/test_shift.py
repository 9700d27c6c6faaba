import pytest

from tests.support.lessons import lesson_module

shift = lesson_module("shift/experiments/shift")
drift = lesson_module("shift/experiments/shift_drift")


def test_the_bank_overrates_its_model() -> None:
    readings = shift.bank().readings
    assert readings["own"] == pytest.approx(0.84, abs=0.03)
    assert readings["everyone"] == pytest.approx(0.70, abs=0.02)


@pytest.mark.parametrize(("noise", "accuracy"), [(0, 0.99), (4, 0.96), (8, 0.81)])
def test_speckle_wears_down_the_digit_reader(noise: int, accuracy: float) -> None:
    assert shift.scanner(noise=noise).readings["accuracy"] == pytest.approx(accuracy, abs=0.025)


def test_a_longer_window_keeps_more_labels_that_are_now_wrong() -> None:
    wrong = []
    for window in (3, drift.MONTHS):
        X, y = drift.kept_examples(window, 0)
        assert len(y) == drift.retrain(window=window).readings["rows"]
        wrong.append((y != drift.liked(X, drift.MONTHS)).mean())
    assert wrong[0] < 0.12 and wrong[1] > 0.2


def test_the_kept_examples_are_drawn_only_on_request() -> None:
    assert list(drift.retrain().figures) == ["curve"]
    assert list(drift.retrain(examples=True).figures) == ["kept", "curve"]
