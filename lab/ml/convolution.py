"""Convolution: one small filter of weights, used all over an image."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lab.ml.arrays import Array, Matrix, Vector
from lab.ml.logistic import sigmoid


def convolve(image: Matrix, weights: Matrix) -> Matrix:
    """At each place where the filter fits, add up pixel * weight.

    As is usual in deep learning, the filter is not flipped first.
    """
    windows = sliding_window_view(image, weights.shape)
    responses: Matrix = (windows * weights).sum(axis=(2, 3))
    return responses


def filter_steps(
    images: Array, y: Vector, start: Matrix, rate: float, steps: int
) -> Iterator[tuple[Matrix, float]]:
    """Train the smallest convolutional network, on labels y of 0 or 1.

    Yields the filter and the bias: at the start, then after each step.
    """
    patches = patches_of(images, start.shape)
    weights, bias = start, 0.0
    for _ in range(steps + 1):
        yield weights, bias
        to_weights, to_bias = slopes(patches, y, weights, bias)
        weights, bias = weights - rate * to_weights, bias - rate * to_bias


def scores(patches: Array, weights: Matrix, bias: float) -> Vector:
    """Convolve, zero the negative responses (ReLU), and average them."""
    responses = patches @ weights.ravel()  # (n, places)
    pooled: Vector = np.maximum(responses, 0).mean(axis=1)
    return pooled + bias


def slopes(
    patches: Array, y: Vector, weights: Matrix, bias: float
) -> tuple[Matrix, float]:
    """The slopes of the mean cross-entropy along the weights and bias."""
    misses = sigmoid(scores(patches, weights, bias)) - y  # (n,)
    active = patches @ weights.ravel() > 0  # ReLU blocks the rest
    blame = (misses[:, None] * active).ravel() / active.size
    along = blame @ patches.reshape(active.size, -1)
    return along.reshape(weights.shape), float(misses.mean())


def patches_of(images: Array, shape: tuple[int, ...]) -> Array:
    """Every window of each image, as a row: (n, places, filter size)."""
    windows = sliding_window_view(images, (1, *shape))
    return windows.reshape(len(images), -1, int(np.prod(shape)))
