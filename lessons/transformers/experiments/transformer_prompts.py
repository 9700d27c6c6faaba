"""Give the transformer a prompt: its tokens, its prediction, its text and its attention."""

import numpy as np

from lab.experiments.controls import Choice, Number, Phrase
from lab.experiments.experiment import Result, experiment
from lab.figures.bars import Bars
from lab.figures.grids import Grid, Tile
from lab.figures.tables import Words
from lab.figures.theme import Tone
from lab.ml.next_token import attention_maps, generate, next_probabilities, next_token_loss
from lab.ml.transformer import Block, Transformer

from . import novel_characters as novel
from .novel_characters import ALPHABET, CONTEXT, SHOWN, STEPS
from .polite_samples import polite_sample
from .transformer_training import MODEL_CODE, marked

EXAMPLES = ("said eliza", "she could no", "my dear mr._", "lady cathe", "it was_", "my smartpho")
PROMPT = Phrase("prompt", EXAMPLES[0], EXAMPLES)
BARS, GRID_ROWS = 6, 12
ATTENTION_CODE = [Block.weights, Block.attend, Block.split, attention_maps]


@experiment(prompt=Phrase("text", "My dear Jane,", ("My dear Jane,", "Isn't it 2 miles?")))
def tokens(prompt: str) -> Result:
    text = novel.encode(prompt)[: CONTEXT + 1]
    labels = [*novel.spelled(text[1:]), "?"]
    tiles = [
        [Tile(SHOWN[token], fill=0) for token in text],
        [Tile(str(token), "muted") for token in text],
        [Tile(label, fill=1) for label in labels],
    ]
    grid = Grid(
        [row[:CONTEXT] for row in tiles],
        "_ is a space, and ? is not known yet",
        ["token", "number", "label"],
    )
    readings = {"vocabulary": len(ALPHABET), "context": CONTEXT}
    return Result({"tokens": grid}, readings, [next_token_loss, Transformer.embed])


@experiment(steps=STEPS, prompt=PROMPT, wanted=Choice("letter to show", "none", ("none", "w")))
def next_character(steps: int, prompt: str, wanted: str) -> Result:
    text = novel.encode(prompt)
    p = next_probabilities(novel.trained(steps), text)
    best = np.argsort(-p, kind="stable")[:BARS]
    kept = SHOWN.index(wanted) if wanted in set(SHOWN) else None
    if kept is not None and kept not in best:
        best[-1] = kept
    tones: list[Tone] = ["accent" if token == kept else 0 for token in best]
    title = f'after "{novel.spelled(text[-CONTEXT:])}"'
    bars = Bars(title, list(novel.spelled(best)), p[best], tones, ".0%", 1)
    readings = {
        "top": SHOWN[best[0]],
        "chance": float(p.max()),
        **{f"p_{letter}": float(p[ALPHABET.index(letter)]) for letter in "uw"},
    }
    return Result({"next": bars}, readings, [next_probabilities, *MODEL_CODE])


@experiment(
    steps=STEPS,
    prompt=PROMPT,
    temperature=Number("temperature", 0.7, (0.1, 0.3, 0.5, 0.7, 1, 1.5, 2, 3)),
    draw=Number("draw", 1, range(1, 21)),
)
def write(steps: int, prompt: str, temperature: float, draw: int) -> Result:
    start = novel.encode(prompt)[-CONTEXT:]
    new = polite_sample(novel.trained(steps), start, temperature, seed=draw + 1)
    spans, real = marked(f"[{novel.decode(start)}]{new}")
    passage = Words([spans], "the model's text (* is not in the training text)", 50)
    return Result({"passage": passage}, {"real": real}, [generate, next_probabilities, *MODEL_CODE])


def weight_tile(weight: float) -> Tile:
    percent = round(100 * weight)
    if percent == 0:
        return Tile("0", "faint")
    return Tile(str(percent), fill=0, strength=min(0.1 + 1.2 * weight, 1), spoken=f"{percent}%")


@experiment(
    steps=STEPS,
    prompt=PROMPT,
    layer=Number("block", 1, (1, 2)),
    head=Number("head", 1, (1, 2, 3, 4)),
)
def attention(steps: int, prompt: str, layer: int, head: int) -> Result:
    text = novel.encode(prompt)[-GRID_ROWS:]
    weights = attention_maps(novel.trained(steps), text)[layer - 1, head - 1]
    hidden = Tile("·", "faint", spoken="hidden")
    tiles = [
        [weight_tile(float(w)) if key <= query else hidden for key, w in enumerate(row)]
        for query, row in enumerate(weights)
    ]
    names = list(novel.spelled(text))
    grid = Grid(tiles, "token ↓  attends to →  (%)", names, names)
    readings = {"ahead": float(np.triu(weights, 1).sum()), "first": float(weights[0, 0])}
    return Result({"weights": grid}, readings, ATTENTION_CODE)


@experiment(steps=STEPS, prompt=PROMPT)
def heads(steps: int, prompt: str) -> Result:
    text = novel.encode(prompt)[-GRID_ROWS:]
    last = attention_maps(novel.trained(steps), text)[:, :, -1]
    rows = last.reshape(-1, len(text))
    names = [f"block {block + 1} head {head + 1}" for block, head in np.ndindex(last.shape[:2])]
    tiles = [[weight_tile(float(weight)) for weight in row] for row in rows]
    grid = Grid(tiles, "the last token attends to →  (%)", names, list(novel.spelled(text)))
    readings = {
        "recent": float(last[0, :, -4:].sum(1).mean()),
        "spread": float(np.ptp(rows, axis=0).max()),
    }
    return Result({"heads": grid}, readings, ATTENTION_CODE)
