"""Three ways to measure a distance, and the shapes that each one makes."""

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.experiments.controls import Choice, Number, Point, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import class_points
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Line, Points, segments
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Array, Matrix
from lab.ml.distances import euclidean, manhattan, whitening

RULERS = {"Euclidean": ml.euclidean_distances, "city block": ml.manhattan_distances}
TEXTBOOK = {"Euclidean": euclidean, "city block": manhattan, "Mahalanobis": whitening}
METRICS = {"Euclidean": "euclidean", "city block": "manhattan", "Mahalanobis": "mahalanobis"}
NAMES = {"city block": "Manhattan"}
TONES = {"Euclidean": 0, "city block": 1}
RULER = Choice("distance", "Euclidean", list(RULERS), NAMES)
CAFES = {"A": (4, 4), "B": (6, 1)}
ORIGIN = [(0, 0)]
RADIUS = 3


def directions() -> Matrix:
    angles = np.linspace(0, 2 * np.pi, 73)
    return np.column_stack([np.cos(angles), np.sin(angles)])


@experiment(you=Point("you", (1, 5), (0, 12), (0, 5), (1, 1)))
def town(you: tuple[float, float]) -> Result:
    places, (x, y) = np.array(list(CAFES.values())), you
    crow, taxi = (measure([you], places)[0] for measure in RULERS.values())
    corners = np.mgrid[:13, :6].reshape(2, -1)
    flies, drives = places[crow.argmin()], places[taxi.argmin()]
    layers: list[Layer] = [
        Points(corners[0], corners[1], "", "muted", small=True),
        Line([x, drives[0], drives[0]], [y, y, drives[1]], "Manhattan", TONES["city block"]),
        Line([x, flies[0]], [y, flies[1]], "Euclidean", TONES["Euclidean"], thin=True),
        *(Points([a], [b], "café", "ink", name) for name, (a, b) in CAFES.items()),
        Points([x], [y], "you", "ink", "★"),
    ]
    east, north = Axis("blocks east", -0.5, 12.5), Axis("blocks north", -0.5, 5.5, whole=True)
    readings = {"crow_a": crow[0], "crow_b": crow[1], "taxi_a": taxi[0], "taxi_b": taxi[1]}
    names = list(CAFES)
    cafes = " and ".join(f"{name} at {place}" for name, place in CAFES.items())
    spoken = (
        f"A town, in blocks (east, north). You are at ({x:g}, {y:g}), with cafés {cafes}. "
        f"The nearest is {names[crow.argmin()]} by Euclidean distance, "
        f"and {names[taxi.argmin()]} by Manhattan distance."
    )
    plot = Plot(east, north, layers, equal=True, spoken=spoken)
    return Result({"map": plot}, readings, [euclidean, manhattan])


@experiment(ruler=RULER, compare=Toggle("show the Euclidean circle", False))
def ball(ruler: str, compare: bool) -> Result:
    """The points whose distance from the origin is RADIUS."""
    edge = RADIUS * directions() / RULERS[ruler](directions(), ORIGIN)
    # A quiz asks which distance makes the shape, so only a comparison names it.
    name, tone = (NAMES.get(ruler, ruler), TONES[ruler]) if compare else (f"{RADIUS} away", 0)
    outline = Line(edge[:, 0], edge[:, 1], name, tone)
    layers = [outline, Points([0], [0], "you", "ink", "★")]
    if compare and ruler != "Euclidean":
        circle = RADIUS * directions()
        layers.insert(
            0, Line(circle[:, 0], circle[:, 1], "Euclidean", TONES["Euclidean"], thin=True)
        )
    plot = Plot(Axis("east", -4, 4), Axis("north", -3.5, 3.5), layers, equal=True)
    readings = {"reach": edge[:, 0].max(), "diagonal": edge.min(axis=1).max()}
    return Result({"ball": plot}, readings, [TEXTBOOK[ruler]])


