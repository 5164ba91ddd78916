"""What Lehnert concludes over all three tasks, in our words."""

import numpy as np

from ebrl.replication.lehnert.claims.terms import ACROBOT, BAIRD, CAR, growth, rises
from ebrl.replication.sources.evidence import SOURCES
from ebrl.replication.terms import CLEARLY_LESS, CLEARLY_MORE, NAMES, THESIS_LEARNERS
from ebrl.report.claims.declaring import Explanation, Topic
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import paired_ratio
from ebrl.report.claims.verdicts import Comparison, Comparisons, within
from ebrl.spaces.interface import Array

CONCLUSION = Topic("Lehnert", SOURCES)


@CONCLUSION.untestable("section 5.1", "PGQ's action values stay bounded on all three tasks.")
def lehnert_pgq_bounded() -> str:
    return "The thesis names no bound, and no finite run can tell slow growth from a slow approach to one."


def gq_settles(evidence: Evidence) -> Comparisons:
    quantity = "On Baird's star, the factor by which GQ's mean largest action value changes in the run's second half"
    yield Comparison(quantity, within(0.1, of=1), paired_ratio, [growth(evidence, BAIRD, "gq", since=0.5)])
    for experiment, task in ((CAR, "Mountain Car"), (ACROBOT, "the Acrobot")):
        quantity = (
            f"On {task}, the ratio of the mean rise in GQ's largest action value "
            "over the run's last quarter to that over its second"
        )
        yield Comparison(quantity, CLEARLY_LESS, paired_ratio, [rises(evidence, experiment, "gq", "max_abs_q")])


GQ_SETTLES = Explanation(
    "GQ is stable too: its action values level off on Baird's star, and their growth slows on both control tasks. "
    "The thesis's own chapter 4 reports the same, so its conclusion goes beyond its results.",
    gq_settles,
)


@CONCLUSION.claim(
    "section 5.1",
    "PGQ alone stays stable: the action values of Q-learning and of GQ each grow faster on some task.",
    reads=dict.fromkeys((BAIRD, CAR, ACROBOT), THESIS_LEARNERS),
    main=True,
    explanations=[GQ_SETTLES],
)
def lehnert_only_pgq_bounded(evidence: Evidence) -> Comparisons:
    def on_any(*samples: Array) -> Array:
        factors = np.array([paired_ratio(pairs) for pairs in samples])
        return np.asarray(np.max(factors[:3] / factors[3:], axis=0))

    for rival in ("q_rho", "gq"):
        samples = [growth(evidence, task, each, since=0.5) for each in (rival, "pgq") for task in (BAIRD, CAR, ACROBOT)]
        quantity = (
            f"The ratio of the factor by which {NAMES[rival]}'s mean largest action value grows "
            "in the run's second half to PGQ's, on the task where it is largest,"
        )
        yield Comparison(quantity, CLEARLY_MORE, on_any, samples)
