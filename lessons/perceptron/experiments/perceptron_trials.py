"""The perceptron on many random problems: the work it does, and how near it gets."""

import numpy as np
from numpy.random import RandomState

from lab.experiments.controls import Number
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import class_points
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.confidence import from_scores
from lab.figures.marks import Line
from lab.figures.plot import Plot
from lab.ml.arrays import Matrix, Vector
from lab.ml.perceptron import perceptron_steps, with_constant
from lab.ml.perceptron_trials import disagreement, trial
from lab.ml.watch import part, tick

SQUARE = (-1.0, 1.0)
FEATURE_COUNTS = (2, 5, 10, 20)
RULE = np.array([0.2, 0.6, 0.8])  # (w₁, w₂) has length 1, so a score is a distance
TRIALS = Number("trials", 100, (10, 100, 1000))


@memo
def averages(rows: int, features: int, trials: int) -> tuple[float, float]:
    """The mean number of updates, and the mean disagreement with the true rule."""
    rng, outcomes = RandomState(0), []
    for done in range(trials):
        tick(done, trials)
        _, rule, learned, updates = trial(rows, features, rng)
        outcomes.append((updates, disagreement(rule, learned, rng)))
    mean_updates, mean_disagreement = np.mean(outcomes, axis=0).tolist()
    return mean_updates, mean_disagreement


@experiment(rows=Number("examples n", 10, (10, 20, 50, 100)), trials=TRIALS)
def more_rows(rows: int, trials: int) -> Result:
    X, rule, learned, _ = trial(rows, 2, RandomState(1))
    rule, learned = (weights * np.sign(rule[2]) for weights in (rule, learned))  # +1 on top
    scores = with_constant(grid_points(SQUARE, SQUARE)) @ learned
    ends, names = np.array(SQUARE), ("−1", "+1")
    layers = [
        Regions((scores > 0).astype(int), names, confidence=from_scores(scores)),
        Line(ends, -(rule[0] + rule[1] * ends) / rule[2], "true line", "ink", thin=True),
        *class_points(X, (with_constant(X) @ rule > 0).astype(int), names),
    ]
    plot = Plot(Axis("x₁", *SQUARE), Axis("x₂", *SQUARE), layers, "one synthetic trial")
    updates, wrong = averages(rows, 2, trials)
    return Result({"map": plot}, {"updates": updates, "wrong": wrong}, [trial, perceptron_steps])


@experiment(rows=Number("examples n", 20, (10, 20, 50)), trials=TRIALS)
def more_features(rows: int, trials: int) -> Result:
    outcomes = []
    for index, features in enumerate(FEATURE_COUNTS):
        with part(index, len(FEATURE_COUNTS)):
            outcomes.append(averages(rows, features, trials))
    updates, wrong = np.transpose(outcomes)
    labels = [f"{features:>2} features" for features in FEATURE_COUNTS]
    figures = {
        "updates": Bars("mean updates", labels, updates, format=".0f", limit=80),
        "wrong": Bars("error on new examples", labels, wrong, format=".0%", limit=0.4),
    }
    readings = {
        "updates_at_2": updates[0],
        "updates_at_20": updates[-1],
        "wrong_at_2": wrong[0],
        "wrong_at_20": wrong[-1],
    }
    return Result(figures, readings, [disagreement, trial])


def separated(margin: float, rng: RandomState) -> tuple[Matrix, Vector]:
    """Fifty labelled examples, none of them nearer than `margin` to the true line."""
    X = rng.uniform(*SQUARE, (500, 2))
    X = X[np.abs(with_constant(X) @ RULE) >= margin][:50]
    return X, np.sign(with_constant(X) @ RULE)


@memo
def mean_updates_at(margin: float, trials: int) -> float:
    rng, counts = RandomState(0), []
    for done in range(trials):
        tick(done, trials)
        path = list(perceptron_steps(*separated(margin, rng), 100_000))
        counts.append(len(path) - 1)
    return float(np.mean(counts))


@experiment(margin=Number("margin", 0.4, (0.01, 0.05, 0.1, 0.2, 0.4)), trials=TRIALS)
def margins(margin: float, trials: int) -> Result:
    X, y = separated(margin, RandomState(0))
    ends = np.array(SQUARE)
    below, middle, above = (
        (score - RULE[0] - RULE[1] * ends) / RULE[2] for score in (-margin, 0, margin)
    )
    layers = [
        Line(ends, middle, "true line", "ink"),
        Line(ends, np.array([below, above]), "margin", "muted"),
        *class_points(X, (y > 0).astype(int), ("−1", "+1")),
    ]
    plot = Plot(Axis("x₁", *SQUARE), Axis("x₂", *SQUARE), layers, "one synthetic trial")
    return Result({"map": plot}, {"updates": mean_updates_at(margin, trials)}, [perceptron_steps])
