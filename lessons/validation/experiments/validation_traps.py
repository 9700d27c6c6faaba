"""Three sources of optimistic scores: test-set reuse, leakage and repeated patients."""

import math

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import knn
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Columns, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Array, Vector
from lab.ml.feature_choice import best_features

from .validation import FOLDS, SPLITTING, patients

MOST_MODELS, MOST_TEST_ROWS, FRESH_ROWS = 1000, 200, 2000
MOST_BINS = 25  # with more, bins would share a column at 80x24, and some would be hidden
NOISE_ROWS, KEPT, REPEATS = 60, 20, 6
BEFORE, AFTER = "before splitting", "after splitting"


@memo
def coin_flips() -> tuple[Array, float]:
    """Whether each coin is right on each test row; and a coin's accuracy on fresh rows."""
    rng = np.random.RandomState(0)
    right = rng.randint(2, size=(MOST_MODELS, MOST_TEST_ROWS)) == rng.randint(
        2, size=MOST_TEST_ROWS
    )
    # Flips are independent, so one fresh score serves for whichever coin wins.
    return right, ml.accuracy_score(*rng.randint(2, size=(2, FRESH_ROWS)))


@experiment(
    models=Number("models tried", MOST_MODELS, (1, 3, 10, 30, 100, 300, MOST_MODELS)),
    rows=Number("test examples", 50, (20, 50, 100, MOST_TEST_ROWS)),
    fresh=Toggle("new examples", False),
)
def coins(models: int, rows: int, fresh: bool) -> Result:
    right, fresh_accuracy = coin_flips()
    hits = right[:models, :rows].sum(axis=1)
    per_bin = math.ceil(rows / MOST_BINS)
    edges = np.arange(0, rows + per_bin + 1, per_bin) - 0.5
    heights, best = np.histogram(hits, edges)[0], hits.max() / rows
    top = heights.max()
    layers: list[Layer] = [
        Rule("x", best, tone="accent"),
        Columns(edges / rows, heights, "models"),
        Points([best], [1.15 * top], "best", "accent", "★"),
    ]
    description = (
        f"The test accuracies of the coins (synthetic) run from {hits.min() / rows:.0%} to "
        f"{best:.0%}, the best coin's. Their mean is {hits.mean() / rows:.0%}."
    )
    if fresh:
        layers.insert(0, Rule("x", fresh_accuracy))
        layers.append(Points([fresh_accuracy], [1.3 * top], "best, on new data", "ink", "◆"))
        description += f" On new examples, the best coin gets {fresh_accuracy:.0%}."
    axes = Axis("accuracy", 0, 1, percent=True), Axis("models", 0, 1.35 * top, whole=True)
    readings = {"test_accuracy": best, "fresh_accuracy": fresh_accuracy, "fresh_rows": FRESH_ROWS}
    plot = Plot(*axes, layers, "synthetic", spoken=description)
    return Result({"scores": plot}, readings, [ml.accuracy_score])


@memo
def accuracy_on_noise(features: int, choose: str) -> float:
    """Cross-validation on tables of pure noise, averaged over several tables."""
    rng, y, scores = np.random.RandomState(0), np.arange(NOISE_ROWS) % 2, []
    for _ in range(REPEATS):
        X = rng.rand(NOISE_ROWS, features)
        for train, held in ml.StratifiedKFold(FOLDS).split(X, y):
            seen = np.arange(NOISE_ROWS) if choose == BEFORE else train
            kept = X[:, best_features(X[seen], y[seen], KEPT)]
            model = ml.KNeighborsClassifier(5).fit(kept[train], y[train])
            scores.append(model.score(kept[held], y[held]))
    return float(np.mean(scores))


@experiment(features=Number("number of features", 2000, (KEPT, 50, 200, 2000)))
def selection(features: int) -> Result:
    before, after = (accuracy_on_noise(features, choose) for choose in (BEFORE, AFTER))
    title, labels = "cross-validated accuracy (synthetic)", [f"chosen {BEFORE}", f"chosen {AFTER}"]
    figures = {
        "leak": Bars(title, [labels[0], "guessing"], [before, 0.5], (1, "muted"), ".0%", 1),
        "both": Bars(title, [*labels, "guessing"], [before, after, 0.5], (1, 0, "muted"), ".0%", 1),
    }
    readings = {"before": before, "after": after, "rows": NOISE_ROWS, "kept": KEPT}
    return Result(figures, readings, [best_features])


@memo
def visit_scores(visits: int, by_patient: bool) -> Vector:
    """Each real patient is measured several times, with a little made-up noise."""
    X, y = patients()
    rng = np.random.RandomState(0)
    owner = np.arange(len(y)).repeat(visits)
    X, y = X[owner] + 0.05 * X.std(axis=0) * rng.randn(len(owner), X.shape[1]), y[owner]
    unit = owner if by_patient else np.arange(len(owner))
    scores = []
    for _, units in ml.KFold(FOLDS, shuffle=True, random_state=0).split(np.unique(unit)):
        held = np.isin(unit, units)
        scores.append(knn(1, scale=True).fit(X[~held], y[~held]).score(X[held], y[held]))
    return np.array(scores)


@experiment(
    visits=Number("visits each", 1, range(1, 5)),
    split=Choice("split by", "row", ("row", "patient"), {"row": "example"}),
)
def repeat_visits(visits: int, split: str) -> Result:
    scores = [visit_scores(n, split == "patient").mean() for n in range(1, visits + 1)]
    labels = [f"{n} {'visits' if n > 1 else 'visit'} each" for n in range(1, visits + 1)]
    bars = Bars("cross-validated accuracy of 1-NN", labels, scores, format=".0%", limit=1)
    return Result({"scores": bars}, {"accuracy": scores[-1]}, SPLITTING)
