"""Where to put pizza kitchens: inertia, starts, the elbow, and shapes that defeat k-means."""

import numpy as np
from numpy.random import RandomState

from lab import ml
from lab.data.synthetic import rings
from lab.experiments.controls import Choice, Number, Point, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import here, so_far
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.legend import LegendEntry
from lab.figures.marks import Label, Line, Mixed, Points, key_entry, segments
from lab.figures.plot import Layer, Plot
from lab.figures.theme import Theme, Tone, marker
from lab.ml.arrays import Array, Matrix
from lab.ml.kmeans import Clustering, assign, kmeans_steps, move
from lab.ml.textbook import RanItself
from lab.text import count

VILLAGES = np.array([[4.2, 1.8], [4.8, 8.2], [11.8, 8.2], [11.2, 1.8]])
HOMES = 48
HAMLET = np.array([[1.0, 2], [2, 6], [3, 1], [4, 4], [15, 7]])
START_SEEDS = (28, 12, 0, 3, 16, 5)  # some of these end in a poor local minimum
MOST_KITCHENS = 8
EAST, NORTH = (0, 16), (0, 10)
# For text descriptions: each town, and the names of its true groups.
TOWNS = {
    "villages": (
        "four villages, at the corners of a rectangle",
        [f"{side} village" for side in ("south-west", "north-west", "north-east", "south-east")],
    ),
    "rings": ("a small ring of homes, inside a large one", ["inner ring", "outer ring"]),
    "streets": ("two long streets, each from west to east", ["south street", "north street"]),
    "city and hamlet": (
        "a wide city, and a hamlet (a tiny village) to its east",
        ["city", "hamlet"],
    ),
    "even scatter": ("homes spread evenly, with no groups", ["scatter"]),
}
CODE = (RanItself(kmeans_steps), assign, move)


@memo
def homes() -> Matrix:
    X: Matrix = VILLAGES[np.arange(HOMES) % len(VILLAGES)] + 0.75 * RandomState(1).randn(HOMES, 2)
    return X


def town_map(layers: list[Layer], spoken: str = "") -> Plot:
    axes = Axis("km east", *EAST), Axis("km north", *NORTH)
    return Plot(*axes, layers, "synthetic", equal=True, spoken=spoken)


def describe_town(shape: str) -> str:
    return f"A synthetic map, 16 km by 10 km, of {TOWNS[shape][0]}."


class ServedAreas(Regions):
    """Clusters have no names worth listing, and a legend that grew with k would shrink the map."""

    def key(self, theme: Theme) -> list[LegendEntry]:
        return [*key_entry("●", "home", 0, theme), *key_entry("[●]", "kitchen", "ink", theme)]


def clustered_map(shape: str, groups: Array, centres: Matrix) -> Plot:
    """Each cluster has a region and a marker. Its centroid is that marker, in brackets."""
    (X, true_labels), places = shape_rows(shape), TOWNS[shape][1]
    sets, kitchens, sentences = [], [], [describe_town(shape)]
    for i, (east, north) in enumerate(centres):
        own = groups == i
        sets.append(Points(X[own, 0], X[own, 1], "", i))
        kitchens.append(Label(east, north, f"[{marker(i)}]", "ink"))
        sizes = zip(np.bincount(true_labels[own]), places)
        served = " and ".join(f"{count(n, 'home')} in the {place}" for n, place in sizes if n)
        where = f"{east:.1f} km east and {north:.1f} km north"
        sentences.append(f"Kitchen {i + 1}, at {where}, serves {served or 'nobody'}.")
    nearest = assign(grid_points(EAST, NORTH), centres).groups
    regions = ServedAreas(nearest, [f"cluster {i + 1}" for i in range(len(centres))], "in")
    return town_map([regions, Mixed(sets), *kitchens], "\n".join(sentences))


@experiment(kitchen=Point("kitchen", (11.0, 2.0), (1, 15), (1, 9), (1, 1)))
def one_kitchen(kitchen: tuple[float, float]) -> Result:
    placed = assign(HAMLET, np.array([kitchen]))
    best = assign(HAMLET, move(HAMLET, placed))
    layers = [
        segments(kitchen, HAMLET, "distance"),
        Points(HAMLET[:, 0], HAMLET[:, 1], "home"),
        Label(*kitchen, "[K]"),
    ]
    readings = {"inertia": placed.inertia, "least": best.inertia, "mean": tuple(best.centres[0])}
    return Result({"map": town_map(layers)}, readings, [assign, move])


@memo
def run_from(start: int) -> list[Clustering]:
    """k-means, with its first centroids on homes drawn at random."""
    X = homes()
    chosen = RandomState(START_SEEDS[start - 1]).choice(len(X), len(VILLAGES), replace=False)
    return list(kmeans_steps(X, X[chosen]))


def villages_served(centres: Matrix) -> int:
    """How many villages have a centroid within 2 km of their middle."""
    return int(np.sum(ml.euclidean_distances(VILLAGES, centres).min(axis=1) < 2))


