"""What the author of an exercise writes: tasks, known slips and payoffs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lab.experiments.experiment import Result

Rng = np.random.RandomState
Function = Callable[..., Any]
Arguments = tuple[Any, ...]

SIZES = range(1, 9)


@dataclass(frozen=True)
class Slip:
    """A wrong solution. A learner whose results match it gets its message."""

    message: str
    function: Function


@dataclass(frozen=True)
class Task:
    """`cases(rng, size)` makes the arguments of one call, for each size from 1 to 8.

    Where several answers are right, `judge(answer, *arguments)` says what is wrong with one, or
    returns "". Unless `any_shape`, it only sees answers of the solution's shape, as arrays.
    `also_right` holds other ways to solve the task, which `mlab check` proves to pass.
    """

    solution: Function
    cases: Callable[[Rng, int], Arguments]
    hints: Sequence[str]
    slips: Sequence[Slip] = ()
    also_right: Sequence[Function] = ()
    judge: Callable[..., str] | None = None
    any_shape: bool = False
    no_loops: bool = False

    @property
    def name(self) -> str:
        return self.solution.__name__


@dataclass(frozen=True)
class Payoff:
    """`run(code, *data())` is timed twice: with the learner's module, and with the solution.

    It returns one figure. `score` and `claims` are formulas on its readings, as in a lesson.
    """

    title: str
    about: str
    data: Callable[[], Arguments]
    run: Callable[..., Result]
    score: str
    claims: Sequence[str]


def amounts(rng: Rng, *shape: int, low: float = -5, high: float = 5) -> Any:
    """Floats with one decimal, which a learner can work through by hand."""
    return np.round(rng.uniform(low, high, shape), 1) + 0.0
