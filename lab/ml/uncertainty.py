"""How far a measured score may be from the true one."""

from math import sqrt


def standard_error(accuracy: float, rows: int) -> float:
    """The typical gap between a measured accuracy and the true one.

    It is for one fixed model, scored on rows drawn independently. It is
    only rough when there are few right answers, or few wrong ones.
    """
    return sqrt(accuracy * (1 - accuracy) / rows)
