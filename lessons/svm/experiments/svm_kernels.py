"""Non-linear boundaries from a linear SVM: an added feature, and the RBF kernel."""

import numpy as np

from lab import ml
from lab.experiments.controls import Number
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.ml.svm.kernels import Kernel
from lab.ml.svm.soft_margin import rbf_kernel

POSITIONS = np.array([-3, -2.5, -2, -1, -0.5, 0, 0.5, 1, 2, 2.5, 3])
SUBURBS = abs(POSITIONS) > 1.5
ACROSS, UP = (-3.5, 3.5), (-0.5, 9.5)


@memo
def _lifted_fit(lift: float) -> ml.SVC:
    X = np.column_stack([POSITIONS, lift * POSITIONS**2])
    return ml.SVC(100, kernel="linear").fit(X, SUBURBS)


@experiment(lift=Number("lift", 0.0, (0, 0.5, 0.75, 1), playable=True))
def lifted(lift: float) -> Result:
    X, model = np.column_stack([POSITIONS, lift * POSITIONS**2]), _lifted_fit(lift)
    predicted = model.predict(grid_points(ACROSS, UP)).astype(int)
    layers: list[Layer] = [Regions(predicted, ("centre", "suburbs"))]
    if lift:
        w1, w2 = model.coef_[0]
        # In terms of x, the score is w₂ × lift × x² + w₁ × x + b. The thresholds are its zeros.
        left, right = np.sort(np.roots([w2 * lift, w1, model.intercept_[0]]))
        layers += [Rule("x", left, "thresholds", "ink"), Rule("x", right, tone="ink")]
    layers += [
        Points(X[~SUBURBS, 0], X[~SUBURBS, 1], "centre", 0),
        Points(X[SUBURBS, 0], X[SUBURBS, 1], "suburbs", 1),
    ]
    plot = Plot(Axis("x", *ACROSS), Axis("lift × x²", *UP), layers, "synthetic")
    return Result({"map": plot}, {"wrong": int(np.sum(model.predict(X) != SUBURBS))}, [ml.SVC])


@experiment(gamma=Number("gamma", 0.1, (0.1, 0.3, 1, 3, 10, 100)))
def likeness(gamma: float) -> Result:
    kernel, x = Kernel("rbf", gamma, np.zeros((1, 1))), np.linspace(-3, 3, 241)
    layers = [
        Rule("x", 1, "distance 1"),
        Line(x, kernel(x[:, None])[:, 0], "kernel value"),
        Points([0], [0], "support vector", 0),
    ]
    plot = Plot(Axis("position of the query", -3, 3), Axis("kernel value", 0, 1), layers)
    return Result({"bump": plot}, {"at_one": kernel(np.ones((1, 1)))[0, 0]}, [rbf_kernel])
