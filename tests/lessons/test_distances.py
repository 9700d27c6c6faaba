"""The distances lesson against reference values from scikit-learn and from arithmetic."""

import numpy as np
import pytest
from sklearn.metrics import pairwise

from lab.ml.distances import cosine_similarity, minkowski
from tests.support.lessons import lesson_module

curse = lesson_module("distances/experiments/curse")
rulers = lesson_module("distances/experiments/rulers")
scaling = lesson_module("distances/experiments/scaling")


def test_one_big_gap() -> None:
    assert rulers.one_big_gap(last=10).readings == {"block": 14, "squared": 104}


@pytest.mark.parametrize("p", [1, 1.5, 2, 50])
def test_minkowski_distance_matches_scikit_learn(p) -> None:
    a, b = np.random.RandomState(0).randint(0, 256, (2, 6)).astype(np.uint8)
    expected = pairwise.pairwise_distances([a * 1.0], [b * 1.0], metric="minkowski", p=p)[0, 0]
    assert minkowski(a, b, p) == pytest.approx(expected)


def test_cosine_similarity_matches_scikit_learn_even_for_a_zero_vector() -> None:
    A, B = np.random.RandomState(0).randn(2, 4, 3)
    A[0] = 0
    assert cosine_similarity(A, B) == pytest.approx(pairwise.cosine_similarity(A, B))


@pytest.mark.parametrize(("scale", "accuracy"), [(False, 0.663), (True, 0.961)])
def test_wine_raw_and_scaled(scale: bool, accuracy: float) -> None:
    error = scaling.wine(scale=scale).readings["validation_error"]
    assert 1 - error == pytest.approx(accuracy, abs=0.03)


def test_mahalanobis_distance_matches_the_inverse_covariance() -> None:
    query = np.array([1, -0.5])
    expected = np.sqrt(query @ np.linalg.inv(np.cov(rulers.penguin_cloud().T)) @ query)
    assert rulers.cloud(query=(1, -0.5)).readings["mahalanobis"] == pytest.approx(expected)


@pytest.mark.parametrize("d", [1, 3, 20])
def test_the_crust_formula_matches_a_count(d: int) -> None:
    readings = curse.surface(d=d).readings
    assert readings["share"] == pytest.approx(readings["counted"], abs=0.03)


def test_the_drawn_edge_has_the_area_that_the_text_gives() -> None:
    (regions,) = curse.square_with_edge().layers
    assert regions.codes.mean() == pytest.approx(0.19)


def test_only_a_comparison_names_the_distance_that_the_quiz_asks_for() -> None:
    quiz, lesson = (rulers.ball(ruler="city block", compare=on) for on in (False, True))
    assert "Manhattan" not in quiz.figures["ball"].describe()
    assert "Manhattan" in lesson.figures["ball"].describe()
