"""The parts of a convolutional network, each small enough to follow by hand."""

import numpy as np
from numpy.random import RandomState

from lab.experiments.controls import Choice, Number, Toggle, cell, steps
from lab.experiments.experiment import Result, experiment
from lab.figures.bars import Bars
from lab.figures.grids import Grid, Tile
from lab.figures.images import Gallery, Picture
from lab.figures.tables import Sheet
from lab.ml.autodiff import Tensor, parameter
from lab.ml.cnn import ConvNet, convolution, max_pool, receptive_field

from .digit_network import digit_sets, scaled

TOP_EDGE = np.outer([-1, -1, 0, 1, 1], np.ones(5)) / 10
SMALL_MAP = np.array([[1, 0, 2, 3], [4, 6, 6, 8], [3, 1, 1, 0], [1, 2, 2, 4]])
MOST_PADDING, MOST_FILTERS = 3, 32
X, Y = 2, 3  # the one example of the computational graph


@experiment(
    stride=Number("stride", 1, range(1, 5)), padding=Number("padding", 0, range(MOST_PADDING + 1))
)
def strided(stride: int, padding: int) -> Result:
    image = scaled(digit_sets()["training"][0][0, 5:-5, 5:-5])
    padded = np.pad(image, padding)
    every = convolution(padded[None], Tensor(TOP_EDGE[:, :, None])).data[:, :, 0, 0]
    responses = every[::stride, ::stride]
    pictures = [
        Picture(padded, f"input: {len(padded)} × {len(padded)}"),
        Picture(responses, f"feature map: {len(responses)} × {len(responses)}", signed=True),
    ]
    widest = len(image) + 2 * MOST_PADDING
    figures = {"pair": Gallery(pictures, largest=(widest, widest))}
    return Result(figures, {"width": len(responses), "side": len(image)}, [convolution])


def _patch_tile(value: float, place: tuple[int, int], chosen: tuple[int, int]) -> Tile:
    """Neighbouring patches differ in shade, and each pooled value has that of its patch."""
    if place == chosen:
        return Tile(f"{value:g}", fill="accent", strength=0.9)
    return Tile(f"{value:g}", fill="muted", strength=0.6 if sum(place) % 2 else 0.3)


@experiment(patch=cell("patch", (0, 0), 2, 2), kind=Choice("pooling", "max", ["max", "average"]))
def pooling(patch: tuple[int, int], kind: str) -> Result:
    means = SMALL_MAP.reshape(2, 2, 2, 2).mean(axis=(1, 3))
    pooled = max_pool(Tensor(SMALL_MAP)).data if kind == "max" else means
    before = [
        [_patch_tile(v, (r // 2, c // 2), patch) for c, v in enumerate(row)]
        for r, row in enumerate(SMALL_MAP)
    ]
    after = [
        [_patch_tile(v, (r, c), patch) for c, v in enumerate(row)] for r, row in enumerate(pooled)
    ]
    figures = {"map": Grid(before, "feature map"), "pooled": Grid(after, "pooled", selected=patch)}
    return Result(figures, {"value": float(pooled[patch])}, [max_pool])


def _parameter_counts(filters: int) -> tuple[int, int]:
    """Of the convolution, and of the dense layer."""
    counts = [p.data.size for p in ConvNet(RandomState(0), filters).parameters]
    return sum(counts[:2]), sum(counts[2:])


@experiment(filters=Number("filters", 16, (1, 2, 4, 8, 16, MOST_FILTERS)))
def sizes(filters: int) -> Result:
    shared, dense = _parameter_counts(filters)
    most = max(_parameter_counts(MOST_FILTERS))
    layers = ["convolution", "pooling", "dense layer"]
    bars = Bars("parameters", layers, [shared, 0, dense], format=",", limit=most)
    return Result({"sizes": bars}, {"convolution": shared, "dense": dense}, [ConvNet])


@experiment(layers=Number("layers", 1, range(1, 6)), pooled=Toggle("pooling between them", False))
def field(layers: int, pooled: bool) -> Result:
    between = [(2, 2)] if pooled else []
    widths = [receptive_field([(3, 1), *[*between, (3, 1)] * more]) for more in range(layers)]
    shown = min(widths[-1], 24)
    corner = (24 - shown) // 2
    image = scaled(digit_sets()["training"][0][0, 2:-2, 2:-2])
    rows = [[str(layer), f"{width} × {width}"] for layer, width in enumerate(widths, 1)]
    figures = {
        "image": Gallery([Picture(image, window=(corner, corner, shown, shown))]),
        "widths": Sheet(["layer", "receptive field"], rows, current=layers - 1),
    }
    return Result(figures, {"width": widths[-1]}, [receptive_field])


def _graph(w: float) -> dict[str, Tensor]:
    """Each value of L = (ReLU(w x + b) - y)², by its formula."""
    weight = parameter(w, np.float64)
    u = weight * X
    z = u + 1
    a = z.relu()
    e = a - Y
    names = ["w", f"u = {X}w", "z = u + 1", "a = ReLU(z)", f"e = a − {Y}", "L = e²"]
    return dict(zip(names, [weight, u, z, a, e, e**2]))


@experiment(
    back=Number("steps back", 0, range(6), playable=True), w=Number("w", 2.5, steps(-2, 3, 0.5))
)
def graph(back: int, w: float) -> Result:
    nodes = _graph(w)
    tensors = list(nodes.values())
    # `backward` keeps only the parameters' gradients, so its rules are applied here one by one.
    factors, gradients = [], [1.0]
    for result in tensors[:0:-1]:
        factors.append(float(result.inputs[0][1](np.ones(()))))
        gradients.append(gradients[-1] * factors[-1] + 0.0)
    working = [
        "1",
        *(f"{g:g} × {f:g} = {h:g}" for g, f, h in zip(gradients, factors, gradients[1:])),
    ]
    shown = [text if i <= back else "" for i, text in enumerate(working)][::-1]
    rows = [[name, f"{t.data:g}", text] for (name, t), text in zip(nodes.items(), shown)]
    sheet = Sheet(["operation", "value", "derivative of L"], rows, current=5 - back)
    tensors[-1].backward()
    above, below = (float(_graph(w + h)["L = e²"].data) for h in (1e-4, -1e-4))
    readings = {
        "loss": float(tensors[-1].data),
        "by_hand": gradients[-1],
        "gradient": float(np.asarray(tensors[0].grad)) + 0.0,
        "numerical": (above - below) / 2e-4,
    }
    return Result({"graph": sheet}, readings, [Tensor])
