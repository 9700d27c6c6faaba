"""Training error beside the error on unseen rows, as capacity, noise, data and penalty change.

The general experiments know only validation rows. These add test rows: `judge` says which of
the two a step looks at, and names the curve and the reading to match.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lab import ml
from lab.data.synthetic import GENERATORS
from lab.experiments.controls import Choice, Number, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import code_of, error, fitted, inputs, predictions
from lab.experiments.general import sweep, sweep_axis
from lab.experiments.memo import memo
from lab.experiments.models import PENALTIES, Recipe, recipe
from lab.experiments.plots import axes_of, class_points, fit_picture
from lab.experiments.problems import SYNTHETIC_ROWS, Problem, load_problem, row_counts
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.error_curves import ErrorCurves
from lab.figures.figure import Figure
from lab.figures.marks import Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.figures.theme import Tone
from lab.ml.arrays import ArrayLike, Matrix
from lab.ml.linear_model.least_squares import least_squares
from lab.ml.watch import part

# This sample reaches both ends of x, so the worst fit still stays near the picture.
WAVE_SEED, WAVE_ROWS, NOISE = 62, 10, 0.3
MOONS_SEED, MOONS_ROWS = 7, 200
TEST_SEEDS = 1000  # added to a sample's seed, so that no test row is another sample's row
UNSEEN_DOTS = 120
SAMPLES_AVERAGED = 20
SIZES = (12, 15, 20, 30, 50, 100, 200, 500)
NEIGHBOURS = (1, 3, 5, 9, 15, 31, 51, 75, 101, 151)
# Not sorted, so that a longer search does not also favour a larger k.
CANDIDATES = (15, 1, 51, 5, 31, 3, 75, 9, 41, 21, 7, 61, 11, 101, 25, 13, 35, 17, 45, 19)
SEARCH_SIZES = (1, 2, 3, 5, 10, len(CANDIDATES))
CHOOSING_ROWS = 20
STRAY_VOTE = 15  # a row is a stray if this many neighbours outvote it

SAMPLE = Number("sample", WAVE_SEED, range(100))
JUDGE = Choice("unseen examples", "test", ("test", "validation"))
NOISE_LEVEL = Number("noise", NOISE, steps(0, 0.6, 0.05))


@memo
def judged_by(dataset: str, rows: int, noise: float, seed: int, judge: str) -> Problem:
    """A synthetic problem whose held-out rows are its validation rows, or separate test rows."""
    problem = load_problem(dataset, "", rows, noise, seed)
    if judge == "validation":
        return problem
    rng = np.random.RandomState(seed + TEST_SEEDS)
    X, y = GENERATORS[dataset].sample(SYNTHETIC_ROWS, noise, rng)
    return replace(problem, X_validation=X, y_validation=y)


def both_errors(problem: Problem, model: Recipe, judge: str) -> dict[str, float]:
    train, unseen = error(problem, model, "train"), error(problem, model, "validation")
    return {"train_error": train, f"{judge}_error": unseen, "gap": unseen - train}


def two_curves(places: ArrayLike, errors: Matrix, now: float, judge: str) -> list[Layer]:
    """The errors against a setting that changes the model's capacity."""
    train, unseen = errors.T
    return [ErrorCurves(places, train, unseen, judge, now, best=True, gap=True, sides=True)]


def wave_picture(problem: Problem, model: Recipe, truth: bool, dots: str = "") -> Plot:
    """The fitted curve over the training rows. `dots` names the unseen rows, to draw them too."""
    across = inputs(problem, "view")[:, 0]
    layers: list[Layer] = []
    if truth and problem.truth:
        layers.append(Line(across, problem.truth(across), "true curve", "muted", dashed=True))
    if dots:
        X, y = problem.X_validation[:UNSEEN_DOTS], problem.y_validation[:UNSEEN_DOTS]
        layers.append(Points(X[:, 0], y, f"{dots} examples", "validation"))
    crowd = len(problem.y_train) > 30
    rows = Points(problem.X_train[:, 0], problem.y_train, "training examples", 0, small=crowd)
    curve = Line(across, predictions(problem, model, "view"), "model", 1)
    layers += [rows, curve] if crowd else [curve, rows]
    return Plot(*axes_of(problem), layers, "synthetic")


