"""Chooses the octopus policy that figures show, by a rule and never by how fast it is."""

import pandas as pd

from ebrl.policies.policy import Policy
from ebrl.replication.terms import HIT_SHARE
from ebrl.report.figure_data.curves import finals
from ebrl.report.results import Results

METRICS = ["counterclockwise_share", "termination_rate"]


def chosen_policy(results: Results, runs: pd.DataFrame | None = None) -> tuple[Policy | None, pd.DataFrame]:
    """Returns the winner's first policy that hits and turns both ways, or else hits, or else is finite.

    It also returns the rows of `runs`, by default the winner's final runs, with that policy's marked as `shown`.
    """
    pair = results.pairs[0]
    runs = finals(results, pair, METRICS) if runs is None else runs
    runs["misses"] = ~(runs.termination_rate >= HIT_SHARE)
    seeds = list(results.runs(*pair).seeds)  # only these runs keep their policies
    first = runs[~runs.diverged & runs.seed.isin(seeds)].sort_values(["misses", "one_way", "seed"]).index[:1]
    policy = results.policies(*pair)[seeds.index(runs.seed[first[0]])] if len(first) else None
    return policy, runs.assign(shown=runs.index.isin(first))
