"""Correlation: how closely two columns follow one straight line."""

import numpy as np

from lab.ml.arrays import ArrayLike


def correlation(x: ArrayLike, y: ArrayLike) -> float:
    """Pearson's r, from -1 to 1: the mean product of standardised values.

    A row adds to it when both values are on the same side of their
    means. If a column never varies there is no r, and the answer is NaN.
    """
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    if np.ptp(x) == 0 or np.ptp(y) == 0:
        return float("nan")
    standard_x = (x - x.mean()) / x.std()
    standard_y = (y - y.mean()) / y.std()
    return float(np.mean(standard_x * standard_y))
