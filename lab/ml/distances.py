"""How far apart rows are."""

import numpy as np

from lab.ml import checks
from lab.ml.arrays import ArrayLike, Matrix


def euclidean_distances(A: ArrayLike, B: ArrayLike) -> Matrix:
    """Straight-line distances (n, m) from rows A (n, d) to rows B (m, d)."""
    return np.sqrt(summed_differences(A, B, np.square))


def manhattan_distances(A: ArrayLike, B: ArrayLike) -> Matrix:
    """City-block distances: add up the size of each difference."""
    return summed_differences(A, B, np.abs)


def summed_differences(A: ArrayLike, B: ArrayLike, size: np.ufunc) -> Matrix:
    A, B = checks.as_matrix(A), checks.as_matrix(B)
    checks.check_same_columns(A, B)
    total = np.zeros((len(A), len(B)))
    for a, b in zip(A.T, np.ascontiguousarray(B.T)):  # column by column
        difference = a[:, None] - b  # (n, m)
        total += size(difference, out=difference)
    return total


def whitening(X: Matrix) -> Matrix:
    """W (d, d), such that the columns of X @ W have no correlation and
    a spread of 1. Euclidean distance there is Mahalanobis distance in X.

    A direction in which X never varies is ignored.
    """
    spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 0)
    spread[spread == 0] = np.inf
    Z = (X - X.mean(axis=0)) / spread
    variances, axes = np.linalg.eigh(Z.T @ Z / max(len(X) - 1, 1))
    variances[variances < 1e-12] = np.inf
    W: Matrix = axes / np.sqrt(variances) / spread[:, None]
    return W
