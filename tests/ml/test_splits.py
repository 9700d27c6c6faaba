import numpy as np
import pytest
from sklearn import model_selection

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
