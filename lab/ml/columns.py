"""Preparing each kind of column in its own way."""

from typing import Any, Self

import numpy as np

from lab.ml import checks
from lab.ml.arrays import Array, ArrayLike, Matrix
from lab.ml.base import Transformer, clone


class ColumnTransformer(Transformer):
    """Run (name, transformer, columns) triples, and join what they make.

    Columns are positions, or the field names of a record array. A list
    gives the transformer a table; a lone column gives it a flat list, as
    CountVectorizer wants. Columns that nobody names are left out.
    """

    def __init__(self, transformers: list[tuple[str, Any, Any]]) -> None:
        self.transformers = transformers

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        self.transformers_ = clone(self.transformers)
        for _, transformer, columns in self.transformers_:
            transformer.fit(picked(X, columns), y)
        rows = np.asarray(X)
        self.n_features_in_ = len(rows.dtype.names or rows[0])
        return self

    def transform(self, X: ArrayLike) -> Matrix:
        checks.check_fitted(self)
        return np.hstack(
            [t.transform(picked(X, c)) for _, t, c in self.transformers_]
        )


def picked(X: ArrayLike, columns: Any) -> Array:
    X = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    try:
        if X.dtype.names is None:
            return np.asarray(checks.check_table_shape(X)[:, columns])
        if isinstance(columns, str):
            return np.asarray(X[columns])
        return np.column_stack([X[name] for name in columns])
    except IndexError:
        raise ValueError(f"X does not have the columns {columns}.") from None
