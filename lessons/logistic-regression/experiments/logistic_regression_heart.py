"""Real patients: a curve, a probability map in training, and a check of its probabilities."""

from itertools import pairwise

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.experiments.controls import Choice, Number, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import class_points, here, so_far
from lab.experiments.problems import load_problem
from lab.figures.areas import Field, Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.confidence import Confidence
from lab.figures.marks import Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.figures.tables import Sheet
from lab.ml.arrays import Array, Matrix, Vector
from lab.ml.logistic import Boundary, logistic_steps, loss_and_gradient, sigmoid

FEATURES = "max_heart_rate, st_depression"
PULSES, DIPS = (70.0, 205.0), (-0.4, 4.6)
PULSE = "peak pulse"
CLASSES = ("healthy", "disease")
DRAWN = 40
MOST_STEPS = 40
BANDS = (0, 0.2, 0.5, 0.8, 1)


def patients() -> tuple[Matrix, Array]:
    return load_problem("heart", FEATURES).rows("train")


@memo
def pulse_models() -> tuple[ml.LinearRegression, ml.LogisticRegression]:
    X, y = patients()
    return ml.LinearRegression().fit(X[:, :1], y), ml.LogisticRegression().fit(X[:, :1], y)


@experiment(
    pulse=Number(PULSE, 140, range(70, 201, 10)), model=Choice("model", "line", ("line", "sigmoid"))
)
def risk(pulse: int, model: str) -> Result:
    X, y = patients()
    line, curve = pulse_models()
    across = np.append(np.linspace(*PULSES, 40), pulse)[:, None]
    p = line.predict(across) if model == "line" else curve.predict_proba(across)[:, 1]
    groups = [(X[:, 0] >= low) & (X[:, 0] < low + 20) for low in range(100, 200, 20)]
    pulses, fractions = [X[g, 0].mean() for g in groups], [y[g].mean() for g in groups]
    layers = [
        Rule("y", 0),
        Rule("y", 1),
        Line(across[:-1, 0], p[:-1], model),
        Points(pulses, fractions, "fraction with disease", 1, "●"),
        Points([pulse], p[-1:], "new patient", "ink", "?"),
    ]
    plot = Plot(Axis(PULSE, *PULSES), Axis("disease", -0.2, 1.4, ticks=(0, 0.5, 1)), layers)
    code = [ml.LinearRegression] if model == "line" else [sigmoid, ml.LogisticRegression]
    return Result({"curve": plot}, {"p": p[-1]}, code)


@experiment(cut=Number("pulse where p = 0.5", 120, range(110, 181, 2)))
def staircase(cut: int) -> Result:
    """The 0/1 loss on a few patients, as the fitted curve slides sideways."""
    X, y = patients()
    pulse, y, weight = X[:8, 0], y[:8], pulse_models()[1].coef_[0, 0]
    cuts = np.append(np.array(steps(110, 180, 0.5)), cut)
    probabilities = sigmoid(weight * (pulse - cuts[:, None]))
    errors = np.mean((probabilities > 0.5) != y, axis=1)
    stairs = Line(cuts[:-1].repeat(2)[1:], errors[:-1].repeat(2)[:-1])  # with upright jumps
    layers = [stairs, here(cut, errors[-1], "ink")]
    jumps = np.flatnonzero(np.diff(errors[:-1], prepend=-1))
    levels = ", ".join(f"{errors[i]:g} from {cuts[i]:g}" for i in jumps)
    spoken = f"The mean 0/1 loss by pulse is a staircase, flat between jumps: {levels}."
    axes = Axis("pulse where p = 0.5", 110, 180), Axis("mean 0/1 loss", 0, 0.7)
    plot = Plot(*axes, layers, spoken=spoken)
    return Result({"stairs": plot}, {"error": errors[-1], "patients": len(y)}, [sigmoid])


@memo
def history() -> tuple[Matrix, list[Boundary]]:
    """The map's grid, standardised like the training set, and the weights at each step."""
    X, y = patients()
    scaler = ml.StandardScaler().fit(X)
    boundaries = list(logistic_steps(scaler.transform(X), y, 0.5, MOST_STEPS))
    return scaler.transform(grid_points(PULSES, DIPS)), boundaries


