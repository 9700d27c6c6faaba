"""Exploring and cleaning the survey's training set."""

from collections.abc import Callable

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.histogram import Histogram
from lab.figures.marks import Columns, Rule
from lab.figures.plot import Plot
from lab.figures.tables import Sheet, Span
from lab.figures.theme import Tone
from lab.ml.arrays import Matrix, Vector
from lab.ml.cleaning import blank_outside, far_from_mean, one_of_a_kind, skewness
from lab.ml.correlation import correlation

from ..._shared.health_survey import NAMES, column, imputer, labels, matrix, parts

COLUMNS = {name: key for key, (name, _) in NAMES.items()}
# The columns of the first table, each with the decimals to which it was recorded.
BROWSED = {"age": 0, "weight_kg": 1, "waist_cm": 1, "systolic_bp": 0, "diastolic_bp": 0, "hba1c": 1}
NO_BLOOD_SUGAR = [key for key in NAMES if key != "hba1c"]
AGES = {"under 40": (0, 40), "40 to 59": (40, 60), "60 to 79": (60, 80), "80 or more": (80, np.inf)}
TRANSFORMS: dict[str, Callable[[Vector], Vector]] = {
    "x²": np.square,
    "x": np.positive,
    "√x": np.sqrt,
    "log x": np.log,
    "−1/x": lambda x: -1 / x,
}


def known(values: Vector) -> Vector:
    return values[~np.isnan(values)]


def histogram(values: Vector, bins: int | Vector = 40, label: str = "") -> Columns:
    heights, edges = np.histogram(known(values), bins)
    return Columns(edges, heights, label)


def axis_of(key: str) -> Axis:
    return Axis(", ".join(NAMES[key]))


@experiment(row=Number("row", 1, range(1, 41), selects="item"))
def browse(row: int) -> Result:
    def cell(value: float, decimals: int) -> Span:
        return ("?", "warn") if np.isnan(value) else f"{value:.{decimals}f}"

    rows = [
        [*map(cell, values, BROWSED.values()), label]
        for values, label in zip(matrix(list(BROWSED), False)[:40], parts()["training"]["diabetes"])
    ]
    sheet = Sheet([*(NAMES[key][0] for key in BROWSED), "diabetes"], rows, row - 1)
    return Result({"rows": sheet}, {"rows": len(labels())})


@experiment(facts=Number("facts known", 2, range(1, 5)))
def anonymous(facts: int) -> Result:
    table = parts()["training"].complete(["height_cm", "weight_kg"])
    sizes = table.matrix(["age", "height_cm", "weight_kg"]).round()
    X = np.column_stack([table["sex"] == "female", sizes])
    shares = [one_of_a_kind(X[:, :count]).mean() for count in range(1, facts + 1)]
    names = ["sex", "+ age", "+ height", "+ weight"][:facts]
    bars = Bars("people who match nobody else", names, shares, format=".0%", limit=1)
    return Result({"alone": bars}, {"alone": shares[-1], "people": len(X)}, [one_of_a_kind])


@experiment(name=Choice("column", "height", list(COLUMNS)), mend=Toggle("mark as missing", False))
def inspect(name: str, mend: bool) -> Result:
    key = COLUMNS[name]
    values = known(column(key, mend))
    # Some columns move in whole steps, which would alias with bins of any other width.
    minutes = 60 if mend else 240  # up to 9999, bins of an hour would outnumber the columns
    width = {"age": 1, "systolic_bp": 4, "diastolic_bp": 4, "sedentary_minutes": minutes}.get(key)
    bins = np.arange(values.min(), values.max() + 2 * width, width) if width else 40
    readings = {
        "lowest": values.min(),
        "highest": values.max(),
        "mean": values.mean(),
        "median": np.median(values),
        "sd": values.std(),
        "codes": len(known(column(key, False))) - len(known(column(key, True))),
    }
    plot = Plot(axis_of(key), Axis("people", 0), [histogram(values, bins)])
    return Result({"histogram": plot}, readings, [blank_outside] if mend else [])


@experiment(deviations=Number("cut at", 3, range(1, 9), unit="SD"))
def outliers(deviations: int) -> Result:
    values, y = column("hba1c", True), labels()
    far = far_from_mean(values, deviations)
    mean, reach = np.nanmean(values), deviations * np.nanstd(values)
    cuts = [Rule("x", mean + reach, "cut"), Rule("x", mean - reach)]
    edges = np.arange(2.95, 17, 0.4)  # between the readings, which move in tenths
    counts = np.array([np.histogram(known(values[y == label]), edges)[0] for label in (0, 1)])
    by_label = Histogram(edges, counts, ("no diabetes", "diabetes"), tones=("faint", "bad"))
    plot = Plot(Axis("HbA1c, %", 3, edges[-1]), Axis("people", 0), [*cuts, by_label])
    readings = {"dropped": int(far.sum()), "ill": int(y[far].sum()), "usual": y.mean()}
    return Result({"histogram": plot}, readings, [far_from_mean])


