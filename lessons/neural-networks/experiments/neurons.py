"""Networks small enough to follow by hand."""

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import here
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points, Rule
from lab.figures.network import NetworkDiagram, rounded
from lab.figures.plot import Plot
from lab.figures.tables import Sheet, Span
from lab.ml.arrays import Matrix, Vector
from lab.ml.dot_to_dot import joining_network
from lab.ml.neural_network.backpropagation import ACTIVATIONS, backward, forward, relu, squared_loss

SWITCHES = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], dtype=float)
LIT = np.array([0, 1, 1, 0])
INPUTS = ("x₁", "x₂")
CASES = ("0, 0", "0, 1", "1, 0", "1, 1")
VIEW = (-0.5, 1.5)
CHAIN_INPUT, CHAIN_LABEL, CHAIN_RATE, CHAIN_STEPS = 2, 4, 0.01, 10
CHAIN_WIDTH = 42  # of the longest sum, so that the diagram keeps still from stage to stage
X_GRID = np.linspace(-1, 1, 120)


@experiment(
    w1=Number("w₁", 1, range(-2, 3)),
    w2=Number("w₂", 0, range(-2, 3)),
    b=Number("b", -0.5, steps(-2.5, 2.5, 1)),
)
def lone(w1: int, w2: int, b: float) -> Result:
    network = [np.array([[w1], [w2]], dtype=float)], [np.array([b])], "identity"
    fires, grid = (forward(X, *network)[-1][:, 0] > 0 for X in (SWITCHES, grid_points(VIEW, VIEW)))
    layers = [
        Points(SWITCHES[code == LIT, 0], SWITCHES[code == LIT, 1], f"should be {name}", code)
        for code, name in enumerate(("off", "on"))
    ]
    axes = [Axis(f"switch {name} (1 is up)", *VIEW, ticks=[0, 1]) for name in ("x₁", "x₂")]
    plot = Plot(axes[0], axes[1], [Regions(grid.astype(int), ("off", "on")), *layers])
    diagram = NetworkDiagram(
        *network[:2], names=[INPUTS, ["score"]], link_names={(0, 0, 0): "w₁", (0, 1, 0): "w₂"}
    )
    figures = {"neuron": diagram, "map": plot}
    return Result(figures, {"right": int(np.sum(fires == LIT))}, [forward])


@experiment(
    activation=Choice("activation", "relu", ("relu", "tanh", "logistic")),
    reach=Number("largest score", 3, (3, 5)),
)
def bend(activation: str, reach: int) -> Result:
    scores = np.linspace(-reach, reach, 101)
    outputs = ACTIVATIONS[activation](scores[:, None])[:, 0]
    # Each has its own scale, because on ReLU's the other two would look nearly flat.
    y_axis = Axis("output", round(outputs.min()), round(outputs.max()))
    layers = [Rule("x", 0), Line(scores, outputs)]
    plot = Plot(Axis("score", -reach, reach), y_axis, layers, activation)
    readings = {"lowest": outputs.min(), "highest": outputs.max()}
    return Result({"bend": plot}, readings, [ACTIVATIONS[activation], forward])


@experiment(v=Number("v", 1, range(-3, 4)), case=Choice("x₁, x₂", CASES[-1], CASES))
def wired(v: int, case: str) -> Result:
    weights, biases = [np.ones((2, 2)), np.array([[1.0], [v]])], [np.array([0.0, -1]), np.zeros(1)]
    layers, row = forward(SWITCHES, weights, biases, "relu"), CASES.index(case)
    right = layers[-1][:, 0] == LIT
    rows: list[list[Span]] = [
        [
            *(f"{value + 0:g}" for value in values),
            ("right", "good") if is_right else ("wrong", "bad"),
        ]
        for values, is_right in zip(np.column_stack([*layers, LIT]), right)
    ]
    diagram = NetworkDiagram(
        weights,
        biases,
        names=[INPUTS, ["h₁", "h₂"], ["out"]],
        link_names={(1, 1, 0): "v"},
        values={layer: values[row] for layer, values in enumerate(layers)},
        notes=["h₁ = ReLU(x₁ + x₂)", "h₂ = ReLU(x₁ + x₂ − 1)", "out = h₁ + v × h₂"],
    )
    figures = {
        "wiring": diagram,
        "table": Sheet([*INPUTS, "h₁", "h₂", "out", "target", ""], rows, row),
    }
    return Result(figures, {"right": int(right.sum())}, [forward, relu])


