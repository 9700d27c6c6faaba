"""How a feature's unit sets its weight in a distance, and how standardising corrects that."""

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.experiments.controls import Choice, Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import knn
from lab.experiments.plots import class_points, spaced
from lab.experiments.problems import load_problem
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Line, Points, Rule, segments
from lab.figures.plot import Plot
from lab.figures.tables import Span, Words
from lab.ml.arrays import Array, Matrix

GRAMS_IN = {"grams": 1, "kilograms": 1000}
NAMED_BARS = 4
RESPELLED = {"alcalinity": "alkalinity", "color intensity": "colour intensity"}
SCALE = Toggle("standardise", False)


@experiment(unit=Choice("mass in", "grams", list(GRAMS_IN)), scale=SCALE)
def weigh(unit: str, scale: bool) -> Result:
    data = load_problem("penguins", "bill_length_mm, body_mass_g", 40)
    X, X_validation = (rows / [1, GRAMS_IN[unit]] for rows in (data.X_train, data.X_validation))
    view = (32, 58), (2600 / GRAMS_IN[unit], 6400 / GRAMS_IN[unit])
    model = knn(1, scale=scale).fit(X, data.y_train)
    layers = [
        Regions(model.predict(grid_points(*view)), data.classes, model_settings={"k": 1}),
        *class_points(X, data.y_train, data.classes),
    ]
    plot = Plot(Axis("bill length, mm", *view[0]), Axis(f"mass, {unit}", *view[1]), layers)
    readings = {"validation_error": 1 - model.score(X_validation, data.y_validation)}
    return Result({"map": plot}, readings, [ml.StandardScaler, ml.KNeighborsClassifier])


@experiment(reach=Number("spread", 1, range(1, 7)))
def spread(reach: int) -> Result:
    values = 10 + reach * np.array([-1.5, -0.5, 0, 0.5, 1.5])
    scaler = ml.StandardScaler().fit(values[:, None])
    mean, sd = scaler.mean_[0], scaler.scale_[0]
    places = np.column_stack([values, np.arange(1, 6)])
    layers = [
        Rule("x", mean - sd, "mean ± 1 SD"),
        Rule("x", mean + sd),
        Line([mean, mean], [0.5, 5.5], "mean", 1),
        segments(places * [0, 1] + [mean, 0], places, "deviation", "accent"),
        Points(values, places[:, 1], "value"),
    ]
    listed = ", ".join(f"{value:g}" for value in values)
    spoken = f"The values are {listed}. Mean ± 1 SD runs from {mean - sd:g} to {mean + sd:g}."
    plot = Plot(Axis("value", 0, 20), Axis("example", 0.5, 5.5, whole=True), layers, spoken=spoken)
    deviations = values - mean
    working: list[Span] = [
        f"mean: {mean:g}",
        "deviations:",
        "  " + ", ".join(f"{deviation:g}" for deviation in deviations),
        f"sum of their squares: {np.sum(deviations**2):g}",
        f"÷ 5: variance = {np.mean(deviations**2):g}",
        (f"square root: SD = {sd:g}", "accent"),
    ]
    figures = {"values": plot, "sum": Words(working, width=26)}
    return Result(figures, {"sd": sd}, [ml.StandardScaler])


def wines() -> tuple[Matrix, Array, list[str]]:
    table = load_table("wine")
    names = [name for name in table.columns if name != "cultivar"]
    return table.matrix(names), table["cultivar"], names


def wine_error(X: Matrix, scale: bool) -> float:
    """Cross-validated error, because a single split of so few wines is noisy."""
    folds = ml.StratifiedKFold(5, shuffle=True, random_state=0)
    return 1 - float(ml.cross_val_score(knn(5, scale=scale), X, wines()[1], cv=folds).mean())


@experiment(scale=SCALE)
def wine(scale: bool) -> Result:
    X, _, names = wines()
    widest = X.std(axis=0).argsort()[::-1]
    # Over all pairs of examples, a feature's mean squared difference is twice its variance.
    distance_shares = (ml.StandardScaler().fit_transform(X) if scale else X).var(axis=0)[widest]
    distance_shares /= distance_shares.sum()
    labels = [spaced(names[i]).split(" of ")[0] for i in widest[:NAMED_BARS]]
    labels = [RESPELLED.get(label, label) for label in labels]
    # Show the mean of the others: their total would look like one dominant feature.
    labels.append(f"{len(names) - NAMED_BARS} others, each")
    shares = [*distance_shares[:NAMED_BARS], distance_shares[NAMED_BARS:].mean()]
    bars = Bars("part of the squared distances", labels, shares, (), ".1%", 1)
    readings = {
        "validation_error": wine_error(X, scale),
        "top_share": distance_shares[0],
        "wines": len(X),
        "d": len(names),
    }
    return Result({"say": bars}, readings, [ml.StandardScaler])
