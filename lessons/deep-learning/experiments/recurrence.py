"""A recurrent neuron: what it remembers, and how far back a gradient reaches."""

from collections.abc import Sequence

import numpy as np

from lab.experiments.controls import Number, steps
from lab.experiments.experiment import Result, experiment
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Vector
from lab.ml.recurrence import (
    gated_gradient,
    gated_states,
    plain_gradient,
    plain_states,
    through_time,
)

BACK, FIRST_WEIGHT = 30, 0.9
PLAIN_TONE, GATED_TONE = 1, 0
TIMES = np.arange(BACK + 1)
KEEP = Number("forget gate", 0.8, (0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 1))
SLOPE_TICKS = {1: "1", 1e-3: "0.001", 1e-6: "0.000001"}


def pulse_then_noise(noise: float) -> Vector:
    """An input of 1, followed by random ones of about this size."""
    return np.append(1.0, noise * np.random.RandomState(3).randn(BACK))


def memory_plot(lines: Sequence[Layer], inputs: Vector, name: str, up: Axis) -> Plot:
    shown = inputs != 0  # a row of markers at 0 would hide a fading memory
    layers = [*lines, Points(TIMES[shown], inputs[shown], name, "ink", "o")]
    return Plot(Axis("step", 0, BACK), up, layers, "synthetic")


@experiment(weight=Number("w", 0.5, steps(0, 0.9, 0.1)))
def echo(weight: float) -> Result:
    inputs = pulse_then_noise(0)
    states = plain_states(inputs, weight)
    readings = {"after_five": states[5], "last": states[-1]}
    line = Line(TIMES, states, "hidden state", PLAIN_TONE)
    plot = memory_plot([line], inputs, "input", Axis("value", -0.1, 1.1))
    return Result({"memory": plot}, readings, [plain_states])


@experiment(weight=Number("w", FIRST_WEIGHT, (0.5, 0.7, 0.9, 1, 1.2, 1.5, 2, 3)), keep=KEEP)
def gradient(weight: float, keep: float) -> Result:
    plain = plain_gradient(pulse_then_noise(0.5), weight)
    gated = gated_gradient(np.full(len(TIMES), keep))
    x, y = Axis("steps back", 0, BACK), Axis("gradient", 1e-7, 3, log=True, ticks=SLOPE_TICKS)
    layers = [Line(TIMES, plain, f"w = {weight:g}", PLAIN_TONE)]
    if weight != FIRST_WEIGHT:
        first = plain_gradient(pulse_then_noise(0.5), FIRST_WEIGHT)
        layers.insert(0, Line(TIMES, first, f"w = {FIRST_WEIGHT}", "muted", dashed=True))
    drawn = gated.clip(1e-12)  # 0 has no place on a log axis, so the whole line would be lost
    both = [
        Line(TIMES, plain, "plain RNN", PLAIN_TONE, dashed=True),
        Line(TIMES, drawn, "LSTM", GATED_TONE),
    ]
    figures = {"plain": Plot(x, y, layers, "synthetic"), "both": Plot(x, y, both, "synthetic")}
    readings = {"back": BACK, "plain": plain[-1], "gated": gated[-1]}
    return Result(figures, readings, [plain_gradient, gated_gradient, through_time])


@experiment(keep=KEEP, write=Number("input gate", 0.6, steps(0, 1, 0.2)))
def gates(keep: float, write: float) -> Result:
    inputs = pulse_then_noise(0.5).clip(-1, 1)  # the range of a candidate
    # The first candidate is always written in full. The control sets the input gate after it.
    states = gated_states(inputs, keep, np.where(TIMES == 0, 1, write))
    readings = {"drift": float(abs(states - 1).max())}
    lines = [Rule("y", 1, "stored value"), Line(TIMES, states, "cell state", GATED_TONE)]
    plot = memory_plot(
        lines, inputs, "candidate", Axis("value", -2.5, 2.5, ticks=(-2, -1, 0, 1, 2))
    )
    return Result({"memory": plot}, readings, [gated_states])
