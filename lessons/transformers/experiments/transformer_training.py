"""Train the transformer, compare it with n-gram models, and fine-tune it."""

from copy import deepcopy

import numpy as np

from lab.data.bundled import load_table
from lab.experiments.controls import Number
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import large_memo, memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Line, Points, Rule
from lab.figures.plot import Plot
from lab.figures.tables import Span, Words
from lab.figures.theme import Tone
from lab.ml.next_token import generate, next_token_loss, train_step
from lab.ml.ngram import NGram
from lab.ml.transformer import Block, Transformer

from ..._shared.training import Training
from . import novel_characters as novel
from .novel_characters import STEPS, Checkpoint
from .polite_samples import polite_sample

MODEL_CODE = [Transformer.scores, Block.forward, Block.attend, Block.weights]
NGRAMS = {2: "bigram", 3: "trigram", 4: "4-gram", 5: "5-gram"}
TEMPERATURE = 0.7
MESSAGES, TUNING_STEPS, TUNING_EVERY = 200, 200, 20


@memo
def known_words() -> frozenset[str]:
    return frozenset(word.strip(".,") for word in novel.decode(novel.parts()[0]).split())


def marked(text: str) -> tuple[list[Span], float]:
    """A star follows each word that the training text lacks. Also the fraction that it has.

    The text may start with a prompt in square brackets.
    """
    words = text.split()
    words = words[:-1] or words  # the last word may be cut off
    known = [word.replace("]", "").strip("[.,") in known_words() for word in words]
    spans: list[Span] = [
        f"{word} " if is_known else (f"{word}* ", 1) for word, is_known in zip(words, known)
    ]
    return spans, sum(known) / max(len(known), 1)


@memo
def sample_at(steps: int) -> str:
    return polite_sample(novel.trained(steps), novel.encode(". "), TEMPERATURE, seed=1)


@experiment(steps=STEPS)
def train(steps: int) -> Result:
    history = novel.novel_run().history(steps)
    done = novel.EVERY * np.arange(len(history))
    now = history[-1]
    layers = [
        Rule("y", novel.ngram_loss(3), "trigram"),
        Line(done, [c.validation for c in history], "transformer", "validation"),
        Points([done[-1]], [now.validation], tone="validation", symbol="●"),
    ]
    plot = Plot(Axis("updates", 0, novel.LAST_STEP), Axis("validation loss", 1, 3.5), layers)
    spans, real = marked(sample_at(steps))
    sample = Words([spans], "a sample of its text", width=30)
    readings = {
        "validation": now.validation,
        "trigram": novel.ngram_loss(3),
        "real": real,
    }
    code = [train_step, next_token_loss, *MODEL_CODE, generate]
    return Result({"loss": plot, "sample": sample}, readings, code)


@experiment(steps=STEPS)
def compare(steps: int) -> Result:
    losses = {name: novel.ngram_loss(n) for n, name in NGRAMS.items()}
    losses["transformer"] = novel.novel_run().at(steps).validation
    tones: list[Tone] = ["muted"] * len(NGRAMS)
    title = "validation cross-entropy (lower is better)"
    bars = Bars(title, list(losses), list(losses.values()), [*tones, 0], ".2f", 3.5)
    readings = {f"gram{n}": losses[name] for n, name in NGRAMS.items()}
    readings["transformer"] = losses["transformer"]
    return Result({"losses": bars}, readings, [next_token_loss, *MODEL_CODE, NGram.perplexity])


@large_memo
def tuning_runs(steps: int) -> tuple[Training[Checkpoint], Training[Checkpoint]]:
    """The same updates on text messages, from the trained weights and from random ones."""
    messages = list(dict.fromkeys(load_table("spam")["text"]))
    train, validation = (
        novel.encode(" ".join(messages[first : first + MESSAGES])) for first in (0, MESSAGES)
    )
    tuned, fresh = (
        novel.training_run(model, train, validation, TUNING_STEPS, TUNING_EVERY)
        for model in (deepcopy(novel.trained(steps)), novel.untrained())
    )
    return tuned, fresh


@experiment(
    steps=STEPS,
    tuning=Number("updates", 0, range(0, TUNING_STEPS + 1, TUNING_EVERY), playable=True),
)
def fine_tune(steps: int, tuning: int) -> Result:
    tuned, fresh = (run.history(tuning) for run in tuning_runs(steps))
    done = TUNING_EVERY * np.arange(len(tuned))
    layers = [
        Line(done, [c.validation for c in fresh], "from random weights", 1, dashed=True),
        Line(done, [c.validation for c in tuned], "pre-trained", 0),
        Points([done[-1]], [fresh[-1].validation], tone=1),
        Points([done[-1]], [tuned[-1].validation], tone=0),
    ]
    plot = Plot(Axis("updates", 0, TUNING_STEPS), Axis("loss on new messages", 1.8, 3.5), layers)
    before = novel.novel_run().at(steps).validation
    after = novel.loss_on(tuned[-1].model, novel.parts()[1])
    names = ["before fine-tuning", "after fine-tuning"]
    bars = Bars(
        "validation cross-entropy on the novel", names, [before, after], ["muted", 0], ".2f"
    )
    readings = {
        "tuned": tuned[-1].validation,
        "fresh": fresh[-1].validation,
        "on_novel": after,
        "messages": MESSAGES,
    }
    code = [train_step, next_token_loss, *MODEL_CODE]
    return Result({"loss": plot, "novel": bars}, readings, code)
