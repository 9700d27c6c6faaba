"""PCA on houses, digits and wine, and a case in which it keeps the wrong direction."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from lab import ml
from lab.data.bundled import load_table
from lab.experiments.controls import Choice, Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import DIGIT_SIDE, class_points, digit_picture, here, spaced
from lab.experiments.problems import load_problem
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.images import Gallery, Picture
from lab.figures.marks import Line, Points, segments
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Array, Matrix
from lab.ml.decomposition.pca import project, reconstruct

COUNTS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64)


@memo
def some_houses() -> Matrix:
    X = load_table("houses").matrix(["living_area_sqft", "rooms"])
    return ml.StandardScaler().fit_transform(X[RandomState(4).choice(len(X), 16, replace=False)])


@experiment(angle=Number("angle", 0, range(0, 181, 15), unit="degrees"))
def turn(angle: int) -> Result:
    X = some_houses()
    axis = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    along, ends = X @ axis, np.outer([-5, 5], axis)
    projections, total = np.outer(along, axis), X.var(axis=0).sum()
    kept, lost = along.var() / total, np.sum((X - projections) ** 2) / len(X) / total
    layers = [
        replace(segments(X, projections, "lost"), dashed=True),
        Line(ends[:, 0], ends[:, 1], "new axis"),
        Points(X[:, 0], X[:, 1], "house"),
    ]
    spoken = (
        f"{len(X)} houses, with area across and rooms up, form a narrow cloud that rises to the "
        f"right. The new axis runs through its middle, at {angle} degrees to the area axis. The "
        f"mean distance from a house to it is {np.linalg.norm(X - projections, axis=1).mean():.2f}."
    )
    plot = Plot(Axis("area", -3, 3), Axis("rooms", -2.5, 2.5), layers, equal=True, spoken=spoken)
    pca = ml.PCA().fit(X)
    readings = {
        "kept": float(kept),
        "lost": float(lost),
        "most": float(pca.explained_variance_ratio_[0]),
        "weights": tuple(pca.components_[0]),
    }
    return Result({"map": plot}, readings, [ml.PCA])


@memo
def digit_axes() -> ml.PCA:
    return ml.PCA().fit(load_problem("digits").X_train)


@experiment(component=Number("component", 1, range(1, 9)))
def pattern(component: int) -> Result:
    pca = digit_axes()
    weights, share = pca.components_[component - 1], pca.explained_variance_ratio_[component - 1]
    offset = 2 * np.sqrt(pca.explained_variance_[component - 1]) * weights
    pictures = [
        Picture((weights / abs(weights).max()).reshape(DIGIT_SIDE, -1), "its weights", signed=True),
        digit_picture(pca.mean_ - offset, "a low score"),
        digit_picture(pca.mean_ + offset, "a high score"),
    ]
    readings = {"share": float(share), "used": int(np.sum(abs(weights) > 0.01))}
    return Result({"pictures": Gallery(pictures)}, readings, [ml.PCA])


@experiment(count=Number("components", 1, COUNTS), digit=Number("digit", 2, range(10)))
def rebuild(count: int, digit: int) -> Result:
    data, pca = load_problem("digits"), digit_axes()
    original = data.X_validation[data.y_validation == digit][:1]
    coordinates = pca.transform(original)
    coordinates[:, count:] = 0
    rebuilt = pca.inverse_transform(coordinates)
    pictures = [
        digit_picture(original, "64 pixels"),
        digit_picture(rebuilt, "reconstructed", "accent"),
    ]
    readings = {
        "kept": float(pca.explained_variance_ratio_[:count].sum()),
        "squared_error": float(np.sum((rebuilt - original) ** 2)),
        "miss": float(abs(rebuilt - original).max()),
    }
    return Result({"pictures": Gallery(pictures)}, readings, [project, reconstruct, ml.PCA])


@experiment(count=Number("components", 1, COUNTS))
def scree(count: int) -> Result:
    ratios = digit_axes().explained_variance_ratio_
    numbers, totals = np.arange(1, len(ratios) + 1), np.cumsum(ratios)
    layers = [
        Line(numbers, ratios, "each component", 0),
        Line(numbers, totals, "cumulative", 1),
        here(count, totals[count - 1], "ink"),
    ]
    across = Axis("component", 1, len(ratios), ticks=(1, 16, 32, 48, 64))
    plot = Plot(across, Axis("explained variance", 0, 1, percent=True), layers)
    readings = {"ratio": float(ratios[count - 1]), "kept": float(totals[count - 1])}
    return Result({"curve": plot}, readings, [ml.PCA])


def knn_error(train: Matrix, y_train: Array, validation: Matrix, y_validation: Array) -> float:
    return 1 - ml.KNeighborsClassifier(5).fit(train, y_train).score(validation, y_validation)


@memo
def digit_error(count: int) -> float:
    data, pca = load_problem("digits"), digit_axes()
    train, validation = (pca.transform(X)[:, :count] for X in (data.X_train, data.X_validation))
    return knn_error(train, data.y_train, validation, data.y_validation)


@experiment(count=Number("components", 64, COUNTS), whole=Toggle("whole curve", False))
def neighbours(count: int, whole: bool) -> Result:
    # Beside a question, the rest of the curve would reveal the answer.
    seen = [each for each in COUNTS if whole or each >= count]
    errors = [digit_error(each) for each in seen]
    layers = [Line(seen, errors, tone="validation"), here(count, digit_error(count), "ink")]
    across = Axis("components", 1, 64, log=True, ticks=(1, 2, 4, 8, 16, 32, 64))
    plot = Plot(across, Axis("validation error", 0, 0.75, percent=True), layers)
    code = [project, ml.KNeighborsClassifier, ml.PCA]
    return Result({"curve": plot}, {"error": digit_error(count)}, code)


@experiment(keep=Choice("keep", "both", ("both", "component 1", "component 2")))
def blind(keep: str) -> Result:
    """Two long, thin classes side by side. They differ only in the narrow direction."""
    rng, y, drawn = RandomState(0), np.arange(460) % 2, 60
    X = np.column_stack([rng.uniform(-6, 6, len(y)), 2 * y - 1 + 0.2 * rng.randn(len(y))])
    pca = ml.PCA().fit(X[:drawn])
    kept = np.array([keep != "component 2", keep != "component 1"])
    Z = pca.transform(X) * kept
    flat = pca.inverse_transform(Z)
    ends = pca.inverse_transform(np.array([[-7, 0], [7, 0]]))
    layers: list[Layer] = []
    if keep == "both":
        layers.append(Line(ends[:, 0], ends[:, 1], "component 1", thin=True))
    layers += class_points(flat[:drawn], y[:drawn], ("class A", "class B"))
    plot = Plot(Axis("x₁", -6.5, 6.5), Axis("x₂", -2.5, 2.5), layers, "synthetic", equal=True)
    readings = {
        "kept": float(pca.explained_variance_ratio_[kept].sum()),
        "error": knn_error(Z[:drawn], y[:drawn], Z[drawn:], y[drawn:]),
    }
    return Result({"map": plot}, readings, [ml.PCA])


@experiment(scale=Toggle("standardise", False))
def wine(scale: bool) -> Result:
    data = load_problem("wine")
    X = ml.StandardScaler().fit_transform(data.X_train) if scale else data.X_train
    pca = ml.PCA(1).fit(X)
    sizes = abs(pca.components_[0])
    top = np.argsort(-sizes)[:7]
    names = [f"{spaced(data.features[column]):<20}" for column in top]
    bars = Bars("Component 1: size of its largest weights", names, sizes[top], (), ".2f", 1)
    readings = {
        "kept": float(pca.explained_variance_ratio_[0]),
        "largest": float(sizes.max()),
        "leader": data.features[top[0]],
    }
    return Result({"weights": bars}, readings, [ml.PCA])
