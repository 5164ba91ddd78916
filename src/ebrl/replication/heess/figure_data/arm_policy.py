"""Chooses the octopus policy that figures show, by a rule and never by how fast it is."""

import pandas as pd

from ebrl.policies.policy import Policy
from ebrl.replication.terms import HIT_SHARE
from ebrl.report.figure_data.curves import finals
from ebrl.report.results import Results


def chosen_policy(results: Results) -> tuple[Policy | None, pd.DataFrame]:
    """The first that hits and turns both ways, or else hits, or else is finite. The runs' rows mark it as `shown`."""
    pair = results.pairs[0]
    runs = finals(results, pair, ["counterclockwise_share", "termination_rate"])
    runs["misses"] = ~(runs.termination_rate >= HIT_SHARE)
    first = runs[~runs.diverged].sort_values(["misses", "one_way", "seed"]).index[:1]
    policy = results.policies(*pair)[first[0]] if len(first) else None
    return policy, runs.assign(shown=runs.index.isin(first))
