"""A made-up bank: a lending rule set by hand, found by search, or merely memorised."""

import numpy as np
from numpy.random import RandomState

from lab.experiments.controls import Choice, Number, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Line, Points
from lab.figures.plot import Layer, Plot
from lab.figures.theme import Tone
from lab.ml.arrays import Array, Matrix
from lab.ml.first_learners import best_so_far, from_memory, lends

SALARIES, DEBTS = (10, 100), (0, 40)
TRUE_RULE = (26, 1.35)  # between the sliders' values, so that the search can beat them
PAST, HELD_OUT = 40, 200
TRIES = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000)
BAR = Number("salary needed", 80, range(10, 100, 10))
PENALTY = Number("debt penalty", 0.0, steps(0, 3, 0.5))


@memo
def customers() -> tuple[Matrix, Array, Matrix, Array]:
    """Past customers and whether they repaid, then the same for held-out ones."""
    rng = RandomState(3)
    # One past customer to a patch of the plot, so that no marker hides another.
    patches = np.array([(s, d) for s in np.arange(13, 99, 4) for d in np.arange(2, 40, 4)])
    past = rng.permutation(patches)[:PAST] + rng.uniform(-0.5, 0.5, (PAST, 2))
    new = np.column_stack([rng.uniform(*SALARIES, HELD_OUT), rng.uniform(*DEBTS, HELD_OUT)])
    return past, lends(*TRUE_RULE, past), new, lends(*TRUE_RULE, new)


@memo
def search() -> tuple[Matrix, Array]:
    """Rules drawn at random, and the best so far after each try."""
    rules = RandomState(1).uniform([10, 0], [90, 3], (TRIES[-1], 2)).round(1)
    return rules, best_so_far(rules, *customers()[:2])


def mistakes_of(bar: float, penalty: float) -> int:
    X, repaid = customers()[:2]
    return int(np.sum(lends(bar, penalty, X) != repaid))


def border(bar: float, penalty: float, label: str, dashed: bool = False) -> Line:
    debts = np.array(DEBTS)
    return Line(bar + penalty * debts, debts, label, "ink", dashed)


def ledger(bar: float, penalty: float, *lines: Line) -> Plot:
    X, repaid = customers()[:2]
    answers = lends(bar, penalty, grid_points(SALARIES, DEBTS))
    layers: list[Layer] = [
        Regions(np.where(answers, 0, 1), ["lend", "refuse"], verb=""),
        *lines,
        Points(X[repaid, 0], X[repaid, 1], "repaid", 0, "●"),
        Points(X[~repaid, 0], X[~repaid, 1], "did not repay", 1, "▲"),
    ]
    axes = Axis("salary, £1,000s", *SALARIES), Axis("debt, £1,000s", *DEBTS)
    return Plot(*axes, layers, "synthetic")


@experiment(bar=BAR, penalty=PENALTY)
def by_hand(bar: int, penalty: float) -> Result:
    readings = {
        "customers": PAST,
        "mistakes": mistakes_of(bar, penalty),
        "fewest_upright": min(mistakes_of(b, 0) for b in BAR.values),
    }
    plot = ledger(bar, penalty, border(bar, penalty, "the line"))
    return Result({"map": plot}, readings, [lends])


@experiment(bar=BAR, penalty=PENALTY, tries=Number("rules tried", 1, TRIES, ",", playable=True))
def by_search(bar: int, penalty: float, tries: int) -> Result:
    rules, kept = search()
    best_bar, best_penalty = rules[kept[tries - 1]]
    latest_bar, latest_penalty = rules[tries - 1]
    lines = (
        border(latest_bar, latest_penalty, "latest try", dashed=True),
        border(best_bar, best_penalty, "best so far"),
    )
    readings = {
        "mistakes": mistakes_of(best_bar, best_penalty),
        "yours": mistakes_of(bar, penalty),
        "fewest_by_hand": min(mistakes_of(b, p) for b in BAR.values for p in PENALTY.values),
    }
    plot = ledger(best_bar, best_penalty, *lines)
    return Result({"map": plot}, readings, [best_so_far, lends])


@experiment(who=Choice("customers", "past", ["past", "new"]))
def memoriser(who: str) -> Result:
    past, repaid, new, new_repaid = customers()
    X, truth = (past, repaid) if who == "past" else (new, new_repaid)
    rules, kept = search()
    bar, penalty = rules[kept[-1]]
    line = np.mean(lends(bar, penalty, X) == truth)
    notebook = np.mean(from_memory(past, repaid, X) == truth)
    title = f"right answers, {len(X)} {who} customers"
    tone: Tone = "train" if who == "past" else "validation"
    bars = Bars(title, ["line", "memoriser"], [line, notebook], [tone, tone], ".1%", 1)
    readings = {"line": line, "notebook": notebook, "customers": len(X)}
    return Result({"scores": bars}, readings, [from_memory, lends])