START = Number("start", 1, range(1, len(START_SEEDS) + 1))


@experiment(
    start=START,
    rounds=lambda s: Number("iterations", 0, range(len(run_from(s["start"]))), playable=True),
)
def settle(start: int, rounds: int) -> Result:
    run = run_from(start)
    now, inertias = run[rounds], [state.inertia for state in run]
    across = Axis("iterations", 0, len(run) - 1, whole=True)
    figures = {
        "map": clustered_map("villages", now.groups, now.centres),
        "curve": Plot(across, Axis("inertia", 0, 1.1 * inertias[0]), so_far(inertias, rounds)),
    }
    readings = {
        "inertia": now.inertia,
        "last": len(run) - 1,
        "never_rises": bool(np.all(np.diff(inertias) <= 1e-9)),
        "served": villages_served(now.centres),
    }
    return Result(figures, readings, CODE)


@experiment(start=START)
def restarts(start: int) -> Result:
    ends = [run_from(number)[-1] for number in range(1, len(START_SEEDS) + 1)]
    end, inertias = ends[start - 1], [state.inertia for state in ends]
    labels = [f"{'▸' if i + 1 == start else ' '} start {i + 1}" for i in range(len(ends))]
    tones: list[Tone] = ["accent" if i + 1 == start else "muted" for i in range(len(ends))]
    figures = {
        "map": clustered_map("villages", end.groups, end.centres),
        "bars": Bars("Final inertia", labels, inertias, tones, ".0f"),
    }
    readings = {
        "inertia": end.inertia,
        "least": min(inertias),
        "served": villages_served(end.centres),
        "stuck": sum(villages_served(state.centres) < len(VILLAGES) for state in ends),
    }
    return Result(figures, readings, [ml.KMeans])


@memo
def shape_rows(shape: str) -> tuple[Matrix, Array]:
    """Examples on the town's map, and the group that each was made in."""
    rng, true_labels = RandomState(2), np.arange(80) % 2
    if shape == "villages":
        return homes(), np.arange(HOMES) % len(VILLAGES)
    if shape == "rings":
        X, true_labels = rings(80, 0.05, rng)
        return [8, 5] + 2.9 * X, true_labels
    if shape == "streets":
        north = 3.5 + 3 * true_labels + 0.25 * rng.randn(80)
        return np.column_stack([rng.uniform(0.5, 15.5, 80), north]), true_labels
    if shape == "city and hamlet":
        true_labels = (np.arange(80) >= 74).astype(int)
        city = rng.uniform([0.5, 2], [11, 8], (80, 2))
        return np.where(true_labels[:, None], [15, 5] + 0.4 * rng.randn(80, 2), city), true_labels
    return rng.uniform([0.5, 0.5], [15.5, 9.5], (80, 2)), np.zeros(80, dtype=int)


@memo
def best_of_ten(shape: str, k: int) -> ml.KMeans:
    return ml.KMeans(k, n_init=10, random_state=0).fit(shape_rows(shape)[0])


@experiment(
    shape=Choice("homes", "villages", ("villages", "even scatter")),
    k=Number("k", 1, range(1, MOST_KITCHENS + 1)),
)
def elbow(shape: str, k: int) -> Result:
    ks, model = range(1, MOST_KITCHENS + 1), best_of_ten(shape, k)
    inertias = [best_of_ten(shape, each).inertia_ for each in ks]
    trace = [Line(ks, inertias), here(k, model.inertia_, "ink")]
    figures = {
        "map": clustered_map(shape, model.labels_, model.cluster_centers_),
        "curve": Plot(Axis("k", 1, MOST_KITCHENS, ticks=ks), Axis("inertia", 0), trace),
    }
    readings = {"inertia": model.inertia_, "always_falls": bool(np.all(np.diff(inertias) < 0))}
    return Result(figures, readings, [ml.KMeans])


@experiment(
    shape=Choice("homes", "rings", ("rings", "streets", "city and hamlet", "even scatter")),
    clustered=Toggle("k-means", True),
)
def shapes(shape: str, clustered: bool) -> Result:
    (X, true_labels), model = shape_rows(shape), best_of_ten(shape, 2)
    if clustered:
        plot = clustered_map(shape, model.labels_, model.cluster_centers_)
    else:
        plot = town_map([Points(X[:, 0], X[:, 1], "home", "ink", "●")], describe_town(shape))
    agreement = float(np.mean(model.labels_ == true_labels))
    true_groups = [X[true_labels == group] for group in np.unique(true_labels)]
    readings = {
        "matched": max(agreement, 1 - agreement),  # cluster numbers may be swapped
        "inertia": model.inertia_,
        "true_inertia": sum(float(np.sum((rows - rows.mean(axis=0)) ** 2)) for rows in true_groups),
    }
    return Result({"map": plot}, readings, [ml.KMeans] if clustered else [])
