import re

import numpy as np
import pytest

from lab.ml.gridworld import PrizeWorld
from lab.ml.qlearning import discounted_return
from tests.support.lessons import lesson_module

rover = lesson_module("reinforcement-learning/experiments/rover")


def test_a_return_is_a_polynomial_in_gamma() -> None:
    assert discounted_return([1, -2, 8], 0.7) == pytest.approx(np.polyval([8, -2, 1], 0.7))


def test_a_prize_is_paid_on_arrival_but_not_for_a_bump() -> None:
    world = PrizeWorld(("S.G",), prizes=((1, 3),))
    assert [world.step(*move).reward for move in ((0, 1), (1, 0), (1, 1))] == [3, -1, 20]


@pytest.mark.parametrize("bonus", [0, 0.5, 1, 1.5, 2, 3, 4])
def test_the_beacon_policy_is_the_one_that_value_iteration_finds(bonus: float) -> None:
    world, learned = rover.beacon_run(bonus)
    moves = [world.step(state, action) for state in range(5) for action in range(4)]
    exact = np.zeros_like(learned)
    for move in moves * 150:
        future = 0 if move.done else exact[move.next_state].max()
        exact[move.state, move.action] = move.reward + rover.GAMMA * future
    assert learned[:4].argmax(axis=1).tolist() == exact[:4].argmax(axis=1).tolist()


def test_the_bars_count_every_rover_by_the_sample_that_it_goes_to() -> None:
    result = rover.explore(epsilon=0, count_routes=True)
    near, far = result.figures["routes"].values
    assert (near + far, far) == (result.readings["rovers"], result.readings["wise"])


def test_the_routes_are_drawn_only_when_a_step_asks_for_them() -> None:
    assert list(rover.explore(epsilon=0, count_routes=False).figures) == ["ground", "curve"]


@pytest.mark.parametrize("episodes", range(11))
def test_a_square_and_its_bar_round_a_value_alike(episodes: int) -> None:
    figures = rover.track(episodes=episodes).figures
    on_squares = re.findall(r"right (\d+\.\d)", figures["ground"].describe())
    assert on_squares == [text.strip() for text in figures["bars"].spelled() if float(text)]
