"""The blocker's curves, and a game by a learned policy."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from ebrl.replication.figure_data import judged_curves
from ebrl.replication.heess.figure_data.playing import healthy_policies, play
from ebrl.report.figure_data.job import main
from ebrl.report.results import Results
from ebrl.spaces.interface import Array

POLICIES, GAMES_PER_POLICY, FRAMES = 20, 10, 6
MIDDLE = 3  # the column between the blockers, when they have split


def blocker_game(results: Results, **options: Any) -> Iterator[pd.DataFrame]:
    """The game is the first in which the blockers split and are passed, as in the paper, or else simply the first."""
    yield from judged_curves(results, **options)
    experiment = results.experiments[0]
    algorithms = results.algorithms(experiment)
    player = "enatdac" if "enatdac" in algorithms else algorithms[0]
    policies = healthy_policies(results, experiment, player)[:POLICIES]
    games = [(policy, play(policy, seed=seed)) for policy in policies for seed in range(GAMES_PER_POLICY)]
    split = [(policy, game) for policy, game in games if game.succeeded and _blockers_split(game.states)]
    for policy, game in (split or games)[:1]:
        steps = game.spaced(FRAMES)
        cells = pd.DataFrame([game.states[step] for step in steps], columns=["agent_1", "agent_2", "agent_3", "gap"])
        names = {"series": "game", "experiment": experiment, "algorithm": player, "seed": policy.origin["seed"]}
        counts = {"policies": len(policies), "games": len(games), "split_games": len(split)}
        yield cells.astype(int).assign(**names, step=steps, won=game.succeeded, **counts)


def _blockers_split(states: Sequence[Array]) -> bool:
    """Whether they stood together, and end apart."""
    gaps = [state[3] for state in states]
    return bool(gaps[-1] == MIDDLE and len(set(gaps)) > 1)


if __name__ == "__main__":
    main(blocker_game)
