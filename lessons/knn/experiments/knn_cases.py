"""kNN at work: on a stray point, a survey, house prices, digits, and a puzzle for quizzes."""

from dataclasses import replace

import numpy as np

from lab import ml
from lab.experiments.controls import Number, Point, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import scores
from lab.experiments.maps import decision_regions, regions_of
from lab.experiments.memo import memo
from lab.experiments.models import NEIGHBOUR_COUNTS, recipe
from lab.experiments.plots import class_points, digit_picture
from lab.experiments.problems import Problem, load_problem
from lab.figures.areas import grid_points
from lab.figures.axis import Axis
from lab.figures.images import Gallery
from lab.figures.marks import Points, Rule
from lab.figures.plot import Plot
from lab.ml.arrays import Array, Matrix, Vector

from .knn import query_mark

CLASSES = ("A", "B")
FIELD = (0, 16), (0, 8)
ADULTS, ADULTS_DRAWN = 300, 60  # in a thicker crowd, one class would hide the other
BUILDS = (142, 192), (40, 130)  # the few beyond these would squeeze the rest into three lines
HOUSES = 12
DIGIT_VOTERS = 3
EASY_DIGITS = 8


@memo
def two_camps() -> tuple[Matrix, Array]:
    """Class A on the left and class B on the right, each on a jittered grid."""
    lattice = np.array([(x, y) for x in (1, 3.7, 6.4, 9.6, 12.3, 15) for y in (1, 4, 7)])
    X = lattice + np.random.RandomState(0).uniform(-0.5, 0.5, lattice.shape)
    return X, (X[:, 0] > np.mean(FIELD[0])).astype(int)


@memo
def map_without_stray(k: int) -> Array:
    return ml.KNeighborsClassifier(k).fit(*two_camps()).predict(grid_points(*FIELD))


@experiment(
    place=Point("★", (3, 5.5), (0.5, 15.5), (0.5, 7.5), (0.5, 0.5)),
    k=Number("k", 1, (1, 3, 5)),
)
def stray(place: tuple[float, float], k: int) -> Result:
    X, y = two_camps()
    model = ml.KNeighborsClassifier(k).fit(np.vstack([X, place]), np.append(y, 1))
    regions = regions_of(model, grid_points(*FIELD), CLASSES)
    layers = [
        regions,
        *class_points(X, y, CLASSES),
        Points([place[0]], [place[1]], "mislabelled B", 1, "★"),
    ]
    plot = Plot(Axis("x₁", *FIELD[0]), Axis("x₂", *FIELD[1]), layers, "synthetic", equal=True)
    readings = {
        "changed": float(np.mean(regions.codes != map_without_stray(k))),
        "answer_at_stray": CLASSES[model.predict([place])[0]],
    }
    return Result({"map": plot}, readings, [ml.KNeighborsClassifier])


@memo
def adults() -> Problem:
    return replace(load_problem("body", "height_cm, weight_kg", ADULTS), view=BUILDS)


@experiment(k=Number("k", 1, [k for k in NEIGHBOUR_COUNTS if k < ADULTS]))
def survey(k: int) -> Result:
    data, model = adults(), recipe("knn", k=k)
    low, high = np.transpose(BUILDS)
    drawn = np.flatnonzero(((low < data.X_train) & (data.X_train < high)).all(axis=1))
    drawn = drawn[:ADULTS_DRAWN]
    layers = [
        decision_regions(data, model),
        *class_points(data.X_train[drawn], data.y_train[drawn], data.classes),
    ]
    readings = scores(data, model) | {"rows": ADULTS, "drawn": ADULTS_DRAWN}
    plot = Plot(Axis("height, cm", *BUILDS[0]), Axis("weight, kg", *BUILDS[1]), layers)
    return Result({"map": plot}, readings, [ml.KNeighborsClassifier])


@memo
def street() -> tuple[Vector, Vector]:
    """Real sales, one from each band of floor area: square feet, and thousands of dollars."""
    data = load_problem("houses", "living_area_sqft")
    area = data.X_train[:, 0]
    centres = np.linspace(800, 2700, HOUSES)
    rows = [np.flatnonzero(abs(area - centre) < 45)[0] for centre in centres]
    return area[rows], np.round(data.y_train[rows] / 1000)


