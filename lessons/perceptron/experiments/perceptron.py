"""Loan applicants, and a line that is set by hand and then by its own mistakes."""

import numpy as np

from lab.experiments.controls import Choice, Number, Point, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import class_points, here, so_far
from lab.figures.areas import Regions, grid_points
from lab.figures.arrows import Arrow
from lab.figures.axis import Axis
from lab.figures.confidence import from_scores
from lab.figures.marks import Line, Points
from lab.figures.plot import Layer, Plot
from lab.figures.sums import signed, sum_of_products, vector
from lab.figures.tables import Span, Words
from lab.ml.arrays import ArrayLike, Matrix, Vector
from lab.ml.perceptron import Update, perceptron_steps, updated, with_constant

Pair = tuple[float, float]

ACROSS, UP = (-3.0, 3.0), (-2.0, 2.0)
ANSWERS, LABELS = ("refuse", "approve"), ("refused", "approved")
APPLICANTS = 20
BANK_RULE = np.array([-1, 1, -1.5])  # w₀, salary, debt
MOST_UPDATES = 40
ARROW = np.array([2.0, -1.0])


def place(label: str, default: Pair) -> Point:
    return Point(label, default, (-2.5, 2.5), (-1.5, 1.5), (0.5, 0.5))


@memo
def applicants(exception: bool) -> tuple[Matrix, Vector]:
    """Examples on a coarse grid, so that each has its own cell. Labels are -1 and +1."""
    grid = np.array([(x, y) for x in steps(-2.5, 2.5, 0.5) for y in steps(-1.5, 1.5, 0.5)])
    clear = grid[np.abs(with_constant(grid) @ BANK_RULE) > 0.4]
    X = np.random.RandomState(2).permutation(clear)[:APPLICANTS]
    scores = with_constant(X) @ BANK_RULE
    y = np.sign(scores)
    if exception:
        y[scores.argsort(kind="stable")[3]] = 1  # poor, but with refusals all round
    return X, y


def sides(weights: ArrayLike, names: tuple[str, str]) -> Regions:
    """Where w₀ + w·x is negative or positive. At exactly 0 there is no class."""
    scores = with_constant(grid_points(ACROSS, UP)) @ np.asarray(weights)
    return Regions(np.where(scores == 0, -1, scores > 0), names, confidence=from_scores(scores))


def plane(layers: list[Layer]) -> Plot:
    return Plot(Axis("x₁", *ACROSS), Axis("x₂", *UP), layers, equal=True)


def loan_map(weights: Vector, exception: bool, under: list[Layer], over: list[Layer]) -> Plot:
    X, y = applicants(exception)
    rows = class_points(X, (y > 0).astype(int), LABELS)
    layers = [sides(weights, ANSWERS), *under, *rows, *over]
    return Plot(Axis("salary", *ACROSS), Axis("debt", *UP), layers, "synthetic", equal=True)


@experiment(x=place("x", (2, 1)))
def dot(x: Pair) -> Result:
    product = float(ARROW @ x)
    angle = "less than" if product > 0 else "more than" if product < 0 else "exactly"
    working: list[Span] = [
        f"w = {vector(ARROW)}",
        f"x = {vector(x)}",
        "",
        sum_of_products(ARROW, x),
        (f"w·x = {signed(product)}", "accent"),
        "",
        f"angle: {angle} 90°" if any(x) else "x has no direction",
    ]
    plot = plane([Arrow(ARROW, "w"), Arrow(x, "x", tone="ink")])
    return Result({"arrows": plot, "sum": Words(working, width=27)}, {"product": product})


def linear_scores(weights: Vector, X: Matrix) -> Vector:
    """w₀ + w·x for each example. Its sign is the predicted label."""
    return with_constant(X) @ weights


@experiment(w=place("w₁, w₂", (1, 1)), w0=Number("w₀", 0.0, steps(-3, 3, 0.5)))
def by_hand(w: Pair, w0: float) -> Result:
    X, y = applicants(False)
    weights = np.array([w0, *w])
    scores = linear_scores(weights, X)
    on_a_row = (np.array(w) == X).all(axis=1).any()
    arrow = Arrow(w, "w", aside=0.25 if on_a_row else 0)  # the row would hide the letter
    readings = {"mistakes": int(np.sum(y * scores <= 0)), "applicants": len(y)}
    return Result(
        {"map": loan_map(weights, False, [arrow], [])}, readings, [linear_scores, with_constant]
    )


@experiment(
    update=Toggle("update", False), y=Choice("label y", "+1", ("+1", "-1")), x=place("x", (-1, 1.5))
)
def one_update(update: bool, y: str, x: Pair) -> Result:
    """The rule with no constant input, so that all of w can be drawn."""
    before, label = np.array([1.5, -0.5]), int(y)
    wrong = bool(label * (before @ x) <= 0)
    after = updated(before, np.array(x), label) if update else before
    old_arrow = [Arrow(before, "o", "old w (o)")] if wrong and update else []
    layers = [
        sides([0, *after], ("−1", "+1")),
        *old_arrow,
        Arrow(after, "w"),
        Points([x[0]], [x[1]], "the example", "ink", "x"),
    ]
    readings = {
        "wrong": wrong,
        "before": float(before @ x),
        "score": float(after @ x),
        "w": vector(after),
    }
    return Result({"map": plane(layers)}, readings, [updated])


@memo
def history(exception: bool) -> list[Update]:
    return list(perceptron_steps(*applicants(exception), MOST_UPDATES))


def is_looping(updates: list[Update]) -> bool:
    """The same weights after the same example mean that all that follows will repeat."""
    return len({(update.row, *update.weights) for update in updates}) < len(updates)


@experiment(
    exception=Toggle("exception", False),
    updates=lambda s: Number("updates", 0, range(len(history(s["exception"]))), playable=True),
    pocket=Toggle("pocket", False),
    mark_next=Toggle("show the next example", True),
)
def training(exception: bool, updates: int, pocket: bool, mark_next: bool) -> Result:
    X, y = applicants(exception)
    whole = history(exception)
    seen, now = whole[: updates + 1], whole[updates]
    counts = [update.mistakes for update in seen]
    marks: list[Layer] = []
    if mark_next and not exception and updates + 1 < len(whole):
        row = whole[updates + 1].row
        label = f"next: {LABELS[int(y[row] > 0)]}"  # the ! hides the row's own marker
        marks.append(Points(X[row, :1], X[row, 1:], label, "ink", "!"))
    lines: list[Layer] = so_far(counts, updates)
    if pocket:
        best = [update.pocket_mistakes for update in seen]
        made = np.arange(len(seen))
        last = Line(made, counts, "last weights")
        lines = [Line(made, best, "pocket", "ink"), last, here(updates, now.mistakes)]
    # From below 0, so that a pocket with one mistake is not drawn level with 0.
    axes = Axis("updates", 0, len(whole) - 1, whole=True), Axis("mistakes", -1.5, APPLICANTS)
    figures = {
        "map": loan_map(now.pocket if pocket else now.weights, exception, [], marks),
        "curve": Plot(*axes, lines),
    }
    readings = {
        "mistakes": now.mistakes,
        "pocket_mistakes": now.pocket_mistakes,
        "shown_mistakes": now.pocket_mistakes if pocket else now.mistakes,
        "rises": int(np.sum(np.diff(counts) > 0)),
        "looping": is_looping(seen),
    }
    code = [perceptron_steps, updated] if pocket else [updated, perceptron_steps]
    return Result(figures, readings, code)
