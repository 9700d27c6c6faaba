import numpy as np
import pytest

from lab.experiments.general import errors_by_size
from lab.experiments.models import recipe
from lab.experiments.topics.overfitting import SIZES, judged_by, prefix_errors


@pytest.mark.parametrize("degree", range(11))
def test_the_quick_learning_curve_is_that_of_a_fresh_fit_at_each_size(degree: int) -> None:
    model = recipe("polynomial", degree=degree)
    for seed in range(3):
        problem = judged_by("wave", SIZES[-1], 0.3, seed, "test")
        expected = errors_by_size(problem, model, SIZES)
        np.testing.assert_allclose(prefix_errors(problem, model, SIZES), expected, rtol=1e-5)
