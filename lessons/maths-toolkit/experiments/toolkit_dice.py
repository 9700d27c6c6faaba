"""Expected values, variances and sample means, with a die."""

import numpy as np

from lab.experiments.controls import Number
from lab.experiments.experiment import Result, experiment
from lab.experiments.plots import here
from lab.figures.axis import Axis
from lab.figures.marks import Columns, Line, Rule
from lab.figures.plot import Plot
from lab.ml.arrays import Vector
from lab.ml.foundations import expected_value, running_mean, variance

FACES = np.arange(1.0, 7.0)
FAIR = np.full(6, 1 / 6)
ROLLS = (2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000)


def _columns(values: Vector, probabilities: Vector, width: float) -> Columns:
    """A column at each value. Columns of no height make the gaps between them."""
    edges = np.column_stack([values - width / 2, values + width / 2]).ravel()
    heights = np.column_stack([probabilities, np.zeros(len(values))]).ravel()[:-1]
    return Columns(edges, heights)


@experiment(six=Number("P(6)", 0.3, (0, 0.1, 1 / 6, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1), ".2f"))
def die(six: float) -> Result:
    probabilities = np.append(np.full(5, (1 - six) / 5), six)
    mean = expected_value(FACES, probabilities)
    # The rule goes behind the columns, or it would cut one into two.
    layers = [Rule("x", mean, "E[X]", 1), _columns(FACES, probabilities, 0.6)]
    axis = Axis("probability", 0, max(0.5, 1.15 * six))
    plot = Plot(Axis("value x", 0.5, 6.5, ticks=FACES.tolist()), axis, layers)
    readings = {"mean": mean, "variance": variance(FACES, probabilities)}
    return Result({"distribution": plot}, readings, [expected_value, variance])


@experiment(
    rolls=Number("rolls", 10, ROLLS, playable=True),
    seed=Number("trial", 1, range(1, 10)),
)
def settle(rolls: int, seed: int) -> Result:
    means = running_mean(np.random.RandomState(seed).choice(FACES, rolls))
    # E[X] is a line, because a rule can be half a row from its value.
    layers = [
        Line([1, ROLLS[-1]], [expected_value(FACES, FAIR)] * 2, "E[X]", 1, thin=True),
        Line(np.arange(1, rolls + 1), means, "sample mean", 0),
        here(rolls, means[-1], "ink"),
    ]
    plot = Plot(Axis("rolls", 1, ROLLS[-1], log=True), Axis("mean", 1, 6), layers)
    return Result({"means": plot}, {"mean": means[-1]}, [running_mean])


@experiment(n=Number("dice n", 1, (1, 2, 4, 9, 16)))
def many_dice(n: int) -> Result:
    probabilities = FAIR
    for _ in range(n - 1):
        probabilities = np.convolve(probabilities, FAIR)  # exact, for the sum with one more die
    means = np.arange(n, 6 * n + 1) / n
    if n <= 2:
        columns = _columns(means, probabilities, 0.6 / n)
    else:  # too many to stand apart
        columns = Columns(np.arange(n - 0.5, 6 * n + 1) / n, probabilities)
    axis = Axis("probability", 0, 1.1 * probabilities.max())
    plot = Plot(Axis("mean of the dice", 0.5, 6.5, ticks=FACES.tolist()), axis, [columns])
    readings = {"sd": np.sqrt(variance(means, probabilities))}
    return Result({"distribution": plot}, readings, [variance, expected_value])
