"""What the criteria of Lehnert's claims share.

They are judged in the author's variants and at the stated settings, unless said. Q-learning is `q_rho`, which is what
the author ran. Times are shares of our runs: 500 updates on Baird's star, 500 episodes of Mountain Car and 1,000 of the
Acrobot.
"""

import numpy as np

from ebrl.replication.terms import METRICS, NAMES
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import at, final, ratio
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range
from ebrl.spaces.interface import Array

BAIRD, CAR, ACROBOT = "baird_sampled_stated", "mountain_car_author_stated", "acrobot_author_stated"


def compared(
    experiment: str, metric: str, first: str, others: tuple[str, ...], claimed: Range, evidence: Evidence
) -> Comparisons:
    for other in others:
        samples = [final(evidence, experiment, algorithm, metric) for algorithm in (first, other)]
        quantity = f"The ratio of {NAMES[first]}'s mean final {METRICS[metric]} to {NAMES[other]}'s"
        yield Comparison(quantity, claimed, ratio, samples)


def growth(evidence: Evidence, experiment: str, algorithm: str, since: float) -> Array:
    """The largest action value at the end and at an earlier time, for `paired_ratio`."""
    return np.array([at(evidence, experiment, algorithm, "max_abs_q", share) for share in (1, since)])