@experiment(
    seed=SAMPLE,
    rows=Number("training examples", WAVE_ROWS, row_counts(50)),
    noise=NOISE_LEVEL,
    degree=lambda settings: Number("degree", 1, range(min(settings["rows"], 15))),
    alpha=Number("penalty", 0.0, PENALTIES[:-1]),
    against=Choice("against", "degree", ("degree", "alpha")),
    judge=JUDGE,
    truth=Toggle("true curve", False),
    unseen=Toggle("unseen examples drawn", False),
)
def polynomial(
    seed: int,
    rows: int,
    noise: float,
    degree: int,
    alpha: float,
    against: str,
    judge: str,
    truth: bool,
    unseen: bool,
) -> Result:
    """A polynomial through the noisy wave, and its two errors against degree or penalty."""
    problem = judged_by("wave", rows, noise, seed, judge)
    validating = judged_by("wave", rows, noise, seed, "validation")
    model = recipe("polynomial", degree=degree, alpha=alpha)
    values = tuple(range(min(rows, 15))) if against == "degree" else PENALTIES[:-1]
    errors = sweep(problem, model.but(**{against: 0}), against, values)
    axis, places = sweep_axis("degree" if against == "degree" else "penalty", values)
    if against == "alpha":
        axis = replace(axis, ticks={places[0]: "0", 1e-4: "0.0001", 0.1: "0.1", 100: "100"})
    else:
        axis = replace(axis, ticks=values[::3])
    now = float(np.interp(model[against], values, places))
    figures = {
        "fit": wave_picture(problem, model, truth, judge if unseen else ""),
        "curve": Plot(axis, Axis("RMSE", 0, 1.2), two_curves(places, errors, now, judge)),
    }
    validation_error = error(validating, model, "validation")
    readings = both_errors(problem, model, judge) | {
        "validation_error": validation_error,
        "error_once_drawn": f"{validation_error:.2f}" if unseen else "?",
        "best": values[int(errors[:, 1].argmin())],
        "train_never_rises": bool(np.all(np.diff(errors[:, 0]) < 1e-9)),
        "train_never_falls": bool(np.all(np.diff(errors[:, 0]) > -1e-9)),
        "largest_weight": float(np.abs(fitted(problem, model)[-1].coef_).max()),
    }
    code = [ml.Ridge, ml.PolynomialFeatures]
    return Result(figures, readings, code if against == "alpha" else code[::-1])


@experiment(k=Number("k", 1, NEIGHBOURS), judge=JUDGE)
def neighbours(k: int, judge: str) -> Result:
    """kNN's map of the noisy moons, and its two errors against k."""
    problem = judged_by("noisy-moons", MOONS_ROWS, NOISE, MOONS_SEED, judge)
    model = recipe("knn", k=k)
    errors = sweep(problem, recipe("knn"), "k", NEIGHBOURS)
    curve = Plot(
        Axis("k", 1, NEIGHBOURS[-1], log=True, ticks=(1, 5, 15, 51, 151)),
        Axis("error", 0, 0.3, percent=True),
        two_curves(NEIGHBOURS, errors, k, judge),
    )
    # All the rows would hide so small a map, so only the strays are drawn.
    X, y = problem.rows("train")
    stray = predictions(problem, recipe("knn", k=STRAY_VOTE), "train") != y
    strays = class_points(X[stray], y[stray], problem.classes)
    regions = fit_picture(problem, model, "none")
    fit = replace(regions, layers=[*regions.layers, *strays], title="outlying examples, synthetic")
    figures = {"fit": fit, "curve": curve}
    readings = both_errors(problem, model, judge) | {"rows": MOONS_ROWS}
    return Result(figures, readings, code_of(problem, model))


def prefix_errors(problem: Problem, model: Recipe, sizes: Sequence[int]) -> Matrix:
    """`errors_by_size` for a polynomial with no penalty, but several times faster.

    The scale of x does not change such a fit, so one table of powers serves every size.
    """
    pipeline = model.build(classifies=False).fit(*problem.rows("train"))
    X, X_unseen = (np.asarray(pipeline.prepare(x)) for x in (problem.X_train, problem.X_validation))
    errors = []
    for size in sizes:
        y = problem.y_train[:size]
        w, b = least_squares(X[:size], y, 0, fit_intercept=True)
        residuals = X[:size] @ w + b - y, X_unseen @ w + b - problem.y_validation
        errors.append([np.sqrt(np.mean(each**2)) for each in residuals])
    return np.array(errors)


