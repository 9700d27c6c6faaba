"""The transformer's parts: their sizes, its embeddings, its positions and its context."""

from copy import deepcopy

import numpy as np
from numpy.random import RandomState

from lab.experiments.controls import Choice, Number
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Line, Points
from lab.figures.plot import Plot
from lab.figures.theme import Tone
from lab.ml.autodiff import Tensor, cross_entropy
from lab.ml.next_token import attention_maps, next_probabilities, random_pieces
from lab.ml.transformer import Block, Transformer, layer_norm

from . import novel_characters as novel
from .novel_characters import ALPHABET, CONTEXT, SHOWN, STEPS
from .transformer_training import MODEL_CODE

NEIGHBOURS, PIECES = 6, 1024
FULL_BAR = 100_000  # parameters; on a fixed scale, the bars are seen to grow
LENGTHS = (1, 2, 3, 4, 6, 8, 12, 16)
NAMES = {"_": "space", ".": "full stop", ",": "comma"}


@experiment(layers=Number("blocks", 2, range(1, 7)), width=Number("width", 48, (12, 24, 48, 96)))
def size(layers: int, width: int) -> Result:
    model = Transformer(len(ALPHABET), RandomState(0), CONTEXT, width, layers=layers)
    parts = {
        "token embeddings": [model.embeddings],
        "position vectors": [model.positions],
        "attention": [W for b in model.blocks for W in (b.W_Q, b.W_K, b.W_V, b.W_O)],
        "feed-forward": [W for b in model.blocks for W in (b.W_1, b.W_2)],
        "output layer": [model.output],
    }
    counts = [sum(W.data.size for W in matrices) for matrices in parts.values()]
    tones: list[Tone] = ["muted", "muted", 0, 0, "muted"]  # the blocks stand out
    bars = Bars("parameters", list(parts), counts, tones, ",", max(FULL_BAR, *counts))
    readings = {"total": sum(counts), "in_blocks": counts[2] + counts[3]}
    return Result({"parameters": bars}, readings, [Block.forward, layer_norm, Transformer, Block])


@experiment(steps=STEPS, token=Choice("token", ".", tuple(SHOWN), NAMES))
def similar(steps: int, token: str) -> Result:
    vectors = novel.trained(steps).embeddings.data
    directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = directions @ directions[SHOWN.index(token)]
    nearest = np.argsort(-cosines)[1 : NEIGHBOURS + 1]
    names = [NAMES.get(SHOWN[other], SHOWN[other]) for other in nearest]
    title = f"cosine similarity to: {NAMES.get(token, token)}"
    readings = {"nearest": names[0], "cosine": float(cosines[nearest[0]])}
    bars = Bars(title, names, cosines[nearest], format=".2f", limit=1)
    return Result({"similar": bars}, readings, [Transformer.embed, Transformer.scores])


def recent_attention(model: Transformer) -> float:
    """The mean weight that a full context's last token gives to the last four, in block 1."""
    texts = novel.passages(novel.parts()[1])[:, :CONTEXT]
    return float(np.mean([attention_maps(model, text)[0, :, -1, -4:].sum(1) for text in texts]))


@experiment(steps=STEPS)
def positions(steps: int) -> Result:
    model, learned = novel.novel_run().at(steps)
    blind = deepcopy(model)
    blind.positions.data[:] = model.positions.data.mean(0)
    same = novel.loss_on(blind, novel.parts()[1])
    names = ["a vector for each position", "one vector for all", "bigram model"]
    tones: list[Tone] = [0, 1, "muted"]
    losses = [learned, same, novel.ngram_loss(2)]
    bars = Bars("validation cross-entropy", names, losses, tones, ".2f")
    readings = dict(zip(("learned", "same", "bigram"), losses))
    readings |= {"recent": recent_attention(model), "recent_same": recent_attention(blind)}
    return Result({"losses": bars}, readings, [Transformer.embed, Block.weights])


@memo
def loss_with(steps: int, visible: int) -> float:
    """The same characters are predicted at every length of context."""
    model = novel.trained(steps)
    pieces = random_pieces(novel.parts()[1], PIECES, CONTEXT + 1, RandomState(0))
    scores = [model.scores(some[:, -1 - visible : -1]).data[:, -1] for some in np.split(pieces, 32)]
    return float(cross_entropy(Tensor(np.concatenate(scores)), pieces[:, -1]).data)


@experiment(steps=STEPS, visible=Number("characters of context", 1, LENGTHS))
def context(steps: int, visible: int) -> Result:
    lengths = [length for length in LENGTHS if length < visible] + [visible]
    losses = [loss_with(steps, length) for length in lengths]
    layers = [
        Line(lengths, losses, tone="validation"),
        Points([visible], losses[-1:], "", "validation", "●"),
    ]
    across = Axis("characters of context", 0, CONTEXT + 0.5, whole=True)
    plot = Plot(across, Axis("validation cross-entropy", 1.2, 2.6), layers)
    return Result({"loss": plot}, {"loss": losses[-1]}, [next_probabilities, *MODEL_CODE])
