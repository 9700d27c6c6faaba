import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from lab.experiments.problems import load_problem
from lab.figures.marks import Columns
from lab.ml.feature_choice import best_features
from lab.ml.uncertainty import standard_error
from tests.support.lessons import lesson_module

validation_traps = lesson_module("validation/experiments/validation_traps")


def test_the_standard_error_matches_a_simulation() -> None:
    scores = np.random.RandomState(0).binomial(150, 0.85, 50_000) / 150
    assert standard_error(0.85, 150) == pytest.approx(scores.std(), rel=0.02)


def test_features_are_ranked_as_by_correlation_with_the_label() -> None:
    rng = np.random.RandomState(0)
    X, y = rng.randn(50, 30) * rng.uniform(1, 100, 30), rng.randint(2, size=50)
    strength = np.array([abs(np.corrcoef(column, y)[0, 1]) for column in X.T])
    assert best_features(X, y, 8).tolist() == np.argsort(-strength)[:8].tolist()


def test_a_constant_feature_comes_last() -> None:
    X = np.array([[3.0, 0], [3, 1], [3, 0], [3, 1]])
    assert best_features(X, np.array([0, 1, 0, 1]), 2).tolist() == [1, 0]


def test_only_choosing_before_the_split_finds_skill_in_noise() -> None:
    readings = validation_traps.selection().readings
    assert readings["before"] > 0.8
    assert readings["after"] == pytest.approx(0.5, abs=0.06)


def test_the_grid_search_finds_the_best_accuracy_that_scikit_learn_finds() -> None:
    search, data = lesson_module("validation/experiments/validation_search"), load_problem("heart")
    model = Pipeline([("scale", "passthrough"), ("knn", KNeighborsClassifier())])
    grid = {
        "scale": ["passthrough", MinMaxScaler(), StandardScaler()],
        "knn__n_neighbors": search.KS,
    }
    expected = GridSearchCV(model, grid, cv=KFold(5)).fit(data.X_train, data.y_train).best_score_
    assert search.grid(tried=18).readings["best"] == pytest.approx(expected)


@pytest.mark.parametrize("rows", [20, 50, 100, 200])
def test_every_coin_is_counted_in_bins_that_fit_a_small_window(rows: int) -> None:
    plot = validation_traps.coins(models=300, rows=rows).figures["scores"]
    (columns,) = (layer for layer in plot.layers if isinstance(layer, Columns))
    assert columns.heights.sum() == 300
    assert len(columns.heights) <= plot.least_size()[0]