@memo
def errors_as_rows_grow(degree: int, noise: float, sizes: Sequence[int]) -> Matrix:
    """Training and test error (sizes, 2), averaged over many samples of the wave."""
    model, total = recipe("polynomial", degree=degree), np.zeros((len(sizes), 2))
    for seed in range(SAMPLES_AVERAGED):
        with part(seed, SAMPLES_AVERAGED):
            problem = judged_by("wave", sizes[-1], noise, seed, "test")
            total += prefix_errors(problem, model, sizes)
    return total / SAMPLES_AVERAGED


@experiment(
    degree=Number("degree", 7, range(10)),
    rows=Number("training examples", SIZES[0], SIZES),
    judge=JUDGE,
)
def more_rows(degree: int, rows: int, judge: str) -> Result:
    """One sample's fit, beside the learning curve. The readings are the curve's averages."""
    problem = judged_by("wave", rows, NOISE, WAVE_SEED, "test")
    model = recipe("polynomial", degree=degree)
    errors = errors_as_rows_grow(degree, NOISE, SIZES)
    train, test = (float(np.interp(rows, SIZES, column)) for column in errors.T)
    curves = ErrorCurves(SIZES, errors[:, 0], errors[:, 1], judge, gap=True)
    curve = Plot(
        Axis("examples", SIZES[0], SIZES[-1], log=True, ticks=(12, 30, 100, 500)),
        Axis("mean RMSE", 0, 0.8, ticks=(0, NOISE, 2 * NOISE)),
        [replace(curves, now=rows)],
    )
    readings = {
        "train_error": train,
        f"{judge}_error": test,
        "gap": test - train,
        "noise": NOISE,
        "samples": SAMPLES_AVERAGED,
    }
    figures = {
        "fit": wave_picture(problem, model, truth=False),
        "curve": curve,
        "floor": replace(curve, layers=[Rule("y", NOISE, "noise"), curves]),
    }
    return Result(figures, readings, code_of(problem, model))


def winners_errors(errors: Matrix) -> tuple[float, float]:
    """The winner's mean error on the group of rows that chose it, and on all the other groups.

    `errors` is (candidates, groups of rows).
    """
    chosen = errors.min(axis=0)
    fresh = (errors.sum(axis=1)[errors.argmin(axis=0)] - chosen) / (errors.shape[1] - 1)
    return float(chosen.mean()), float(fresh.mean())


@experiment(
    tried=Number("values of k tried", 1, SEARCH_SIZES),
    every_size=Toggle("plot every size of search", False),
)
def picking_a_winner(tried: int, every_size: bool) -> Result:
    """Let a few held-out rows choose k, then score the winner on all the other held-out rows."""
    problem = load_problem("noisy-moons", "", MOONS_ROWS, NOISE, MOONS_SEED)
    guesses = [
        predictions(problem, recipe("knn", k=k), "validation", max(CANDIDATES)) for k in CANDIDATES
    ]
    wrong = np.array(guesses) != problem.y_validation
    errors = wrong.reshape(len(CANDIDATES), -1, CHOOSING_ROWS).mean(axis=2)
    chosen, fresh = np.transpose([winners_errors(errors[:size]) for size in SEARCH_SIZES])
    chosen_error, fresh_error = winners_errors(errors[:tried])
    names = ["validation set", "other new examples"]
    tones: tuple[Tone, Tone] = ("validation", "ink")
    curves = ErrorCurves(
        SEARCH_SIZES, chosen, fresh, names[1], now=tried, train_name=names[0], tones=tones
    )
    curve = Plot(
        Axis("values of k tried", 1, SEARCH_SIZES[-1], log=True, ticks=SEARCH_SIZES),
        Axis("winner's error", 0.05, 0.105, percent=True, ticks=(0.06, 0.08, 0.1)),
        [curves],
    )
    title = f"Winner's error, mean of {errors.shape[1]} trials"
    bars = Bars(title, names, [chosen_error, fresh_error], tones, ".1%", 0.11)
    readings = {
        "chosen_error": chosen_error,
        "fresh_error": fresh_error,
        "choosing_rows": CHOOSING_ROWS,
    }
    figures: dict[str, Figure] = {"curve": curve} if every_size else {}
    return Result(figures | {"bars": bars}, readings, [ml.KNeighborsClassifier])