def patient_map(background: Layer) -> Plot:
    X, y = patients()
    layers = [background, *class_points(X[:DRAWN], y[:DRAWN], CLASSES)]
    return Plot(
        Axis(PULSE, *PULSES), Axis("ECG dip", *DIPS), layers, f"{DRAWN} of {len(y)} patients"
    )


def probabilities_at(step: int) -> Vector:
    grid, boundaries = history()
    return sigmoid(grid @ boundaries[step].coef[0] + boundaries[step].intercept)


@experiment(step=Number("steps", 0, range(MOST_STEPS + 1), playable=True))
def training(step: int) -> Result:
    probabilities, losses = probabilities_at(step), [boundary.loss for boundary in history()[1]]
    axes = Axis("steps", 0, MOST_STEPS), Axis("cross-entropy", 0.45, 0.7)
    figures = {
        "map": patient_map(Field(probabilities, "p near 0", "p near 1")),
        "curve": Plot(*axes, so_far(losses, step)),
    }
    readings = {"loss": losses[step], "spread": float(np.ptp(probabilities))}
    return Result(figures, readings, [loss_and_gradient, logistic_steps])


@experiment(threshold=Number("threshold", 0.5, steps(0.2, 0.9, 0.1)))
def boundary(threshold: float) -> Result:
    p = probabilities_at(MOST_STEPS)
    flagged = p > threshold
    # The map fades towards the threshold, wherever that is.
    strength = np.abs(p - threshold) / np.where(flagged, 1 - threshold, threshold)
    confidence = Confidence(strength, p, "p =")
    plot = patient_map(Regions(flagged.astype(int), CLASSES, confidence=confidence))
    return Result({"map": plot}, {"flagged": float(flagged.mean())}, [sigmoid, logistic_steps])


@memo
def held_out_probabilities(everything: bool) -> tuple[Vector, Array]:
    """Each patient's probability, from the folds that left that patient out, and the truth."""
    table = load_table("heart")
    table = table.complete(list(table.columns))
    names = [c for c in table.columns if c != "disease"] if everything else FEATURES.split(", ")
    X, y = table.records(names), (table["disease"] == "yes").astype(int)
    numbers = [name for name in names if table.is_numeric(name)]
    words = [name for name in names if name not in numbers]
    parts = [("numbers", ml.StandardScaler(), numbers)]
    coding = [("words", ml.OneHotEncoder(handle_unknown="ignore"), words)] if words else []
    model = ml.make_pipeline(ml.ColumnTransformer([*parts, *coding]), ml.LogisticRegression())
    probabilities = np.empty(len(y))
    for train, held in ml.StratifiedKFold(5).split(X, y):
        probabilities[held] = ml.clone(model).fit(X[train], y[train]).predict_proba(X[held])[:, 1]
    return probabilities, y


@experiment(everything=Toggle("all features", False))
def checked(everything: bool) -> Result:
    probabilities, y = held_out_probabilities(everything)
    rows, shares = [], []
    for low, high in pairwise(BANDS):
        band = (probabilities > low) & (probabilities <= high)
        mean_probability, found = probabilities[band].mean(), y[band].mean()
        rows.append(
            [f"{low:g} to {high:g}", str(band.sum()), f"{mean_probability:.0%}", f"{found:.0%}"]
        )
        shares.append((mean_probability, found))
    predicted, observed = np.array(shares).T
    readings = {
        "accuracy": ml.accuracy_score(y, (probabilities > 0.5).astype(int)),
        "baseline": max(y.mean(), 1 - y.mean()),
        "widest_gap": np.abs(predicted - observed).max(),
        "doubtful": int(np.sum((probabilities > BANDS[1]) & (probabilities <= BANDS[-2]))),
    }
    sheet = Sheet(["p of disease", "patients", "mean p", "had disease"], rows)
    layers = [
        Line((0, 1), (0, 1), "calibrated", "muted"),
        Line(predicted, observed, "model"),
        Points(predicted, observed, "a range", "ink", "◆"),
    ]
    plot = Plot(Axis("mean p", 0, 1, percent=True), Axis("had disease", 0, 1, percent=True), layers)
    return Result({"bands": sheet, "calibration": plot}, readings, [ml.LogisticRegression])
