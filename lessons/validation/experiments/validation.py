"""Sampling noise in a score: reshuffled splits, small validation sets, rare classes and folds."""

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.data.synthetic import moons
from lab.experiments.controls import Choice, Number, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import knn
from lab.experiments.memo import memo
from lab.experiments.problems import load_problem
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.grids import Grid, Tile
from lab.figures.marks import Columns, Label, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Array, Matrix, Vector
from lab.ml.model_selection.cross_validation import score_each_fold
from lab.ml.model_selection.train_test import held_out_first, row_order
from lab.ml.uncertainty import standard_error

SHUFFLES = 20
FOLDS = 5
HELD_OUT = 40
HOLD_OUT, CROSS = "one hold-out", "cross-validation"
SET_SIZES = (100, 400, 1600)
SETS = 40
NOT_YET = Tile("·", "faint", fill="muted")
SPLITTING = [ml.KFold.assign, ml.KFold.split]


@memo
def patients() -> tuple[Matrix, Array]:
    data = load_problem("heart")
    return np.vstack([data.X_train, data.X_validation]), np.append(data.y_train, data.y_validation)


@memo
def fold_scores(shuffle: int) -> Vector:
    """The first fold alone is an ordinary hold-out."""
    folds = ml.KFold(FOLDS, shuffle=True, random_state=shuffle)
    return ml.cross_val_score(knn(15, scale=True), *patients(), cv=folds)


def count_axis(label: str, most: int) -> Axis:
    return Axis(label, 0.5, most + 0.5, ticks=(1, *range(most // 4, most + 1, most // 4)))


def by_shuffle(up: Axis, layers: list[Layer], values: Array, format_spec: str) -> Plot:
    description = (
        f"For each shuffle, {up.label}: {', '.join(format(v, format_spec) for v in values)}."
    )
    return Plot(count_axis("shuffle", SHUFFLES), up, layers, spoken=description)


@experiment(
    shuffles=Number("shuffles", 1, range(1, SHUFFLES + 1), playable=True),
    method=Choice("method", HOLD_OUT, (HOLD_OUT, CROSS)),
)
def reshuffle(shuffles: int, method: str) -> Result:
    by_fold = np.array([fold_scores(shuffle) for shuffle in range(shuffles)])
    scores = by_fold[:, 0] if method == HOLD_OUT else by_fold.mean(axis=1)
    up = Axis("validation accuracy", 0.66, 0.9, percent=True, ticks=steps(0.7, 0.9, 0.05))
    layers: list[Layer] = [
        Rule("y", scores.min(), "range"),
        Rule("y", scores.max()),
        Points(np.arange(shuffles) + 1, scores, "one shuffle", "validation", "●"),
    ]
    plot = by_shuffle(up, layers, scores, ".0%")
    readings = {
        "patients": len(patients()[1]),
        "latest": scores[-1],
        "lowest": scores.min(),
        "highest": scores.max(),
        "spread": scores.std(),
    }
    code = SPLITTING if method == HOLD_OUT else [score_each_fold, *SPLITTING]
    return Result({"scores": plot}, readings, code)


@memo
def correct_rows() -> Matrix:
    """Whether one fixed model is right, for each row of many fresh sets (sets, rows)."""
    rng = np.random.RandomState(0)
    model = ml.KNeighborsClassifier(5).fit(*moons(60, 0.45, rng))
    X, y = moons(SETS * SET_SIZES[-1], 0.45, rng)
    right: Matrix = rng.permutation(model.predict(X) == y).reshape(SETS, -1)
    return right


@experiment(rows=Number("examples in each set", 100, SET_SIZES))
def wobble(rows: int) -> Result:
    scores, overall = correct_rows()[:, :rows].mean(axis=1), float(correct_rows().mean())
    dots = Points(np.arange(SETS) + 1, scores, "one set", "validation", "●")
    layers = [Rule("y", overall, "true accuracy"), dots]
    # At 80x24 these limits put the true accuracy in the middle of its row.
    up = Axis("accuracy", overall - 0.13, overall + 0.11, percent=True)
    plot = Plot(count_axis("validation set", SETS), up, layers, "synthetic")
    error = standard_error(overall, rows)
    readings = {
        "sets": SETS,
        "spread": scores.std(),
        "standard_error": error,
    }
    return Result({"scores": plot}, readings, [standard_error])


@memo
def ill_held_out(stratify: bool) -> Array:
    ill = load_table("thyroid")["diagnosis"] == "hypothyroid"
    by = ill if stratify else None
    splits = (
        ml.train_test_split(ill, test_size=HELD_OUT, random_state=shuffle, stratify=by)
        for shuffle in range(SHUFFLES)
    )
    return np.array([held.sum() for _, held in splits])


@experiment(stratify=Toggle("stratify", False))
def rare_class(stratify: bool) -> Result:
    ill = ill_held_out(stratify)
    layers: list[Layer] = []
    for shuffle, count in enumerate(ill, 1):
        layers.append(Columns([shuffle - 0.27, shuffle + 0.27], [count], tone="validation"))
        if count == 0:
            layers.append(Label(shuffle, 0, "0", "bad"))
    plot = by_shuffle(Axis("ill patients held out", 0, 4.4, ticks=range(5)), layers, ill, "d")
    readings = {"held_out": HELD_OUT, "fewest": int(ill.min()), "most": int(ill.max())}
    code = [held_out_first, row_order] if stratify else [row_order]
    return Result({"counts": plot}, readings, code)


@experiment(rounds=Number("rounds", 1, range(1, FOLDS + 1), playable=True))
def folds(rounds: int) -> Result:
    scores = fold_scores(0)[:rounds]

    def line(turn: int) -> list[Tile]:
        if turn >= rounds:
            return [NOT_YET] * FOLDS + [Tile("·", "faint")]
        parts = [Tile("train", fill="train", strength=0.6)] * FOLDS
        parts[turn] = Tile("VALIDATE", fill="validation", strength=0.9)
        return [*parts, Tile(f"{scores[turn]:.1%}")]

    numbers = range(1, FOLDS + 1)
    grid = Grid(
        [line(turn) for turn in range(FOLDS)],
        f"mean accuracy so far: {scores.mean():.1%}",
        [f"round {number}" for number in numbers],
        [*(f"fold {number}" for number in numbers), "accuracy"],
    )
    bars = Bars("accuracy on the held-out fold", grid.row_labels[:rounds], scores, (), ".1%", 1)
    readings = {"folds": FOLDS, "mean": scores.mean()}
    return Result({"folds": grid, "scores": bars}, readings, [score_each_fold, *SPLITTING])