@experiment(columns=Number("columns used", 1, range(1, len(NAMES) + 1)))
def drop(columns: int) -> Result:
    all_gaps = np.isnan(matrix(list(NAMES), True))
    gaps = all_gaps[:, :columns]
    lost, ages = gaps.sum(axis=1) > 0, column("age", True)
    by_age = [lost[(low <= ages) & (ages < high)].mean() for low, high in AGES.values()]
    # Every column keeps its row, so that the figure holds still as the control moves.
    names = [f"{'✓' if at < columns else ' '} {name}" for at, name in enumerate(COLUMNS)]
    tones: list[Tone] = [0 if at < columns else "faint" for at in range(len(names))]
    bars = Bars("missing values (✓ used)", names, all_gaps.mean(axis=0), tones, ".0%", 0.4)
    age_bars = Bars("people dropped, by age", list(AGES), by_age, [1] * len(AGES), ".0%", 0.4)
    readings = {
        "lost": lost.mean(),
        "cells": gaps.mean(),
        "youngest": by_age[0],
        "oldest": by_age[-1],
    }
    return Result({"gaps": bars, "ages": age_bars}, readings)


@experiment(fill=Choice("fill with", "nothing", ("nothing", "zero", "mean", "median")))
def impute(fill: str) -> Result:
    X = matrix(["systolic_bp"], True)
    filled = (X if fill == "nothing" else imputer(fill).fit_transform(X))[:, 0]
    bars = histogram(filled, np.arange(0, 233, 4))
    plot = Plot(axis_of("systolic_bp"), Axis("people", 0, 700), [bars])
    readings = {
        "gaps": int(np.isnan(X).sum()),
        "mean": np.nanmean(filled),
        "sd": np.nanstd(filled),
        "tallest": np.max(bars.heights),
    }
    return Result({"histogram": plot}, readings, [] if fill == "nothing" else [ml.SimpleImputer])


@memo
def auc_after(mend: bool, fill: str) -> float:
    model = ml.make_pipeline(imputer(fill), ml.StandardScaler(), ml.LogisticRegression())
    model.fit(matrix(NO_BLOOD_SUGAR, mend), labels())
    scores = model.predict_proba(matrix(NO_BLOOD_SUGAR, mend, "validation"))[:, 1]
    return ml.roc_auc_score(labels("validation"), scores)


@experiment(spread=Toggle("show the SD", False))
def payoff(spread: bool) -> Result:
    before, after = auc_after(False, "median"), auc_after(True, "median")
    names = ["before cleaning", "after cleaning"]
    figures = {"scores": Bars("validation AUC", names, [before, after], format=".3f", limit=1)}
    if spread:
        sds = [np.nanstd(column("sedentary_minutes", mend)) for mend in (False, True)]
        figures["spread"] = Bars("SD of sitting time, minutes", names, sds, (1, 1), ".0f")
    code = [blank_outside, ml.SimpleImputer, ml.StandardScaler, ml.LogisticRegression]
    return Result(figures, {"before": before, "after": after}, code)


def tree_auc(X: Matrix) -> float:
    """X holds the training set, and then the validation set."""
    y = labels()
    tree = ml.DecisionTreeClassifier(max_depth=4, random_state=0).fit(X[: len(y)], y)
    return ml.roc_auc_score(labels("validation"), tree.predict_proba(X[len(y) :])[:, 1])


@experiment(hidden=Number("waists erased", 0.0, steps(0, 0.8, 0.2), ".0%"))
def too_early(hidden: float) -> Result:
    both = ("training", "validation")
    X = np.vstack([matrix(["waist_cm"], True, part) for part in both])
    y = np.concatenate([labels(part) for part in both])
    X[np.random.RandomState(0).rand(len(X)) < hidden] = np.nan
    honest = imputer("mean").fit(X[: len(labels())]).transform(X)
    leaky = X.copy()
    for label in (0, 1):
        leaky[y == label] = imputer("mean").fit_transform(X[y == label])
    scores = {"leaky": tree_auc(leaky), "honest": tree_auc(honest)}
    names = ["colleague: by label", "plain training mean"]
    bars = Bars("validation AUC", names, list(scores.values()), ["bad", 0], ".2f", 1)
    return Result({"scores": bars}, scores, [ml.SimpleImputer])


@experiment(transform=Choice("transform", "x²", list(TRANSFORMS)))
def reshape(transform: str) -> Result:
    values = TRANSFORMS[transform](column("weight_kg", True))
    across = Axis(f"{transform}, where x is weight in kg")
    plot = Plot(across, Axis("people", 0), [histogram(values)])
    return Result({"histogram": plot}, {"skew": skewness(values)}, [skewness])


@experiment()
def correlations() -> Result:
    def with_label(key: str) -> float:
        values = column(key, True)
        present = ~np.isnan(values)
        return correlation(values[present], labels()[present])

    found = {key: with_label(key) for key in NAMES}
    order = sorted(found, key=lambda key: -found[key])
    names, values = [NAMES[key][0] for key in order], [found[key] for key in order]
    bars = Bars("correlation with diabetes", names, values, format=".2f")
    return Result({"bars": bars}, found, [correlation])
