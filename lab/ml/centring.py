"""The middle of a table."""

import numpy as np

from lab.ml.arrays import Matrix, Vector


def column_means(X: Matrix) -> Vector:
    """Means (d,), exact for a column that never changes.

    A plain mean of 0.1, 0.1, 0.1 is off by a rounding error, and a model
    could mistake what is left after centring for a signal.
    """
    means: Vector = X[0] + np.ones(len(X)) @ (X - X[0]) / len(X)
    return means
