import numpy as np
import pytest

from lab.ml.arrays import Matrix
from lab.ml.gridworld import ACTIONS, GridWorld, Move
from lab.ml.qlearning import choose, greedy_route, q_learning, q_update, total_reward

WORLD = GridWorld(("...G", ".#.X", "S..."))
UP, RIGHT, DOWN, LEFT = range(4)


def value_iteration(gamma: float) -> Matrix:
    """WORLD's true Q, from rules written out afresh rather than from `step`."""
    endings = {(0, 3): 20, (1, 3): -20}
    floor = set(np.ndindex(3, 4)) - {(1, 1), *endings}
    Q = np.zeros((3, 4, 4))
    for _ in range(200):
        for row, column in floor:
            around = [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]
            for action, to in enumerate(around):
                stays = to if to in floor else (row, column)
                Q[row, column, action] = endings.get(to, -1 + gamma * Q[stays].max())
    return Q.reshape(12, 4)


@pytest.mark.parametrize(("alpha", "gamma", "epsilon"), [(1, 1, 1), (0.5, 0.9, 1), (0.7, 0.5, 0.8)])
def test_q_matches_value_iteration(alpha: float, gamma: float, epsilon: float) -> None:
    *_, last = q_learning(WORLD, 1000, alpha=alpha, gamma=gamma, epsilon=epsilon, random_state=0)
    np.testing.assert_allclose(last.Q, value_iteration(gamma), atol=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_the_defaults_learn_the_best_route(seed: int) -> None:
    *_, last = q_learning(WORLD, 100, random_state=seed)
    route = greedy_route(WORLD, last.Q)
    assert total_reward(route) == value_iteration(1)[WORLD.start].max() == 16


def test_one_update_by_hand() -> None:
    Q = np.array([[2.0, 0], [4, 10]])
    assert q_update(Q, Move(0, 0, -1, 1, False), 0.5, 0.9) == 5  # halfway from 2 to 8
    assert q_update(Q, Move(0, 0, -1, 1, True), 0.5, 0.9) == 0.5  # an ending has no future
    assert Q[0, 0] == 2


def test_epsilon_is_the_share_of_random_actions() -> None:
    rng = np.random.RandomState(0)
    actions = [choose(np.array([0, 3, 3, 1]), 0.4, rng) for _ in range(4000)]
    np.testing.assert_allclose(np.bincount(actions) / 4000, [0.1, 0.4, 0.4, 0.1], atol=0.03)


def test_episodes_are_repeatable_bounded_and_keep_their_own_q() -> None:
    first, again = (list(q_learning(WORLD, 5, max_moves=3, random_state=1)) for _ in range(2))
    assert [e.moves for e in first] == [e.moves for e in again]
    assert {len(e.moves) for e in first} == {3}
    assert not np.array_equal(first[0].Q, first[-1].Q)


def test_walls_edges_and_endings() -> None:
    assert WORLD.step(8, LEFT) == Move(8, LEFT, -1, 8, False)
    assert WORLD.step(9, UP).next_state == 9
    assert WORLD.step(2, RIGHT) == Move(2, RIGHT, 20, 3, True)
    assert WORLD.step(11, UP) == Move(11, UP, -20, 7, True)


def test_an_untrained_route_stops_at_its_loop() -> None:
    route = greedy_route(WORLD, np.zeros((12, len(ACTIONS))))
    assert [move.next_state for move in route] == [4, 0, 0]


@pytest.mark.parametrize("plan", [(), ("S.", "."), ("..",), ("SS",), ("S?",)])
def test_a_bad_plan_is_refused(plan: tuple[str, ...]) -> None:
    with pytest.raises(ValueError, match="plan"):
        GridWorld(plan)


def test_a_bad_setting_is_refused() -> None:
    with pytest.raises(ValueError, match="from 0 to 1"):
        next(q_learning(WORLD, 1, gamma=1.5))