def parts_of(name: str, labels: list[str], terms: Array, tone: int) -> Bars:
    title = f"{name}: parts of {terms.sum()}"
    return Bars(title, labels, terms / terms.sum(), [tone] * len(terms), ".1%", 1)


@experiment(last=Number("last difference", 1, range(1, 11)))
def one_big_gap(last: int) -> Result:
    differences, zeros = np.array([1, 1, 1, 1, last]), np.zeros((1, 5))
    block = ml.manhattan_distances([differences], zeros)[0, 0]
    squared = ml.euclidean_distances([differences], zeros)[0, 0] ** 2
    # Padded, so that a label's last number does not run into the percentage beside it.
    sizes = [f"|{difference}| = {difference}".ljust(11) for difference in differences]
    squares = [f"{difference}² = {difference**2}".ljust(11) for difference in differences]
    figures = {
        "block": parts_of("Manhattan", sizes, differences, TONES["city block"]),
        "squared": parts_of("Euclidean²", squares, differences**2, TONES["Euclidean"]),
    }
    return Result(figures, {"block": block, "squared": round(squared)}, [euclidean, manhattan])


@memo
def penguin_cloud() -> Matrix:
    X = load_table("penguins").complete(["body_mass_g"])
    return ml.StandardScaler().fit_transform(X.matrix(["flipper_length_mm", "body_mass_g"]))


@experiment(query=Point("query", (1, 1), (-3, 3), (-2.5, 2.5), (0.5, 0.5)))
def cloud(query: tuple[float, float]) -> Result:
    """The ring holds every place that Mahalanobis distance puts 2 from the centre."""
    X = penguin_cloud()
    W = whitening(X)
    ring = 2 * directions() / ml.euclidean_distances(directions() @ W, ORIGIN)
    layers = [
        Points(X[:, 0], X[:, 1], "penguins", 0, small=True),
        Line(ring[:, 0], ring[:, 1], "Mahalanobis 2"),
        Points([0], [0], "centre", "ink", "+"),
        Points([query[0]], [query[1]], "query", 1, "?"),
    ]
    plot = Plot(
        Axis("flipper, z-score", -4, 4), Axis("mass, z-score", -2.6, 2.6), layers, equal=True
    )
    readings = {
        "euclidean": ml.euclidean_distances([query], ORIGIN)[0, 0],
        "mahalanobis": ml.euclidean_distances(np.array([query]) @ W, ORIGIN)[0, 0],
    }
    return Result({"cloud": plot}, readings, [whitening])


@experiment(ruler=Choice("distance", "Euclidean", list(METRICS), NAMES))
def boundary(ruler: str) -> Result:
    """Two classes lie in long, slanting bands, side by side."""
    along = np.linspace(-4.5, 4.5, 6)
    y = np.arange(len(along)) % 2
    X = np.column_stack([along, 0.45 * along + 0.4 * (1 - 2 * y)])
    names, view = ["A", "B"], ((-6, 6), (-3, 3))
    model = ml.KNeighborsClassifier(1, metric=METRICS[ruler]).fit(X, y)
    answers = model.predict(grid_points(*view))
    usual = ml.KNeighborsClassifier(1).fit(X, y).predict(grid_points(*view))
    bands = X[[[0, -2], [1, -1]]]  # from each class's first point to its last
    layers = [
        Regions(answers, names, model_settings=model.get_params()),
        segments(bands[:, 0], bands[:, 1], "a band"),
        *class_points(X, y, names),
    ]
    axes = Axis("feature 1", *view[0]), Axis("feature 2", *view[1])
    on_bands = np.vstack([np.linspace(first, last, 50) for first, last in bands])
    readings = {
        "changed": np.mean(answers != usual),
        "bands_right": model.score(on_bands, np.repeat([0, 1], 50)),
    }
    plot = Plot(*axes, layers, "synthetic", equal=True)
    return Result({"map": plot}, readings, [TEXTBOOK[ruler], ml.KNeighborsClassifier])
