"""What the criteria of Lehnert's claims share.

They are judged in the author's variants and at the stated settings, unless said. Q-learning is `q_rho`, which is what
the author ran. Times are shares of our runs: 500 updates on Baird's star, 500 episodes of Mountain Car and 1,000 of the
Acrobot.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ebrl.replication.terms import CLEARLY_MORE, LENGTH, METRICS, NAMES, THESIS_LEARNERS
from ebrl.report.claims.declaring import Reading
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import at, during, final, paired_ratio, ratio, ratio_of_medians
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range
from ebrl.spaces.interface import Array

BAIRD, CAR, ACROBOT = "baird_sampled_stated", "mountain_car_author_stated", "acrobot_author_stated"
EPISODES = {CAR: 500, ACROBOT: 1000}
MEDIANS = Reading(
    "For the median runs", cause="A minority of poor runs of PGQ: the claim holds for the median runs.", median=True
)


def compared(
    evidence: Evidence,
    experiment: str,
    metric: str,
    first: str,
    others: Sequence[str],
    claimed: Range,
    median: bool = False,
) -> Comparisons:
    average, statistic = ("median", ratio_of_medians) if median else ("mean", ratio)
    for other in others:
        samples = [final(evidence, experiment, algorithm, metric) for algorithm in (first, other)]
        quantity = f"The ratio of {NAMES[first]}'s {average} final {METRICS[metric]} to {NAMES[other]}'s"
        yield Comparison(quantity, claimed, statistic, samples)


def rises(evidence: Evidence, experiment: str, algorithm: str, metric: str) -> Array:
    """Returns the rise over the run's last quarter and that over its second, for `paired_ratio`."""
    return np.diff([at(evidence, experiment, algorithm, metric, n / 4) for n in range(1, 5)], axis=0)[[2, 0]]


def growth(evidence: Evidence, experiment: str, algorithm: str, since: float) -> Array:
    """Returns the largest action value at the end and at an earlier time, for `paired_ratio`."""
    return np.array([at(evidence, experiment, algorithm, "max_abs_q", share) for share in (1, since)])


def lengths_by(evidence: Evidence, experiment: str, algorithm: str, episode: int) -> Array:
    """Returns each run's mean episode length over the last tenth of its episodes up to this one."""
    end = episode / EPISODES[experiment]
    return during(evidence, experiment, algorithm, LENGTH, round(0.9 * end, 9), end)


def gq_worsens(evidence: Evidence, experiment: str, after: int, by: int, claimed: Range) -> Comparisons:
    around = after / EPISODES[experiment]
    earlier = during(evidence, experiment, "gq", LENGTH, round(0.8 * around, 9), round(1.2 * around, 9))
    pairs = np.array([lengths_by(evidence, experiment, "gq", by), earlier])
    quantity = f"The ratio of GQ's mean episode length by episode {by:,} to that around episode {after}"
    yield Comparison(quantity, claimed, paired_ratio, [pairs])


def solutions_differ(evidence: Evidence, experiment: str) -> Comparisons:
    def larger_over_smaller(first: Array, second: Array) -> Array:
        return np.asarray(np.maximum(ratio(first, second), ratio(second, first)))

    for pair in combinations(THESIS_LEARNERS, 2):
        samples = [final(evidence, experiment, algorithm, "theta_l1") for algorithm in pair]
        quantity = (
            f"The factor between {NAMES[pair[0]]}'s and {NAMES[pair[1]]}'s mean final sum of absolute action values"
        )
        yield Comparison(quantity, CLEARLY_MORE, larger_over_smaller, samples)
