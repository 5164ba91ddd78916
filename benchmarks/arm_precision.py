"""Does the arm's precision change what is learned? Prints the table in docs/tasks.md, in about a CPU minute.

ENATDAC learns at its defaults in each precision, and each final policy then plays in both.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

import pandas as pd

import ebrl

PRECISIONS = ("single", "double")
SEEDS = 16
EPISODES = 200


def scores() -> Iterator[dict[str, Any]]:
    for learned_in in PRECISIONS:
        options = {"precision": learned_in}
        runs = ebrl.train("octopus", "enatdac", seeds=range(SEEDS), evaluations=0, task_options=options)
        for (seed, policy), played_in in product(enumerate(runs.policies), PRECISIONS):
            played = ebrl.evaluate(policy, episodes=EPISODES, seed=seed, task_options={"precision": played_in})
            yield {
                "learned in": learned_in,
                "played in": played_in,
                "steps to the target": played.episode_length.mean(),
                "reward per step": played.episode_return.sum() / played.episode_length.sum(),
            }


def median_and_quartiles(values: "pd.Series[float]") -> str:
    """A rare seed that never finds the target would swamp a mean."""
    return "{:.2f} ({:.2f} to {:.2f})".format(*values.quantile([0.5, 0.25, 0.75]))


if __name__ == "__main__":
    table = pd.DataFrame(scores()).groupby(["learned in", "played in"], sort=False).agg(median_and_quartiles)
    print(table.reset_index().to_markdown(index=False))
