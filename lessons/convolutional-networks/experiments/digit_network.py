"""One convolutional network, trained on MNIST as the learner watches."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from lab.data.mnist import load_mnist
from lab.experiments.controls import Number
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import large_memo, memo
from lab.figures.axis import Axis
from lab.figures.images import Gallery, Picture
from lab.figures.marks import Line
from lab.figures.plot import Plot
from lab.ml.arrays import Array, Labels
from lab.ml.autodiff import Optimiser, Tensor
from lab.ml.cnn import ConvNet, DenseNet, convolution, max_pool, train_step
from lab.ml.watch import checkpoint

from ..._shared.training import Training

BATCH, LAST_STEP, EVERY, RATE = 32, 1750, 50, 0.008
TRAINING_SIZE, VALIDATION_SIZE = BATCH * LAST_STEP, 1000
STEPS = range(0, LAST_STEP + 1, EVERY)
TRAINED = Number("training step", LAST_STEP, STEPS, format=",")
CODE = [ConvNet, convolution, max_pool, train_step]

Examples = tuple[Array, Labels]  # images as bytes, and their digits


@dataclass(frozen=True)
class Snapshot:
    network: ConvNet
    validation_error: float


@large_memo
def digit_sets() -> dict[str, Examples]:
    digits = load_mnist()
    images, labels = digits.X_train.reshape(-1, 28, 28), digits.y_train
    held_out = slice(TRAINING_SIZE, TRAINING_SIZE + VALIDATION_SIZE)
    return {
        "training": (images[:TRAINING_SIZE], labels[:TRAINING_SIZE]),
        "validation": (images[held_out], labels[held_out]),
        "test": (digits.X_test.reshape(-1, 28, 28), digits.y_test),
    }


def scaled(images: Array) -> Array:
    return images.astype(np.float32) / 255


def predict(network: ConvNet | DenseNet, images: Array) -> Labels:
    """A batch at a time, because the feature maps of a whole set would fill the memory."""
    answers = []
    for start in range(0, len(images), BATCH):
        checkpoint()
        answers.append(network.scores(scaled(images[start : start + BATCH])).data.argmax(axis=1))
    return np.concatenate(answers)


def error(network: ConvNet | DenseNet, images: Array, labels: Labels) -> float:
    return float(np.mean(predict(network, images) != labels))


@large_memo
def training() -> Training[Snapshot]:
    (images, labels), validation = digit_sets()["training"], digit_sets()["validation"]
    rng = RandomState(0)
    network = ConvNet(rng)
    optimiser = Optimiser(network.parameters, RATE)
    batches = rng.permutation(TRAINING_SIZE).reshape(LAST_STEP, BATCH)

    def train(step: int) -> None:
        optimiser.rate = RATE * (1 - step / LAST_STEP)
        train_step(network, optimiser, scaled(images[batches[step]]), labels[batches[step]])

    return Training(train, lambda: Snapshot(deepcopy(network), error(network, *validation)), EVERY)


def network_at(step: int) -> ConvNet:
    return training().at(step).network


def _filter_picture(weights: Array) -> Picture:
    """Small weights are pale, so that the filters are seen to grow."""
    return Picture(np.clip(weights / 0.3, -1, 1), signed=True)


@experiment(first=Number("first image", 0, range(0, 60, 3)))
def examples(first: int) -> Result:
    images, labels = (part[first : first + 12] for part in digit_sets()["training"])
    pictures = [Picture(scaled(x[2:-2, 2:-2]), f"label {y}") for x, y in zip(images, labels)]
    readings = {f"{name}_size": len(labels) for name, (_, labels) in digit_sets().items()}
    return Result({"images": Gallery(pictures, least=3)}, readings, CODE)


@experiment(step=Number("training step", 0, STEPS, format=",", playable=True))
def train(step: int) -> Result:
    history = training().history(step)
    errors = [snapshot.validation_error for snapshot in history]
    filters, start = (history[at].network.filters.data for at in (-1, 0))
    curve = Plot(
        Axis("training step", 0, LAST_STEP, whole=True),
        Axis("validation error", 0.01, 1, True, True, ticks=[0.01, 0.03, 0.1, 0.3, 1]),
        [Line(STEPS[: len(errors)], np.maximum(errors, 0.01), tone="validation")],
    )
    pictures = [_filter_picture(weights) for weights in filters.transpose(2, 0, 1)]
    readings = {
        "validation_error": errors[-1],
        "seen": step * BATCH,
        "growth": float(filters.std() / start.std()),
    }
    figures = {"filters": Gallery(pictures, "the 16 filters", len(pictures)), "curve": curve}
    return Result(figures, readings, CODE)


@experiment(
    number=Number("filter", 1, range(1, 17)), image=Number("image", 1, range(1, 21)), step=TRAINED
)
def maps(number: int, image: int, step: int) -> Result:
    network, pixels = network_at(step), scaled(digit_sets()["training"][0][image - 1])
    responses = convolution(pixels[None], network.filters) + network.filter_biases
    found = responses.relu().data[:, :, 0, number - 1]
    top = found.max() or 1
    pooled = max_pool(Tensor(found)).data
    side, half = len(found), len(pooled)
    weights = np.kron(network.filters.data[:, :, number - 1], np.ones((2, 2)))
    figures = {
        "image": Gallery([Picture(pixels[2:-2, 2:-2])], "image"),
        "filter": Gallery([_filter_picture(weights)], "filter"),
        "map": Gallery([Picture(found / top)], f"ReLU feature map {side}×{side}"),
        # With the feature map's height it gets the same scale, and so is seen to be smaller.
        "pooled": Gallery([Picture(pooled / top)], f"pooled {half}×{half}", largest=(side, half)),
    }
    return Result(figures, {"active": float(np.mean(found > 0))}, CODE)


@memo
def _test_predictions(step: int, size: int) -> Labels:
    return predict(network_at(step), digit_sets()["test"][0][:size])


@experiment(
    first=Number("first mistake", 1, range(1, 100, 3)),
    step=TRAINED,
    size=Number("test images", 10_000, (200, 10_000)),
)
def mistakes(first: int, step: int, size: int) -> Result:
    images, labels = (part[:size] for part in digit_sets()["test"])
    predicted = _test_predictions(step, size)
    wrong = np.flatnonzero(predicted != labels)
    pictures = [
        Picture(scaled(images[i, 2:-2, 2:-2]), f"label {labels[i]}, read as {predicted[i]}")
        for i in wrong[first - 1 : first + 11]
    ]
    readings = {"test_error": len(wrong) / len(labels), "wrong": len(wrong)}
    return Result({"mistakes": Gallery(pictures, least=3)}, readings, CODE)
