"""Drawing a grid world, for the robot and the rover."""

from collections.abc import Mapping, Sequence

from lab.figures.grids import Grid, Tile
from lab.ml.arrays import Matrix
from lab.ml.gridworld import ACTIONS, FLOOR, START, GridWorld, Move

ARROWS = "↑→↓←"
COLUMNS = "ABCDEFGHIJKL"
WEAKEST = 0.35  # the shade of a Q-value just above 0
BARE = Tile("·", "faint", "faint", "floor")


def world_grid(
    world: GridWorld, tiles: Mapping[int, Tile], title: str, explained: Sequence[Tile]
) -> Grid:
    """A square that is not in `tiles` is drawn empty. `explained` makes the legend."""
    height, width = world.shape
    rows = [[tiles.get(row * width + i, BARE) for i in range(width)] for row in range(height)]
    numbers = [str(row + 1) for row in range(height)]
    legend = {tile.spoken: tile for tile in explained}
    return Grid(rows, title, numbers, list(COLUMNS[:width]), legend=legend)


def scenery(world: GridWorld, by_letter: Mapping[str, Tile]) -> dict[int, Tile]:
    return {i: by_letter[letter] for i, letter in enumerate(world.squares) if letter in by_letter}


def square_name(world: GridWorld, state: int) -> str:
    row, column = world.place(state)
    return f"{COLUMNS[column]}{row + 1}"


def trail(moves: Sequence[Move]) -> dict[int, Tile]:
    """On each square visited, the last action taken there."""
    return {m.state: Tile(ARROWS[m.action], "ink", 0, ACTIONS[m.action]) for m in moves}


def value_marks(world: GridWorld, Q: Matrix) -> dict[int, Tile]:
    """Each open square's best Q-value, with that action's arrow and a shade once it is above 0."""
    marks = {}
    for state, values in enumerate(Q):
        if world.squares[state] in (FLOOR, START):
            best, action = values.max(), values.argmax()
            strength = WEAKEST + (1 - WEAKEST) * float(best) / world.goal_reward
            shown = f"{best + 1e-9:.1f}"  # a half goes up, as it does by hand
            text = ARROWS[action] + shown.replace("10.0", "10")  # a wider one would close the gaps
            spoken = f"{ACTIONS[action]} {shown}"
            lit = Tile(text, "ink", 0, spoken, strength)
            marks[state] = lit if best > 0 else Tile(" 0  ", "muted", "faint", "0")
    return marks
