"""The limits of learning: examples that fit many rules, and draws with no pattern."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState

from lab.experiments.controls import Choice, Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.error_curves import ErrorCurves
from lab.figures.figure import Spot
from lab.figures.grids import Grid, Tile
from lab.figures.marks import Label, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.figures.theme import Theme
from lab.ml.arrays import Array, Matrix
from lab.ml.first_learners import commonest_next

YES = (".#. .#. ##.", "#.. ### ..#", "..# ### ...")
NO = ("#.# ... .#.", "##. #.. ..#", ".#. ..# #.#")
SEVENTH = "### ... .#."
GROUPS = {"yes": YES, "no": NO, "new": (SEVENTH,)}
FILLED, EMPTY = Tile("■", "ink", 0, "filled"), Tile("·", "muted", "faint", "empty")
RULES: dict[str, Callable[[Array], bool]] = {
    "centre is filled": lambda tile: bool(tile[1, 1]),
    "has a full row or column": lambda tile: bool(tile.all(0).any() or tile.all(1).any()),
}

BALLS, HELD_OUT_DRAWS = 10, 5000
DRAWS = (10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)
RIGGED_SHARE = 0.6
RIGHT, WRONG = Tile("✓", "good", spoken="yes"), Tile("✗", "bad", spoken="no")


def squares(tile: str) -> Array:
    return np.array([[mark == "#" for mark in row] for row in tile.split()])


def tile_in_words(tile: str) -> str:
    return "; ".join(" ".join(np.where(row, "filled", "empty")) for row in squares(tile))


class TileBoard(Grid):
    """In words it goes tile by tile, because a row of the board crosses three tiles."""

    def describe(self) -> str:
        sentences = [
            f"A {name} tile: {tile_in_words(t)}." for name, group in GROUPS.items() for t in group
        ]
        return "\n".join(["Tiles of 3 by 3 squares, row by row.", *sentences, f"{self.title}."])

    def spot_at(self, column: int, row: int, width: int, height: int, theme: Theme) -> Spot | None:
        """The board's own row and column numbers mean nothing within a tile."""
        spot = super().spot_at(column, row, width, height, theme)
        return Spot(spot.detail) if spot and spot.detail else None


def tile_board(title: str) -> TileBoard:
    """A row of tiles for each group, with a gap of one square between tiles."""
    pitch = 4
    cells = [[Tile()] * (pitch * len(YES) - 1) for _ in range(pitch * len(GROUPS) - 1)]
    labels = [""] * len(cells)
    for down, (name, group) in enumerate(GROUPS.items()):
        labels[pitch * down + 1] = name
        for across, tile in enumerate(group):
            for (row, column), is_filled in np.ndenumerate(squares(tile)):
                cells[pitch * down + row][pitch * across + column] = FILLED if is_filled else EMPTY
    return TileBoard(cells, title, labels)


@experiment(rule=Choice("rule", "none", ["none", *RULES]))
def tiles(rule: str) -> Result:
    fits, predicted = 0, "?"
    title = "Six examples, and a new tile"
    if test := RULES.get(rule):
        fits = sum(test(squares(tile)) == (tile in YES) for tile in YES + NO)
        predicted = "yes" if test(squares(SEVENTH)) else "no"
        title = f"Rule fits {fits} of {len(YES + NO)}. New tile: {predicted.upper()}"
    return Result({"tiles": tile_board(title)}, {"fits": fits, "says": predicted})


def lottery_draws(rigged: bool) -> Array:
    """A rigged machine often gives the ball three above the last, counting round from 9 to 0."""
    rng, total = RandomState(0), DRAWS[-1] + HELD_OUT_DRAWS
    jumps = rng.randint(BALLS, size=total)
    if rigged:
        jumps[rng.rand(total) < RIGGED_SHARE] = 3
    return np.cumsum(jumps) % BALLS


@memo
def lottery_scores(rigged: bool) -> Matrix:
    """The fraction predicted right (DRAWS, 2), of the draws studied and of held-out ones."""
    draws, scores = lottery_draws(rigged), []
    for studied in DRAWS:
        guess = commonest_next(draws[:studied], BALLS)
        parts = draws[:studied], draws[-HELD_OUT_DRAWS:]
        scores.append([np.mean(guess[part[:-1]] == part[1:]) for part in parts])
    return np.array(scores)


def first_draws(rigged: bool, studied: int) -> Grid:
    """The first few draws, each with the program's prediction from the draw before."""
    draws = lottery_draws(rigged)[:studied]
    balls = draws[: DRAWS[0]]
    guesses = commonest_next(draws, BALLS)[balls[:-1]]
    blank = Tile(spoken="none")
    rows = [
        [Tile(str(ball), fill=0) for ball in balls],
        [blank, *(Tile(str(guess), fill="faint") for guess in guesses)],
        [blank, *(RIGHT if is_right else WRONG for is_right in guesses == balls[1:])],
    ]
    return Grid(rows, f"The first {len(balls)} draws (synthetic)", ["drawn", "predicted", "right?"])


@experiment(
    draws=Number("draws studied", DRAWS[0], DRAWS, ",", playable=True),
    machine=Choice("lottery", "fair", ["fair", "rigged"]),
    marked=Toggle("evaluate on held-out draws", True),
    listed=Toggle("list the first draws", False),
)
def lottery(draws: int, machine: str, marked: bool, listed: bool) -> Result:
    shown = np.array([size for size in DRAWS if size <= draws])
    studied, held_out = lottery_scores(machine == "rigged")[: len(shown)].T
    layers: list[Layer] = [
        Points(shown, studied, "studied", "train", "●"),
        Label(
            draws,
            studied[-1],
            f"{studied[-1] * (draws - 1):.0f} of {draws - 1}",
            "train",
            below=True,
        ),
    ]
    if marked:
        layers = [
            Rule("y", 1 / BALLS, "random guess"),
            ErrorCurves(shown, studied, held_out, "held out", train_name="studied"),
        ]
    across = Axis("draws studied", 8, 1.2 * DRAWS[-1], log=True)
    plot = Plot(across, Axis("predicted right", 0, 1, percent=True), layers, "synthetic")
    readings = {
        "studied": studied[-1],
        "held_out": held_out[-1],
        "mark": f"{held_out[-1]:.0%}" if marked else "?",
    }
    figure = first_draws(machine == "rigged", draws) if listed else plot
    return Result({"scores": figure}, readings, [commonest_next])
