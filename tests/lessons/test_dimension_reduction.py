import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from lab.experiments.problems import load_problem
from lab.ml.correlation import correlation
from tests.support.lessons import lesson_module

components = lesson_module("dimension-reduction/experiments/components")


def test_correlation_matches_numpy() -> None:
    x, noise = np.random.RandomState(0).randn(2, 50)
    assert correlation(x, noise - 3 * x) == pytest.approx(np.corrcoef(x, noise - 3 * x)[0, 1])
    assert np.isnan(correlation(x, np.full(50, 0.1)))


@pytest.mark.parametrize("count", [2, 12])
def test_knn_after_pca_matches_scikit_learn(count: int) -> None:
    data = load_problem("digits")
    oracle = make_pipeline(PCA(count), KNeighborsClassifier(5)).fit(data.X_train, data.y_train)
    error = 1 - oracle.score(data.X_validation, data.y_validation)
    assert components.digit_error(count) == pytest.approx(error, abs=0.005)


def test_the_curve_does_not_reveal_fewer_components_unless_asked() -> None:
    def fewest(**settings) -> int:
        return min(components.neighbours(count=24, **settings).figures["curve"].layers[0].x)

    assert (fewest(), fewest(whole=True)) == (24, 1)
