"""A tree that tells three kinds of wine apart, one question at a time."""

from dataclasses import replace

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Control, Number, Settings, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import axes_of, class_points
from lab.experiments.problems import Problem, load_problem
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Line, Points
from lab.figures.plot import Plot
from lab.figures.tree import TreeDiagram
from lab.figures.tree_nodes import node_layers
from lab.ml.arrays import Array, Matrix
from lab.ml.textbook import RanItself
from lab.ml.tree.nodes import Tree, walk
from lab.ml.tree.pruning import subtree
from lab.ml.tree.splits import best_split, entropy, information_gain

FEATURES = ("flavanoids", "proline")
MOST_QUESTIONS = 4
CUTS = {"flavanoids": steps(0.4, 4, 0.2), "proline": steps(300, 1500, 50)}
UNITS = {"as recorded": 1.0, "÷ 10": 10.0, "÷ 100": 100.0, "÷ 1000": 1000.0}
CRATE = 16


def wines() -> Problem:
    return load_problem("wine", ",".join(FEATURES))


def _cut(settings: Settings) -> Control:
    feature = settings["feature"]
    axis = axes_of(wines())[FEATURES.index(feature)]
    return Number("at most", float(CUTS[feature][-5]), CUTS[feature], axis=axis.label)


@memo
def _best_gain() -> float:
    best = best_split(wines().X_train, wines().y_train, entropy)
    return best.gain if best else 0.0


@experiment(feature=Choice("feature", FEATURES[0], FEATURES), cut=_cut)
def first_cut(feature: str, cut: float) -> Result:
    data, column = wines(), FEATURES.index(feature)
    X, y = data.X_train, data.y_train
    yes = X[:, column] <= cut
    ends = np.array(data.limits())
    ends[column] = cut
    split = Line(ends[0], ends[1], "your split")
    plot = Plot(*axes_of(data), [split, *class_points(X, y, data.classes)])

    def tally(side: Array) -> str:
        sizes = np.bincount(y[side], minlength=len(data.classes))
        return " ".join(f"{size:>2}{name}" for size, name in zip(sizes, data.classes))

    readings = {
        "yes": tally(yes),
        "no": tally(~yes),
        "wines": len(y),
        "gain": information_gain(y, yes),
        "best_gain": _best_gain(),
    }
    return Result({"cut": plot}, readings, [information_gain, entropy, RanItself(best_split)])


@experiment(b=Number(f"B wines, of {CRATE}", 0, range(CRATE + 1)))
def crate(b: int) -> Result:
    sizes = np.arange(CRATE + 1)
    bits = [entropy(np.arange(CRATE) < size) for size in sizes]
    layers = [
        # The curve stops here, to hide the peak until it is reached.
        Line(sizes[: b + 1], bits[: b + 1], "entropy"),
        Points([b], [bits[b]], "this group", "ink", "★"),
    ]
    contents = "group: " + "A" * (CRATE - b) + "B" * b
    plot = Plot(Axis("B wines", 0, CRATE, whole=True), Axis("entropy", 0, 1.05), layers, contents)
    return Result({"curve": plot}, {"entropy": bits[b]}, [entropy])


def _fit(X: Matrix, depth: int) -> ml.DecisionTreeClassifier:
    return ml.DecisionTreeClassifier("entropy", max_depth=depth).fit(X, wines().y_train)


@memo
def partial_tree(questions: int) -> Tree:
    """The tree with only this many questions: those that split the largest groups."""
    tree = _fit(wines().X_train, 3).tree_
    node_classes = tree.value[:, 0].argmax(axis=1)
    # A question whose two sides give the same answer would change nothing on the map.
    changes_map = (tree.feature >= 0) & (
        node_classes[tree.children_left] != node_classes[tree.children_right]
    )
    sizes = np.where(changes_map, tree.n_node_samples, 0)
    asked = np.isin(np.arange(tree.node_count), np.argsort(-sizes, kind="stable")[:questions])
    return subtree(tree, asked & (tree.feature >= 0))


def predict(tree: Tree, X: Matrix) -> Array:
    return np.asarray(tree.value[walk([tree], X)[0], 0].argmax(axis=1))


def _node(settings: Settings) -> Control:
    return Number("node", 0, range(partial_tree(settings["questions"]).node_count), selects="item")


def diagram(tree: Tree, selected: int | None = None) -> TreeDiagram:
    return TreeDiagram.of(tree, FEATURES, wines().classes, selected)


@experiment(questions=Number("splits", 1, range(MOST_QUESTIONS + 1), playable=True), node=_node)
def grow(questions: int, node: int) -> Result:
    data, tree = wines(), partial_tree(questions)
    figure = replace(diagram(tree, node), grows_to=diagram(partial_tree(MOST_QUESTIONS)))
    layers = [
        Regions(predict(tree, grid_points(*data.limits())), data.classes),
        *node_layers(tree, figure.nodes, node, data.limits()),
        *class_points(data.X_train, data.y_train, data.classes),
    ]
    readings = {"train_error": np.mean(predict(tree, data.X_train) != data.y_train)}
    figures = {"tree": figure, "map": Plot(*axes_of(data), layers)}
    return Result(figures, readings, [best_split, ml.DecisionTreeClassifier])


@experiment(unit=Choice("proline", "as recorded", [*UNITS]))
def units(unit: str) -> Result:
    data, divisors = wines(), np.array([1, UNITS[unit]])
    X, X_validation = data.X_train / divisors, data.X_validation / divisors
    tree, knn = _fit(X, 2), ml.KNeighborsClassifier(5).fit(X, data.y_train)
    errors = [1 - model.score(X_validation, data.y_validation) for model in (tree, knn)]
    figures = {
        "tree": diagram(tree.tree_),
        "errors": Bars("validation error", ["tree", "kNN"], errors, ["validation"] * 2, ".0%", 0.4),
    }
    return Result(figures, dict(zip(("tree", "knn"), errors)), [ml.DecisionTreeClassifier])
