"""A synthetic film club, whose ratings come from two hidden factors and some noise."""

from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from lab import ml
from lab.experiments.controls import Number, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import class_points, here
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.error_curves import ErrorCurves
from lab.figures.grids import Grid, Tile
from lab.figures.marks import Line, Rule
from lab.figures.plot import Plot
from lab.figures.tables import Sheet
from lab.ml.arrays import Array, Matrix
from lab.ml.recommender import Factors, factor_steps, gradient_step, new_viewer, rating_rmse

GENRES = ("thriller", "action comedy", "romantic comedy", "tragedy")
TYPICAL = np.array([[1, -1], [1, 1], [-1, 1], [-1, -1]])  # action and comedy, for each genre
VIEWERS, NEWCOMERS, FILMS = 60, 100, 24
STEPS, MAX_RANK = 300, 6
FRAMES = (0, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 80, 100, STEPS)
START_SEEDS = (1, 3)
PENALTIES = (0, 0.1, 0.3, 1, 2, 5, 10, 20)
GENRE_OF = np.arange(FILMS) % len(GENRES)
CODE = (gradient_step, Factors, factor_steps)


class Club(NamedTuple):
    """Ratings (viewers, films), with NaN for a missing rating."""

    train: Matrix
    validation: Matrix
    newcomers: Matrix  # more viewers, who rated every film


@memo
def club() -> Club:
    rng = RandomState(0)
    films = 0.9 * TYPICAL[GENRE_OF] + 0.2 * rng.randn(FILMS, 2)
    tastes = 0.85 * rng.randn(VIEWERS + NEWCOMERS, 2)
    stars = np.clip(np.round(3 + tastes @ films.T + 0.45 * rng.randn(len(tastes), FILMS)), 1, 5)
    # Each viewer has 10 ratings for training and 4 for validation.
    order = rng.rand(VIEWERS, FILMS).argsort(axis=1)
    train, validation = (
        np.where(part, stars[:VIEWERS], np.nan) for part in (order < 10, order >= FILMS - 4)
    )
    return Club(train, validation, stars[VIEWERS:])


@memo
def history(rank: int, penalty: float, start: int) -> dict[int, Factors]:
    seed = START_SEEDS[start - 1]
    run = factor_steps(club().train, rank, STEPS, penalty=penalty, random_state=seed)
    return {step: factors for step, factors in enumerate(run) if step in FRAMES}


def errors(factors: Factors) -> dict[str, float]:
    predicted, (train, validation, _) = factors.predict(), club()
    return {
        "train_rmse": rating_rmse(predicted, train),
        "validation_rmse": rating_rmse(predicted, validation),
        "baseline": rating_rmse(np.full_like(predicted, factors.mean), validation),
    }


@experiment(filled=Toggle("predict", False), viewer=Number("viewer", 1, range(1, 9), selects="row"))
def table(filled: bool, viewer: int) -> Result:
    known, factors = club().train, history(2, 0, 1)[STEPS]
    predicted, viewers, films = factors.predict(), 8, 8

    def tile(row: int, film: int) -> Tile:
        if not np.isnan(known[row, film]):
            stars = known[row, film]
            return Tile(f"{stars:.0f}".center(5), "ink", 0, strength=(stars + 2) / 7)
        if filled:
            return Tile(f"({np.clip(predicted[row, film], 1, 5):.1f})", "accent")
        return Tile("·", "faint", spoken="missing")

    tiles = [[tile(row, film) for film in range(films)] for row in range(viewers)]
    names = [f"viewer {row + 1}" for row in range(viewers)]
    letters = [chr(ord("A") + film) for film in range(films)]
    unseen = np.where(np.isnan(known[viewer - 1]), predicted[viewer - 1], -np.inf)[:films]
    pick = int(unseen.argmax())
    selected = (viewer - 1, pick) if filled else None
    grid = Grid(tiles, "Synthetic stars, for films A to H", names, letters, selected)
    readings = {
        "viewers": VIEWERS,
        "films": FILMS,
        "holes": float(np.isnan(known).mean()),
        "pick": letters[pick],
    }
    return Result({"table": grid}, readings | errors(factors), [Factors, *CODE] if filled else [])


