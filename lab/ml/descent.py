"""Gradient descent: find a line by walking downhill on its loss."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from lab.ml import checks
from lab.ml.arrays import ArrayLike, Matrix, Vector
from lab.ml.linear import LinearModel
from lab.ml.watch import tick


class Line(NamedTuple):
    coef: Vector  # (d,)
    intercept: float
    loss: float  # the mean squared error


def descent_steps(
    X: Matrix,
    y: Vector,
    learning_rate: float = 0.1,
    max_iter: int = 1000,
    start: tuple[Vector, float] | None = None,
) -> Iterator[Line]:
    """The first line (`start`, or all zeros), then one after each step.

    With too large a rate the loss grows. The steps then end early, just
    before it overflows, so every number that they give is finite.
    """
    w, b = start or (np.zeros(X.shape[1]), 0.0)
    for _ in range(max_iter + 1):
        with np.errstate(over="ignore", invalid="ignore"):
            loss, slope_w, slope_b = mse_and_gradient(w, b, X, y)
            line = Line(w, b, loss)
            w = w - learning_rate * slope_w
            b = b - learning_rate * slope_b
        if not np.isfinite(loss):
            return
        yield line


def mse_and_gradient(
    w: Vector, b: float, X: Matrix, y: Vector
) -> tuple[float, Vector, float]:
    """The loss, and its slopes along each weight (d,) and along b."""
    misses, n = X @ w + b - y, len(y)
    loss = float(misses @ misses) / n  # Σ (ŷ - y)² / n
    return loss, 2 / n * (misses @ X), 2 / n * float(misses.sum())


class GradientDescentRegressor(LinearModel):
    """Linear regression, where each step looks at all the rows.

    It stops when a step lowers the loss by less than the share `tol` of
    it. `loss_curve_` holds the loss at the start and after each step.
    """

    def __init__(
        self,
        learning_rate: float = 0.1,
        *,
        max_iter: int = 1000,
        tol: float = 1e-8,
    ) -> None:
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.tol = tol

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.check_positive("learning_rate", self.learning_rate)
        checks.check_count("max_iter", self.max_iter)
        checks.check_positive("tol", self.tol, or_zero=True)
        X, y = checks.regression_rows(self, X, y)
        steps = descent_steps(X, y, self.learning_rate, self.max_iter)
        line = next(steps)
        losses = [line.loss]
        for done in range(self.max_iter):
            tick(done, self.max_iter)
            line = next(steps, line._replace(loss=np.inf))
            gain = losses[-1] - line.loss
            # At a safe rate this loss never rises, except by rounding.
            if gain < -1e-12 * losses[0]:
                raise ValueError(
                    f"Gradient descent diverged: the loss rose at step "
                    f"{done + 1}. Scale the columns with StandardScaler, "
                    f"or choose a learning_rate below {self.learning_rate}."
                )
            losses.append(line.loss)
            if gain <= self.tol * line.loss:
                break
        self.coef_, self.intercept_ = line.coef, line.intercept
        self.loss_curve_, self.n_iter_ = losses, len(losses) - 1
        return self
