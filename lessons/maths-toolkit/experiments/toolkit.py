"""Sums, vectors, matrices and derivatives, on numbers small enough to check by hand."""

import numpy as np

from lab.experiments.controls import Choice, Number, Point, cell, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.plots import here
from lab.figures.axis import Axis
from lab.figures.grids import Grid, Tile
from lab.figures.marks import Label, Line, Points, Rule
from lab.figures.plot import Plot
from lab.figures.sums import signed, sum_of_products, vector
from lab.figures.tables import Sheet
from lab.ml.arrays import Matrix, Vector
from lab.ml.foundations import derivative, dot, gradient, matrix_product

TERMS = np.array([3, 1, 4, 2, 5])
A, B = np.array([[1, 2], [3, 0]]), np.array([[4, 1], [2, 5]])


@experiment(n=Number("last index n", 2, range(1, 6), selects="item"))
def sums(n: int) -> Result:
    totals, products = np.cumsum(TERMS), np.cumprod(TERMS)
    rows = [[str(i + 1), str(x), "", ""] for i, x in enumerate(TERMS)]
    for i in range(n):
        rows[i][2:] = [str(totals[i]), str(products[i])]
    sheet = Sheet(["i", "xᵢ", "sum so far", "product so far"], rows, n - 1)
    readings = {
        "total": int(totals[n - 1]),
        "product": int(products[n - 1]),
    }
    return Result({"terms": sheet}, readings)


@experiment(x=Number("x", 2.0, (0.125, 0.25, 0.5, 1, 2, 4, 8), axis="x"))
def logarithm(x: float) -> Result:
    along = np.geomspace(0.05, 8.5, 200)
    layers = [Rule("y", 0), Line(along, np.log(along)), here(x, np.log(x), "ink")]
    plot = Plot(Axis("x", 0, 8.5), Axis("ln x", -3, 3), layers)
    return Result({"curve": plot}, {"value": np.log(x)})


@experiment(b=Point("vector b", (3, 2), (-4, 4), (-4, 4), (1, 1)))
def vectors(b: tuple[float, float]) -> Result:
    a, tip = np.array([1.0, 3.0]), np.array(b, float)
    layers = [
        Rule("x", 0, tone="faint"),
        Rule("y", 0, tone="faint"),
        Line([0, a[0]], [0, a[1]], "", 0),
        Line([0, tip[0]], [0, tip[1]], "", 1),
        Points(a[:1], a[1:], "a", 0),
        Points(tip[:1], tip[1:], "b", 1),
    ]
    title = f"a · b = {sum_of_products(a, tip)} = {signed(dot(a, tip))}"
    plot = Plot(Axis("entry 1", -4.5, 4.5), Axis("entry 2", -4.5, 4.5), layers, title, equal=True)
    return Result({"plane": plot}, {"dot": dot(a, tip), "norm": np.sqrt(dot(tip, tip))}, [dot])


def _grid(name: str, matrix: Matrix, lit: Matrix, selected: tuple[int, int] | None = None) -> Grid:
    """The entries in use are bracketed, so that they stand out without colour too."""
    tiles = [
        [
            Tile(f"[{x:g}]", fill=0) if on else Tile(f"{x:g}", fill="faint")
            for x, on in zip(row, flags)
        ]
        for row, flags in zip(matrix, lit)
    ]
    return Grid(tiles, name, ["0", "1"], ["0", "1"], selected)


@experiment(order=Choice("product", "AB", ("AB", "BA")), entry=cell("entry", (0, 0), 2, 2))
def product(order: str, entry: tuple[int, int]) -> Result:
    left, right = (A, B) if order == "AB" else (B, A)
    result, (i, j) = matrix_product(left, right), map(int, entry)
    rows, columns = np.indices(result.shape)
    figures = {
        "left": _grid(order[0], left, rows == i),
        "right": _grid(order[1], right, columns == j),
        "result": _grid(order, result, np.zeros_like(result), (i, j)),
    }
    readings = {"value": result[i, j], "working": sum_of_products(left[i], right[:, j])}
    return Result(figures, readings, [matrix_product, dot])


def cubic(x: float) -> float:
    return x**3 - 3 * x


@experiment(x=Number("x", 1.5, steps(-2, 2, 0.1), axis="x"))
def tangent(x: float) -> Result:
    along, slope = np.linspace(-2.2, 2.2, 177), round(derivative(cubic, x), 6) + 0.0
    ends = np.array([-0.8, 0.8])
    layers = [
        Line(along, [cubic(each) for each in along], "f(x) = x³ − 3x", 0, thin=True),
        Line(x + ends, cubic(x) + slope * ends, "tangent", 1),
        here(x, cubic(x), "ink"),
    ]
    plot = Plot(Axis("x", -2.2, 2.2), Axis("f(x)", -4, 4), layers)
    return Result({"curve": plot}, {"slope": slope, "height": cubic(x)}, [derivative])


def bowl(w: Vector) -> float:
    return float(w[0] ** 2 + 2 * w[1] ** 2)


@experiment(w=Point("point w", (1, 1), (-2.5, 2.5), (-1.5, 1.5), (0.5, 0.5)))
def contours(w: tuple[float, float]) -> Result:
    at = np.array(w, float)
    slopes, angles = gradient(bowl, at), np.linspace(0, 2 * np.pi, 121)
    tip = at + slopes / 3  # shortened, to stay inside the plot
    radii = np.arange(1, 5)
    across, up = np.outer(radii, np.cos(angles)), np.outer(radii, np.sin(angles)) / np.sqrt(2)
    layers = [
        Line(across, up, "contours of f", "muted"),
        *(Label(-r, 0, str(r**2), "muted") for r in radii.tolist()),
        Line([at[0], tip[0]], [at[1], tip[1]], "gradient / 3", 1),
        Label(tip[0], tip[1], "∇f", 1),
        Points(at[:1], at[1:], "w", 0),
    ]
    plot = Plot(Axis("w₁", -4.5, 4.5), Axis("w₂", -3.8, 3.8), layers, equal=True)
    readings = {
        "height": bowl(at),
        "slopes": vector(slopes),
        "first": slopes[0],
        "second": slopes[1],
    }
    return Result({"contours": plot}, readings, [gradient])
