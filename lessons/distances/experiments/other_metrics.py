"""Minkowski distance at any power, and cosine similarity."""

import numpy as np

from lab.experiments.controls import Number, Point
from lab.experiments.experiment import Result, experiment
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points
from lab.figures.plot import Layer, Plot
from lab.ml.distances import cosine_similarity, euclidean, minkowski

from .rulers import RADIUS, directions

TEXT_A = (2, 1)


@experiment(p=Number("power p", 1.0, (1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 50.0), "g"))
def minkowski_ball(p: float) -> Result:
    """The points whose distance from the origin is RADIUS."""
    origin, point = np.zeros(2), np.array([3, 2])
    edge = np.array([RADIUS * way / minkowski(way, origin, p) for way in directions()])
    layers: list[Layer] = [
        Line(edge[:, 0], edge[:, 1], f"{RADIUS} away"),
        Points([0], [0], "you", "ink", "★"),
        Points(point[:1], point[1:], "(3, 2)", 1),
    ]
    plot = Plot(Axis("east", -4, 4), Axis("north", -3.5, 3.5), layers, equal=True)
    return Result({"ball": plot}, {"distance": minkowski(point, origin, p)}, [minkowski])


# The first count starts at 1, because a vector of zeros has no direction.
@experiment(text=Point("your text", (1, 4), (1, 10), (0, 5), (1, 1)))
def cosine(text: tuple[float, float]) -> Result:
    layers: list[Layer] = [
        Line([0, text[0]], [0, text[1]], tone=1),
        Line([0, TEXT_A[0]], [0, TEXT_A[1]], tone=0),
        Points([TEXT_A[0]], [TEXT_A[1]], "text A", 0),
        Points([text[0]], [text[1]], "your text", 1, "★"),
    ]
    axes = Axis('count of "goal"', 0, 10.5), Axis('count of "vote"', 0, 5.5, whole=True)
    readings = {
        "similarity": cosine_similarity([text], [TEXT_A])[0, 0],
        "euclidean": euclidean(np.array(text), np.array(TEXT_A)),
    }
    return Result({"vectors": Plot(*axes, layers, equal=True)}, readings, [cosine_similarity])
