"""A simulated rover: discounts, Q-values, exploring, and a reward that backfires."""

from dataclasses import replace

import numpy as np

from lab.experiments.controls import Number, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.figure import Figure
from lab.figures.grids import Grid, Tile
from lab.figures.marks import Line, Rule
from lab.figures.plot import Plot
from lab.figures.tables import Words
from lab.ml.arrays import Matrix
from lab.ml.gridworld import ACTIONS, GOAL, PIT, WALL, GridWorld, Move, PrizeWorld, shortest_route
from lab.ml.qlearning import (
    Episode,
    choose,
    discounted_return,
    greedy_route,
    q_learning,
    q_update,
    total_reward,
)
from lab.ml.watch import tick

from ..._shared.grid_worlds import scenery, square_name, trail, value_marks, world_grid

GAMMA, ALPHA = 0.9, 0.5
SMALL, LARGE = 2, 10
RIGHT, LEFT = ACTIONS.index("right"), ACTIONS.index("left")
ROVER = Tile("(o)", "accent", 0, "rover")
TERRAIN = {WALL: Tile("###", "muted", 9, "rock"), PIT: Tile("XXX", "ink", 1, "crater")}
CODE = (q_update, q_learning, choose)


def ground(*plan: str, prizes: tuple[tuple[int, float], ...] = ()) -> PrizeWorld:
    """Moves are free here, so that only the discount makes a short route better."""
    return PrizeWorld(plan, move_reward=0, goal_reward=LARGE, pit_reward=-LARGE, prizes=prizes)


FORK = ground("GS....G", prizes=((0, SMALL),))
SHORT_FORK = ground("GS.G", prizes=((0, SMALL),))
TRACK = ground("S....G")
FIELD = ground("...X.G", ".#....", ".#.X#.", "S.....")
BEACON = 2
FIELD_EPISODES = (0, 5, 15, 20, 25, 30, 40, 50, 100, 200)


def ground_grid(world: PrizeWorld, marks: dict[int, Tile], title: str) -> Grid:
    """The ground, with each reward written on its square, and `marks` drawn over it."""
    goals = {i: world.goal_reward for i, letter in enumerate(world.squares) if letter == GOAL}
    reward_tiles = {
        i: Tile(f"{reward:+g}", "ink", 2) for i, reward in (goals | dict(world.prizes)).items()
    }
    tiles = scenery(world, TERRAIN) | reward_tiles | marks
    legend = [tile for tile in (ROVER, *TERRAIN.values()) if tile in tiles.values()]
    return world_grid(world, tiles, title, legend)


def drive(world: GridWorld, action: int) -> list[Move]:
    """Keep taking one action until the episode ends."""
    moves = [world.step(world.start, action)]
    while not moves[-1].done:
        moves.append(world.step(moves[-1].next_state, action))
    return moves


@experiment(gamma=Number("discount γ", 1.0, steps(0, 1, 0.1)))
def fork(gamma: float) -> Result:
    routes = [drive(FORK, action) for action in (LEFT, RIGHT)]
    near, far = (discounted_return([m.reward for m in route], gamma) for route in routes)
    title = f"It prefers the {'far' if far > near else 'near'} sample"
    figures = {
        "ground": ground_grid(FORK, {FORK.start: ROVER}, title),
        "bars": Bars("Return", ["left", "right"], [near, far], (), "5.2f", LARGE),
    }
    return Result(figures, {"near": near, "far": far}, [discounted_return])


def train(world: PrizeWorld, episodes: int, epsilon: float, seed: int) -> list[Episode]:
    run = q_learning(world, episodes, alpha=ALPHA, gamma=GAMMA, epsilon=epsilon, random_state=seed)
    return list(run)


def zero_q_table(world: GridWorld) -> Matrix:
    return np.zeros((len(world.squares), len(ACTIONS)))


@memo
def q_tables(world: PrizeWorld, episodes: int, epsilon: float) -> list[Matrix]:
    """Q before training, and then after each episode."""
    return [zero_q_table(world), *(episode.Q for episode in train(world, episodes, epsilon, 0))]


@experiment(episodes=Number("episodes", 0, (*range(11), 15, 20, 30), playable=True))
def track(episodes: int) -> Result:
    Q = q_tables(TRACK, 30, 0)[episodes]
    grid = ground_grid(TRACK, value_marks(TRACK, Q), "Best action, and its Q-value")
    best = Q.max(axis=1)
    readings = {"lit": int(np.sum(best > 0)), "first": float(best[0]), "last": float(best[-2])}
    names = [square_name(TRACK, state) for state in range(len(best) - 1)]
    # A half goes up, as it does on the squares.
    bars = Bars("Best Q-value", names, (best[:-1] + 1e-9).tolist(), (), "4.1f", LARGE)
    return Result({"ground": grid, "bars": bars}, readings, CODE)


@memo
def rightward_updates() -> list[tuple[Move, Matrix, Matrix]]:
    """Three straight episodes along the track: each move, with Q before it and after it."""
    Q, updates = zero_q_table(TRACK), []
    for move in drive(TRACK, RIGHT) * 3:
        before, Q = Q, Q.copy()
        Q[move.state, move.action] = q_update(before, move, ALPHA, GAMMA)
        updates.append((move, before, Q))
    return updates


