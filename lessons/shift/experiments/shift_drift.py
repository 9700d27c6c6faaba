"""A rule that drifts: synthetic renters care ever less for size, and more for a garden."""

from collections.abc import Sequence

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.maps import regions_of
from lab.experiments.memo import memo
from lab.experiments.plots import class_points
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.marks import Label, Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Array, Matrix, Vector

MONTHS = 18  # in this time the true boundary makes a quarter turn
SCALE, MIDDLE = (0, 10), 5
CLASSES = ("disliked", "liked")
FIRST_ROWS, CHECKED, SHOWN = 200, 400, 40
MONTHLY_ROWS, HISTORIES = 6, 20
WINDOWS = (1, 2, 3, 4, 6, 9, 12, 15, 18)
TASTES, FLATS = "tastes", "the flats"
NAMES = {TASTES: "preferences", FLATS: "apartments"}
USUAL_ALARMS = 0.05
GOOD_ENOUGH = 0.88


def taste(month: int) -> Vector:
    """How much size counts, and how much garden does."""
    angle = np.pi / 2 * month / MONTHS
    return np.array([np.cos(angle), np.sin(angle)])


def liked(X: Matrix, month: int) -> Array:
    return np.where((X - MIDDLE) @ taste(month) > 0, 1, 0)


def flats(rows: int, seed: int) -> Matrix:
    return np.random.RandomState(seed).uniform(*SCALE, (rows, 2))


@memo
def first_model() -> ml.KNeighborsClassifier:
    X = flats(FIRST_ROWS, 0)
    return ml.KNeighborsClassifier(5).fit(X, liked(X, 0))


@memo
def first_map() -> Regions:
    return regions_of(first_model(), grid_points(SCALE, SCALE), CLASSES)


def unusual_fraction(model: ml.KNeighborsClassifier, X: Matrix) -> float:
    """The fraction of X that is unusually far from every training example."""
    usual, _ = model.kneighbors(flats(CHECKED, 99), 1)  # before any shift
    limit = np.quantile(usual, 1 - USUAL_ALARMS)
    distances, _ = model.kneighbors(X, 1)
    return float(np.mean(distances > limit))


@memo
def record(change: str) -> Matrix:
    """For each month, the first model's accuracy and the fraction of unusual examples."""
    model = first_model()
    months = []
    for month in range(MONTHS + 1):
        X = flats(CHECKED, 1 + month)
        if change == FLATS:
            X[:, 1] *= 1 + month / MONTHS  # gardens grow until they are twice the size
        y = liked(X, month if change == TASTES else 0)
        months.append([model.score(X, y), unusual_fraction(model, X)])
    return np.array(months)


def flats_plot(X: Matrix, y: Array, month: int, under: Sequence[Layer], title: str) -> Plot:
    """Labelled apartments, with the true boundary of one month."""
    (by_size, by_garden), reach = taste(month), np.array([-2, 2]) * MIDDLE
    boundary = Line(MIDDLE - reach * by_garden, MIDDLE + reach * by_size, "true boundary", "ink")
    layers = [*under, boundary, *class_points(X, y, CLASSES)]
    return Plot(Axis("size", *SCALE), Axis("garden", *SCALE), layers, title)


@experiment(month=Number("month", 0, range(MONTHS + 1), playable=True))
def drift(month: int) -> Result:
    X = flats(SHOWN, 50)
    plot = flats_plot(X, liked(X, month), month, [first_map()], "synthetic")
    return Result({"map": plot}, {"accuracy": record(TASTES)[month, 0]}, [ml.KNeighborsClassifier])


@experiment(change=Choice("what changes", TASTES, (TASTES, FLATS), NAMES))
def alarm(change: str) -> Result:
    accuracy, strange = record(change).T
    months = np.arange(MONTHS + 1)
    layers = [
        Line(months, accuracy, "accuracy", "accent"),
        Line(months, strange, "unusual", "warn"),
        Label(1, accuracy[1] - 0.05, "accuracy", "accent", below=True),
        Label(16, strange[16] + 0.1, "unusual", "warn"),
    ]
    axes = Axis("month", 0, MONTHS, whole=True), Axis("fraction of examples", 0, 1, percent=True)
    readings = {
        "first_strange": strange[0],
        "last_strange": strange[-1],
        "last_accuracy": accuracy[-1],
    }
    plot = Plot(*axes, layers, "synthetic")
    return Result({"watch": plot}, readings, [unusual_fraction, ml.KNeighborsClassifier])


def kept_examples(window: int, history: int) -> tuple[Matrix, Array]:
    """The apartments of the latest months, each labelled by the taste of its own month."""
    past = flats(MONTHS * MONTHLY_ROWS, 100 + history).reshape(MONTHS, MONTHLY_ROWS, 2)
    y = np.concatenate([liked(past[month], month) for month in range(MONTHS - window, MONTHS)])
    return past[-window:].reshape(-1, 2), y


@memo
def retrained_accuracy(window: int) -> float:
    """In the last month, learning from the months just before it. A mean over histories."""
    now, scores = flats(CHECKED, 99), []
    for history in range(HISTORIES):
        model = ml.KNeighborsClassifier(5).fit(*kept_examples(window, history))
        scores.append(model.score(now, liked(now, MONTHS)))
    return float(np.mean(scores))


@experiment(
    window=Number("months kept", MONTHS, WINDOWS), examples=Toggle("show the examples", False)
)
def retrain(window: int, examples: bool) -> Result:
    accuracy = retrained_accuracy(window)
    tried = [months for months in WINDOWS if months >= window]
    layers = [
        Rule("y", GOOD_ENOUGH, "goal"),
        Line(tried, [retrained_accuracy(months) for months in tried]),
        Points([window], [accuracy], "your choice", "ink", "★"),
    ]
    up = Axis("validation accuracy", 0.5, 0.95, percent=True)
    plot = Plot(Axis("months kept", 0, MONTHS + 1, whole=True), up, layers, "synthetic")
    readings = {
        "accuracy": accuracy,
        "rows": window * MONTHLY_ROWS,
        "monthly": MONTHLY_ROWS,
        "enough": GOOD_ENOUGH,
    }
    figures = {"curve": plot}
    if examples:
        kept = flats_plot(*kept_examples(window, 0), MONTHS, [], "examples kept")
        figures = {"kept": kept, **figures}
    return Result(figures, readings, [ml.KNeighborsClassifier])
