"""The naive Bayes lesson's numbers, against reference values and sums done by hand."""

import numpy as np
from pytest import approx, raises

from lab import ml
from lab.ml.bayes_rule import bell_height, posterior
from tests.support.lessons import lesson_module

naive_bayes = lesson_module("naive-bayes/experiments/naive_bayes")


def test_the_filter_reaches_the_reference_accuracy() -> None:
    readings = naive_bayes.score().readings
    assert readings["accuracy"] == approx(0.987, abs=0.008)
    assert readings["baseline"] == approx(0.888, abs=0.002)


def test_fitting_on_class_totals_is_fitting_on_messages() -> None:
    data = naive_bayes.messages()
    batches = np.array_split(data.texts, 10)
    rows = np.vstack([data.vectoriser.transform(batch)[:, :200] for batch in batches])
    model = ml.MultinomialNB().fit(rows, data.is_spam)
    assert model.feature_count_ == approx(naive_bayes.spam_filter(1.0).feature_count_[:, :200])
    assert model.class_log_prior_ == approx(naive_bayes.spam_filter(1.0).class_log_prior_)


def test_points_are_doublings_of_the_odds() -> None:
    readings = naive_bayes.evidence(message="free lunch, call call zzzz").readings
    assert readings["chance"] == approx(1 / (1 + 2 ** -readings["total"]))


def test_bayes_rule_agrees_with_counting() -> None:
    assert naive_bayes.inbox(spams=10).readings["chance"] == approx(8 / 17)
    with raises(ValueError, match="No class"):
        posterior([0.5, 0.5], [0, 0])


def test_a_bell_has_the_area_mean_and_variance_asked_for() -> None:
    x = np.arange(-20, 20, 0.01)
    shares = bell_height(x, 3, 4) * 0.01
    assert [shares.sum(), shares @ x, shares @ (x - 3) ** 2] == approx([1, 3, 4])


def test_each_copy_of_a_feature_multiplies_the_drawn_odds_by_the_same_factor() -> None:
    result = lesson_module("naive-bayes/experiments/naive_bayes_bells").bells(
        bill=43, copies=3, show="posterior"
    )
    _, once, thrice, _ = result.figures["bells"].layers
    prior, ratio = result.readings["prior"], result.readings["ratio"]
    for line, copies in ((once, 1), (thrice, 3)):
        chance = np.interp(43, line.x, line.y)
        assert chance / (1 - chance) == approx(prior / (1 - prior) * ratio**copies, rel=0.01)
