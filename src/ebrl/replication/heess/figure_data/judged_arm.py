"""A learned policy's poses, with the runs that the claims judge, which tell how rare such a policy is."""

from collections.abc import Iterator

import pandas as pd

from ebrl.replication.figure_data import judged_finals, source_rows
from ebrl.replication.heess.figure_data.arm_policy import METRICS, chosen_policy
from ebrl.replication.heess.figure_data.arm_poses import poses_of
from ebrl.report.figure_data.curves import setups
from ebrl.report.figure_data.job import main
from ebrl.report.results import Results


def judged_arm(results: Results) -> Iterator[pd.DataFrame]:
    pair = results.pairs[0]
    policy, runs = chosen_policy(results, judged_finals(results, pair, METRICS))
    yield from (runs, setups(results))
    yield from source_rows(results, pair, METRICS)
    if policy is not None:
        yield from poses_of(policy, results)


if __name__ == "__main__":
    main(judged_arm)
