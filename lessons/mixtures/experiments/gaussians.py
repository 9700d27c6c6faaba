"""Gaussian mixtures on penguins: by hand, by EM, and against k-means."""

from itertools import islice

import numpy as np
from numpy.random import RandomState

from lab import ml
from lab.data.bundled import load_table
from lab.experiments.controls import Choice, Number, Point, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import here, so_far
from lab.figures.areas import Regions, grid_points
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.confidence import from_probabilities
from lab.figures.marks import Columns, Label, Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Array, Matrix, Vector
from lab.ml.metrics.rand_index import pairs_together
from lab.ml.mixture.em import Mixture, e_step, log_gaussian, m_step, restricted
from lab.ml.mixture.gaussian_mixture import COVARIANCE_TYPES
from lab.ml.textbook import RanItself

BILL = ("bill_length_mm", "bill_depth_mm")
LENGTHS, DEPTHS = (31, 61), (12, 23)
FIRST_MEANS = ((40, 15), (45, 20), (54, 15))
ITERATIONS = 80
NAMES = ("component 1", "component 2", "component 3")
SHORT_FLIPPER, FLIPPER_SPREAD = 191, 7
MOST_COMPONENTS = 6


@memo
def penguins(columns: tuple[str, ...] = BILL) -> tuple[Matrix, Array]:
    table = load_table("penguins").complete(columns)
    return table.matrix(columns), table["species"]


@experiment(
    mean=Number("mean 2", 227, range(200, 231), unit="mm", axis="flipper length (mm)"),
    weight=Number("weight 2", 0.7, steps(0.1, 0.9, 0.05), ".2f"),
)
def by_hand(mean: int, weight: float) -> Result:
    X, x = penguins(("flipper_length_mm",))[0], np.linspace(165, 245, 120)
    mixture = Mixture(
        np.array([1 - weight, weight]),
        np.array([[SHORT_FLIPPER], [mean]]),
        np.full((2, 1, 1), FLIPPER_SPREAD**2),
    )
    heights, edges = np.histogram(X, np.arange(169.5, 235, 5), density=True)
    layers = [
        Columns(edges, heights, "penguins", "faint"),
        Rule("x", mean, "mean 2", 1),
        Line(x, np.exp(e_step(x[:, None], mixture)[1]), "mixture"),
    ]
    plot = Plot(Axis("flipper length (mm)", 165, 245), Axis("density", 0, 0.055), layers)
    score = float(e_step(X, mixture)[1].mean())
    return Result({"density": plot}, {"score": score}, [RanItself(e_step), log_gaussian])


def ellipse(mean: Vector, covariance: Matrix) -> Matrix:
    """The x and y (2, n) of the places that are two standard deviations from the mean."""
    angles = np.linspace(0, 2 * np.pi, 48)
    circle = 2 * np.array([np.cos(angles), np.sin(angles)])
    outline: Matrix = mean[:, None] + np.linalg.cholesky(covariance) @ circle
    return outline


def mixture_layers(X: Matrix, mixture: Mixture) -> list[Layer]:
    """Each example in the colour of its likeliest component, and each component's ellipse."""
    groups = e_step(X, mixture)[0].argmax(axis=1)
    dots, outlines, means = [], [], []
    for j, (_, mean, covariance) in enumerate(zip(*mixture)):
        dots.append(Points(X[groups == j, 0], X[groups == j, 1], tone=j, small=True))
        across, up = ellipse(mean, covariance)
        outlines.append(Line(across, up, tone=j))
        means.append(Label(mean[0], mean[1], f"[{j + 1}]", j))
    return [*dots, *outlines, *means]


def describe(mixture: Mixture) -> str:
    sentences = []
    for j, (weight, mean, covariance) in enumerate(zip(*mixture), 1):
        across, up = np.sqrt(np.diag(covariance))
        sentences.append(
            f"Component {j} has weight {weight:.2f} and mean ({mean[0]:.1f}, {mean[1]:.1f}). Its "
            f"standard deviations are {across:.1f} across and {up:.1f} up, and its correlation "
            f"is {covariance[0, 1] / across / up:.2f}."
        )
    return "\n".join(sentences)


def bill_map(layers: list[Layer], spoken: str = "") -> Plot:
    axes = Axis("bill length (mm)", *LENGTHS), Axis("bill depth (mm)", *DEPTHS)
    return Plot(*axes, layers, equal=True, spoken=spoken)


def mixture_map(mixture: Mixture, *marks: Layer) -> Plot:
    spoken = f"Penguins' bills, with length across and depth up, in mm.\n{describe(mixture)}"
    return bill_map([*mixture_layers(penguins()[0], mixture), *marks], spoken)


def from_means(means: tuple[tuple[float, float], ...], shape: str = "full") -> ml.GaussianMixture:
    return ml.GaussianMixture(3, covariance_type=shape, means_init=means, tol=1e-6, max_iter=150)


@memo
def fitted(shape: str = "full") -> ml.GaussianMixture:
    return from_means(FIRST_MEANS, shape).fit(penguins()[0])


