"""How long the perceptron takes, and how well it learns a known rule."""

import numpy as np
from numpy.random import RandomState

from lab.ml.arrays import Matrix, Vector
from lab.ml.perceptron import perceptron_steps, with_constant

FRESH_ROWS = 500
MOST_UPDATES = 10_000


def trial(
    rows: int, features: int, rng: RandomState
) -> tuple[Matrix, Vector, Vector, int]:
    """Label random rows by a random rule, and learn it back.

    Gives the rows, the rule's weights, the learned weights, and the
    number of updates.
    """
    rule = weights_through(rng.uniform(-1, 1, (features, features)))
    X = rng.uniform(-1, 1, (rows, features))
    y = np.sign(with_constant(X) @ rule)
    history = list(perceptron_steps(X, y, MOST_UPDATES, rng))
    return X, rule, history[-1].weights, len(history) - 1


def disagreement(rule: Vector, learned: Vector, rng: RandomState) -> float:
    """The share of fresh rows on which two sets of weights differ."""
    X = with_constant(rng.uniform(-1, 1, (FRESH_ROWS, len(rule) - 1)))
    return float(np.mean(np.sign(X @ rule) != np.sign(X @ learned)))


def weights_through(points: Matrix) -> Vector:
    """Weights (1 + d,) that give each of d points (d, d) a score of 0."""
    # The last singular vector is at right angles to every row.
    weights: Vector = np.linalg.svd(with_constant(points))[2][-1]
    return weights
