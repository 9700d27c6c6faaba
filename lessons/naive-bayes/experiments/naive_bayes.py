"""Naive Bayes on text messages. Only counts are shown, never a bundled message."""

from typing import NamedTuple

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.experiments.controls import Choice, Number, Phrase
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.bars import Bars
from lab.figures.confusion import ConfusionMatrix
from lab.figures.grids import Grid, Tile
from lab.figures.tables import Sheet
from lab.ml.arrays import Array, Matrix
from lab.ml.bayes_rule import posterior

CLASSES = ("normal", "spam")
WORDS = ("call", "free", "you", "txt", "sorry", "now", "home")
MESSAGES = (
    "Call now for your free prize",
    "Are you free for lunch tomorrow",
    "Your free prize for now call",
    "Reply now to win cash",
    "Sorry, I will be home late",
)
INNOCENT = "Sorry, can you claim it for me?"
MOST_BARS = 6
IN_SPAM, IN_NORMAL = 0.8, 0.1  # how often the synthetic inbox has a link


class Messages(NamedTuple):
    vectoriser: ml.CountVectorizer
    texts: Array
    is_spam: Array
    validation_texts: Array
    validation_is_spam: Array
    word_counts: Matrix  # (classes, words)


@memo
def messages() -> Messages:
    table = load_table("spam")
    labels = (table["label"] == "spam").astype(int)
    texts, held, is_spam, held_is_spam = ml.train_test_split(
        table["text"], labels, random_state=0, stratify=labels
    )
    vectoriser = ml.CountVectorizer().fit(texts)
    counts = vectoriser.transform([" ".join(texts[is_spam == code]) for code in (0, 1)])
    return Messages(vectoriser, texts, is_spam, held, held_is_spam, counts)


@memo
def spam_filter(alpha: float) -> ml.MultinomialNB:
    """One example for each message would take 150 MB. Only class totals matter, so fit on those."""
    data = messages()
    model = ml.MultinomialNB(alpha=alpha).fit(data.word_counts, [0, 1])
    model.class_log_prior_ = np.log(np.bincount(data.is_spam) / len(data.is_spam))
    return model


@memo
def _bags() -> list[str]:
    """Each training message's words, with a space on both sides of each."""
    data = messages()
    return [f" {' '.join(bag)} " for bag in data.vectoriser.tokenize(data.texts)]


@experiment(word=Choice("word", WORDS[0], WORDS))
def given(word: str) -> Result:
    has, spam = np.array([f" {word} " in bag for bag in _bags()]), messages().is_spam == 1
    both, with_word, spams = int(np.sum(has & spam)), int(has.sum()), int(spam.sum())
    rows = [
        [name, *(str(np.sum(among & kind)) for kind in (spam, ~spam)), str(among.sum())]
        for name, among in ((f'with "{word}"', has), ("without", ~has), ("all", has | ~has))
    ]
    bars = Bars(
        "the same count, divided by two totals",
        [f"P(spam | {word})", f"P({word} | spam)"],
        [both / with_word, both / spams],
        (1, 1),  # both count the same spam messages
        ".0%",
        1,
    )
    sheet = Sheet(["messages".ljust(12), "spam", "normal", "all"], rows)
    return Result({"counts": sheet, "bars": bars}, {"both": both, "has": with_word, "spams": spams})


@experiment(spams=Number("spam in 100", 50, (10, 20, 30, 50, 80)))
def inbox(spams: int) -> Result:
    normal = 100 - spams
    caught, alarms = round(IN_SPAM * spams), round(IN_NORMAL * normal)
    kinds = {
        "spam, link": (Tile("▲", 1, 1), caught),
        "spam, no link": (Tile("×", "muted", 1, strength=0.3), spams - caught),
        "normal, link": (Tile("●", 0, 0), alarms),
        "normal, no link": (Tile("·", "muted", 0, strength=0.3), normal - alarms),
    }
    tiles = [tile for tile, size in kinds.values() for _ in range(size)]
    grid = Grid(
        [tiles[start : start + 10] for start in range(0, 100, 10)],
        "synthetic inbox",
        legend={name: tile for name, (tile, _) in kinds.items()},
    )
    chance = posterior([normal / 100, spams / 100], [IN_NORMAL, IN_SPAM])[1]
    return Result(
        {"inbox": grid}, {"caught": caught, "alarms": alarms, "chance": chance}, [posterior]
    )


