"""An n-gram model of the novel. It learns from the first four fifths; the rest is validation."""

import numpy as np

from lab.data.novel import load_novel, words_in
from lab.experiments.controls import Number, Phrase, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.error_curves import ErrorCurves
from lab.figures.figure import Figure
from lab.figures.plot import Plot
from lab.figures.tables import Sheet, Span, Words
from lab.figures.theme import Tone
from lab.ml.arrays import Array
from lab.ml.ngram import NGram, count_followers, tempered
from lab.text import count

ORDERS = (1, 2, 3, 4, 5)
BARS, WRITTEN = 6, 40
OPENING = "it is a truth"
BEGINNINGS = ("i am", "in love", "my dear", "she could not", "a single", "my phone")
TEMPERATURE = Number("temperature", 1.0, (0, 0.25, 0.5, 0.75, 1, 1.5, 2, 5))


def parts() -> tuple[Array, Array]:
    """Split in reading order: shuffled n-grams would overlap, and leak."""
    text = load_novel().text
    cut = len(text) * 4 // 5
    return text[:cut], text[cut:]


@memo
def fitted(n: int) -> NGram:
    return NGram(n, len(load_novel().numbers)).fit(parts()[0])


def encode(words: list[str]) -> Array:
    """The numbers of the words that follow the last one outside the vocabulary."""
    numbers = load_novel().numbers
    first = max((at + 1 for at, word in enumerate(words) if word not in numbers), default=0)
    return np.array([numbers[word] for word in words[first:]], dtype=int)


def decode(text: Array) -> list[str]:
    words = list(load_novel().numbers)
    return [words[number] for number in text]


@experiment(text=Phrase("text", BEGINNINGS[0], BEGINNINGS), temperature=TEMPERATURE)
def guess(text: str, temperature: float) -> Result:
    context = words_in(text)[-2:]
    words, counts = fitted(3).followers(encode(context))
    code = [count_followers, tempered]
    if not len(words):
        why = "never saw those two words together" if len(context) == 2 else "needs two words"
        blank: Figure = Words([f"The model {why}, so it has nothing to count."], width=40)
        return Result({"next": blank}, {"seen": 0, "top": "", "chance": 0}, code)
    probabilities = tempered(counts, temperature)
    best = np.argsort(-counts, kind="stable")[:BARS]
    names, shown = decode(words[best]), list(probabilities[best])
    tones: list[Tone] = [0] * len(best)
    if others := len(words) - len(best):
        tones.append("muted")  # often the longest bar, but no single word
        names.append(f"({count(others, 'other')})")
        shown.append(np.delete(probabilities, best).sum())
    title = f'after "{" ".join(context)}", seen {count(int(counts.sum()), "time")}'
    readings = {
        "seen": int(counts.sum()),
        "top": names[0],
        "chance": float(shown[0]),
    }
    return Result({"next": Bars(title, names, shown, tones, ".0%", 1)}, readings, code)


@memo
def scores_at(n: int) -> dict[str, float]:
    model, (train, validation) = fitted(n), parts()
    return {
        "train": model.score(train),
        "validation": model.score(validation),
        "unseen": float(np.mean(model.context_rows(validation) < 0)),
    }


@memo
def perplexities_at(n: int, alpha: float) -> dict[str, float]:
    train, validation = (fitted(n).perplexity(text, alpha) for text in parts())
    return {"train_perplexity": train, "validation_perplexity": validation}


@experiment(n=Number("n", 2, ORDERS), alpha=Number("α", 0.01, (0.001, 0.01, 0.1, 1)))
def longer(n: int, alpha: float) -> Result:
    orders = ORDERS[:n]
    train, validation = ([scores_at(i)[name] for i in orders] for name in ("train", "validation"))
    layers = [ErrorCurves(orders, train, validation, now=n, gap=True)]
    top = 1 if max(train) > 0.2 else 0.2  # on the full scale, the first points hide each other
    plot = Plot(Axis("n", 0.8, 5.2, whole=True), Axis("accuracy", 0, top, percent=True), layers)
    rows = [
        [
            str(i),
            *(f"{value:,.0f}" for value in perplexities_at(i, alpha).values()),
            f"{accuracy:.0%}",
        ]
        for i, accuracy in zip(orders, train)
    ]
    header = ["n", "training perplexity", "validation perplexity", "training accuracy"]
    readings = {
        **scores_at(n),
        **perplexities_at(n, alpha),
        "vocabulary": len(load_novel().numbers),
    }
    code = [count_followers, NGram.perplexity, NGram.predict, NGram.score]
    return Result({"accuracy": plot, "perplexity": Sheet(header, rows)}, readings, code)


def longest_quotation(text: Array) -> range:
    """Where the text has the most words in a row that also stand in a row in the training text."""
    source, longest = parts()[0], range(0)
    runs = np.zeros(len(source) + 1, dtype=np.int16)  # of matches that end at each place
    for end, word in enumerate(text, 1):
        runs[1:] = (runs[:-1] + 1) * (source == word)
        longest = max(longest, range(end - int(runs.max()), end), key=len)
    return longest


@experiment(
    n=Number("n", 2, ORDERS),
    temperature=TEMPERATURE,
    draw=Number("draw", 1, range(1, 21)),
    mark=Toggle("mark the copied part", False),
)
def write(n: int, temperature: float, draw: int, mark: bool) -> Result:
    start = encode(words_in(OPENING))
    text = fitted(n).write(start, WRITTEN, temperature, np.random.RandomState(draw))
    new = text[len(start) :]
    copied = longest_quotation(new)
    opening: Span = (f"[{OPENING}]", "muted")
    words = [f" {word}" for word in decode(new)]
    marked: list[Span] = [(word, 1) if at in copied else word for at, word in enumerate(words)]
    legend = {"longest copied part": 1} if mark else {}
    passage = Words([[opening, *(marked if mark else words)]], "the model's text", 50, legend)
    readings = {"written": len(new), "different": len(set(new)), "copied": len(copied)}
    return Result({"passage": passage}, readings, [NGram.write, tempered, count_followers])
