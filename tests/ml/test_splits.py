import numpy as np
import pytest
from sklearn import linear_model, model_selection

from lab import ml


@pytest.mark.parametrize("options", [{"random_state": 3}, {"shuffle": False}])
@pytest.mark.parametrize("test_size", [0.25, 0.3, 7])
def test_hold_out_is_the_same_as_scikit_learns(test_size, options):
    X, y = np.arange(46).reshape(23, 2), np.arange(23)
    ours, theirs = (
        lib.train_test_split(X, y, test_size=test_size, **options) for lib in (ml, model_selection)
    )
    assert [part.tolist() for part in ours] == [part.tolist() for part in theirs]


def test_stratifying_keeps_each_share():
    y = np.repeat(["a", "b", "c"], [80, 16, 4])
    train, test = ml.train_test_split(np.arange(100), stratify=y, random_state=0)
    assert sorted([*train, *test]) == list(range(100))
    assert np.unique(y[test], return_counts=True)[1].tolist() == [20, 4, 1]


@pytest.mark.parametrize(
    ("name", "options"),
    [("KFold", {}), ("KFold", {"shuffle": True, "random_state": 1}), ("TimeSeriesSplit", {})],
)
@pytest.mark.parametrize("folds", [2, 5])
def test_folds_are_the_same_as_scikit_learns(name, options, folds):
    ours, theirs = (
        [
            [part.tolist() for part in fold]
            for fold in getattr(lib, name)(folds, **options).split(np.zeros(23))
        ]
        for lib in (ml, model_selection)
    )
    assert ours == theirs


@pytest.mark.parametrize("shuffle", [False, True])
def test_stratified_folds_hold_each_row_out_once_and_keep_the_shares(shuffle):
    y = np.repeat([0, 1], [40, 10])
    held = [rows for _, rows in ml.StratifiedKFold(5, shuffle=shuffle, random_state=0).split(y, y)]
    assert sorted(np.concatenate(held)) == list(range(50))
    assert [y[rows].sum() for rows in held] == [2] * 5


def test_cross_validation_scores():
    rng = np.random.RandomState(0)
    X, y = rng.randn(40, 3), rng.randn(40)
    theirs = model_selection.cross_val_score(linear_model.Ridge(), X, y)
    np.testing.assert_allclose(ml.cross_val_score(ml.Ridge(), X, y), theirs)
    sorted_labels = np.repeat([0, 1], 20)
    model = ml.make_pipeline(ml.StandardScaler(), ml.KNeighborsClassifier(1))
    assert ml.cross_val_score(model, sorted_labels[:, None], sorted_labels, cv=2).tolist() == [1, 1]
