"""Diabetes screening, measured in each group. The project's test set is not used."""

from collections.abc import Sequence

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.error_curves import ErrorCurves
from lab.figures.histogram import Histogram
from lab.figures.marks import Line, Points, Rule, segments
from lab.figures.plot import Layer, Plot
from lab.figures.tables import Sheet
from lab.ml.arrays import Array, Matrix, Vector
from lab.ml.calibration import calibration_curve
from lab.ml.fairness import fraction, group_rates, precision_from_rates, rates

from ..._shared.health_survey import NAMES, imputer, labels, matrix, parts

PARTS = ("training", "validation")
GROUPS = ("under 50", "50 and over")
WITH_AGE = tuple(key for key in NAMES if key != "hba1c")
WITHOUT_AGE = tuple(key for key in WITH_AGE if key != "age")
CLUES = {
    "BMI": ("bmi",),
    "height, weight, waist": ("height_cm", "weight_kg", "waist_cm"),
    "blood pressure": ("systolic_bp", "diastolic_bp"),
    "all except age": WITHOUT_AGE,
}
METRICS = {
    "prevalence": "prevalence",
    "accuracy": "accuracy",
    "selection": "selection rate",
    "recall": "recall",
    "fpr": "false positive rate",
    "precision": "precision",
}
RISK = "predicted probability"
THRESHOLDS = steps(0.02, 0.4, 0.02)
ROC_AXES = Axis(METRICS["fpr"], 0, 1, percent=True), Axis("recall", 0, 1, percent=True)
CODE = (group_rates, rates, fraction)


def features(names: Sequence[str]) -> Matrix:
    return np.vstack([matrix(names, True, part) for part in PARTS])


@memo
def people() -> tuple[Array, Array]:
    """Who reports diabetes, and each person's position in `GROUPS`."""
    y = np.concatenate([labels(part) for part in PARTS])
    return y, (features(["age"])[:, 0] >= 50).astype(int)


def held_out_probabilities(X: Matrix, y: Array) -> Vector:
    """Cross-validation scores everyone, so the smaller group has enough positives to count."""
    probabilities = np.zeros(len(y))
    for training, held_out in ml.KFold(3).split(X):
        model = ml.make_pipeline(imputer("median"), ml.StandardScaler(), ml.LogisticRegression())
        model.fit(X[training], y[training])
        probabilities[held_out] = model.predict_proba(X[held_out])[:, 1]
    return probabilities


@memo
def risks(use_age: bool) -> Vector:
    return held_out_probabilities(features(WITH_AGE if use_age else WITHOUT_AGE), people()[0])


@memo
def measured(use_age: bool, young: float, old: float) -> list[dict[str, float]]:
    """Each group's rates, when each has the given threshold."""
    y, group = people()
    return list(group_rates(y, risks(use_age) >= np.where(group, old, young), group).values())


def comparison(both: list[dict[str, float]], marked: str) -> tuple[Sheet, dict[str, float]]:
    rows = [[name, *(f"{each[key]:.0%}" for each in both)] for key, name in METRICS.items()]
    readings = {
        f"{group}_{key}": value
        for group, each in zip(("young", "old"), both)
        for key, value in each.items()
    }
    return Sheet(["metric", *GROUPS], rows, list(METRICS).index(marked)), readings


def histogram(risk: Vector, threshold: float) -> Plot:
    edges = np.linspace(0, 1, 26)
    counts = np.array([np.histogram(risk[people()[0] == label], edges)[0] for label in (1, 0)])
    layers = [
        Histogram(edges, counts, ("diabetes", "no diabetes"), tones=("bad", "faint")),
        Rule("x", threshold, "threshold", "ink"),
    ]
    return Plot(Axis(RISK, 0, 1), Axis("people", 0), layers)


@experiment(
    threshold=Number("threshold", 0.2, THRESHOLDS, axis=RISK),
    metric=Choice("metric", "recall", list(METRICS), METRICS),
    use_age=Toggle("use age", True),
)
def one_threshold(threshold: float, metric: str, use_age: bool) -> Result:
    y = people()[0]
    both = measured(use_age, threshold, threshold)
    sheet, readings = comparison(both, metric)
    overall = rates(y == 1, risks(use_age) >= threshold)
    curves = np.array([[each[metric] for each in measured(use_age, t, t)] for t in THRESHOLDS])
    young, old = curves.T
    layers = [
        ErrorCurves(
            THRESHOLDS, young, old, GROUPS[1], threshold, train_name=GROUPS[0], tones=(0, 1)
        )
    ]
    curve = Plot(Axis("threshold", 0, 0.4), Axis(METRICS[metric], 0, 1, percent=True), layers)
    figures = {"everyone": histogram(risks(use_age), threshold), "curve": curve, "table": sheet}
    return Result(figures, readings | overall | {"people": len(y)}, CODE)


