"""k-means.

You will build k-means in five small steps. When they all pass, your code
will sort handwritten digits without their labels, and find an elbow.

(n, d) means an array with n rows and d columns; (n,) is one flat row.
Distance is Euclidean: the straight line.
"""

import numpy as np
from numpy import ndarray


def assign(X: ndarray, centres: ndarray) -> ndarray:
    """The cluster (n,) of each row of X (n, d): its nearest centre.

    centres is (k, d), and they are numbered from 0. Distance is Euclidean.
    In a tie, any of the nearest will do.

    >>> X = np.array([[8, 9], [1, 0], [0, 2]])
    >>> assign(X, np.array([[0, 0], [9, 9]]))
    array([1, 0, 0])
    """
    gaps = X[:, None, :] - centres  # (n, k, d)
    return (gaps**2).sum(axis=2).argmin(axis=1)  # roots keep the same order


def move(X: ndarray, clusters: ndarray, centres: ndarray) -> ndarray:
    """New centres (k, d): each is the mean of its cluster's rows.

    clusters (n,) holds the cluster of each row of X (n, d). A centre with
    no rows stays where it is. Leave the old centres (k, d) unchanged. They
    may be integers, though the means need not be.

    >>> X, centres = np.array([[1, 0], [2, 4]]), np.array([[0, 0], [9, 9]])
    >>> move(X, np.array([0, 0]), centres)
    array([[1.5, 2. ],
           [9. , 9. ]])
    """
    moved = centres.astype(float)  # a copy, which can hold decimals
    for cluster in np.unique(clusters):  # only those that have rows
        moved[cluster] = X[clusters == cluster].mean(axis=0)
    return moved


def inertia(X: ndarray, centres: ndarray) -> float:
    """The squared distance from each row to its nearest centre, added up.

    X is (n, d), and centres is (k, d).

    >>> inertia(np.array([[1, 2], [9, 7]]), np.array([[0, 0], [9, 9]]))
    9.0
    """
    gaps = X - centres[assign(X, centres)]
    return float(np.sum(gaps**2))


def k_means(X: ndarray, centres: ndarray) -> ndarray:
    """The final centres (k, d) for X (n, d), from starting centres (k, d).

    In each round, assign the rows and then move the centres. Stop as soon
    as no row switches cluster. Keep the centres in their order.

    >>> k_means(np.array([[0], [3], [8], [9]]), np.array([[0], [3]]))
    array([[1.5],
           [8.5]])
    """
    clusters = assign(X, centres)
    while True:
        centres = move(X, clusters, centres)
        before, clusters = clusters, assign(X, centres)
        if np.array_equal(before, clusters):
            return centres


def restart(X: ndarray, starts: ndarray) -> ndarray:
    """The final centres (k, d) of the run with the lowest inertia.

    Run k-means on X (n, d) once from each of the starts (r, k, d): each is
    a set of k starting centres. In a tie, any of the best runs will do.

    >>> X = np.array([[0], [4], [9]])
    >>> restart(X, np.array([[[0], [7]], [[4], [9]]]))  # the first sticks
    array([[2.],
           [9.]])
    """
    runs = [k_means(X, start) for start in starts]
    return min(runs, key=lambda centres: inertia(X, centres))
