"""Samples of marbles, from one bin and from many. A red marble is a wrong prediction."""

import numpy as np

from lab.experiments.controls import Number, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.descriptions import spoken
from lab.figures.error_curves import ErrorCurves
from lab.figures.grids import Grid, Tile
from lab.figures.marks import Columns, Label, Line, Points, Rule
from lab.figures.plot import Plot
from lab.ml.arrays import Array
from lab.ml.generalisation import hoeffding_bound, sample_complexity, tolerance

RED_IN_BIN = 0.4
SAMPLES = 5000
SIZES = (10, 20, 40, 60, 100, 160, 200, 300, 400)
BINS = (1, 3, 10, 30, 100, 300, 1000)
BUDGETS = (100, 200, 500, 750, 1000, 1500, 2000, 2500, 3000, 4000, 5000)
REPEATS = 100
HEADROOM = 1.25  # a rule goes behind the columns, where it hides none, and shows above them
LABEL_GAP = 0.12  # from a rule to the middle of the label beside it
STAR_LIFT = 0.15  # of the tallest column, so that the star cuts no hole in its own
RED, GREEN = Tile("✖", "bad", "bad", "red", 0.9), Tile("●", "good", "good", "green", 0.4)


@experiment(
    n=Number("sample size n", 20, (10, 20, 30, 40, 50, 60)),
    draw=Number("sample", 1, range(1, 21), playable=True),
)
def one_bin(n: int, draw: int) -> Result:
    is_red = np.random.RandomState(draw).rand(n) < RED_IN_BIN
    tiles = [[RED if red else GREEN for red in row] for row in is_red.reshape(-1, 10)]
    sample = Grid(tiles, f"A sample of {n} marbles", legend={"red": RED, "green": GREEN})
    fractions = [is_red.mean(), RED_IN_BIN]
    bars = Bars("Fraction red", ["sample", "bin"], fractions, ["bad", "muted"], ".0%", 1)
    return Result({"sample": sample, "fractions": bars}, {"red": is_red.mean(), "bin": RED_IN_BIN})


@memo
def red_counts(n: int) -> Array:
    """How many of the samples have 0, 1, … n red marbles."""
    return np.bincount(np.random.RandomState(0).binomial(n, RED_IN_BIN, SAMPLES), minlength=n + 1)


def is_far(n: int, epsilon: float) -> Array:
    # Rounding keeps a distance of exactly ε from counting as more than ε.
    return np.round(np.abs(np.arange(n + 1) / n - RED_IN_BIN), 9) > epsilon


def far_fraction(n: int, epsilon: float) -> float:
    return float(red_counts(n)[is_far(n, epsilon)].sum() / SAMPLES)


@experiment(
    n=Number("sample size n", 10, SIZES), epsilon=Number("tolerance ε", 0.1, steps(0.05, 0.2, 0.05))
)
def many_samples(n: int, epsilon: float) -> Result:
    counts, far = red_counts(n), is_far(n, epsilon)
    edges = (np.arange(n + 2) - 0.5) / n
    low, high, top = RED_IN_BIN - epsilon, RED_IN_BIN + epsilon, HEADROOM * counts.max()
    columns = [
        Rule("x", RED_IN_BIN, "bin's fraction", "ink"),
        Rule("x", low, tone="warn"),
        Rule("x", high, tone="warn"),
        Label(low - LABEL_GAP, top, "← bad", "warn"),
        Label(high + LABEL_GAP, top, "bad →", "warn"),
        Columns(edges, counts * far, "bad", "warn"),
        Columns(edges, counts * ~far, "within ε", "accent"),
    ]
    up = Axis("samples", 0, top)
    spread = Plot(Axis("fraction red in a sample", 0, 1, percent=True), up, columns)
    measured = [far_fraction(size, epsilon) for size in SIZES]
    bounds = np.minimum(1, [hoeffding_bound(size, epsilon) for size in range(max(SIZES) + 1)])
    curves = [
        Rule("x", n, "now"),
        Line(np.arange(len(bounds)), bounds, "bound (up to 1)", "ink", dashed=True, bold=True),
        Line(SIZES, measured, "measured", "warn"),
    ]
    curve = Plot(Axis("sample size n", 0, 400), Axis("fraction of bad samples", 0, 1), curves)
    readings = {
        "samples": SAMPLES,
        "far": far_fraction(n, epsilon),
        "bound": hoeffding_bound(n, epsilon),
        "bound_holds": all(np.less_equal(measured, bounds[list(SIZES)])),
    }
    return Result({"spread": spread, "curve": curve}, readings, [hoeffding_bound])


class ColumnMark(Points):
    """A marker above a column. Its height counts nothing, so the description leaves that out."""

    def describe(self, x: Axis, y: Axis) -> str:
        return f"{self.label} ({self.symbol}): at {x.label} = {spoken(x, np.ravel(self.x)[0])}."


@memo
def coin_errors(n: int) -> Array:
    """The errors of hypotheses that only guess, on n examples: (repeats, hypotheses)."""
    return np.random.RandomState(0).binomial(n, 0.5, (REPEATS, max(BINS)))


@experiment(bins=Number("hypotheses M", 1, BINS), n=Number("examples n", 20, (20, 50, 100, 400)))
def many_bins(bins: int, n: int) -> Result:
    errors = coin_errors(n)
    best = errors[0, :bins].min() / n
    counts = np.bincount(errors[0, :bins], minlength=n + 1)
    above_best = counts[errors[0, :bins].min()] + STAR_LIFT * counts.max()
    columns = [
        Rule("x", 0.5, "true error", "validation"),
        Columns((np.arange(n + 2) - 0.5) / n, counts, "", "train"),
        ColumnMark([best], [above_best], "the best", "ink", "★"),
    ]
    up = Axis("hypotheses", 0, HEADROOM * counts.max(), whole=True)
    spread = Plot(Axis("training error", 0, 1, percent=True), up, columns)
    means = [errors[:, :count].min(axis=1).mean() / n for count in BINS]
    curves = [ErrorCurves(BINS, means, [0.5] * len(BINS), "true", now=bins, gap=True)]
    error_axis = Axis("error of the best", 0, 0.6, percent=True)
    curve = Plot(Axis("hypotheses M", 1, max(BINS), log=True), error_axis, curves)
    readings = {"best": best, "mean_gap": 0.5 - means[BINS.index(bins)], "repeats": REPEATS}
    return Result({"spread": spread, "curve": curve}, readings, [hoeffding_bound, tolerance])


@experiment(
    n=Number("examples n", 100, BUDGETS),
    hypotheses=Number("hypotheses M", 1000, [10**power for power in range(7)], format=","),
)
def guarantee(n: int, hypotheses: int) -> Result:
    sizes = range(100, max(BUDGETS) + 1, 50)
    epsilon = tolerance(n, hypotheses)
    layers = [
        Line(sizes, [tolerance(size) for size in sizes], "one hypothesis", "muted", dashed=True),
        Line(sizes, [tolerance(size, hypotheses) for size in sizes], f"M = {hypotheses:,}"),
        Points([n], [epsilon], "your n", "ink", "◆"),
    ]
    plot = Plot(Axis("examples n", 0, max(BUDGETS)), Axis("tolerance ε", 0, 0.3), layers)
    readings = {"epsilon": epsilon, "needed": int(np.ceil(sample_complexity(0.05, hypotheses)))}
    return Result({"curve": plot}, readings, [tolerance, sample_complexity, hoeffding_bound])
