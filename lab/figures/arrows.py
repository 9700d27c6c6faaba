"""A vector, as a layer of a plot."""

from dataclasses import dataclass

import numpy as np

from lab.figures.axis import Axis
from lab.figures.canvas import Canvas
from lab.figures.legend import LegendEntry
from lab.figures.marks import Line, Points
from lab.figures.plot import Layer
from lab.figures.sums import vector
from lab.figures.theme import Theme, Tone
from lab.ml.arrays import ArrayLike


@dataclass(frozen=True)
class Arrow(Layer):
    """A line from (0, 0), with a letter at its tip. A `label` makes it dotted, with a legend."""

    tip: ArrayLike
    letter: str
    label: str = ""
    aside: float = 0  # moves the letter to the right
    tone: Tone = "accent"

    def shaft(self) -> Line:
        across, up = np.ravel(self.tip)
        dotted = bool(self.label)
        return Line([0, across], [0, up], self.label, "muted" if dotted else self.tone, dotted)

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        across, up = np.ravel(self.tip)
        self.shaft().draw(canvas, x, y)
        Points([across + self.aside], [up], tone="ink", symbol=self.letter).draw(canvas, x, y)

    def anchor(self) -> tuple[float, float]:
        across, up = np.ravel(self.tip).tolist()
        return across, up

    def key(self, theme: Theme) -> list[LegendEntry]:
        return self.shaft().key(theme)

    def describe(self, x: Axis, y: Axis) -> str:
        return (
            f"The arrow {self.label or self.letter}: from (0, 0) to {vector(np.ravel(self.tip))}."
        )
