"""k-nearest neighbours: similar inputs get similar outputs."""

from abc import abstractmethod
from typing import Self

import numpy as np

from lab.ml import checks, compact_checks
from lab.ml.arrays import Array, ArrayLike, Labels, Matrix, Vector
from lab.ml.base import Classifier, Predictor, Regressor
from lab.ml.distances import whitening
from lab.ml.fast_search import Index, fast_search

METRICS = ("euclidean", "manhattan", "mahalanobis")


class KNeighbors(Predictor):
    """Keep the training rows. To predict, look up the nearest ones."""

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        weights: str = "uniform",
        metric: str = "euclidean",
    ) -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights
        self.metric = metric

    def predict(self, X: ArrayLike) -> Array:
        return self.combine(*self.kneighbors(X))

    @abstractmethod
    def combine(self, distances: Matrix, nearest: Array) -> Array:
        """Turn each query's neighbours (n, k) into one answer (n,)."""

    def kneighbors(
        self, X: ArrayLike, n_neighbors: int | None = None
    ) -> tuple[Matrix, Array]:
        """Distances (n, k) and training row numbers (n, k), nearest first.

        Of two rows equally far away, the earlier one comes first.
        """
        X = compact_checks.new_rows(self, X)
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        checks.check_at_most_rows("n_neighbors (k)", k, len(self.rows_))
        if self.metric == "mahalanobis":
            return fast_search(self.index_, X @ self.whitening_, k)
        return fast_search(self.index_, X, k, self.metric)

    def remember(self, X: Matrix) -> None:
        checks.check_option("weights", self.weights, ("uniform", "distance"))
        checks.check_option("metric", self.metric, METRICS)
        checks.check_count("n_neighbors (k)", self.n_neighbors)
        self.rows_ = X
        if self.metric == "mahalanobis":
            self.whitening_ = whitening(checks.as_matrix(X))
            self.rows_ = X @ self.whitening_
        self.index_ = Index(self.rows_)  # filled in by the first search

    def say(self, distances: Matrix) -> Matrix:
        """Each neighbour's weight: all equal, or 1 / distance.

        With distance weights, neighbours at distance 0 take all the say.
        """
        if self.weights == "uniform":
            return np.ones(distances.shape)
        exact = distances == 0
        inverse = 1 / np.where(exact, 1, distances)
        return np.where(exact.any(axis=1, keepdims=True), exact, inverse)


class KNeighborsClassifier(KNeighbors, Classifier):
    """Predict the commonest label among the k nearest training rows."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """There is nothing to train: just keep the rows and labels."""
        check = checks.classification_rows
        X, self.codes_ = compact_checks.training_rows(check, self, X, y)
        self.remember(X)
        return self

    def combine(self, distances: Matrix, nearest: Array) -> Labels:
        """A tied vote goes to the label that sorts first."""
        winners = self.vote_shares(distances, nearest).argmax(axis=1)
        labels: Labels = self.classes_[winners]
        return labels

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """Each class's share of the vote (n, classes)."""
        return self.vote_shares(*self.kneighbors(X))

    def vote_shares(self, distances: Matrix, nearest: Array) -> Matrix:
        ballots, say = self.codes_[nearest], self.say(distances)  # (n, k)
        classes = range(len(self.classes_))
        votes = np.array([((ballots == c) * say).sum(1) for c in classes])
        shares: Matrix = (votes / votes.sum(axis=0)).T
        return shares


class KNeighborsRegressor(KNeighbors, Regressor):
    """Predict the mean value of the k nearest training rows."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check = checks.regression_rows
        X, self.values_ = compact_checks.training_rows(check, self, X, y)
        self.remember(X)
        return self

    def combine(self, distances: Matrix, nearest: Array) -> Vector:
        values, say = self.values_[nearest], self.say(distances)  # (n, k)
        means: Vector = (values * say).sum(axis=1) / say.sum(axis=1)
        return means
