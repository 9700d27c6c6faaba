import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.signal import correlate2d, lfilter
from scipy.special import expit

from lab.ml.arrays import Vector
from lab.ml.convolution import convolve, filter_steps
from lab.ml.recurrence import gated_gradient, gated_states, plain_gradient, plain_states


def test_convolve_agrees_with_scipy() -> None:
    rng = np.random.RandomState(0)
    image, weights = rng.rand(7, 9), rng.randn(2, 3)
    np.testing.assert_allclose(convolve(image, weights), correlate2d(image, weights, "valid"))


def test_a_filter_steps_down_the_slope_of_the_cross_entropy() -> None:
    rng = np.random.RandomState(0)
    images, y, start = rng.rand(6, 5, 7), np.arange(6) % 2, rng.randn(3, 3)
    start -= start.mean()  # so that ReLU passes some responses, and blocks others

    def loss(flat: Vector) -> float:
        maps = [correlate2d(image, flat[:9].reshape(3, 3), "valid") for image in images]
        p = expit(np.maximum(maps, 0).mean(axis=(1, 2)) + flat[9])
        return float(-np.log(np.where(y, p, 1 - p)).mean())

    before, after = (np.append(*found) for found in filter_steps(images, y, start, 1.0, 1))
    assert (before != after).all()
    np.testing.assert_allclose(before - after, approx_fprime(before, loss), atol=1e-6)


@pytest.mark.parametrize("weight", [0.5, 1.5])
def test_plain_gradient_matches_finite_differences(weight: float) -> None:
    inputs = np.random.RandomState(0).randn(6) / 2
    along_inputs = approx_fprime(inputs, lambda x: plain_states(x, weight)[-1])
    along_states = along_inputs / (1 - plain_states(inputs, weight) ** 2)
    np.testing.assert_allclose(plain_gradient(inputs, weight), along_states[::-1], atol=1e-5)


def test_the_gated_cell_is_a_linear_filter_with_that_gradient() -> None:
    inputs, keep = np.random.RandomState(0).rand(2, 6)
    np.testing.assert_allclose(gated_states(inputs, 0.9, 0.3), lfilter([0.3], [1, -0.9], inputs))
    slopes = approx_fprime(inputs, lambda x: gated_states(x, keep, 1)[-1])
    np.testing.assert_allclose(gated_gradient(keep), slopes[::-1], atol=1e-6)
