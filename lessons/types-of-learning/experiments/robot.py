"""A cleaning robot that learns its way to the dirt by Q-learning."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lab.experiments.controls import Number
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import so_far
from lab.figures.axis import Axis
from lab.figures.grids import Grid, Tile
from lab.figures.plot import Plot
from lab.figures.tables import Sheet, Span
from lab.ml.gridworld import ACTIONS, FLOOR, GOAL, PIT, START, WALL, GridWorld, Move, shortest_route
from lab.ml.qlearning import Episode, greedy_route, q_learning, q_update, total_reward

from ..._shared.grid_worlds import ARROWS, scenery, square_name, trail, world_grid

ROOM = GridWorld(
    (
        "...#..G",
        ".#.#...",
        ".#...#.",
        "...#...",
        "S..XX..",
    )
)
EPISODES = 60
LOGGED = 6  # moves in the table
SEED = 12
ROBOT = Tile("(o)", "accent", 0, "robot")
TRAIL = Tile(" → ", "ink", 0, "trail")
SCENERY = {
    WALL: Tile("###", "muted", 9, "furniture"),
    GOAL: Tile("***", "ink", 2, "dirt"),
    PIT: Tile("XXX", "ink", 1, "stairs"),
}
CODE = (q_update, q_learning)


@memo
def history() -> list[Episode]:
    return list(q_learning(ROOM, EPISODES, alpha=0.9, epsilon=0.05, random_state=SEED))


def room_grid(marks: dict[int, Tile], title: str) -> Grid:
    """The room, with `marks` drawn over some of its squares."""
    explained = [ROBOT, TRAIL, *SCENERY.values()]
    return world_grid(ROOM, scenery(ROOM, SCENERY) | marks, title, explained)


def robot_at(state: int) -> dict[int, Tile]:
    """On the dirt or the stairs, the square keeps its colour under the robot."""
    under = SCENERY.get(ROOM.squares[state])
    if under is None:
        return {state: ROBOT}
    return {state: replace(under, text=ROBOT.text, spoken=f"robot on the {under.spoken}")}


def ending(moves: Sequence[Move]) -> str:
    endings = {GOAL: "found the dirt", PIT: "fell downstairs"}
    return endings.get(ROOM.squares[moves[-1].next_state], "ran out of battery")


@experiment(move=lambda _: Number("move", 0, range(len(history()[0].moves) + 1), playable=True))
def first_try(move: int) -> Result:
    whole = history()[0].moves
    moves = whole[:move]
    here = moves[-1].next_state if moves else ROOM.start
    title = f"It {ending(moves)}!" if move == len(whole) else "A simulated room"
    rows: list[list[Span]] = [
        [str(number), square_name(ROOM, m.state), ACTIONS[m.action], f"{m.reward:+g}"]
        for number, m in enumerate(moves, 1)
    ]
    rows += [[(str(number + 1), "faint"), "", "", ""] for number in range(move, LOGGED)]
    log = Sheet(["move", "state", "action", "reward"], rows[-LOGGED:], title="Its latest moves")
    readings = {"total": total_reward(moves), "ending": ending(whole)}
    room = room_grid(trail(moves) | robot_at(here), title)
    return Result({"room": room, "log": log}, readings, CODE)


@experiment(episode=Number("episode", 1, range(1, EPISODES + 1), playable=True))
def practice(episode: int) -> Result:
    moves = history()[episode - 1].moves
    totals = [total_reward(e.moves) for e in history()]
    rewards = Axis("total reward", min(totals) - 5, ROOM.goal_reward)
    curve = Plot(Axis("episode", 0, EPISODES), rewards, so_far(totals, episode, first=1))
    marks = trail(moves) | robot_at(moves[-1].next_state)
    readings = {
        "total": totals[episode - 1],
        "moves": len(moves),
        "ending": ending(moves),
        "early_mean": float(np.mean(totals[:10])),
        "late_mean": float(np.mean(totals[-10:])),
    }
    room = room_grid(marks, f"It {ending(moves)}")
    return Result({"room": room, "curve": curve}, readings, CODE)


@experiment(episode=Number("episodes of practice", 1, range(1, EPISODES + 1), playable=True))
def policy(episode: int) -> Result:
    Q = history()[episode - 1].Q
    route = greedy_route(ROOM, Q)
    marks = {
        state: Tile(ARROWS[best], "ink", "faint", ACTIONS[best])
        for state, best in enumerate(Q.argmax(axis=1))
        if ROOM.squares[state] in (FLOOR, START) and Q[state].any()
    }
    for move in route:
        arrow, action = ARROWS[move.action], ACTIONS[move.action]
        marks[move.state] = Tile(f"[{arrow}]", "ink", 0, f"[{action}]")
    arrives = ROOM.squares[route[-1].next_state] == GOAL
    readings = {"arrives": arrives, "moves": len(route), "fewest_moves": shortest_route(ROOM)}
    untried = {"not visited": Tile("·", "faint", "faint")}
    room = room_grid(marks, "The policy's action on each square")
    key = {"route from A5": Tile("[→]", "ink", 0)} | {t.spoken: t for t in SCENERY.values()}
    return Result({"room": replace(room, legend=key | untried)}, readings, [greedy_route, *CODE])
