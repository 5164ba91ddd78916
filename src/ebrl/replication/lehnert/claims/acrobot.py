"""What Lehnert claims of the Acrobot, in our words."""

from collections.abc import Sequence

import numpy as np

from ebrl.replication.lehnert.claims.terms import ACROBOT, MEDIANS, compared, gq_worsens, rises, solutions_differ
from ebrl.replication.sources.evidence import SOURCES
from ebrl.replication.terms import CLEARLY_LESS, CLEARLY_MORE, GRADIENT, LENGTH, METRICS, NAMES, THESIS_LEARNERS
from ebrl.report.claims.declaring import Explanation, Reading, Topic
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import during, paired_ratio
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, at_least
from ebrl.spaces.interface import Array

WHICH_NORM = "The thesis points to the plots of two norms, and does not say which shows it."
OTHER_NORM = Reading("For the largest action value", metric="max_abs_q")
SLIGHTLY_MORE = Range(1, 1.5)  # the author's logs have 1.32
LOGGED_RATE = Reading("from logs in which Q-learning's rate is 0.1, and not the thesis's 0.2")

ACROBOT_CLAIMS = Topic("Lehnert", SOURCES)


@ACROBOT_CLAIMS.claim(
    "section 4.3", "On the Acrobot the three algorithms reach different solutions.", reads={ACROBOT: THESIS_LEARNERS}
)
def lehnert_acrobot_solutions_differ(evidence: Evidence) -> Comparisons:
    return solutions_differ(evidence, ACROBOT)


def late_growth(evidence: Evidence, algorithms: Sequence[str], metric: str, claimed: Range) -> Comparisons:
    for algorithm in algorithms:
        rise = f"{NAMES[algorithm]}'s mean rise in the {METRICS[metric]}"
        quantity = f"The ratio of {rise} over the run's last quarter to that over its second"
        yield Comparison(quantity, claimed, paired_ratio, [rises(evidence, ACROBOT, algorithm, metric)])


def linear_in_steps(evidence: Evidence) -> Comparisons:
    def per_step(runs: Array) -> Array:
        return np.asarray(paired_ratio(runs[..., :2, :]) / paired_ratio(runs[..., 2:, :]))

    lengths = [during(evidence, ACROBOT, "q_rho", LENGTH, end - 0.25, end) for end in (1, 0.5)]
    runs = np.array([*rises(evidence, ACROBOT, "q_rho", "theta_l1"), *lengths])
    quantity = "The ratio of Q-learning's mean rise per step in the run's last quarter to that in its second"
    yield Comparison(quantity, at_least(0.9), per_step, [runs])


@ACROBOT_CLAIMS.claim(
    "section 4.3",
    "On the Acrobot Q-learning's action values grow linearly, with no slowdown.",
    reads={ACROBOT: ["q_rho"]},
    note=WHICH_NORM,
    other_reading=OTHER_NORM,
    explanations=[
        Explanation(
            "Episodes get shorter, and so hold fewer updates: per update, the growth is linear.", linear_in_steps
        )
    ],
)
def lehnert_acrobot_q_linear(evidence: Evidence, metric: str = "theta_l1") -> Comparisons:
    return late_growth(evidence, ["q_rho"], metric, at_least(0.9))


@ACROBOT_CLAIMS.claim(
    "section 4.3",
    "On the Acrobot the growth of GQ's and PGQ's action values slows.",
    reads={ACROBOT: GRADIENT},
    note=WHICH_NORM,
    other_reading=OTHER_NORM,
)
def lehnert_acrobot_gradient_slows(evidence: Evidence, metric: str = "theta_l1") -> Comparisons:
    return late_growth(evidence, GRADIENT, metric, CLEARLY_LESS)


@ACROBOT_CLAIMS.claim(
    "section 4.3",
    "On the Acrobot Q-learning is only slightly worse than PGQ.",
    reads={ACROBOT: ["q_rho", "pgq"]},
    source_reading=LOGGED_RATE,
)
def lehnert_acrobot_q_close(evidence: Evidence) -> Comparisons:
    return compared(evidence, ACROBOT, LENGTH, "q_rho", ["pgq"], SLIGHTLY_MORE)


@ACROBOT_CLAIMS.claim("section 4.3", "On the Acrobot GQ gets worse after about 200 episodes.", reads={ACROBOT: ["gq"]})
def lehnert_acrobot_gq_worsens(evidence: Evidence) -> Comparisons:
    return gq_worsens(evidence, ACROBOT, after=200, by=1000, claimed=CLEARLY_MORE)


def pgq_is_best(evidence: Evidence, experiment: str, median: bool = False) -> Comparisons:
    return compared(evidence, experiment, LENGTH, "pgq", ["q_rho", "gq"], CLEARLY_LESS, median)


@ACROBOT_CLAIMS.claim(
    "sections 4.3, 5.1",
    "On the Acrobot PGQ beats Q-learning and GQ.",
    reads={ACROBOT: THESIS_LEARNERS},
    main=True,
    note="This is on the feature grid of the author's code, which differs from the text's.",
    source_reading=LOGGED_RATE,
)
def lehnert_acrobot_pgq_best(evidence: Evidence) -> Comparisons:
    return pgq_is_best(evidence, ACROBOT)


@ACROBOT_CLAIMS.claim(
    "sections 4.3, 5.1",
    "On the Acrobot PGQ beats Q-learning and GQ, also on the feature grid that the text describes.",
    reads=dict.fromkeys(("acrobot_described_grid", ACROBOT), THESIS_LEARNERS),
    other_reading=Reading(
        "On the grid of the author's code",
        cause="The feature grid: the claim holds on that of the author's code, which is not the one described.",
        experiment=ACROBOT,
    ),
)
def lehnert_acrobot_pgq_best_described(evidence: Evidence, experiment: str = "acrobot_described_grid") -> Comparisons:
    return pgq_is_best(evidence, experiment)


@ACROBOT_CLAIMS.claim(
    "sections 4.3, 5.1",
    "On the Acrobot PGQ beats Q-learning and GQ, also when our race picks each algorithm's rates.",
    reads={"acrobot_author": THESIS_LEARNERS},
    note="A small beta makes GQ nearly Q-learning.",
    other_reading=MEDIANS,
)
def lehnert_acrobot_pgq_best_tuned(evidence: Evidence, median: bool = False) -> Comparisons:
    return pgq_is_best(evidence, "acrobot_author", median)
