import numpy as np
import pytest
from sklearn import linear_model, pipeline, preprocessing

from lab import ml

RNG = np.random.RandomState(0)
X, y = RNG.randn(30, 4) * [1, 10, 100, 1] + 5, RNG.randn(30)


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("alpha", [None, 0.01, 1, 100])
@pytest.mark.parametrize("rows", [3, 30])
def test_least_squares(rows, alpha, fit_intercept):
    name, options = ("Ridge", {"alpha": alpha}) if alpha else ("LinearRegression", {})
    ours, theirs = (
        getattr(library, name)(fit_intercept=fit_intercept, **options).fit(X[:rows], y[:rows])
        for library in (ml, linear_model)
    )
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-8)
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X), atol=1e-7)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("StandardScaler", {}),
        ("MinMaxScaler", {}),
        ("MinMaxScaler", {"feature_range": (-1, 1)}),
        ("PolynomialFeatures", {"degree": 0}),
        ("PolynomialFeatures", {"degree": 3}),
        ("PolynomialFeatures", {"degree": 2, "include_bias": False}),
    ],
)
def test_transformers(name, options):
    table = np.column_stack([X, np.full(30, 0.1)])
    ours, theirs = (getattr(lib, name)(**options).fit(table[:20]) for lib in (ml, preprocessing))
    np.testing.assert_allclose(ours.transform(table), theirs.transform(table), atol=1e-9)


def test_a_pipeline_prepares_from_training_rows_alone():
    ours = ml.make_pipeline(ml.StandardScaler(), ml.PolynomialFeatures(2), ml.Ridge())
    theirs = pipeline.make_pipeline(
        preprocessing.StandardScaler(), preprocessing.PolynomialFeatures(2), linear_model.Ridge()
    )
    scores = [model.fit(X[:20], y[:20]).score(X[20:], y[20:]) for model in (ml.clone(ours), theirs)]
    assert scores[0] == pytest.approx(scores[1])
    assert not hasattr(ours[-1], "coef_")
