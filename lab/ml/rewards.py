"""Adding up rewards, and a world whose squares pay their own."""

from collections.abc import Iterable
from dataclasses import dataclass

from lab.ml.gridworld import GridWorld, Move


def discounted_return(rewards: Iterable[float], gamma: float) -> float:
    """The first reward counts in full; each move of delay costs a gamma."""
    return float(sum(gamma**delay * r for delay, r in enumerate(rewards)))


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
