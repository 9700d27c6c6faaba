"""Made-up data, for ideas that are clearest when the truth is known."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from lab.data.table import Table
from lab.ml.arrays import Array, Matrix, Vector

Limits = tuple[float, float]
Sample = tuple[Matrix, Array]


def moons(rows: int, noise: float, rng: RandomState) -> Sample:
    """Two interlocking half circles. The classes alternate, so any first part is balanced."""
    labels = np.arange(rows) % 2
    angle = rng.uniform(0, np.pi, rows)
    upper = np.column_stack([np.cos(angle), np.sin(angle)])
    X = np.where(labels[:, None] == 0, upper, [1, 0.5] - upper)
    return X + noise * rng.randn(rows, 2), labels


def blobs(rows: int, noise: float, rng: RandomState) -> Sample:
    """Two round clouds. The best boundary is a straight line."""
    labels = np.arange(rows) % 2
    return (2 * labels[:, None] - 1) * [0.8, 0.5] + noise * rng.randn(rows, 2), labels


def rings(rows: int, noise: float, rng: RandomState) -> Sample:
    labels, angle = np.arange(rows) % 2, rng.uniform(0, 2 * np.pi, rows)
    return _polar(0.5 + labels, angle) + noise * rng.randn(rows, 2), labels


def spirals(rows: int, noise: float, rng: RandomState) -> Sample:
    labels, along = np.arange(rows) % 2, np.sqrt(rng.uniform(0.02, 1, rows))
    arms = _polar(1.8 * along, 2.5 * np.pi * along + np.pi * labels)
    return arms + noise * rng.randn(rows, 2), labels


def xor(rows: int, noise: float, rng: RandomState) -> Sample:
    """Four corners, of which opposite ones share a class."""
    corners = np.array([[-1, -1], [-1, 1], [1, 1], [1, -1]])[np.arange(rows) % 4]
    return corners + noise * rng.randn(rows, 2), np.arange(rows) % 2


def diagonal(rows: int, noise: float, rng: RandomState) -> Sample:
    """An evenly filled square, cut from corner to corner."""
    X = rng.uniform(-1.9, 1.9, (rows, 2))
    return X, (X[:, 1] - X[:, 0] + noise * rng.randn(rows) > 0).astype(int)


def _polar(radius: Vector, angle: Vector) -> Matrix:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def true_wave(x: Vector) -> Vector:
    return np.sin(2 * np.pi * x)


def wave(rows: int, noise: float, rng: RandomState) -> Sample:
    """One period of a sine, measured with noise."""
    # Golden-ratio steps leave no wide gap in x, however few of the rows are used.
    x = (rng.rand() + np.arange(rows) * (np.sqrt(5) - 1) / 2) % 1
    return x[:, None], true_wave(x) + noise * rng.randn(rows)


@dataclass(frozen=True)
class Generator:
    sample: Callable[[int, float, RandomState], Sample]
    rows: int
    noise: float
    view: tuple[Limits, Limits]
    classes: tuple[str, ...] = ("class A", "class B")
    features: tuple[str, ...] = ("x₁", "x₂")
    truth: Callable[[Vector], Vector] | None = None


SQUARE = ((-2.0, 2.0), (-2.0, 2.0))
GENERATORS = {
    "blobs": Generator(blobs, 60, 0.5, ((-2.5, 2.5), (-2, 2))),
    "rings": Generator(rings, 100, 0.15, SQUARE),
    "spirals": Generator(spirals, 200, 0.05, SQUARE),
    "xor": Generator(xor, 60, 0.3, SQUARE),
    "diagonal": Generator(diagonal, 150, 0, SQUARE),
    "noisy-moons": Generator(moons, 200, 0.3, ((-1.8, 2.8), (-1.2, 1.7))),
    "wave": Generator(wave, 15, 0.3, ((0, 1), (-2, 2)), (), ("x",), true_wave),
}


def synthetic_table(name: str, rows: int, noise: float) -> Table:
    made = GENERATORS[name]
    X, y = made.sample(rows, noise, RandomState(0))
    target = np.array(made.classes, dtype=object)[y] if made.classes else y
    return Table({**dict(zip(made.features, X.T)), "y": target})