@experiment(message=Phrase("message", MESSAGES[0], MESSAGES))
def evidence(message: str) -> Result:
    vectoriser, model = messages().vectoriser, spam_filter(1.0)
    row, words = vectoriser.transform([message]), vectoriser.tokenize([message])[0]
    log_odds = row[0] * np.diff(model.feature_log_prob_, axis=0)[0] / np.log(2)
    prior = float(np.diff(model.class_log_prior_)[0] / np.log(2))
    known = {w: log_odds[vectoriser.vocabulary_[w]] for w in words if w in vectoriser.vocabulary_}
    strongest = sorted(known, key=lambda word: -abs(known[word]))[:MOST_BARS]
    bars = {"(prior)": prior} | {word: known[word] for word in known if word in strongest}
    if len(known) > MOST_BARS:
        bars["(the rest)"] = sum(known[word] for word in known if word not in strongest)
    labels = [label[:10].ljust(10) for label in bars]
    values = np.round([*bars.values()], 1) + 0.0  # adding 0 turns -0.0 into 0.0
    tones = [int(value > 0) for value in values]
    figure = Bars("log-odds: − for normal, + for spam", labels, values, tones, "+.1f", 8)
    readings = {
        "chance": model.predict_proba(row)[0, 1],
        "total": prior + log_odds.sum(),
        "prior": prior,
        "has_prize": "prize" in words,
    }
    return Result({"evidence": figure}, readings, [ml.MultinomialNB, ml.CountVectorizer])


@experiment(alpha=Number("smoothing α", 0.0, (0, 0.001, 0.01, 0.1, 1)))
def veto(alpha: float) -> Result:
    data, model = messages(), spam_filter(alpha)
    log_odds = np.diff(model.feature_log_prob_, axis=0)[0] / np.log(2)
    rows = []
    for word in data.vectoriser.tokenize([INNOCENT])[0]:
        column = data.vectoriser.vocabulary_[word]
        normal, spam = data.word_counts[:, column] + alpha
        # lab.ml replaces 0 by a tiny number; the true ratio is infinite.
        rows.append(
            [word, f"{spam:.8g}", f"{normal:.8g}", f"{log_odds[column]:+.1f}" if normal else "+∞"]
        )
    normal, spam = data.word_counts[:, data.vectoriser.vocabulary_["claim"]]
    chance = model.predict_proba(data.vectoriser.transform([INNOCENT]))[0, 1]
    # Log-odds compare fractions, so a word can favour spam with the smaller count.
    totals = (data.word_counts + alpha).sum(axis=1)
    rows.append(["all words", f"{totals[1]:.0f}", f"{totals[0]:.0f}", ""])
    current = [row[0] for row in rows].index("claim")
    sheet = Sheet(["word", "count in spam", "in normal", "log-odds"], rows, current)
    readings = {"chance": chance, "in_spam": int(spam), "in_normal": int(normal)}
    return Result({"words": sheet}, readings, [ml.MultinomialNB])


@experiment()
def score() -> Result:
    data, model = messages(), spam_filter(1.0)
    batches = np.array_split(data.validation_texts, 10)  # keeps the table of counts small
    predicted = np.concatenate([model.predict(data.vectoriser.transform(b)) for b in batches])
    truth = data.validation_is_spam
    readings = {
        "accuracy": ml.accuracy_score(truth, predicted),
        "baseline": np.mean(truth == 0),
        "recall": np.mean(predicted[truth == 1]),
        "rows": len(truth),
    }
    matrix = ConfusionMatrix(ml.confusion_matrix(truth, predicted), CLASSES, margins="scores")
    return Result({"matrix": matrix}, readings, [ml.MultinomialNB])
