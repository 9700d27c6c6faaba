"""The labellings that a line can give, and what their number means for the gap."""

import numpy as np

from lab import ml
from lab.experiments.controls import Number, Point
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.marks import Label, Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.figures.tables import Sheet, Span
from lab.figures.theme import MARKERS
from lab.ml.generalisation import labellings, line_growth, sauer_bound, separating_line, vc_bound

LIMITS = (0.0, 10.0)
FIXED = ((2.0, 3.0), (8.0, 3.0), (8.0, 8.0))
NAMES = "ABCD"
CLASSES = ("class 0", "class 1")
SIZES = (30, 100, 300, 1000)
REPEATS = 30


@experiment(
    points=Number("points", 3, (3, 4)),
    labelling=lambda settings: Number(
        "labelling", 2, range(1, 2 ** settings["points"] + 1), playable=True, selects="item"
    ),
    last=lambda settings: Point(
        f"point {NAMES[settings['points'] - 1]}", (4.0, 8.0), (1, 9), (1, 9), (1, 1)
    ),
)
def lines(points: int, labelling: int, last: tuple[float, float]) -> Result:
    X, every = np.array([*FIXED[: points - 1], last]), labellings(points)
    found = [separating_line(X, y) for y in every]
    y, line = every[labelling - 1], found[labelling - 1]
    layers: list[Layer] = []
    if line is not None:
        w, b = line
        layers.append(Regions((grid_points(LIMITS, LIMITS) @ w + b > 0).astype(int), CLASSES))
    layers += [Label(a, b, name, below=True) for (a, b), name in zip(X, NAMES)]
    layers += [Points(X[y == code, 0], X[y == code, 1], CLASSES[code], code) for code in (0, 1)]
    layers.append(Points([last[0]], [last[1]], "", int(y[-1])))  # the mouse drags a lone point
    title = "No line gives this labelling" if line is None else "A line gives this labelling"
    plot = Plot(Axis("x₁", *LIMITS), Axis("x₂", *LIMITS), layers, title)
    rows: list[list[Span]] = [
        [
            *((MARKERS[code], int(code)) for code in labels),
            ("no", "bad") if each is None else ("yes", "good"),
        ]
        for labels, each in zip(every, found)
    ]
    sheet = Sheet([*NAMES[:points], "line?"], rows, labelling - 1)
    readings = {
        "separable": line is not None,
        "possible": sum(each is not None for each in found),
        "total": len(every),
        "distinct": len(np.unique(X, axis=0)) == points,
    }
    return Result({"plane": plot, "list": sheet}, readings, [separating_line, labellings])


@experiment(n=Number("points n", 3, range(1, 9)))
def growth(n: int) -> Result:
    sizes = range(1, 9)
    layers = [
        Rule("x", n, "now"),
        Line(sizes, [2**size for size in sizes], "all labellings", "warn", dashed=True, bold=True),
        Line(sizes, [line_growth(size) for size in sizes], "given by lines"),
    ]
    plot = Plot(Axis("points n", 1, 8, whole=True), Axis("labellings", 0, 260), layers)
    readings = {"possible": line_growth(n), "total": 2**n}
    return Result({"curve": plot}, readings, [line_growth, sauer_bound])


@memo
def mean_gap(n: int, features: int) -> float:
    """The gap of a linear classifier, fitted by least squares. Only the first feature matters."""
    rng = np.random.RandomState(0)
    X = rng.randn(2 * max(SIZES), features)
    y = np.sign(X[:, 0] + 0.5 * rng.randn(len(X)))
    gaps = []
    for _ in range(REPEATS):
        training, validation = np.split(rng.permutation(len(X)), [n])
        model = ml.LinearRegression().fit(X[training], y[training])
        is_wrong = np.sign(model.predict(X)) != y
        gaps.append(is_wrong[validation].mean() - is_wrong[training].mean())
    return float(np.mean(gaps))


@experiment(features=Number("features d", 2, (2, 5, 10, 20)), n=Number("examples n", 100, SIZES))
def gap(features: int, n: int) -> Result:
    size_axis = Axis("examples n", min(SIZES), max(SIZES), log=True)
    gaps = [mean_gap(size, features) for size in SIZES]
    bounds = [vc_bound(size, features + 1) for size in SIZES]
    measured = Line(SIZES, gaps, "measured gap", "validation")
    alone = Plot(size_axis, Axis("gap", -0.02, 0.4), [Rule("x", n, "now"), measured])
    layers = [
        Rule("x", n, "now"),
        Rule("y", 1, "largest possible gap"),
        Line(SIZES, bounds, "VC bound", "ink", dashed=True, bold=True),
        measured,
    ]
    both = Plot(size_axis, Axis("gap", -0.1, 3.5), layers)
    readings = {"gap": mean_gap(n, features), "bound": vc_bound(n, features + 1)}
    return Result({"measured": alone, "bound": both}, readings, [vc_bound, sauer_bound])
