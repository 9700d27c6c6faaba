"""The digits project: more examples, k, other models, better features, and one final test."""

import numpy as np

from lab import ml
from lab.experiments.controls import Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import contest_errors
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.images import Gallery, Picture
from lab.figures.marks import Line, Points
from lab.figures.plot import Plot
from lab.figures.theme import Tone
from lab.ml.arrays import Vector
from lab.ml.base import Classifier
from lab.ml.deskew import deskew, ink_line
from lab.ml.watch import part

from .mnist_rows import (
    CHECKED,
    FIRST_KEPT_ASIDE,
    INK,
    image_of,
    mnist,
    training,
    upright,
    validation,
)

SIZES = (100, 300, 1000, 3000, 10_000, FIRST_KEPT_ASIDE)
KS = (1, 3, 5, 9, 15, 25)
BROWSABLE_IMAGES = 30
IMAGE = Number("image", 1, range(1, BROWSABLE_IMAGES + 1))


def rows_control(default: int) -> Number:
    return Number("training examples", default, SIZES, format=",")


def error_bars(title: str, names: list[str], errors: Vector, limit: float) -> Bars:
    tones: list[Tone] = ["validation"] * len(names)
    return Bars(title, names, errors, tones, ".1%", limit)


@memo
def _nearest(rows: int) -> Vector:
    model = ml.KNeighborsClassifier(1).fit(*training(rows, False))
    return model.kneighbors(validation(BROWSABLE_IMAGES, False)[0])[1][:, 0]


@experiment(image=IMAGE, rows=rows_control(100))
def lookalike(image: int, rows: int) -> Result:
    (X, y), (queries, truths) = training(rows, False), validation(BROWSABLE_IMAGES, False)
    row = _nearest(rows)[image - 1]
    truth, answer = int(truths[image - 1]), int(y[row])
    verdict = "right" if truth == answer else "wrong"
    pictures = [
        Picture(image_of(queries[image - 1]), f"query: {truth}"),
        Picture(image_of(X[row]), f"nearest: {answer} ({verdict})"),
    ]
    readings = {"truth": truth, "answer": answer}
    return Result({"pair": Gallery(pictures)}, readings, [ml.KNeighborsClassifier])


@memo
def knn_errors(rows: int, ks: tuple[int, ...], checked: int) -> Vector:
    """The validation error on raw pixels at each k, from a single search."""
    X, y = validation(checked, False)
    model = ml.KNeighborsClassifier(max(ks)).fit(*training(rows, False))
    distances, nearest = model.kneighbors(X)
    return np.array([np.mean(model.combine(distances[:, :k], nearest[:, :k]) != y) for k in ks])


@experiment(rows=rows_control(1000), checked=CHECKED)
def more_rows(rows: int, checked: int) -> Result:
    sizes = [*(size for size in SIZES if size < rows), rows]
    errors = []
    for index, size in enumerate(sizes):
        with part(index, len(sizes)):
            errors.append(float(knn_errors(size, (1,), checked)[0]))
    plot = Plot(
        Axis("training examples", 80, 60_000, log=True, ticks=(100, 1000, 10_000, SIZES[-1])),
        # From below 0, so that the smallest error is not drawn on the row that is labelled 0%.
        Axis("validation error", -0.015, 0.33, percent=True),
        [Line(sizes, errors, "1-NN", "validation"), Points(sizes, errors, "", "validation", "●")],
    )
    return Result({"curve": plot}, {"validation_error": errors[-1]}, [ml.KNeighborsClassifier])


@experiment(rows=rows_control(100), checked=CHECKED)
def choose_k(rows: int, checked: int) -> Result:
    errors = knn_errors(rows, KS, checked)
    title = f"validation error, on {rows:,} training examples"
    bars = error_bars(title, [f"k = {k}" for k in KS], errors, 0.6)
    readings = {"narrowest": errors[0], "widest": errors[-1], "best_error": errors.min()}
    return Result({"errors": bars}, readings, [ml.KNeighborsClassifier])


def contenders() -> dict[str, Classifier]:
    return {
        "naive Bayes": ml.MultinomialNB(),
        "logistic regression": ml.LogisticRegression(C=0.1),
        "neural network": ml.MLPClassifier(hidden_layer_sizes=(64,), max_iter=40, random_state=0),
        "1-NN": ml.KNeighborsClassifier(1),
    }


@memo
def _contest(rows: int, deskewed: bool, checked: int) -> Vector:
    (X, y), (queries, truth) = training(rows, deskewed), validation(checked, deskewed)
    return contest_errors(contenders().values(), (X / INK, y), (queries / INK, truth))


@experiment(
    rows=Number("training examples", 3000, SIZES[:4], format=","),
    deskewed=Toggle("deskew", False),
    checked=CHECKED,
)
def contest(rows: int, deskewed: bool, checked: int) -> Result:
    errors = _contest(rows, deskewed, checked)
    title = f"validation error, {'deskewed' if deskewed else 'raw'} pixels"
    bars = error_bars(title, list(contenders()), errors, 0.25)
    readings = dict(zip(("bayes", "logistic", "network", "knn"), errors))
    code = [deskew, ink_line] if deskewed else [type(model) for model in contenders().values()]
    return Result({"errors": bars}, readings, code)


@memo
def _slanted() -> Vector:
    """The training images that lean most, taking the digits 1 to 9 and 0 in turn."""
    images, digits = training(300, False)
    slants = ink_line(np.array([image_of(row) for row in images]))[2]
    order = np.argsort(-abs(slants))
    worst = [
        order[digits[order] == digit][: BROWSABLE_IMAGES // 10] for digit in (*range(1, 10), 0)
    ]
    return images[np.ravel(worst, order="F")]


@experiment(image=IMAGE)
def straighten(image: int) -> Result:
    before = image_of(_slanted()[image - 1])[None]
    after = deskew(before)
    was, now = (abs(float(ink_line(images)[2][0])) for images in (before, after))
    pictures = [Picture(before[0], "as written"), Picture(after[0], "deskewed")]
    return Result(
        {"pair": Gallery(pictures)}, {"slant": was, "slant_left": now}, [deskew, ink_line]
    )


@memo
def final_mistakes(rows: int, deskewed: bool, tested: int) -> int:
    digits = mnist()
    X, queries = digits.X_train[:rows], digits.X_test[:tested]
    if deskewed:
        with part(0, 2):
            X, queries = np.split(upright(np.vstack([X, queries])), [rows])
    with part(1, 2) if deskewed else part(0, 1):
        answers = ml.KNeighborsClassifier(1).fit(X, digits.y_train[:rows]).predict(queries)
    return int(np.sum(answers != digits.y_test[:tested]))


@experiment(
    rows=Number("training examples", 60_000, (100, 60_000)),
    tested=Number("test images", 10_000, (100, 10_000)),
)
def final_test(rows: int, tested: int) -> Result:
    mistakes = []
    for index, deskewed in enumerate((False, True)):
        with part(index, 2):
            mistakes.append(final_mistakes(rows, deskewed, tested))
    title = f"mistakes in {tested:,} test images"
    bars = Bars(title, ["1-NN, raw", "1-NN, deskewed"], mistakes, ["muted", 0], "d")
    readings = {"raw_mistakes": mistakes[0], "test_mistakes": mistakes[1]}
    return Result({"mistakes": bars}, readings, [deskew, ml.KNeighborsClassifier])