@experiment(
    young=Number("under-50 threshold", 0.2, THRESHOLDS),
    old=Number("50+ threshold", 0.2, THRESHOLDS),
    metric=Choice("metric", "recall", list(METRICS), METRICS),
)
def two_thresholds(young: float, old: float, metric: str) -> Result:
    y, group = people()
    both = measured(True, young, old)
    sheet, readings = comparison(both, metric)
    layers: list[Layer] = []
    for code in (0, 1):
        fpr, recall, _ = ml.roc_curve(y[group == code], risks(True)[group == code])
        layers.append(Line(fpr, recall, "", code, thin=True))
    layers += [
        Points([each["fpr"]], [each["recall"]], GROUPS[code], code)
        for code, each in enumerate(both)
    ]
    return Result({"roc": Plot(*ROC_AXES, layers), "table": sheet}, readings, CODE)


@memo
def age_scores(clues: str) -> Vector:
    return held_out_probabilities(features(CLUES[clues]), people()[1])


@memo
def recall_difference(clues: str) -> float:
    """The older group's recall minus the younger's, when only these features predict diabetes."""
    y, group = people()
    by_age = group_rates(y, held_out_probabilities(features(CLUES[clues]), y) >= 0.2, group)
    return by_age[1]["recall"] - by_age[0]["recall"]


@experiment(clues=Choice("features", "BMI", list(CLUES)))
def proxies(clues: str) -> Result:
    group = people()[1]
    fpr, recall, _ = ml.roc_curve(group, age_scores(clues))
    layers = [Line([0, 1], [0, 1], "guessing", "muted", dashed=True), Line(fpr, recall, clues)]
    plot = Plot(*ROC_AXES, layers, "Predicting who is 50 or over")
    readings = {
        "auc": ml.roc_auc_score(group, age_scores(clues)),
        "recall_difference": recall_difference(clues),
    }
    return Result({"roc": plot}, readings, [ml.roc_auc_score, ml.LogisticRegression])


@experiment(use_age=Toggle("use age", True))
def calibration(use_age: bool) -> Result:
    y, group = people()
    layers: list[Layer] = [Line([0, 0.6], [0, 0.6], "calibrated", "muted", dashed=True)]
    readings = {}
    for code, key in enumerate(("young", "old")):
        truth, risk = y[group == code], risks(use_age)[group == code]
        # Five parts of equal size, because few young people get a high probability.
        fifths = np.array_split(np.argsort(risk), 5)
        curve = [calibration_curve(truth[part], risk[part], n_bins=1) for part in fifths]
        observed, predicted = np.hstack(curve)
        places = np.column_stack([predicted, observed])
        layers.append(segments(places[:-1], places[1:], tone=code))
        layers.append(Points(predicted, observed, GROUPS[code], code))
        readings[f"{key}_predicted"] = risk.mean()
        readings[f"{key}_actual"] = truth.mean()
        readings[f"{key}_worst"] = np.abs(observed - predicted).max()
    across = Axis(RISK, 0, 0.6, percent=True)
    plot = Plot(across, Axis("fraction positive", 0, 0.6, percent=True), layers)
    return Result({"curve": plot}, readings, [calibration_curve])


@experiment(
    prevalence=Number("prevalence in B", 0.3, steps(0.05, 0.6, 0.05), format=".0%"),
    fpr=Number("false positive rate", 0.2, steps(0, 0.4, 0.05), format=".0%"),
)
def conflict(prevalence: float, fpr: float) -> Result:
    recall, fixed, every = 0.8, 0.3, steps(0.01, 0.65, 0.01)
    a, b = (precision_from_rates(each, recall, fpr) for each in (fixed, prevalence))
    layers = [
        Rule("x", fixed, tone=0),
        Rule("x", prevalence, tone=1),
        Line(every, [precision_from_rates(each, recall, fpr) for each in every]),
        Points([fixed], [a], "group A", 0),
        Points([prevalence], [b], "group B", 1),
    ]
    across = Axis("prevalence", 0, 0.65, percent=True)
    plot = Plot(across, Axis("precision", 0, 1, percent=True), layers)
    return Result({"curve": plot}, {"a": a, "b": b}, [precision_from_rates])


@memo
def with_lost_labels(lost: float) -> dict[str, float]:
    """Train on records in which this fraction of the women's positive labels became negative."""
    y = people()[0]
    is_woman = np.concatenate([parts()[part]["sex"] == "female" for part in PARTS])
    recorded = np.where(is_woman & (np.random.RandomState(0).rand(len(y)) < lost), 0, y)
    risk = held_out_probabilities(np.column_stack([features(WITH_AGE), is_woman]), recorded)
    by_sex = group_rates(y, risk >= 0.2, is_woman)
    return {
        "men": by_sex[False]["recall"],
        "women": by_sex[True]["recall"],
        "predicted": risk[is_woman].mean(),
        "recorded": recorded[is_woman].mean(),
        "original": y[is_woman].mean(),
    }


@experiment(lost=Number("diagnoses lost", 0.0, steps(0, 0.75, 0.25), format=".0%"))
def lost_labels(lost: float) -> Result:
    readings = with_lost_labels(lost)
    recalls = [readings["men"], readings["women"]]
    bars = Bars("Recall, by the original labels", ["men", "women"], recalls, [0, 1], ".0%", 1)
    sources = ["original", "recorded", "predicted"]
    values = [readings[source] for source in sources]
    prevalence = Bars("Prevalence in women (full bar: 20%)", sources, values, [1, 1, 1], ".0%", 0.2)
    return Result({"recall": bars, "prevalence": prevalence}, readings, CODE)
