"""The maximum-margin boundary between two villages, found by hand and by an SVM."""

import numpy as np

from lab import ml
from lab.experiments.controls import Number, Point, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Array, Matrix, Vector
from lab.ml.margins import clearance, hinge_losses, margin

WEST = [(-3, 1), (-1, -1), (-5, 2), (-6, 0), (-4, -1), (-3, -2), (-6, -2)]
EAST = [(0, 2), (2, 2.5), (4, 0), (6, 1), (4, 2), (6, -1)]
HOUSES = np.array(WEST + EAST, dtype=float)
SIGNS = np.repeat([-1, 1], [len(WEST), len(EAST)])
VILLAGES = ((-1, "West", "●", "○"), (1, "East", "▲", "△"))
ACROSS, UP = Axis("km east", -7, 7), Axis("km north", -3, 3)


def boundary_and_margins(weights: Vector, intercept: float, half_width: float) -> list[Layer]:
    """The line w·x + b = 0, and the edge of the margin on each side of it."""
    north = np.array(UP.limits)  # each line runs from the foot of the map to its top
    scores = np.array([[-1], [0], [1]]) * half_width / margin(weights)
    east = (scores - intercept - weights[1] * north) / weights[0]
    return [
        Line(east[[0, 2]], north, "margin edges", "ink"),
        Line(east[1], north, "boundary"),
    ]


def houses(X: Matrix, signs: Array, support: Array | None = None) -> list[Layer]:
    """With `support`, the support vectors are drawn solid, and the other examples hollow."""
    layers: list[Layer] = []
    for tone, (sign, name, solid, hollow) in enumerate(VILLAGES):
        own = signs == sign
        layers.append(Points(X[own, 0], X[own, 1], name, tone, hollow))
        if support is not None:
            vectors = X[support[own[support]]]
            layers.append(Points(vectors[:, 0], vectors[:, 1], f"{name} support", tone, solid))
    return layers


def town_map(layers: list[Layer]) -> dict[str, Plot]:
    return {"map": Plot(ACROSS, UP, layers, "synthetic", equal=True)}


@experiment(
    tilt=Number("tilt", 0, range(0, 76, 15), unit="degrees"),
    shift=Number("shift", -0.25, steps(-1, 1, 0.25)),
)
def by_hand(tilt: int, shift: float) -> Result:
    weights = np.array([np.cos(np.radians(tilt)), np.sin(np.radians(tilt))])
    distance = clearance(HOUSES, SIGNS, weights, -shift)
    layers = [*boundary_and_margins(weights, -shift, max(distance, 0)), *houses(HOUSES, SIGNS)]
    return Result(
        town_map(layers), {"margin": max(distance, 0), "separates": distance > 0}, [clearance]
    )


@memo
def _fit(extra: tuple[float, float] | None, C: float) -> tuple[Matrix, Array, ml.SVC]:
    X, signs = HOUSES, SIGNS
    if extra:
        X, signs = np.vstack([X, extra]), np.append(signs, 1)
    return X, signs, ml.SVC(C, kernel="linear", tol=1e-6).fit(X, signs)


@experiment(
    new_house=Toggle("new house", True),
    place=Point("★", (3, 1), (-1.5, 6), (0, 2.5), (0.5, 0.5)),
    C=Number("C", 1000.0, (0.01, 0.03, 0.1, 0.3, 1, 10, 1000)),
)
def widest(new_house: bool, place: tuple[float, float], C: float) -> Result:
    X, signs, model = _fit(place if new_house else None, C)
    weights, scores = model.coef_[0], model.decision_function(X)
    layers = boundary_and_margins(weights, model.intercept_[0], margin(weights))
    layers += houses(X, signs, model.support_)
    if new_house:
        layers.append(Points([place[0]], [place[1]], "new, East", 1, "★"))
    before = _fit(None, C)[2].decision_function(X)
    readings = {
        "margin": margin(weights),
        "houses": len(X),
        "support": len(model.support_),
        "inside": int(np.sum(hinge_losses(signs, scores) > 1e-3)),
        "wrong": int(np.sum(signs * scores < 0)),
        "moved": bool(abs(scores - before).max() > 1e-3),
        "star_supports": new_house and len(HOUSES) in model.support_,
    }
    return Result(town_map(layers), readings, [margin, ml.SVC, hinge_losses])
