"""The tree and network diagrams, against the fitted models' own numbers."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from lab import ml
from lab.ascii import cell_for_cell
from lab.figures.ascii_labels import respelled
from lab.figures.network import NetworkDiagram
from lab.figures.neuron_maps import NeuronMaps
from lab.figures.theme import MONO, in_ascii
from lab.figures.tree import TreeDiagram
from lab.figures.tree_nodes import node_layers
from tests.support.lessons import lesson_module

neurons = lesson_module("neural-networks/experiments/neurons")
RNG = np.random.RandomState(0)
X = RNG.rand(200, 2)
Y = (X.sum(axis=1) + RNG.randn(200) / 3 > 1).astype(int)
SIZES = [(38, 12), (60, 20), (110, 40)]


def drawn(figure, width, height, theme=MONO):
    lines = [line.plain for line in respelled(figure, theme).draw(width, height, theme)]
    assert len(lines) <= height and max(map(len, lines)) <= width
    return "\n".join(lines)


def spots(figure, width, height):
    cells = ((column, row) for column in range(width) for row in range(height))
    return {figure.spot_at(*cell, width, height, MONO) for cell in cells} - {None}


def network(*sizes):
    rng = np.random.RandomState(1)
    return NetworkDiagram([rng.randn(a, b) for a, b in pairwise(sizes)])


def test_each_node_counts_the_rows_in_its_region():
    model = ml.DecisionTreeClassifier(max_depth=4).fit(X, Y)
    nodes = TreeDiagram.of(model.tree_, "ab", "NP").nodes
    assert len(nodes) == model.tree_.node_count
    for number, node in nodes.items():
        region, *cut = node_layers(model.tree_, nodes, number, [(0, 1), (0, 1)])
        low, high = np.min([region.x, region.y], axis=1), np.max([region.x, region.y], axis=1)
        inside = ((low < X) & (high >= X)).all(axis=1)
        assert node.counts == tuple(np.bincount(Y[inside], minlength=2))
        if cut:
            ends = (cut[0].x, cut[0].y)[model.tree_.feature[number]]
            assert set(ends) == {model.tree_.threshold[number]}
        else:
            assert {"NP"[code] for code in model.predict(X[inside])} == {node.answer}


def test_a_regression_leaf_shows_its_mean():
    model = ml.DecisionTreeRegressor(max_depth=1).fit([[1], [2], [5], [6], [7]], [1, 2, 7, 8, 12])
    text = drawn(TreeDiagram.of(model.tree_, ["age"]), 38, 12)
    assert re.search(r"(?s)age ≤ 3.5\?.*yes.*no.* 1.5 .* 9 .*n = 2.*n = 3", text)


@pytest.mark.parametrize("size", SIZES)
def test_every_leaf_of_a_deep_tree_is_drawn_or_counted(size):
    tree = ml.DecisionTreeClassifier().fit(X, Y).tree_
    for selected in (None, 5, tree.node_count - 1):
        text = drawn(TreeDiagram.of(tree, "ab", "NP", selected), *size)
        folded = sum(map(int, re.findall(r"\+(\d+)", text)))
        assert folded and folded + len(re.findall(r"\d of \d", text)) == tree.n_leaves
        assert text.count("▸") == (selected is not None)


@pytest.mark.parametrize("size", SIZES)
def test_every_node_of_a_small_tree_can_be_clicked(size):
    tree = ml.DecisionTreeClassifier(max_depth=2).fit(X, Y).tree_
    found = spots(TreeDiagram.of(tree, "ab", "NP"), *size)
    assert {spot.item for spot in found} == set(range(tree.node_count))


def test_the_chain_shows_the_gradients_worked_by_hand():
    early, late = (neurons.chain(stage=stage).figures["sums"] for stage in (4, 6))
    assert "x to h: weight w = 1, gradient 12." in late.describe()
    assert "h: value 2, error term δ = 6." in late.describe()
    assert re.findall(r"◂ (\d+)", drawn(late, 46, 13)) == ["12", "4"]
    assert re.findall(r"◂ (\d+)", drawn(early, 46, 13)) == ["4"]


def test_hovering_reads_out_each_weight_of_a_fitted_network():
    model = ml.MLPClassifier((2,), max_iter=5, random_state=0).fit(X, Y)
    readouts = {s.readout for s in spots(NetworkDiagram(model.coefs_, model.intercepts_), 50, 14)}
    for (source, target), weight in np.ndenumerate(model.coefs_[0]):
        words = f"x{source + 1} to h{target + 1}: weight {round(weight, 2):g}"
        assert words.replace("-", "−") in readouts


@pytest.mark.parametrize("theme", [MONO, in_ascii(MONO)])
def test_the_sign_of_a_weight_shows_without_colour(theme):
    plus, minus = (NetworkDiagram([np.full((3, 1), sign)]) for sign in (1.0, -1.0))
    assert drawn(plus, 38, 12, theme) != drawn(minus, 38, 12, theme)


@pytest.mark.parametrize("size", [(17, 10), *SIZES])
@pytest.mark.parametrize("layers", [(2, 4, 1), (2, 8, 8, 1), (64, 100, 16, 16, 10)])
def test_every_neuron_is_drawn_or_counted(size, layers):
    text = drawn(network(*layers), *size)
    folded = sum(map(int, re.findall(r"\+(\d+)", text)))
    assert text.count("○") + text.count("( )") + folded == sum(layers)


def test_the_diagrams_have_ascii_for_every_character():
    tree = TreeDiagram.of(ml.DecisionTreeClassifier().fit(X, Y).tree_, "ab", "NP", 3)
    for figure in (tree, neurons.chain().figures["sums"], network(2, 8, 1)):
        text = drawn(figure, 70, 20, in_ascii(MONO))
        assert cell_for_cell(text).count("?") == text.count("?")


@pytest.mark.parametrize("size", [(40, 14), (76, 40)])
def test_a_growing_tree_keeps_its_size_and_its_root(size):
    X = np.arange(16.0)[:, None]
    fits = [ml.DecisionTreeRegressor(max_depth=depth).fit(X, X[:, 0] ** 3) for depth in (1, 2, 3)]
    trees = [TreeDiagram.of(fit.tree_, ["x"]) for fit in fits]
    growing = [replace(tree, grows_to=trees[-1]) for tree in trees]
    assert len({tree.size_in(*size) for tree in growing}) == 1
    assert len({tree.draw(*size, MONO)[0].plain for tree in growing}) == 1


@pytest.mark.parametrize("width", range(21, 40))
def test_a_deep_networks_labels_stay_apart(width):
    words = drawn(network(2, 32, 32, 32, 32, 1), width, 14).split()
    assert words[0] == "in" and words[1:5] in (["h"] * 4, ["hid"] * 4) and words[5] == "out"
    assert not any(word.count("+") > 1 for word in words)


def test_neurons_are_not_drawn_as_links_in_ascii():
    assert cell_for_cell(drawn(network(2, 4, 1), 20, 14, in_ascii(MONO))).count("O") == 7


def test_a_narrow_heading_keeps_its_whole_count():
    maps = NeuronMaps([np.zeros((8, 3, 3))] * 4)
    assert drawn(maps, 18, 14).splitlines()[0].rstrip() == "layer 1: 4 of 8"


@pytest.mark.parametrize("height", [11, 12, 14, 17, 24])
@pytest.mark.parametrize("width", [37, 54, 55, 57, 76])
def test_the_numbers_are_written_whole_or_not_at_all(width, height):
    weights = [np.array([[-2.74, -3.12], [-2.83, -3.03]]), np.array([[-5.45], [-5.42]])]
    biases = [np.array([-2.89, -3.22]), np.array([-4.82])]
    text = drawn(NetworkDiagram(weights, biases), width, height)
    numbers = np.concatenate([part.ravel() for part in (*weights, *biases)])
    expected = sorted(f"−{-number}" for number in numbers) if width >= 55 else []
    assert sorted(re.findall(r"−[\w.]+", text)) == expected