def _chain_diagram(weights: list[Matrix], stage: int) -> NetworkDiagram:
    """The first `stage` sums of a forward and a backward pass."""
    layers = forward(np.array([[CHAIN_INPUT]]), weights, [np.zeros(1)] * 2, "relu")
    _, delta = squared_loss(layers[-1], np.array([[CHAIN_LABEL]]))
    # With one example, a neuron's error term is the gradient of its bias.
    gradients, deltas = backward(layers, weights, delta, "relu")
    h, output, hidden, error, dw, dv = (
        rounded(part.item()) for part in (*layers[1:], *deltas, *gradients)
    )
    sums = [
        (f"h = ReLU(w × x) = {h}", [0, 1]),
        (f"ŷ = v × h = {output}", [1, 2]),
        (f"δ of ŷ = ŷ − y = {output} − {CHAIN_LABEL} = {error}", [2]),
        (f"gradient of v = {error} × h = {dv}", [1, 2]),
        (f"δ of h = {error} × v = {hidden}", [1]),
        (f"gradient of w = {hidden} × x = {dw}", [0, 1]),
    ]
    notes = [f"{'▸' if n == stage else ' '} {text}" for n, (text, _) in enumerate(sums[:stage], 1)]
    return NetworkDiagram(
        weights,
        names=[["x"], ["h"], ["ŷ"]],
        link_names={(0, 0, 0): "w", (1, 0, 0): "v"},
        values={layer: values[0] for layer, values in enumerate(layers[: stage + 1])},
        deltas={layer: deltas[layer - 1] for layer, first in ((2, 3), (1, 5)) if stage >= first},
        gradients={layer: gradients[layer] for layer, first in ((1, 4), (0, 6)) if stage >= first},
        highlighted=[(layer, 0) for layer in sums[stage - 1][1]],
        notes=[note.ljust(CHAIN_WIDTH) for note in notes + [""] * (len(sums) - stage)],
    )


@experiment(
    step=Number("updates", 0, range(CHAIN_STEPS + 1), playable=True),
    stage=Number("stage", 6, range(1, 7), playable=True),
)
def chain(step: int, stage: int) -> Result:
    """One input, one hidden neuron and one output, with no biases."""
    history, losses = [[np.array([[1.0]]), np.array([[3.0]])]], []
    for _ in range(CHAIN_STEPS + 1):
        weights = history[-1]
        layers = forward(np.array([[CHAIN_INPUT]]), weights, [np.zeros(1)] * 2, "relu")
        loss, delta = squared_loss(layers[-1], np.array([[CHAIN_LABEL]]))
        gradients, _ = backward(layers, weights, delta, "relu")
        losses.append(loss)
        history.append([W - CHAIN_RATE * gradient for W, gradient in zip(weights, gradients)])
    curve = [Line(range(CHAIN_STEPS + 1), losses, tone="train"), here(step, losses[step], "ink")]
    axes = Axis("updates", 0, CHAIN_STEPS, whole=True), Axis("loss: ½ (ŷ − y)²", 0, 2.1)
    figures = {"sums": _chain_diagram(history[step], stage), "loss": Plot(*axes, curve)}
    return Result(figures, {"loss": losses[step], "rate": CHAIN_RATE}, [backward, forward])


def ripple(x: Vector) -> Vector:
    return np.sin(3 * np.pi * x)


@memo
def _trained(width: int) -> Vector:
    model = ml.MLPRegressor(
        width, learning_rate_init=0.01, max_iter=300, n_iter_no_change=300, random_state=0
    )
    return model.fit(X_GRID[:, None], ripple(X_GRID)).predict(X_GRID[:, None])


@experiment(
    width=Number("hidden neurons", 4, (4, 8, 12, 18, 24, 36)),
    weights=Choice("weights", "built", ("built", "trained")),
)
def any_curve(width: int, weights: str) -> Result:
    if weights == "built":
        dots = np.linspace(-1, 1, width + 1)
        fit = forward(X_GRID[:, None], *joining_network(dots, ripple(dots)), "relu")[-1][:, 0]
    else:
        fit = _trained(width)
    layers = [
        Line(X_GRID, ripple(X_GRID), "target", "muted", dashed=True),
        Line(X_GRID, fit, "network", 1),
    ]
    plot = Plot(Axis("x", -1, 1), Axis("y", -1.2, 1.2), layers, "synthetic")
    rmse = ml.root_mean_squared_error(ripple(X_GRID), fit)
    code = [joining_network, forward] if weights == "built" else [ml.MLPRegressor]
    return Result({"fit": plot}, {"rmse": rmse}, code)
