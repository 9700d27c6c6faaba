"""Supervised and unsupervised learning on one set of synthetic coins."""

import numpy as np

from lab.experiments.controls import Choice, Number, Point, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import class_points
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.marks import Columns, Label, Line, Points
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Array, Matrix
from lab.ml.distances import euclidean_distances
from lab.ml.kmeans import Clustering, assign, kmeans_steps, move
from lab.ml.textbook import RanItself

KINDS = ("5c", "10c", "25c")
# Size (mm) and mass (g), close to those of US coins, where the 10c is the smallest.
TYPICAL = np.array([[21.2, 5.0], [17.9, 2.3], [24.3, 5.7]])
SENSOR_NOISE = (0.55, 0.4)
COINS = 45
SIZES, MASSES = (15.0, 28.0), (1.0, 7.0)
STARTS = {
    "first": np.array([[16.0, 4.5], [18.5, 5.5], [21.5, 3.5]]),
    "second": np.array([[26.5, 3.0], [16.0, 5.0], [21.5, 2.0]]),
}
K_MEANS_CODE = (RanItself(kmeans_steps), assign, move)
GROUPS = ("cluster 1", "cluster 2", "cluster 3")


@memo
def heap() -> tuple[Matrix, Array]:
    """Each coin's measurements, and its position in KINDS."""
    kinds = np.arange(COINS) % len(KINDS)
    return TYPICAL[kinds] + SENSOR_NOISE * np.random.RandomState(3).randn(COINS, 2), kinds


def coin_plot(layers: list[Layer], title: str = "synthetic coins") -> Plot:
    # Equal units, so that what looks nearest is nearest.
    return Plot(Axis("size (mm)", *SIZES), Axis("mass (g)", *MASSES), layers, title, equal=True)


def unlabelled(X: Matrix) -> Points:
    return Points(X[:, 0], X[:, 1], "a coin", "muted", "o")


def class_means(X: Matrix, y: Array) -> Matrix:
    """Learn from labels y (n,): the mean row of each class (classes, d)."""
    return np.array([X[y == label].mean(axis=0) for label in np.unique(y)])


def nearest_class(queries: Matrix, means: Matrix) -> Array:
    """Predict, for each query, the class whose mean is nearest."""
    distances = euclidean_distances(queries, means)  # (queries, classes)
    return np.asarray(distances.argmin(axis=1))


@experiment(
    coin=Point("new coin", (19.0, 3.0), (15.5, 27.5), (1.5, 6.5), (0.5, 0.5)),
    answer=Toggle("show the answer", True),
)
def labelled(coin: tuple[float, float], answer: bool) -> Result:
    """Name a new coin after the kind whose average coin is nearest."""
    X, kinds = heap()
    averages = class_means(X, kinds)
    nearest = nearest_class(np.array([coin]), averages)[0]
    predicted = KINDS[nearest]
    regions = Regions(nearest_class(grid_points(SIZES, MASSES), averages), KINDS)
    layers: list[Layer] = [regions] if answer else []
    layers += class_points(X, kinds, KINDS)
    if answer:
        layers.append(Points(averages[:, 0], averages[:, 1], "average", "ink", "+"))
    layers.append(Label(*coin, f"[{predicted}?]" if answer else "[?]"))
    distance = float(np.linalg.norm(averages[nearest] - coin))
    readings = {"says": predicted, "distance": distance, "coins": len(X)}
    return Result({"map": coin_plot(layers)}, readings, [class_means, nearest_class])


@memo
def half_steps(start: str) -> list[Clustering]:
    """k-means until it converges, with a frame for each assignment and each update."""
    X, _ = heap()
    frames: list[Clustering] = []
    for state in kmeans_steps(X, STARTS[start]):
        # The centres move first, while each coin is still in its old group.
        groups = frames[-1].groups if frames else np.full(len(X), -1)
        frames += [state._replace(groups=groups), state]
    return frames


def _step_caption(step: int, last: int) -> str:
    if step == 0:
        return "Three centroids start at random positions."
    if step == last:
        return "No coin changes cluster, so it stops."
    if step % 2:
        return "Each coin joins its nearest centroid."
    return "Each centroid moves to the average of its coins."


def _grouped(frame: Clustering) -> list[Layer]:
    X, _ = heap()
    joined = frame.groups.min() >= 0
    layers = class_points(X, frame.groups, GROUPS) if joined else [unlabelled(X)]
    return layers + [Label(x, y, f"[{i + 1}]") for i, (x, y) in enumerate(frame.centres)]


START = Choice("start", "first", list(STARTS))


@experiment(
    start=START,
    step=lambda s: Number("step", 0, range(len(half_steps(s["start"]))), playable=True),
)
def k_means(start: str, step: int) -> Result:
    frames = half_steps(start)
    last = len(frames) - 1
    readings = {"doing": _step_caption(step, last), "last": last}
    plot = coin_plot(_grouped(frames[step]))
    return Result({"map": plot}, readings, K_MEANS_CODE)


@experiment(start=START, grouped=Toggle("clusters", True))
def clusters(start: str, grouped: bool) -> Result:
    """Where k-means ends. The labels are used only afterwards, to evaluate the clusters."""
    X, kinds = heap()
    final = half_steps(start)[-1]
    table = np.array([np.bincount(final.groups[kinds == k], minlength=3) for k in range(3)])
    readings = {
        "coins": len(X),
        "with_own_kind": int(table.max(axis=0).sum()),
        "group_of_smallest": int(final.centres[:, 0].argmin()) + 1,
    }
    plot = coin_plot(_grouped(final) if grouped else [unlabelled(X)])
    return Result({"map": plot}, readings, K_MEANS_CODE)


@experiment(angle=Number("angle of the line", -60, range(-60, 91, 15), unit="degrees"))
def ruler(angle: int) -> Result:
    """Describe each coin by one number: how far along a ruler it lies."""
    X, _ = heap()
    middle = X.mean(axis=0)
    direction = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    along = (X - middle) @ direction
    ends = middle + np.outer([-8, 8], direction)
    edges = steps(-6, 6, 0.5)
    heights = np.histogram(along, edges)[0]
    scatter = coin_plot([Line(ends[:, 0], ends[:, 1], "line"), unlabelled(X)], "synthetic")
    piles = Plot(
        Axis("position on the line", -6, 6), Axis("coins", 0, 20), [Columns(edges, heights)]
    )
    readings = {
        "kept": float(along.var() / X.var(axis=0).sum()),
        "piles": int(np.sum(np.diff((heights > 0).astype(int), prepend=0) == 1)),
    }
    return Result({"map": scatter, "piles": piles}, readings)
