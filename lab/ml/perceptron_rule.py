"""The perceptron's learning rule, for a single row."""

from lab.ml.arrays import Vector


def updated(w: Vector, x: Vector, y: int) -> Vector:
    """The weights after meeting row x, whose label y is -1 or +1."""
    if y * (w @ x) > 0:  # the score has the label's sign: no mistake
        return w
    moved: Vector = w + y * x
    return moved
