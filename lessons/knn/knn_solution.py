"""k-nearest neighbours.

You will build kNN in five small steps. When they all pass, your code will
read handwritten digits, and forecast tomorrow's temperature.

(n, d) means an array with n rows and d columns; (d,) is one flat row.
"""

import numpy as np
from numpy import ndarray


def distance(a: ndarray, b: ndarray) -> float:
    """The Euclidean distance between two rows a (d,) and b (d,).

    The rows may be pixels, stored as uint8: whole numbers from 0 to 255.

    >>> distance(np.array([1, 1]), np.array([4, 5]))
    5.0
    """
    gaps = a.astype(float) - b.astype(float)  # uint8 would wrap around
    return float(np.sqrt(np.sum(gaps**2)))


def neighbours(X: ndarray, query: ndarray, k: int) -> ndarray:
    """The row numbers (k,) of the k rows of X (n, d) nearest to query (d,).

    The nearest comes first. Rows equally far away may come in any order.

    >>> X = np.array([[0, 0], [9, 9], [2, 1]])
    >>> neighbours(X, np.array([2, 2]), k=2)
    array([2, 0])
    """
    distances = [distance(row, query) for row in X]
    return np.argsort(distances)[:k]


def vote(labels: ndarray) -> int:
    """The commonest of the labels (k,), which are whole numbers from 0 up.

    In a tie, any of the leaders will do.

    >>> vote(np.array([7, 1, 7]))
    7
    """
    return int(np.bincount(labels).argmax())


def regress(X: ndarray, y: ndarray, query: ndarray, k: int) -> float:
    """The mean of y (n,) over the k rows of X (n, d) nearest to query (d,).

    >>> X, y = np.array([[0], [1], [9]]), np.array([10, 20, 90])
    >>> regress(X, y, np.array([2]), k=2)
    15.0
    """
    return float(y[neighbours(X, query, k)].mean())


def all_distances(Q: ndarray, X: ndarray) -> ndarray:
    """The distance (m, n) from each row of Q (m, d) to each of X (n, d).

    Use no loop of any kind: whole-array sums are far quicker. The rows may
    be uint8 again.

    >>> all_distances(np.array([[0, 0]]), np.array([[3, 4], [0, 1]]))
    array([[5., 1.]])
    """
    Q, X = Q.astype(float), X.astype(float)
    # |q - x|^2 = |q|^2 + |x|^2 - 2 q.x, for all pairs at once
    squares = (Q**2).sum(axis=1)[:, None] + (X**2).sum(axis=1) - 2 * Q @ X.T
    return np.sqrt(np.maximum(squares, 0))  # rounding can dip below 0
