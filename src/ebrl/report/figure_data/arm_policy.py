"""Chooses the octopus policy that figures show, by how it turns and never by how well it does."""

import pandas as pd

from ebrl.policies.policy import Policy
from ebrl.report.figure_data.curves import finals
from ebrl.report.results import Results


def chosen_policy(results: Results) -> tuple[Policy | None, pd.DataFrame]:
    """The first that turns both ways, or else the first that did not diverge. The runs' rows mark it as `shown`."""
    pair = results.pairs[0]
    runs = finals(results, pair, ["counterclockwise_share"])
    first = runs[~runs.diverged].sort_values("one_way", kind="stable").index[:1]
    policy = results.policies(*pair)[first[0]] if len(first) else None
    return policy, runs.assign(shown=runs.index.isin(first))
