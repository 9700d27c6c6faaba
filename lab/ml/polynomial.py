"""Powers of the features let a straight-line model bend."""

from itertools import combinations_with_replacement
from math import comb
from typing import Self

import numpy as np

from lab.ml import checks
from lab.ml.arrays import ArrayLike, Matrix
from lab.ml.base import Transformer

MOST_COLUMNS = 5000


class PolynomialFeatures(Transformer):
    """Every product of up to `degree` columns: 1, a, b, a², ab, b²."""

    def __init__(self, degree: int = 2, *, include_bias: bool = True) -> None:
        self.degree = degree
        self.include_bias = include_bias

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        lowest = 0 if self.include_bias else 1
        checks.check_count("degree", self.degree, least=lowest)
        columns = checks.training_rows(self, X).shape[1]
        if comb(columns + self.degree, self.degree) > MOST_COLUMNS:
            raise ValueError(
                f"Degree {self.degree} on {columns} columns makes over "
                f"{MOST_COLUMNS} products. Use a lower degree, or fewer "
                "columns."
            )
        self.products_ = [
            list(factors)
            for size in range(lowest, self.degree + 1)
            for factors in combinations_with_replacement(range(columns), size)
        ]
        return self

    def transform(self, X: ArrayLike) -> Matrix:
        X = checks.new_rows(self, X)
        return np.column_stack([X[:, f].prod(axis=1) for f in self.products_])
