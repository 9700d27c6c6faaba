"""A few penguins, a query among them, and the vote of its neighbours."""

import numpy as np

from lab import ml
from lab.experiments.controls import Number, Point, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import class_points
from lab.experiments.problems import load_problem
from lab.figures.areas import GRID_COLUMNS, GRID_ROWS, Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points, segments
from lab.figures.plot import Layer, Plot
from lab.figures.tables import Sheet, Span, Words
from lab.figures.theme import marker
from lab.ml.arrays import Array, Matrix
from lab.ml.confidence import distance_ratio
from lab.ml.distances import euclidean

LENGTHS, DEPTHS = (33, 55), (12.5, 21.5)
PER_SPECIES = 5
PENGUINS = 3 * PER_SPECIES
MIN_SEPARATION = 1.6  # millimetres: any closer, and two markers could share a cell
RULER_ROW = (2, 2)
QUERY = Point("query", (37, 16), (34, 54), (13, 21), (1, 1))


@memo
def sample_penguins() -> tuple[Matrix, Array, list[str]]:
    """Real penguins, taken from each species in turn, and far enough apart to be told apart."""
    data = load_problem("penguins", "bill_length_mm, bill_depth_mm")
    X, y = data.X_train, data.y_train
    free = (([LENGTHS[0], DEPTHS[0]] < X) & ([LENGTHS[1], DEPTHS[1]] > X)).all(axis=1)
    chosen = []
    for turn in range(PENGUINS):
        row = np.flatnonzero(free & (y == turn % len(data.classes)))[0]
        free &= ml.euclidean_distances(X[[row]], X)[0] > MIN_SEPARATION
        chosen.append(row)
    return X[chosen], y[chosen], list(data.classes)


def bill_plot(layers: list[Layer]) -> Plot:
    return Plot(
        Axis("bill length, mm", *LENGTHS), Axis("bill depth, mm", *DEPTHS), layers, equal=True
    )


def query_mark(x: float, y: float) -> Points:
    return Points([x], [y], "query", "ink", "?")


@experiment(query=QUERY, k=Number("k", 1, range(1, 8)))
def vote(query: tuple[float, float], k: int) -> Result:
    X, y, names = sample_penguins()
    model = ml.KNeighborsClassifier(k).fit(X, y)
    distances, nearest = (found[0] for found in model.kneighbors([query]))
    votes = np.bincount(y[nearest], minlength=len(names))
    links = [
        segments(query, X[nearest[y[nearest] == code]], tone=code)
        for code in np.flatnonzero(votes).tolist()
    ]
    neighbour_rows: list[list[Span]] = [
        [(f"{marker(int(code))} {names[code]}".ljust(11), int(code)), f"{distance:.2f}"]
        for code, distance in zip(y[nearest], distances)
    ]
    figures = {
        "map": bill_plot([*links, *class_points(X, y, names), query_mark(*query)]),
        "list": Sheet(["neighbour", "distance"], neighbour_rows),
    }
    readings = {
        "penguins": len(y),
        "answer": names[model.predict([query])[0]],
        "nearest": names[y[nearest[0]]],
        "distance": distances[0],
        "votes": int(votes.max()),
        "share": model.predict_proba([query]).max(),
        "tied": bool(np.sum(votes == votes.max()) > 1),
        "tally": ", ".join(f"{name} {n}" for name, n in zip(names, votes) if n),
    }
    return Result(figures, readings, [ml.KNeighborsClassifier])


@experiment(query=QUERY)
def ratio(query: tuple[float, float]) -> Result:
    """The nearest penguin, against the nearest of any other species."""
    X, y, names = sample_penguins()
    distances = ml.euclidean_distances([query], X)[0]
    nearest = distances.argmin()
    rival = np.where(y == y[nearest], np.inf, distances).argmin()
    to_nearest, to_rival = (np.array([query, X[row]]).T for row in (nearest, rival))
    links = [
        Line(to_rival[0], to_rival[1], "to other class", "ink", thin=True),
        Line(to_nearest[0], to_nearest[1], "to nearest", "accent"),
    ]
    readings = {
        "distance": distances[nearest],
        "rival_distance": distances[rival],
        "ratio": distance_ratio(X, y, [query])[0],
    }
    plot = bill_plot([*links, *class_points(X, y, names), query_mark(*query)])
    return Result({"map": plot}, readings, [distance_ratio])


@experiment(query=Point("query", (6, 5), (0, 10), (0, 6), (1, 1)))
def ruler(query: tuple[float, float]) -> Result:
    """Euclidean distance as the long side of a right-angled triangle."""
    (x, y), (qx, qy) = RULER_ROW, query
    distance = ml.euclidean_distances([query], [RULER_ROW])[0, 0]
    across, up = abs(qx - x), abs(qy - y)
    layers = [
        Line([x, qx, qx], [y, y, qy], "the two differences", "muted", dashed=True),
        Line([x, qx], [y, qy], "distance"),
        Points([x], [y], "example"),
        query_mark(qx, qy),
    ]
    axes = Axis("feature 1", -0.5, 10.5, whole=True), Axis("feature 2", -0.5, 6.5, whole=True)
    sign = "=" if distance.is_integer() else "≈"
    working: list[Span] = [
        "",
        f"across  {across:g}",
        f"up      {up:g}",
        "",
        f"  √({across:g}² + {up:g}²)",
        f"= √{across**2 + up**2:g}",
        (f"{sign} {round(distance, 2):g}", "accent"),
    ]
    figures = {"triangle": Plot(*axes, layers, equal=True), "sum": Words(working, width=16)}
    return Result(figures, {"distance": distance}, [euclidean])


def voronoi_borders(X: Matrix) -> Matrix:
    """Points on the borders between Voronoi cells: where the nearest row changes."""
    grid = grid_points(LENGTHS, DEPTHS)
    owner = ml.euclidean_distances(grid, X).argmin(axis=1).reshape(GRID_ROWS, GRID_COLUMNS)
    places = grid.reshape(GRID_ROWS, GRID_COLUMNS, 2)
    beside = (places[:, 1:] + places[:, :-1])[owner[:, 1:] != owner[:, :-1]]
    above = (places[1:] + places[:-1])[owner[1:] != owner[:-1]]
    midpoints: Matrix = np.vstack([beside, above]) / 2
    return midpoints


@experiment(
    rows=Number("penguins", 3, range(3, PENGUINS + 1), playable=True),
    walls=Toggle("cell edges", True),
)
def cells(rows: int, walls: bool) -> Result:
    X, y, names = sample_penguins()
    X, y = X[:rows], y[:rows]
    answers = ml.KNeighborsClassifier(1).fit(X, y).predict(grid_points(LENGTHS, DEPTHS))
    layers: list[Layer] = [Regions(answers, names, model_settings={"k": 1})]
    if walls:
        wall = voronoi_borders(X)
        layers.append(Points(wall[:, 0], wall[:, 1], "cell edge", "muted", small=True))
    plot = bill_plot([*layers, *class_points(X, y, names)])
    return Result({"map": plot}, {}, [ml.KNeighborsClassifier])