@experiment(bill=Point("new penguin", (36.0, 20.0), (32, 60), (13, 22), (1, 0.5)))
def responsibilities(bill: tuple[float, float]) -> Result:
    model = fitted()
    everywhere = model.predict_proba(grid_points(LENGTHS, DEPTHS))
    regions = Regions(everywhere.argmax(axis=1), NAMES, "is in", from_probabilities(everywhere))
    means = [Label(x, y, f"[{j + 1}]") for j, (x, y) in enumerate(model.means_)]
    probabilities = model.predict_proba([bill])[0]
    figures = {
        "map": bill_map([regions, *means, Points([bill[0]], [bill[1]], "new penguin", "ink", "◆")]),
        "bars": Bars("Responsibilities", ["[1]", "[2]", "[3]"], probabilities, range(3), ".2f", 1),
    }
    return Result(figures, {"largest": float(probabilities.max())}, [e_step, log_gaussian])


@memo
def em_run() -> list[tuple[Mixture, float]]:
    models = islice(from_means(FIRST_MEANS).fit_steps(penguins()[0]), ITERATIONS + 1)
    return [(model.mixture_, model.lower_bound_) for model in models]


@experiment(iterations=Number("iterations", 0, range(ITERATIONS + 1), playable=True))
def em(iterations: int) -> Result:
    mixture, score = em_run()[iterations]
    scores = [score for _, score in em_run()]
    axes = Axis("iterations", 0, ITERATIONS, whole=True), Axis("mean log-likelihood", -6, -4.7)
    figures = {"map": mixture_map(mixture), "curve": Plot(*axes, so_far(scores, iterations))}
    readings = {"score": score, "never_falls": bool(np.diff(scores).min() >= 0)}
    return Result(figures, readings, [ml.GaussianMixture])


@memo
def started_at(start: tuple[float, float]) -> ml.GaussianMixture:
    return from_means(((35, 17), start, (52, 16))).fit(penguins()[0])


@experiment(start=Point("start of [2]", (40.0, 20.0), (32, 60), (13, 22), (2, 1)))
def starts(start: tuple[float, float]) -> Result:
    model = started_at(start)
    mark = Points([start[0]], [start[1]], "start of [2]", "ink", "◆")
    readings = {"score": model.lower_bound_, "on_the_left": int(np.sum(model.means_[:, 0] < 43))}
    return Result({"map": mixture_map(model.mixture_, mark)}, readings, [ml.GaussianMixture])


@experiment(shape=Choice("covariance", "spherical", COVARIANCE_TYPES[::-1]))
def covariances(shape: str) -> Result:
    model = fitted(shape)
    readings = {"score": model.lower_bound_, "parameters": model.count_parameters()}
    return Result({"map": mixture_map(model.mixture_)}, readings, [restricted, m_step])


@experiment()
def against_species() -> Result:
    X, species = penguins()
    kmeans = ml.KMeans(3, random_state=0).fit_predict(ml.StandardScaler().fit_transform(X))
    clusterings = RandomState(0).randint(3, size=len(X)), kmeans, fitted().predict(X)
    scores = [ml.adjusted_rand_score(species, labels) for labels in clusterings]
    names = ["random clusters", "k-means, standardised", "Gaussian mixture"]
    title = "Adjusted Rand index with the species"
    bars = Bars(title, names, scores, ("muted", "accent", "accent"), ".2f", 1)
    readings = dict(zip(("random", "kmeans", "mixture"), scores))
    return Result({"bars": bars}, readings, [ml.adjusted_rand_score, pairs_together])


@memo
def three_gaussians() -> Matrix:
    means = np.array([[3.5, 5], [8.5, 7], [12, 3]])
    stretches = np.array([[[0.6, -0.3], [0, 1.5]], [[1.6, 0.5], [0, 0.5]], [[1.3, 0], [0, 0.8]]])
    z = RandomState(0).randn(3, 60, 2)
    return np.concatenate(means[:, None] + z @ stretches)


@memo
def with_components(k: int) -> ml.GaussianMixture:
    return ml.GaussianMixture(k, n_init=2, random_state=0).fit(three_gaussians())


@experiment(k=Number("k", 1, range(1, MOST_COMPONENTS + 1)))
def bic(k: int) -> Result:
    X, ks, model = three_gaussians(), range(1, MOST_COMPONENTS + 1), with_components(k)
    values = [with_components(each).bic(X) for each in ks]
    trace = [Line(ks, values), here(k, values[k - 1], "ink")]
    axes, layers = (Axis("x₁", 0, 16), Axis("x₂", 0, 10)), mixture_layers(X, model.mixture_)
    figures = {
        "map": Plot(*axes, layers, "synthetic", equal=True, spoken=describe(model.mixture_)),
        "curve": Plot(Axis("k", ticks=ks), Axis("BIC"), trace),
    }
    readings = {"score": model.lower_bound_, "bic": values[k - 1], "best": ks[np.argmin(values)]}
    return Result(figures, readings, [ml.GaussianMixture.bic, ml.GaussianMixture.count_parameters])
