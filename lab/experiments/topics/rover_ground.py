"""Drawing the rover's ground, and what it has learned about each square."""

from collections.abc import Mapping
from dataclasses import replace

from lab.experiments.topics.robot import ARROWS, room_grid
from lab.figures.grids import Grid, Tile
from lab.ml.arrays import Matrix
from lab.ml.gridworld import ACTIONS, GOAL, PIT, WALL, GridWorld, PrizeWorld

ROVER = Tile("(o)", "accent", 0, "rover")
TERRAIN = {WALL: Tile("###", "muted", 9, "rock"), PIT: Tile("XXX", "ink", 1, "crater")}


def ground_grid(world: PrizeWorld, marks: Mapping[int, Tile], title: str) -> Grid:
    """The robot's room, with the rover's scenery, and each reward written on its square."""
    squares = list(enumerate(world.squares))
    paid = {state: world.goal_reward for state, square in squares if square == GOAL}
    scenery = {state: TERRAIN[square] for state, square in squares if square in TERRAIN}
    for state, reward in (paid | dict(world.prizes)).items():
        scenery[state] = Tile(f"{reward:+g}", "ink", 2)
    tiles = scenery | dict(marks)
    legend = {t.spoken: t for t in (ROVER, *TERRAIN.values()) if t in tiles.values()}
    return replace(room_grid(world, tiles, title), legend=legend)


def value_marks(world: GridWorld, Q: Matrix) -> dict[int, Tile]:
    """Each open square's best Q-value, with that action's arrow once it is above 0."""
    marks = {}
    for state, values in enumerate(Q):
        if world.squares[state] not in (GOAL, *TERRAIN):
            best, action = values.max(), values.argmax()
            lit = Tile(f"{ARROWS[action]}{best:.1f}", "ink", 0, f"{ACTIONS[action]} {best:.1f}")
            marks[state] = lit if best > 0 else Tile(" 0  ", "muted", "faint", "0")
    return marks