@experiment(move=Number("move", 5, range(1, 16)))
def update(move: int) -> Result:
    made, before, after = rightward_updates()[move - 1]
    old, new = (float(Q[made.state, made.action]) for Q in (before, after))
    best_next = float(before[made.next_state].max())
    target = q_update(before, made, 1, GAMMA)
    lines = [
        f"old Q  = {old:g}",
        f"target = {made.reward:g} + {GAMMA} × {best_next:g} = {target:g}",
        f"new Q  = halfway = {new:g}",
    ]
    here, there = (square_name(TRACK, state) for state in (made.state, made.next_state))
    grid = ground_grid(TRACK, value_marks(TRACK, after), "Best Q-values, after the move")
    figures = {
        "ground": replace(grid, selected=TRACK.place(made.state)),
        "sum": Words(lines, f"Right, from {here} to {there}", width=32),
    }
    return Result(figures, {"old": old, "target": target, "new": new}, [q_update])


@experiment(episodes=Number("episodes", 0, FIELD_EPISODES, playable=True))
def field(episodes: int) -> Result:
    Q = q_tables(FIELD, FIELD_EPISODES[-1], 0.4)[episodes]
    route = greedy_route(FIELD, Q)
    readings = {
        "arrives": FIELD.squares[route[-1].next_state] == GOAL,
        "moves": len(route),
        "fewest": shortest_route(FIELD),
        "lit": int(np.sum(Q.max(axis=1) > 0)),
        "at_e4": ACTIONS[Q[-2].argmax()],  # the short way from there is right
    }
    grid = ground_grid(FIELD, value_marks(FIELD, Q), "Best action, and its Q-value")
    return Result({"ground": grid}, readings, [greedy_route, *CODE])


@memo
def fleet(epsilon: float, rovers: int, episodes: int) -> tuple[Matrix, list[float]]:
    """Rewards (rovers, episodes), and the reward of each rover's greedy route at the end."""
    rewards, learned = [], []
    for seed in range(rovers):
        tick(seed, rovers)
        run = train(SHORT_FORK, episodes, epsilon, seed)
        rewards.append([total_reward(episode.moves) for episode in run])
        learned.append(total_reward(greedy_route(SHORT_FORK, run[-1].Q)))
    return np.array(rewards), learned


@experiment(
    epsilon=Number("random moves ε", 0.0, (0, 0.1, 0.2, 0.4, 0.6, 0.8, 1), ".0%"),
    count_routes=Toggle("count the routes", False),
)
def explore(epsilon: float, count_routes: bool) -> Result:
    rovers, episodes, block = 20, 150, 15
    rewards, learned = fleet(epsilon, rovers, episodes)
    means = rewards.mean(axis=0).reshape(-1, block).mean(axis=1)
    curves = [
        Rule("y", rewards.mean(), "mean of all episodes"),
        Line(np.arange(block / 2, episodes, block), means, f"mean of {block} episodes"),
    ]
    figures: dict[str, Figure] = {
        "ground": ground_grid(SHORT_FORK, {SHORT_FORK.start: ROVER}, ""),
        "curve": Plot(Axis("episode", 0, episodes), Axis("reward", 0, LARGE), curves),
    }
    if count_routes:
        routes = [f"to +{reward}" for reward in (SMALL, LARGE)]
        counts = [learned.count(reward) for reward in (SMALL, LARGE)]
        title = f"Routes that {rovers} rovers learn"
        figures["routes"] = Bars(title, routes, counts, (), ".0f", rovers)
    readings = {
        "rovers": rovers,
        "episodes": episodes,
        "wise": learned.count(LARGE),
        "earned": float(rewards.mean()),
    }
    return Result(figures, readings, [choose, q_update, q_learning])


@memo
def beacon_run(bonus: float) -> tuple[PrizeWorld, Matrix]:
    world = replace(TRACK, prizes=((BEACON, bonus),))
    run = q_learning(world, 40, alpha=1, gamma=GAMMA, epsilon=0.8, random_state=0)
    return world, list(run)[-1].Q


@experiment(bonus=Number("beacon's bonus", 0.0, (0, 0.5, 1, 1.5, 2, 3, 4)))
def beacon(bonus: float) -> Result:
    world, Q = beacon_run(bonus)
    route = greedy_route(world, Q)
    marks = trail(route)
    arrow = marks[BEACON]
    marks[BEACON] = replace(arrow, text=f"*{arrow.text}", fill=2, spoken=f"{arrow.spoken} (beacon)")
    arrives = route[-1].done
    grid = ground_grid(world, marks, "It reaches the sample" if arrives else "It loops for ever")
    onward = [move.reward for move in drive(world, RIGHT)[BEACON:]]
    readings = {
        "arrives": arrives,
        "onward": discounted_return(onward, GAMMA),
        "shuttle": discounted_return([0, bonus] * 200, GAMMA),
    }
    legend = {"beacon": Tile("*", "ink", 2)}
    return Result({"ground": replace(grid, legend=legend)}, readings, [PrizeWorld, *CODE])
