"""Convolution: sliding a filter over a digit, learning one, and what depth cannot do."""

from itertools import pairwise

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.data.mnist import first_digits
from lab.experiments.controls import Choice, Number, cell
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.bars import Bars
from lab.figures.grids import Grid, Tile
from lab.figures.images import Gallery, Picture
from lab.figures.tables import Words
from lab.ml.arrays import Array, Labels, Matrix
from lab.ml.convolution import convolve, filter_steps, gradient, patches_of, scores
from lab.ml.watch import part, tick

FILTERS = {
    "top edge": np.array([[-1, -1, -1], [0, 0, 0], [1, 1, 1]]),
    "left edge": np.array([[-1, 0, 1], [-1, 0, 1], [-1, 0, 1]]),
}
HEIGHT, WIDTH, MOST_SHIFT = 22, 24, 3
TRAINING_ROWS, LAST_STEP, RATE = 100, 600, 3.0
SHOWN = 2  # which validation 4 and 5 to draw: a pair that the trained filter reads rightly
DEPTH, WIDTH_OF_DEEP, STARTS = 6, 32, 3


@memo
def _fours_and_fives() -> tuple[Array, Labels]:
    """A few images, and whether each is a 5."""
    images, labels = first_digits(2500)
    rows = np.flatnonzero(np.isin(labels, (4, 5)))[:400]
    return images[rows].reshape(-1, 28, 28) / 255, labels[rows] == 5


def _binary_image(shift: int) -> Matrix:
    """The first image with each pixel made 0 or 1, so that its sums can be done by hand."""
    ink = _fours_and_fives()[0][0] > 0.4
    rows, columns = np.nonzero(ink)
    page = np.zeros((HEIGHT, WIDTH), dtype=int)
    page[rows - rows.min() + 1, columns - columns.min() + 1 + shift] = 1
    return page


@experiment(
    window=cell("window", (0, 0), HEIGHT - 2, WIDTH - 2),
    weights=Choice("filter", "top edge", list(FILTERS)),
    shift=Number("digit moved right by", 0, range(MOST_SHIFT + 1)),
)
def slide(window: tuple[int, int], weights: str, shift: int) -> Result:
    image, kernel = _binary_image(shift), FILTERS[weights]
    responses = convolve(image, kernel)
    top, left = window
    lines = [
        "".join(f"{v:2d}" for v in pixels) + "   " + "".join(f"{v:3d}" for v in row)
        for pixels, row in zip(image[top : top + 3, left : left + 3], kernel)
    ]
    worked = Words(["window     filter", *lines, "", f"response = {responses[window]}"], width=20)
    feature_map = Picture(responses / 3, "feature map", signed=True)
    figures = {
        "digit": Gallery([Picture(image, "image", window=(top, left, 3, 3))]),
        "sum": worked,
        "pair": Gallery([Picture(image, "image"), feature_map]),
    }
    strongest = responses == responses.max()
    readings = {
        "response": int(responses[window]),
        "strongest": int(responses.max()),
        "strongest_column": float(np.nonzero(strongest)[1].mean()),
        "pixels": image.size,
        "places": responses.size,
    }
    return Result(figures, readings, [convolve])


def _cropped(images: Array) -> Array:
    return images[:, 4:-4, 4:-4]


@memo
def _learned() -> list[tuple[Matrix, float]]:
    images, fives = (rows[:TRAINING_ROWS] for rows in _fours_and_fives())
    start = 0.3 * np.random.RandomState(0).randn(3, 3)
    history = []
    for step, found in enumerate(filter_steps(_cropped(images), fives, start, RATE, LAST_STEP)):
        tick(step, LAST_STEP)
        history.append(found)
    return history


@experiment(step=Number("step", 0, range(0, LAST_STEP + 1, 20), playable=True))
def learn(step: int) -> Result:
    images, fives = (rows[TRAINING_ROWS:] for rows in _fours_and_fives())
    images = _cropped(images)
    weights, bias = _learned()[step]
    answers = scores(patches_of(images, weights.shape), weights, bias) > 0
    largest = abs(weights).max()
    tiles = [
        [Tile(f"{w:+.1f}", fill=int(w >= 0), strength=0.15 + 0.85 * abs(w) / largest) for w in row]
        for row in weights.round(1) + 0.0
    ]
    most = np.maximum(weights, 0).sum()  # the response to a perfect match
    maps = [convolve(images[fives == five][SHOWN], weights).clip(0) for five in (False, True)]
    pictures = [
        Picture(found / most, f"responses to a {digit}") for digit, found in zip((4, 5), maps)
    ]
    readings = {
        "four": float(maps[0].mean() + bias),
        "five": float(maps[1].mean() + bias),
        "validation_error": float(np.mean(answers != fives)),
        "top_least": float(weights[0].min()),
        "bottom_most": float(weights[-1].max()),
    }
    figures = {"filter": Grid(tiles, "filter"), "maps": Gallery(pictures)}
    return Result(figures, readings, [filter_steps, scores, gradient])


@memo
def _network_errors(rows: int, layers: tuple[int, ...]) -> Array:
    """Training and validation error, averaged over a few random starts."""
    digits = load_table("digits")
    X = digits.matrix([name for name in digits.columns if name != "digit"]) / 16
    X, X_validation, y, y_validation = ml.train_test_split(X, digits["digit"], random_state=0)
    X, y = X[:rows], y[:rows]
    errors = np.zeros(2)
    for seed in range(STARTS):
        network = ml.MLPClassifier(
            hidden_layer_sizes=layers,
            max_iter=100,
            learning_rate_init=0.01,
            random_state=seed,
        )
        with part(seed, STARTS):
            network.fit(X, y)
        errors += 1 - network.score(X, y), 1 - network.score(X_validation, y_validation)
    return errors / STARTS


def _parameter_count(layers: tuple[int, ...]) -> int:
    """The weights and biases of a network from 64 pixels to 10 classes."""
    return sum((inputs + 1) * outputs for inputs, outputs in pairwise((64, *layers, 10)))


@experiment(
    rows=Number("training examples", 50, (50, 100, 300, 1000), format=","),
    width=Number("shallow width", WIDTH_OF_DEEP, (WIDTH_OF_DEEP, 100, 400)),
)
def depth(rows: int, width: int) -> Result:
    shallow, deep = (width,), (WIDTH_OF_DEEP,) * DEPTH
    errors = np.zeros((2, 2))
    for index, layers in enumerate((shallow, deep)):
        with part(index, 2):
            errors[index] = _network_errors(rows, layers)
    labels = [
        f"{name}: {error}" for name in ("shallow", "deep") for error in ("training", "validation")
    ]
    title = f"error, averaged over {STARTS} random starts"
    bars = Bars(title, labels, errors, ("train", "validation") * 2, ".0%", 0.6)
    names = ("shallow_train", "shallow", "deep_train", "deep")
    readings = {
        **dict(zip(names, errors.ravel())),
        "shallow_parameters": _parameter_count(shallow),
        "deep_parameters": _parameter_count(deep),
    }
    return Result({"errors": bars}, readings, [ml.MLPClassifier])
