"""Optimisers on losses of two weights, from a start that the learner picks."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lab.experiments.controls import Choice, Number, Point
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.areas import Field, grid_points
from lab.figures.axis import Axis
from lab.figures.marks import Label, Line, Points
from lab.figures.plot import Layer, Plot
from lab.figures.theme import Tone
from lab.ml.arrays import Array, Matrix, Vector
from lab.ml.neural_network.optimisers import Adam

ACROSS, UP = (-5.0, 5.0), (-3.0, 3.0)
MOST_STEPS = 100
LOSS_AXIS = Axis("loss", 1e-4, 100, log=True, ticks=(1e-4, 0.01, 1, 100))
FAR = 1e12  # a path that diverges is held here, so that its loss stays finite
CLOSE = 0.01  # a loss that counts as having arrived
TANGLED = 40  # a path that is longer than this would cover the surface if it were bold
APART = 12  # steps before the curves are far enough apart to be named
RATES = (0.01, 0.02, 0.04, 0.06, 0.08, 0.09, 0.1, 0.11, 0.2, 0.3, 0.5, 1)
TONES: dict[str, Tone] = {"plain": 0, "momentum": 1, "Adam": 2}
Place = tuple[float, float]


class Surface(NamedTuple):
    loss: Callable[[Array, Array], Array]
    gradient: Callable[[float, float], Place]
    minimum: Place  # the global one, where the loss is 0


def valley(steepness: float) -> Surface:
    """Its curvature is 1 along w₁, and `steepness` along w₂."""
    return Surface(
        lambda u, v: (u**2 + steepness * v**2) / 2, lambda u, v: (u, steepness * v), (0, 0)
    )


# Along w₁ the derivative is 0 at −3 (the global minimum), 0 (a saddle point) and 2 (a local one).
TWO_MINIMA = Surface(
    lambda u, v: (u**4 / 4 + u**3 / 3 - 3 * u**2 + 15.75) / 5 + v**2 / 2,
    lambda u, v: (u * (u + 3) * (u - 2) / 5, v),
    (-3, 0),
)


def momentum_path(
    surface: Surface,
    start: Place,
    rate: float,
    beta: float,
) -> Matrix:
    """The weights (steps, 2). With beta = 0 it is plain descent."""
    w, velocity = np.array(start, dtype=float), np.zeros(2)
    path = [w]
    for _ in range(MOST_STEPS):
        velocity = beta * velocity - rate * np.array(surface.gradient(*w))
        w = np.clip(w + velocity, -FAR, FAR)
        path.append(w)
    return np.array(path)


def adam_path(surface: Surface, start: Place, rate: float) -> Matrix:
    path, adam = [np.array(start, dtype=float)], Adam(2, rate)
    for _ in range(MOST_STEPS):
        gradient = np.array(surface.gradient(*path[-1]))
        path.append(path[-1] + adam.step(gradient))
    return np.array(path)


def surface_of(shape: str, steepness: int) -> Surface:
    return valley(steepness) if shape == "valley" else TWO_MINIMA


@memo
def shading(shape: str, steepness: int) -> Field:
    """By the logarithm of the loss, so that the region near a minimum shows."""
    heights = np.log(surface_of(shape, steepness).loss(*grid_points(ACROSS, UP).T) + 0.3)
    return Field((heights - heights.min()) / np.ptp(heights), "low loss", "high", diverging=False)


def steps_needed(losses: Vector) -> int:
    """The step from which the loss stays below CLOSE; past the last step if it does not."""
    return int(np.flatnonzero(losses >= CLOSE).max(initial=-1)) + 1


def end_label(name: str, losses: Vector) -> list[Label]:
    """An optimiser's name, beside the last of its losses that is on the plot."""
    low, high = LOSS_AXIS.limits
    last = np.flatnonzero((low <= losses) & (losses <= high)).max(initial=0)
    if last < APART:
        return []
    # To the right of a curve that has reached the bottom early, a slower one is still coming down.
    side = -1 if losses[-1] < low and last < MOST_STEPS / 2 else 1
    across = np.clip(last + side * (2 * len(name) + 3), 0, MOST_STEPS)
    return [Label(across, losses[last], name, TONES[name])]


@experiment(
    shape=Choice("loss", "valley", ("valley", "two minima")),
    steepness=Number("condition number", 20, (1, 2, 5, 10, 15, 20)),
    optimiser=Choice("optimiser", "plain", (*TONES, "all")),
    rate=Number("learning rate", 0.09, RATES),
    beta=Number("momentum β", 0.7, (0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)),
    adam_rate=Number("Adam's rate", 0.3, RATES),
    start=Point("start", (-4.0, 2.0), (-4.5, 4.5), (-2.5, 2.5), (0.5, 0.5)),
    step=Number("steps", MOST_STEPS, range(MOST_STEPS + 1), playable=True),
)
def race(
    shape: str,
    steepness: int,
    optimiser: str,
    rate: float,
    beta: float,
    adam_rate: float,
    start: Place,
    step: int,
) -> Result:
    surface = surface_of(shape, steepness)
    paths = {
        "plain": momentum_path(surface, start, rate, 0),
        "momentum": momentum_path(surface, start, rate, beta),
        "Adam": adam_path(surface, start, adam_rate),
    }
    losses = {name: surface.loss(*path.T) for name, path in paths.items()}
    shown = list(paths) if optimiser == "all" else [optimiser]
    trails: list[Layer] = [shading(shape, steepness)]
    curves: list[Layer] = []
    for name in shown:
        u, v = paths[name][: step + 1].T
        label = name if optimiser == "all" else ""
        is_tangled = len(shown) > 1 or np.hypot(np.diff(u), np.diff(v)).sum() > TANGLED
        trails.append(Line(u, v, label, TONES[name], thin=is_tangled))
        heights = losses[name][: step + 1].clip(1e-5, 1e4)
        curves.append(Line(np.arange(step + 1), heights, label, TONES[name]))
    if optimiser == "all":
        curves += [label for name in shown for label in end_label(name, losses[name][: step + 1])]
    # Rounded, so that a path that has arrived does not end in the cell beside the minimum.
    ends = np.array([paths[name][step] for name in shown]).round(2)
    trails += [
        Points([start[0]], [start[1]], "start", "ink", "o"),
        Points(ends[:, 0], ends[:, 1], "now", "ink", "◆"),
        Points([surface.minimum[0]], [surface.minimum[1]], "minimum", "ink", "★"),
    ]
    figures = {
        "surface": Plot(Axis("w₁", *ACROSS), Axis("w₂", *UP), trails, equal=True),
        "curve": Plot(Axis("steps", 0, MOST_STEPS, whole=True), LOSS_AXIS, curves),
    }
    path, loss = paths[shown[0]], losses[shown[0]]
    needed = steps_needed(loss)
    readings = {
        "loss": max(loss[step], 0),
        "needed": needed,
        "arrival": str(needed) if needed <= MOST_STEPS else f"over {MOST_STEPS}",
        "w1": path[step, 0],
        "w2": path[step, 1],
        "move1": abs(path[1, 0] - path[0, 0]),
        "move2": abs(path[1, 1] - path[0, 1]),
        **{f"{name.lower()}_needed": steps_needed(losses[name]) for name in paths},
    }
    code = {"Adam": [Adam, adam_path], "all": [momentum_path, Adam]}
    return Result(figures, readings, code.get(optimiser, [momentum_path]))
