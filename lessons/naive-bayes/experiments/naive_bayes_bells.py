"""Naive Bayes on measurements: Gaussians, and a comparison with two other models."""

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import contest_errors
from lab.experiments.plots import class_points, here
from lab.experiments.problems import load_problem
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Label, Line, Rule
from lab.figures.plot import Layer, Plot
from lab.figures.theme import Tone
from lab.ml.arrays import Array, Matrix, Vector
from lab.ml.bayes_rule import bell_height

ROWS, VALIDATION_ROWS = 100, 600
BILL = "bill length, mm"


def posterior_plot(X: Matrix, y: Array, bill: float, copies: int) -> Plot:
    """P(Adelie) around the boundary, from one copy of the feature and from several."""

    def adelie(bills: Vector, count: int) -> Vector:
        model = ml.GaussianNB().fit(X.repeat(count, axis=1), y)
        return model.predict_proba(bills[:, None].repeat(count, axis=1))[:, 0]

    across = np.linspace(min(39, bill), max(48, bill), 150)
    layers: list[Layer] = [
        Rule("x", bill, "this bill", "ink"),
        Line(across, adelie(across, 1), "1 copy", 0, dashed=copies > 1),
    ]
    if copies > 1:
        layers.append(Line(across, adelie(across, copies), f"{copies} copies", 0))
    layers.append(here(bill, adelie(np.array([bill]), copies)[0], "ink"))
    return Plot(Axis(BILL, across[0], across[-1]), Axis("P(Adelie)", 0, 1, percent=True), layers)


@experiment(
    bill=Number("bill", 40.0, steps(34, 56, 0.5), unit="mm"),
    copies=Number("copies of the feature", 1, (1, 2, 3, 5, 10)),
    show=Choice("show", "densities", ("densities", "posterior")),
)
def bells(bill: float, copies: int, show: str) -> Result:
    penguins = load_problem("penguins", "bill_length_mm")
    two_species = penguins.y_train < 2
    X, y = penguins.X_train[two_species], penguins.y_train[two_species]
    model = ml.GaussianNB().fit(X.repeat(copies, axis=1), y)
    across = np.linspace(30, 60, 150)
    layers: list[Layer] = [Rule("x", bill, "this bill", "ink")]
    for code, (mean, variance) in enumerate(zip(model.theta_[:, 0], model.var_[:, 0])):
        name, heights = penguins.classes[code], bell_height(across, mean, variance)
        layers += [Line(across, heights, name, code), Label(mean, heights.max() + 0.02, name, code)]
    plot = Plot(Axis(BILL, 30, 60), Axis("density", 0, 0.18), layers)
    if show == "posterior":
        plot = posterior_plot(X, y, bill, copies)
    adelie, chinstrap = (
        bell_height(np.array([bill]), mean, variance)[0]
        for mean, variance in zip(model.theta_[:, 0], model.var_[:, 0])
    )
    readings = {
        "ratio": adelie / chinstrap,
        "adelie": model.predict_proba([[bill] * copies])[0, 0],
        "prior": model.class_prior_[0],
    }
    return Result({"bells": plot}, readings, [bell_height, ml.GaussianNB])


@experiment(
    apart=Number("distance", 2.0, steps(0, 2, 0.5)),
    spread=Number("σ of B", 1.0, steps(1, 3, 0.5)),
    columns=Number("features", 2, (2, 5, 10, 20)),
)
def contest(apart: float, spread: float, columns: int) -> Result:
    """Features are independent Gaussians. B's is moved by `apart`, and widened by `spread`."""
    y = np.arange(ROWS + VALIDATION_ROWS) % 2
    noise = np.random.RandomState(0).randn(columns, len(y)).T
    X = np.where(y[:, None], apart + spread * noise, noise)
    models = {
        "naive Bayes": ml.GaussianNB(),
        "kNN, k = 5": ml.KNeighborsClassifier(5),
        "logistic": ml.LogisticRegression(),
    }
    errors = contest_errors(models.values(), (X[:ROWS], y[:ROWS]), (X[ROWS:], y[ROWS:]))
    points = class_points(X[:ROWS], y[:ROWS], ["A", "B"])
    tones: list[Tone] = ["accent", "muted", "muted"]
    figures = {
        "data": Plot(Axis("x₁", -7, 8), Axis("x₂", -7, 8), points, "synthetic"),
        "errors": Bars("validation error", [*models], errors, tones, ".0%", 0.55),
    }
    readings = dict(zip(("bayes", "knn", "logistic"), errors), lead=min(errors[1:]) - errors[0])
    return Result(figures, readings, [type(model) for model in models.values()])
