"""A small world of squares, for an agent to learn its way around."""

from dataclasses import dataclass
from typing import NamedTuple

FLOOR, START, WALL, GOAL, PIT = ".", "S", "#", "G", "X"
ACTIONS = ("up", "right", "down", "left")
OFFSETS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # (rows, columns)


class Move(NamedTuple):
    state: int
    action: int  # a position in ACTIONS
    reward: float
    next_state: int
    done: bool  # whether this move ended the episode


@dataclass(frozen=True)
class GridWorld:
    """`plan` has one string for each row, and a letter for each square.

    A state is a square's number, in reading order from 0.
    """

    plan: tuple[str, ...]
    move_reward: float = -1
    goal_reward: float = 20
    pit_reward: float = -20

    def step(self, state: int, action: int) -> Move:
        """A goal or a pit pays its own reward in place of the move's."""
        after = self.neighbour(state, action)
        endings = {GOAL: self.goal_reward, PIT: self.pit_reward}
        square = self.squares[after]
        reward = endings.get(square, self.move_reward)
        return Move(state, action, reward, after, square in endings)

    def neighbour(self, state: int, action: int) -> int:
        """Bumping into a wall or the edge leaves the agent where it is."""
        (row, column), (down, right) = self.place(state), OFFSETS[action]
        row, column = row + down, column + right
        height, width = self.shape
        inside = 0 <= row < height and 0 <= column < width
        if not inside or self.plan[row][column] == WALL:
            return state
        return row * width + column

    def place(self, state: int) -> tuple[int, int]:
        """The (row, column) of a state, from 0 at the top left."""
        return divmod(state, self.shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.plan), len(self.plan[0])

    @property
    def squares(self) -> str:
        """The letter of each state."""
        return "".join(self.plan)

    @property
    def start(self) -> int:
        return self.squares.index(START)

    def __post_init__(self) -> None:
        if len({len(row) for row in self.plan}) != 1:
            raise ValueError("The plan needs rows, all of one length.")
        if not set(self.squares) <= {FLOOR, START, WALL, GOAL, PIT}:
            raise ValueError("The plan may hold only . S # G and X.")
        if self.squares.count(START) != 1:
            raise ValueError("The plan needs exactly one start, S.")


@dataclass(frozen=True)
class PrizeWorld(GridWorld):
    """Each of `prizes` is a state, and the reward for stepping onto it.

    A prize replaces the usual reward, and is paid on every arrival.
    """

    prizes: tuple[tuple[int, float], ...] = ()

    def step(self, state: int, action: int) -> Move:
        move = super().step(state, action)
        for square, prize in self.prizes:
            if move.next_state == square != state:
                return move._replace(reward=prize)
        return move


def shortest_route(world: GridWorld) -> int:
    """The fewest moves to a goal, from the plan, which no agent sees."""
    reached = {world.start}
    for moves in range(1, len(world.squares)):
        outcomes = [
            world.step(state, a)
            for state in reached
            for a in range(len(ACTIONS))
        ]
        if any(world.squares[move.next_state] == GOAL for move in outcomes):
            return moves
        reached |= {move.next_state for move in outcomes if not move.done}
    raise ValueError("No goal can be reached.")
