"""Matching against one stored example of each class, or saying "unknown"."""

import numpy as np

from lab.ml.arrays import Array, Matrix
from lab.ml.search import plain_search

UNKNOWN = -1


def match(examples: Matrix, queries: Matrix, threshold: float) -> Array:
    """The number of each query's nearest example, or UNKNOWN.

    1-NN always names a class, however far away it is. Here a query is
    rejected if even the nearest example is beyond the threshold.
    """
    distances, nearest = plain_search(examples, queries, k=1)
    return np.where(distances[:, 0] <= threshold, nearest[:, 0], UNKNOWN)
