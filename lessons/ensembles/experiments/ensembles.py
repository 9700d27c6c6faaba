"""Models that vote as equals: a jury, bagging and a random forest."""

import numpy as np

from lab import ml
from lab.data.synthetic import wave
from lab.experiments.controls import Choice, Number, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.problems import load_problem
from lab.figures.axis import Axis
from lab.figures.grids import Grid, Tile
from lab.figures.marks import Line, Rule
from lab.figures.plot import Plot
from lab.ml.arrays import Array, Vector
from lab.ml.ensemble.bagging import average_trees, bootstrap_counts
from lab.ml.tree.splits import feature_order
from lab.ml.voting import majority_accuracy, majority_right

CASES, CASES_SHOWN, MOST_JURORS = 5000, 14, 9
LETTERS = "ABCDEFGHIJ"
TREES = (1, 2, 3, 5, 10, 20, 30)
SAMPLES = 12
SHOWN = [7, 10]  # two fits that differ by about the average, with one tree and with thirty
X_GRID = np.linspace(0, 1, 120)
DIGIT_ROWS = 600
PIXELS = {"all 64": 64, "a random 8": 8}


@experiment(
    jurors=Number("models", 1, range(1, MOST_JURORS + 1, 2)),
    skill=Number("accuracy of each", 0.7, steps(0.3, 0.9, 0.1), ".0%"),
    copying=Number("copying", 0.0, steps(0, 1, 0.25), ".0%"),
)
def jury(jurors: int, skill: float, copying: float) -> Result:
    """On a copied case, all the jurors give the first one's verdict."""
    rng = np.random.RandomState(0)
    own = rng.rand(MOST_JURORS, CASES)[:jurors] < skill
    right = np.where(rng.rand(CASES) < copying, own[0], own)
    verdicts = majority_right(right)
    legend = {"right": Tile("·", "good", "faint"), "wrong": Tile("×", "ink", "bad", strength=0.9)}
    tiles = [
        [legend["right" if is_right else "wrong"] for is_right in row[:CASES_SHOWN]]
        for row in (*right, verdicts)
    ]
    names = [*(f"model {number + 1}" for number in range(jurors)), "MAJORITY"]
    grid = Grid(tiles, "synthetic: a column is an example", names, legend=legend)
    readings = {"accuracy": verdicts.mean(), "cases": CASES}
    return Result({"votes": grid}, readings, [majority_right, majority_accuracy])


@experiment(draw=Number("sample", 1, range(1, 21)))
def bootstrap(draw: int) -> Result:
    times = bootstrap_counts(len(LETTERS), np.random.RandomState(draw))
    sample = [letter for letter, drawn in zip(LETTERS, times) for _ in range(int(drawn))]
    missed = [letter for letter, drawn in zip(LETTERS, times) if not drawn]
    tiles = [
        [Tile(letter, fill="faint") for letter in LETTERS],
        [Tile(letter, 0, 0) for letter in sample],
        [Tile(letter, 1, 1) if letter in missed else Tile() for letter in LETTERS],
    ]
    grid = Grid(tiles, "a letter is an example", ["dataset", "sample, sorted", "left out"])
    readings = {"left_out": int(np.sum(times == 0)), "drawn": times.sum(), "most": times.max()}
    return Result({"sample": grid}, readings, [bootstrap_counts])


@memo
def bagged_curves(resample: bool) -> Array:
    """Predictions (samples, trees, x) of the first tree, the first two, and so on."""
    rng, curves = np.random.RandomState(0), []
    for seed in range(SAMPLES):
        model = ml.RandomForestRegressor(TREES[-1], bootstrap=resample, random_state=seed)
        curves.append(list(model.fit(*wave(30, 0.4, rng)).staged_predict(X_GRID[:, None])))
    return np.array(curves)


@experiment(trees=Number("trees", 1, TREES, playable=True), resample=Toggle("bootstrap", True))
def bagging(trees: int, resample: bool) -> Result:
    history = bagged_curves(resample)
    curves, variances = history[:, trees - 1], history.var(axis=0).mean(axis=1)
    first, second = curves[SHOWN]
    fits = [Line(X_GRID, first, "one fit", 1), Line(X_GRID, second, "another fit", 0, thin=True)]
    variance_curve = [Line(np.arange(1, TREES[-1] + 1), variances)]
    tree_axis = Axis("trees", 1, TREES[-1], log=True, ticks=TREES)
    figures = {
        "fits": Plot(Axis("x", 0, 1), Axis("y", -2, 2), fits, "synthetic"),
        "variance": Plot(tree_axis, Axis("variance", 0, 0.2), variance_curve),
    }
    gap = np.mean((first - second) ** 2)
    readings = {"variance": variances[trees - 1], "datasets": SAMPLES, "gap": gap}
    return Result(figures, readings, [average_trees, ml.RandomForestRegressor])


@memo
def digit_errors(pixels: int) -> tuple[Vector, float, float]:
    """The vote's error as trees join, one tree's mean error, and the correlation of mistakes."""
    data = load_problem("digits", rows=DIGIT_ROWS)
    model = ml.RandomForestClassifier(TREES[-1], max_features=pixels, random_state=0)
    model.fit(data.X_train, data.y_train)
    X, y = data.rows("validation")
    together = np.array([np.mean(predicted != y) for predicted in model.staged_predict(X)])
    wrong = np.array([tree.predict(X) != y for tree in model.estimators_])
    pairs = np.corrcoef(wrong)[np.triu_indices(len(wrong), 1)]
    return together, float(wrong.mean()), float(pairs.mean())


@experiment(pixels=Choice("pixels per split", "all 64", [*PIXELS]))
def forest(pixels: str) -> Result:
    together, alone, correlation = digit_errors(PIXELS[pixels])
    layers = [
        Rule("y", alone, "typical tree"),
        Line(np.arange(1, TREES[-1] + 1), together, "vote", "validation"),
    ]
    plot = Plot(Axis("trees", 1, TREES[-1]), Axis("validation error", 0, 0.4, percent=True), layers)
    readings = {
        "alone": alone,
        "together": together[-1],
        "trees": TREES[-1],
        "correlation": correlation,
    }
    return Result({"errors": plot}, readings, [feature_order, ml.RandomForestClassifier])
