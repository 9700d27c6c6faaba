"""The same neighbours as `plain_search`, sooner and in less memory."""

import numpy as np

from lab.ml.arrays import Array, Matrix
from lab.ml.search import DISTANCES
from lab.ml.watch import tick

# A block of distances this large stays in the processor's cache.
BLOCK_CELLS = 60_000


def fast_search(
    X: Matrix, queries: Matrix, k: int, metric: str = "euclidean"
) -> tuple[Matrix, Array]:
    distances = np.empty((len(queries), k))
    nearest = np.empty((len(queries), k), dtype=np.intp)
    block = max(1, BLOCK_CELLS // len(X))
    for start in range(0, len(queries), block):
        tick(start, len(queries))
        rows = slice(start, start + block)
        table = DISTANCES[metric](queries[rows], X)
        nearest[rows] = smallest(table, k)
        distances[rows] = np.take_along_axis(table, nearest[rows], axis=1)
    return distances, nearest


def smallest(table: Matrix, k: int) -> Array:
    """The first k columns of a stable argsort, without the whole sort."""
    if k == 1:
        return np.asarray(table.argmin(axis=1, keepdims=True))
    order = np.argsort(table, axis=1) if 4 * k > table.shape[1] else None
    if order is None:
        order = np.argpartition(table, k, axis=1)[:, : k + 1]
        inner = np.take_along_axis(table, order, axis=1).argsort(axis=1)
        order = np.take_along_axis(order, inner, axis=1)
    # The quick sorts break ties anyhow, so rows with ties are redone.
    values = np.take_along_axis(table, order[:, : k + 1], axis=1)
    tied = (values[:, 1:] == values[:, :-1]).any(axis=1)
    order[tied, :k] = np.argsort(table[tied], axis=1, kind="stable")[:, :k]
    return order[:, :k]
