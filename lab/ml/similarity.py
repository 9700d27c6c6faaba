"""Similarity search: which pieces of a signal look like this one?"""

import numpy as np

from lab.ml.arrays import Array, Matrix, Vector


def most_similar(segments: Matrix, query: int) -> tuple[Array, Vector]:
    """The other rows, nearest to row `query` first, and their distances.

    Each row loses its own mean, so that shape counts and level does not.
    """
    shapes = segments - segments.mean(axis=1, keepdims=True)
    distances = np.sqrt(((shapes - shapes[query]) ** 2).sum(axis=1))
    order = np.argsort(distances, kind="stable")
    order = order[order != query]  # it would always match itself
    return order, distances[order]
