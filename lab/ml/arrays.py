"""Names for the shapes of arrays."""

from typing import Any, TypeAlias

from numpy.typing import ArrayLike, NDArray

__all__ = ["Array", "ArrayLike", "Labels", "Matrix", "Vector"]

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Array  # (rows, columns) of numbers
Vector: TypeAlias = Array  # (rows,) of numbers
Labels: TypeAlias = Array  # (rows,) of class names or numbers
