"""A fitted tree's nodes as plain data, and each node's part of a map."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lab.figures.marks import Line
from lab.figures.plot import Layer
from lab.figures.theme import Tone
from lab.ml.tree.nodes import Tree


@dataclass(frozen=True)
class Node:
    path: tuple[int, ...]  # from the root to this node
    rows: int
    counts: tuple[int, ...]  # of each class; empty for regression, or if rows are weighted
    answer: str  # the predicted class, or the mean
    tone: Tone
    feature: str = ""
    test: str = ""  # such as "≤ 2.5"
    children: tuple[int, int] | None = None  # for yes, and for no

    @property
    def question(self) -> str:
        return f"{self.feature} {self.test}?"

    @property
    def size(self) -> str:
        return f"n = {self.rows}"

    @property
    def support(self) -> str:
        """How many rows the answer rests on."""
        return f"{self.counts[int(self.tone)]} of {self.rows}" if self.counts else self.size


def nodes_of(tree: Tree, features: Sequence[str], classes: Sequence[str]) -> dict[int, Node]:
    """The nodes that a row can reach, by number. A regressor has no classes."""
    # With weights, such as a bootstrap sample's, the class shares are not shares of the rows.
    is_counted = bool(classes) and np.allclose(tree.n_node_samples, tree.weighted_n_node_samples)
    nodes, paths = {}, list[tuple[int, ...]]([(0,)])
    for path in paths:
        number = path[-1]
        value, rows = tree.value[number, 0], int(tree.n_node_samples[number])
        counts = tuple(round(share * rows) for share in value.tolist()) if is_counted else ()
        code = int(value.argmax())
        answer = classes[code] if classes else _short(value[0])
        feature, test, children = "", "", None
        if tree.feature[number] >= 0:
            feature, test = features[tree.feature[number]], f"≤ {_short(tree.threshold[number])}"
            children = int(tree.children_left[number]), int(tree.children_right[number])
            paths.extend((*path, child) for child in children)
        tone: Tone = code if classes else "ink"
        nodes[number] = Node(path, rows, counts, answer, tone, feature, test, children)
    return nodes


def _short(number: float) -> str:
    """Four significant figures, and more for a large number, such as the threshold 1999.5."""
    return f"{number:.4g}" if abs(number) < 100 else f"{round(number, 2):.10g}"


def node_layers(
    tree: Tree, nodes: Mapping[int, Node], node: int, limits: Sequence[tuple[float, float]]
) -> list[Layer]:
    """On a plot of two features with these limits: the node's region, and its split if any."""
    box, path = np.array(limits, dtype=float), nodes[node].path
    for parent, child in pairwise(path):
        is_yes = child == tree.children_left[parent]
        box[tree.feature[parent], int(is_yes)] = tree.threshold[parent]
    region = Line(box[0, [0, 1, 1, 0, 0]], box[1, [0, 0, 1, 1, 0]], "node's region", "ink", True)
    if not nodes[node].children:
        return [region]
    box[tree.feature[node]] = tree.threshold[node]
    return [region, Line(box[0], box[1], "node's split", "accent")]
