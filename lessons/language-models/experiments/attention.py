"""One attention head, with vectors small enough to follow by hand."""

import numpy as np

from lab.experiments.controls import Choice, Point, Toggle
from lab.experiments.experiment import Result, experiment
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.grids import Grid, Tile
from lab.figures.marks import Label, Points
from lab.figures.plot import Plot
from lab.figures.tables import Sheet
from lab.ml.attention import attend, attention_scores, attention_weights

WORDS = ("dog", "chased", "ball")
KEYS = np.array([[2, 0], [0, 0], [0, 2]])  # how much of an animal, and of a toy
VALUES = np.array([[9], [0], [3]])
SENTENCE = ("she", "read", "his", "letter", "twice")


@experiment(query=Point("query", (0.0, 0.0), (-3, 3), (-3, 3), (0.5, 0.5)))
def head(query: tuple[float, float]) -> Result:
    queries = np.array([query])
    scores, weights = attention_scores(queries, KEYS)[0], attention_weights(queries, KEYS)[0]
    rows = [
        [word, f"{score + 0.0:.2f}", f"{weight:.3f}", str(value), f"{weight * value:.3f}"]
        for word, score, weight, value in zip(WORDS, scores, weights, VALUES[:, 0])
    ]
    names = [
        f"{word:<6}  key ({x}, {y})  score {score:>5} "
        for (word, score, *_), (x, y) in zip(rows, KEYS)
    ]
    words = [Label(x, y, word, "muted", below=True) for word, (x, y) in zip(WORDS, KEYS)]
    keys = Points(KEYS[:, 0], KEYS[:, 1], "key")
    plane = Axis("animal", -3.4, 3.4), Axis("toy", -3.4, 3.4)
    figures = {
        "keys": Plot(
            *plane, [*words, keys, Points([query[0]], [query[1]], "query", "accent", "?")]
        ),
        "table": Sheet(["word", "score", "weight", "value", "product"], rows),
        "weights": Bars("the weight that each word gets", names, weights, format=".0%", limit=1),
    }
    readings = {**dict(zip(WORDS, weights)), "blend": attend(queries, KEYS, VALUES)[0, 0]}
    return Result(figures, readings, [attention_scores, attend, attention_weights])


@experiment(
    kind=Choice("kind", "encoder", ("encoder", "decoder")),
    uneven=Toggle("more uneven weights", False),
)
def mask(kind: str, uneven: bool) -> Result:
    largest = 2 if uneven else 1.2
    queries, keys = np.random.RandomState(1).uniform(-largest, largest, (2, len(SENTENCE), 2))
    weights = attention_weights(queries, keys, causal=kind == "decoder")
    hidden = Tile("·", "faint", spoken="hidden")
    tiles = [
        [Tile(f"{w:.0%}", fill=0, strength=0.1 + 1.2 * w) if w else hidden for w in row]
        for row in weights
    ]
    grid = Grid(tiles, "word ↓  attends to →  (synthetic weights)", SENTENCE, SENTENCE)
    readings = {"ahead": float(np.triu(weights, 1).sum()), "first_on_itself": weights[0, 0]}
    return Result({"weights": grid}, readings, [attention_weights, attention_scores])