@experiment(
    action=Number("taste for action", 0.0, steps(-1.5, 1.5, 0.5)),
    comedy=Number("taste for comedy", 0.0, steps(-1.5, 1.5, 0.5)),
)
def by_hand(action: float, comedy: float) -> Result:
    names = ("Car Chase", "Pie Fight", "Tea for Two", "Long Winter", "Stunt School")
    films = np.array([[1, -1], [0, 1], [-1, 1], [-1, -1], [1, 0]])
    stars = np.array([1, 4, 5, 3, 2])
    predicted = Factors(3, np.array([[action, comedy]]), films).predict()[0]
    rows = [
        [name, *(f"{factor:g}" for factor in film), f"{guess:.1f}", str(given)]
        for name, film, guess, given in zip(names, films, predicted, stars)
    ]
    sheet = Sheet(["invented film", "action", "comedy", "predicted", "stars"], rows)
    return Result({"films": sheet}, {"rmse": rating_rmse(predicted, stars)}, [Factors])


def beside_own_genre(films: Matrix) -> int:
    """How many films have a film of their own genre as their nearest neighbour."""
    nearest: Array = ml.euclidean_distances(films, films).argsort(axis=1)[:, 1]
    return int(np.sum(GENRE_OF[nearest] == GENRE_OF))


@experiment(
    nudges=Number("iterations", 0, FRAMES, playable=True), start=Number("random start", 1, (1, 2))
)
def film_map(nudges: int, start: int) -> Result:
    factors = history(2, 0, start)[nudges]
    layers = class_points(factors.films, GENRE_OF, GENRES)
    plot = Plot(Axis("factor 1", -2.4, 2.4), Axis("factor 2", -2.4, 2.4), layers, "synthetic")
    first = history(2, 0, 1)[nudges]
    readings = {
        "films": FILMS,
        "with_own_genre": beside_own_genre(factors.films),
        "films_moved": float(np.linalg.norm(factors.films - first.films, axis=1).mean()),
        "ratings_moved": float(abs(factors.predict() - first.predict()).mean()),
    }
    return Result({"map": plot}, readings | errors(factors), CODE)


@experiment(rank=Number("rank", 2, range(MAX_RANK + 1)))
def rank_curve(rank: int) -> Result:
    ranks = range(rank + 1)  # higher ranks would reveal the answer
    scores = [errors(history(each, 0, 1)[STEPS]) for each in ranks]
    train, validation = ([s[name] for s in scores] for name in ("train_rmse", "validation_rmse"))
    has_turned = min(validation) < validation[-1]  # until then, a higher rank might be the best
    layers = [ErrorCurves(ranks, train, validation, now=rank, best=has_turned, gap=has_turned)]
    plot = Plot(Axis("rank", 0, MAX_RANK, whole=True), Axis("RMSE (stars)", 0, 1.5), layers)
    readings = scores[-1] | {
        "learned": (VIEWERS + FILMS) * rank,
        "known": int(np.sum(~np.isnan(club().train))),
    }
    return Result({"curve": plot}, readings, CODE)


@experiment(penalty=Number("penalty", 0.0, PENALTIES))
def tame(penalty: float) -> Result:
    scores = errors(history(MAX_RANK, penalty, 1)[STEPS])
    labels = ["training", "validation", "predict the mean"]
    title = f"RMSE in stars, at rank {MAX_RANK}"
    bars = Bars(title, labels, list(scores.values()), ("train", "validation", "muted"), ".2f", 1.2)
    return Result({"bars": bars}, scores, CODE)


@memo
def newcomer_rmse(rated: int) -> float:
    """Newcomers rate the first few films, and are evaluated on the second half of the list."""
    factors, stars = history(2, 0, 1)[STEPS], club().newcomers
    known = np.where(np.arange(FILMS) < rated, stars, np.nan)
    tastes = np.array([new_viewer(factors, row, penalty=1) for row in known])
    predicted = factors._replace(viewers=tastes).predict()
    return rating_rmse(predicted[:, FILMS // 2 :], stars[:, FILMS // 2 :])


@experiment(rated=Number("films rated", 0, range(11), playable=True))
def newcomer(rated: int) -> Result:
    scores = [newcomer_rmse(count) for count in range(rated + 1)]
    layers = [
        Rule("y", scores[0], "predict the mean"),
        Line(range(rated + 1), scores, "validation", "validation"),
        here(rated, scores[-1], "ink"),
    ]
    plot = Plot(Axis("films rated", 0, 10, whole=True), Axis("RMSE (stars)", 0, 1.5), layers)
    return Result({"curve": plot}, {"rmse": scores[-1], "newcomers": NEWCOMERS}, [new_viewer])
