import numpy as np
import pytest
from sklearn import calibration

from lab import ml
from lab.data.bundled import load_table
from lab.figures.theme import DARK
from lab.ml.calibration import calibration_curve
from tests.support.lessons import lesson_module

thresholds = lesson_module("thresholds/experiments/thresholds")


def test_always_no_on_the_whole_thyroid_table() -> None:
    y = load_table("thyroid")["diagnosis"]
    X = np.zeros((len(y), 1))
    assert ml.DummyClassifier().fit(X, y).score(X, y) == pytest.approx(0.954, abs=0.001)


def test_auc_is_the_share_of_pairs_won() -> None:
    truth, scores = thresholds.scored()
    leads = scores[truth == 1][:, None] - scores[truth == 0]
    assert thresholds.area().readings["auc"] == pytest.approx(np.mean((np.sign(leads) + 1) / 2))


@pytest.mark.parametrize("threshold", thresholds.THRESHOLDS)
def test_the_roc_star_agrees_with_the_matrix(threshold: float) -> None:
    star, matrix = thresholds.trace(threshold=threshold), thresholds.slide(threshold=threshold)
    benign = np.sum(thresholds.scored()[0] == 0)
    assert star.readings["recall"] == pytest.approx(matrix.readings["recall"])
    assert star.readings["rate"] == pytest.approx(matrix.readings["fp"] / benign)


@pytest.mark.parametrize("n_bins", [1, 5, 10, 40])
def test_the_calibration_curve_matches_scikit_learn(n_bins: int) -> None:
    truth, scores = thresholds.scored()
    expected = calibration.calibration_curve(truth, scores, n_bins=n_bins)
    np.testing.assert_allclose(calibration_curve(truth, scores, n_bins=n_bins), expected)


@pytest.mark.parametrize(
    ("y", "p", "message"), [([0, 2], [0, 1], "0 or 1"), ([0, 1], [0, np.nan], "from 0 to 1")]
)
def test_the_calibration_curve_refuses_bad_input(y, p, message) -> None:
    with pytest.raises(ValueError, match=message):
        calibration_curve(y, p)


@pytest.mark.parametrize("threshold", thresholds.THRESHOLDS)
@pytest.mark.parametrize("size", [(39, 12), (39, 15), (77, 22)])
def test_the_tally_shows_every_count_at_every_threshold(threshold: float, size) -> None:
    truth, scores = thresholds.scored()
    lines = thresholds.slide(threshold=threshold).figures["tally"].draw(*size, DARK)
    for code, name in enumerate(thresholds.CLASSES):
        (line,) = (line.plain for line in lines if line.plain.startswith(name))
        expected = np.bincount(np.rint(10 * scores[truth == code]).astype(int), minlength=11)
        assert line.split("┤")[1].replace("┊", " ").split() == [str(count) for count in expected]


@pytest.mark.parametrize("named", [False, True])
def test_naming_the_cells_adds_no_figure(named: bool) -> None:
    rare = lesson_module("thresholds/experiments/thresholds_rare")
    figures = rare.screening(named=named).figures
    assert list(figures) == ["matrix", "pair", "four"]
    assert bool(figures["matrix"].tags) == named