@experiment(
    area=Number("floor area", 1500, [int(a) for a in steps(600, 3400, 100)], unit="sq ft"),
    k=Number("k", 3, range(1, 6)),
)
def price(area: int, k: int) -> Result:
    areas, prices = street()
    model = ml.KNeighborsRegressor(k).fit(areas[:, None], prices)
    nearest = np.sort(model.kneighbors([[area]])[1][0])
    answer = model.predict([[area]])[0]
    layers = [
        Rule("x", area, "query"),
        Points(np.delete(areas, nearest), np.delete(prices, nearest), "other sales", "muted", "o"),
        Points(areas[nearest], prices[nearest], "neighbours", 0),
        Points([area], [answer], "prediction", 1, "★"),
    ]
    axes = Axis("floor area, sq ft", 500, 3500), Axis("price, $1,000s", 0, 1.1 * prices.max())
    readings = {
        "price": answer,
        "sum": " + ".join(f"{value:g}" for value in prices[nearest]),
        "highest": prices.max(),
    }
    return Result({"sales": Plot(*axes, layers)}, readings, [ml.KNeighborsRegressor])


@memo
def read_digits() -> tuple[Array, Array, Array]:
    """Each validation image's neighbours and answer, and a tour: easy images, then mistakes."""
    data = load_problem("digits")
    model = ml.KNeighborsClassifier(DIGIT_VOTERS).fit(data.X_train, data.y_train)
    distances, nearest = model.kneighbors(data.X_validation)
    answers = model.combine(distances, nearest)
    right = answers == data.y_validation
    return nearest, answers, np.append(np.flatnonzero(right)[:EASY_DIGITS], np.flatnonzero(~right))


@experiment(image=lambda _: Number("image", 1, range(1, len(read_digits()[2]) + 1)))
def digit(image: int) -> Result:
    data = load_problem("digits")
    nearest, answers, tour = read_digits()
    row = tour[image - 1]
    answer, truth = data.classes[answers[row]], data.classes[data.y_validation[row]]
    labels = [data.classes[code] for code in data.y_train[nearest[row]]]
    pictures = [digit_picture(data.X_validation[row], f"query: truly {truth}", "accent")]
    pictures += [
        digit_picture(pixels, f"neighbour: {label}", "ink")
        for pixels, label in zip(data.X_train[nearest[row]], labels)
    ]
    readings = {
        "answer": answer,
        "truth": truth,
        "neighbours": DIGIT_VOTERS,
        "easy": EASY_DIGITS,
        "mistakes": int(np.sum(answers != data.y_validation)),
        "validation_rows": len(answers),
    }
    tally = (
        f"{labels.count(answer)} of {DIGIT_VOTERS} votes"
        if len(set(labels)) < len(labels)
        else "a tie"
    )
    verdict = "right" if answer == truth else "wrong"
    gallery = Gallery(pictures, f"kNN predicts {answer} ({tally}), which is {verdict}")
    return Result({"images": gallery}, readings, [ml.KNeighborsClassifier])


@experiment(k=Number("k", 1, range(1, 9)))
def puzzle(k: int) -> Result:
    """Eight points whose distances from the query can be ranked by eye."""
    X = np.array([(6, 3), (3, 3), (4, 5), (10, 5), (10, 1), (9, 0), (9, 3), (0, 0)])
    y, query = np.array([1, 0, 0, 1, 1, 1, 1, 0]), (5, 3)
    axes = Axis("x₁", -0.5, 11.5, whole=True), Axis("x₂", -0.5, 5.5, whole=True)
    plot = Plot(*axes, [*class_points(X, y, CLASSES), query_mark(*query)], "synthetic", equal=True)
    shares = ml.KNeighborsClassifier(k).fit(X, y).predict_proba([query])[0]
    readings = {"answer": CLASSES[shares.argmax()], "votes": round(k * shares.max())}
    return Result({"map": plot}, readings, [ml.KNeighborsClassifier])
