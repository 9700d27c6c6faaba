"""Ten examples that merge one pair of clusters at a time, and the tree that records it."""

import numpy as np

from lab import ml
from lab.experiments.controls import Number, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points, segments
from lab.figures.plot import Layer, Plot
from lab.figures.theme import Tone
from lab.ml.cluster.agglomerative import cut

X = np.array(
    [
        [1, 2],
        [2.4, 1],
        [3.4, 3.6],
        [3, 8.6],
        [5.6, 8],
        [11, 7],
        [13, 8.2],
        [12, 2.4],
        [14.6, 1],
        [15.4, 4.6],
    ]
)
NAMES = "ABCDEFGHIJ"
N = len(X)
TOP = 12


@memo
def tree() -> ml.AgglomerativeClustering:
    return ml.AgglomerativeClustering(linkage="average").fit(X)


def leaves_of(node: int) -> list[int]:
    """The examples under a node, in an order in which no branches cross."""
    if node < N:
        return [node]
    left, right = sorted(map(leaves_of, tree().children_[node - N]))
    return left + right


def clusters_after(merges: int) -> list[list[int]]:
    labels = cut(tree().children_, N - merges)
    return [np.flatnonzero(labels == label).tolist() for label in range(N - merges)]


def tone_of(example: int, merges: int) -> Tone:
    """A cluster keeps the colour of its earliest merge, so that colours seldom change."""
    cluster = next(cluster for cluster in clusters_after(merges) if example in cluster)
    pairs = [a for a, b in tree().children_ if b < N]
    return next((i for i, a in enumerate(pairs) if a in cluster and len(cluster) > 1), "ink")


def named(examples: list[int]) -> str:
    return "".join(NAMES[i] for i in sorted(examples))


def cluster_map(merges: int) -> Plot:
    """Lines join the examples of a cluster to its mean."""
    clusters = clusters_after(merges)
    layers: list[Layer] = [
        segments(X[cluster].mean(axis=0), X[cluster], tone=tone_of(cluster[0], merges))
        for cluster in clusters
        if len(cluster) > 1
    ]
    layers += [Points([x], [y], "", tone_of(i, merges), NAMES[i]) for i, (x, y) in enumerate(X)]
    places = ", ".join(f"{name} ({x:g}, {y:g})" for name, (x, y) in zip(NAMES, X))
    spoken = f"The examples are {places}.\nThe clusters are {', '.join(map(named, clusters))}."
    return Plot(Axis("x₁", 0, 16), Axis("x₂", 0, 10), layers, "synthetic", True, spoken)


def dendrogram(merges: int, cut_height: float | None = None) -> Plot:
    """The first merges, in their clusters' colours. With a cut, the later ones too, in grey."""
    order, model = leaves_of(2 * N - 2), tree()
    across = [float(order.index(example)) for example in range(N)]
    heights = [0.0] * N + model.distances_.tolist()
    layers: list[Layer] = []
    sentences = ["A dendrogram."]
    for merge, (a, b) in enumerate(model.children_[: merges if cut_height is None else N]):
        height = heights[N + merge]
        across.append((across[a] + across[b]) / 2)
        tone = tone_of(leaves_of(a)[0], merges) if merge < merges else "muted"
        xs, ys = np.repeat([across[a], across[b]], 2), [heights[a], height, height, heights[b]]
        layers.append(Line(xs, ys, tone=tone))
        sentences.append(f"{named(leaves_of(a))} joins {named(leaves_of(b))} at {height:.1f}.")
    layers.append(Points(across[:N], np.zeros(N), "", "ink", "•"))
    if cut_height is not None:
        # A Rule fills a whole row, so it could seem to pass above a merge that it is below.
        layers.append(Line([-0.5, N - 0.5], [cut_height] * 2, "cut", "ink", thin=True))
        sentences.append(f"The cut is at height {cut_height:g}.")
    x = Axis("", -0.5, N - 0.5, ticks={at: NAMES[example] for at, example in enumerate(order)})
    return Plot(x, Axis("height", 0, TOP), layers, spoken=" ".join(sentences))


@experiment(merges=Number("merges", 0, range(N), playable=True))
def merging(merges: int) -> Result:
    figures = {"map": cluster_map(merges), "tree": dendrogram(merges)}
    return Result(figures, {"clusters": len(clusters_after(merges))}, [ml.AgglomerativeClustering])


@experiment(height=Number("cut height", 9.0, steps(0.5, TOP - 0.5, 0.5), axis="height"))
def cutting(height: float) -> Result:
    merges = int(np.sum(tree().distances_ < height))
    figures = {"map": cluster_map(merges), "tree": dendrogram(merges, height)}
    readings = {"clusters": N - merges, "members": " ".join(map(named, clusters_after(merges)))}
    return Result(figures, readings, [cut, ml.AgglomerativeClustering])
