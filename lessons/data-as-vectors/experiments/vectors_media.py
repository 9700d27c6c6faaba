"""A picture and a text message, each as one row of numbers."""

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.data.mnist import first_digits
from lab.experiments.controls import Number, Phrase, cell
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.grids import Grid, Tile
from lab.figures.images import Gallery, Picture
from lab.figures.theme import Tone
from lab.ml.arrays import Array

SIDE, WINDOW, FULL_INK = 28, 5, 255
WIDTHS = range(24, 37)
WORDS = "call free home late me not now prize win you"
MESSAGES = (
    "Call now to win a free prize, call now!",
    "Running late, call me when you get home",
    "You call me, not now",
    "Zebras enjoy jazz",
)


@memo
def digit() -> tuple[Array, int]:
    """One training image, and its label."""
    images, labels = first_digits(8)
    return images[7], int(labels[7])


@experiment(width=Number("numbers per line", 35, WIDTHS))
def fold(width: int) -> Result:
    pixels, label = digit()
    image = pixels.reshape(SIDE, SIDE)
    inked = image[image.any(axis=1)].ravel()  # blank lines would not fit at every width
    page = np.zeros((-(-len(inked) // WIDTHS[0]), WIDTHS[-1]))
    place = np.arange(len(inked))
    page[place // width, place % width] = inked / FULL_INK
    return Result({"page": Gallery([Picture(page)])}, {"label": label})


def number_tile(value: int, most: int, fill: Tone) -> Tile:
    """A larger number has a stronger colour, and 0 has none."""
    if not value:
        return Tile("0", "muted", "faint")
    return Tile(str(value), "ink", fill, strength=0.35 + 0.65 * value / most)


@experiment(corner=cell("window", (4, 9), SIDE - WINDOW + 1, SIDE - WINDOW + 1))
def window(corner: tuple[int, int]) -> Result:
    pixels, (top, left) = digit()[0], corner
    image = pixels.reshape(SIDE, SIDE)
    inside = image[top : top + WINDOW, left : left + WINDOW]
    tiles = [[number_tile(value, FULL_INK, 1) for value in row] for row in inside]
    picture = Picture(image / FULL_INK, window=(top, left, WINDOW, WINDOW))
    figures = {
        "image": Gallery([picture], emphasis=2),
        "numbers": Grid(tiles, "inside the window"),
    }
    return Result(figures, {"d": len(pixels)})


@memo
def words_in_real_messages() -> tuple[int, int]:
    texts = load_table("spam")["text"]
    return len(texts), len(ml.CountVectorizer().fit(texts).vocabulary_)


def count_table(messages: list[str]) -> tuple[list[str], Array]:
    bag = ml.CountVectorizer().fit([WORDS])
    return list(bag.vocabulary_), bag.transform(messages).astype(int)


def count_tiles(counts: Array) -> list[Tile]:
    return [number_tile(count, counts.max(), 0) for count in counts]


@experiment(message=Phrase("message", MESSAGES[0], MESSAGES))
def bag(message: str) -> Result:
    words, (counts,) = count_table([message])
    messages, vocabulary = words_in_real_messages()
    readings = {
        "d": len(words),
        "counted": int(counts.sum()),
        "messages": messages,
        "vocabulary": vocabulary,
    }
    grid = Grid([count_tiles(counts)], "the message as a vector", ["count"], words)
    return Result({"vector": grid}, readings, [ml.CountVectorizer])


@experiment(
    first=Phrase("first", "Home now, not late"), second=Phrase("second", "Late, not home now")
)
def two_bags(first: str, second: str) -> Result:
    words, counts = count_table([first, second])
    tiles = [count_tiles(row) for row in counts]
    grid = Grid(tiles, "the messages as vectors", ["first", "second"], words)
    readings = {"differences": int(np.sum(counts[0] != counts[1]))}
    return Result({"vectors": grid}, readings, [ml.CountVectorizer])
