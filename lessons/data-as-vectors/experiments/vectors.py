"""Penguins as vectors, and two ways to turn an island into numbers."""

from itertools import permutations

import numpy as np
from numpy.random import RandomState

from lab import ml
from lab.data.bundled import load_table
from lab.data.table import Table
from lab.experiments.controls import Choice, Number
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import class_points
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.figures.tables import Sheet, Span

MEASURES = {
    "bill length": ("bill_length_mm", "mm"),
    "bill depth": ("bill_depth_mm", "mm"),
    "flipper": ("flipper_length_mm", "mm"),
    "mass": ("body_mass_g", "g"),
}
COLUMNS = [column for column, _ in MEASURES.values()]
FORMATS = (".1f", ".1f", ".0f", ".0f")  # so that the decimal points line up
PLOTTED = 60
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
ORDERS = [", ".join(order) for order in permutations(["Biscoe", "Dream", "Torgersen"])]


@memo
def penguins() -> Table:
    """Shuffled, so that the first few rows show every species."""
    table = load_table("penguins").complete(COLUMNS)
    return table.take(RandomState(0).permutation(len(table)))


def as_vector(values: list[float]) -> str:
    return "(" + ", ".join(f"{value:g}" for value in values) + ")"


@memo
def penguin_rows() -> list[list[str]]:
    examples = zip(penguins().matrix(COLUMNS), penguins()["species"])
    return [[str(i), *map(format, x, FORMATS), name] for i, (x, name) in enumerate(examples, 1)]


@experiment(row=lambda _: Number("penguin", 1, range(1, len(penguins()) + 1), selects="item"))
def browse(row: int) -> Result:
    X, species = penguins().matrix(COLUMNS), penguins()["species"]
    header = ["i", *(f"{name}, {unit}" for name, (_, unit) in MEASURES.items()), "species"]
    readings = {
        "m": len(X),
        "d": X.shape[1],
        "vector": as_vector(X[row - 1].tolist()),
        "species": species[row - 1],
        "raised": str(row).translate(RAISED),
        "lowered": str(row).translate(LOWERED),
        "third": X[row - 1, 2],
    }
    return Result({"table": Sheet(header, penguin_rows(), row - 1)}, readings)


@experiment(
    row=Number("penguin", 1, range(1, PLOTTED + 1)),
    up=Choice("upward axis", "bill depth", list(MEASURES)[1:]),
)
def as_point(row: int, up: str) -> Result:
    table = penguins().take(slice(PLOTTED))
    column, unit = MEASURES[up]
    X = table.matrix([COLUMNS[0], column])
    names, codes = np.unique(table["species"], return_inverse=True)
    star = Points(X[row - 1, :1], X[row - 1, 1:], "this penguin", "ink", "★")
    layers = [*class_points(X, codes, list(names)), star]
    axes = Axis("bill length, mm"), Axis(f"{up}, {unit}")
    # The guides lead the eye to the star, and from it to the axes. In words they add nothing.
    guides = [Rule("x", X[row - 1, 0], tone="faint"), Rule("y", X[row - 1, 1], tone="faint")]
    plot = Plot(*axes, [*guides, *layers], spoken=Plot(*axes, layers).describe())
    return Result({"plot": plot}, {"point": as_vector(X[row - 1].tolist())})


@experiment(
    order=Choice("order", ORDERS[0], ORDERS),
    code=Choice("encoding", "1, 2, 3", ["1, 2, 3", "one-hot"]),
)
def islands(order: str, code: str) -> Result:
    """Predict a penguin's mass from its island, with the same linear model for either code."""
    names, island, mass = order.split(", "), penguins()["island"], penguins()["body_mass_g"]
    places = np.array([[1], [2], [3]])
    codes = places if code == "1, 2, 3" else ml.OneHotEncoder().fit(places).transform(places)
    X = codes[[names.index(name) for name in island]]
    predicted = ml.LinearRegression().fit(X, mass).predict(codes)
    means = np.array([mass[island == name].mean() for name in names])
    numbered = code == "1, 2, 3"
    layers: list[Layer] = [Line(places[:, 0], predicted, "model", 1)] if numbered else []
    layers.append(Points(places[:, 0], means, "true mean", 0))
    ticks = {float(i + 1): f"{i + 1} {name}" for i, name in enumerate(names)}
    plot = Plot(Axis("island", 0.6, 3.4, ticks=ticks), Axis("mass, g", 3000, 5000), layers)
    # Each island keeps its line of the table, so that a number moves only if it has changed.
    rows: list[list[Span]] = [
        [name, as_vector(codes[i].tolist()), (f"{predicted[i]:,.0f}", "accent"), f"{means[i]:,.0f}"]
        for i, name in sorted(enumerate(names), key=lambda pair: pair[1])
    ]
    figures = {
        "line": plot,
        "table": Sheet(["island", "encoding", "predicted, g", "mean, g"], rows),
    }
    readings = {
        "biscoe": predicted[names.index("Biscoe")],
        "worst_miss": np.abs(predicted - means).max(),
    }
    return Result(figures, readings, [ml.LinearRegression if numbered else ml.OneHotEncoder])
