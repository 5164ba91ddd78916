"""What Lehnert claims of Mountain Car, in our words."""

from ebrl.analysis.statistics import Statistic, mean, median
from ebrl.replication.lehnert.claims.terms import CAR, compared, gq_worsens, solutions_differ
from ebrl.replication.terms import CLEARLY_LESS, CLEARLY_MORE, GRADIENT, LENGTH, THESIS_LEARNERS
from ebrl.report.claims.declaring import Reading, Topic
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import during, final, ratio
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, at_most

CAR_CLAIMS = Topic("Lehnert")


@CAR_CLAIMS.claim(
    "section 4.2",
    "On Mountain Car GQ gets worse after about 50 episodes.",
    reads={CAR: ["gq"]},
    note="The number of episodes is that of the author's code.",
)
def lehnert_car_gq_worsens(evidence: Evidence) -> Comparisons:
    return gq_worsens(evidence, CAR, around=0.1, episode=50)


@CAR_CLAIMS.claim("section 4.2", "Q-learning solves Mountain Car faster than GQ.", reads={CAR: ["q_rho", "gq"]})
def lehnert_car_q_beats_gq(evidence: Evidence) -> Comparisons:
    return compared(evidence, CAR, LENGTH, "q_rho", ["gq"], CLEARLY_LESS)


@CAR_CLAIMS.claim(
    "sections 4.2, 5.1",
    "PGQ solves Mountain Car faster than GQ.",
    reads={CAR: GRADIENT},
    main=True,
    note="The mean hangs on the runs of PGQ that lock up, and so on the step limit, which the thesis leaves out.",
    other_reading=Reading("For the median run", statistic=median),
)
def lehnert_car_pgq_beats_gq(evidence: Evidence, statistic: Statistic = mean) -> Comparisons:
    samples = [final(evidence, CAR, algorithm, LENGTH) for algorithm in ("pgq", "gq")]
    quantity = f"The ratio of PGQ's {statistic.__name__} final episode length to GQ's"
    yield Comparison(quantity, CLEARLY_LESS, lambda pgq, gq: statistic(pgq) / statistic(gq), samples)


@CAR_CLAIMS.claim(
    "section 4.2",
    "After about 150 episodes of Mountain Car, Q-learning clearly beats PGQ.",
    reads={CAR: ["q_rho", "pgq"]},
)
def lehnert_car_q_beats_pgq(evidence: Evidence) -> Comparisons:
    samples = [during(evidence, CAR, algorithm, LENGTH, 0.3, 1) for algorithm in ("q_rho", "pgq")]
    quantity = "The ratio of Q-learning's mean episode length after episode 150 to PGQ's"
    yield Comparison(quantity, CLEARLY_LESS, ratio, samples)


@CAR_CLAIMS.claim(
    "section 4.2", "On Mountain Car the three algorithms reach different solutions.", reads={CAR: THESIS_LEARNERS}
)
def lehnert_car_solutions_differ(evidence: Evidence) -> Comparisons:
    return solutions_differ(evidence, CAR)


def q_norms(evidence: Evidence, experiment: str, claimed: Range) -> Comparisons:
    for metric in ("max_abs_q", "theta_l1"):
        yield from compared(evidence, experiment, metric, "q_rho", GRADIENT, claimed)


@CAR_CLAIMS.claim(
    "section 4.2", "On Mountain Car Q-learning's weights have the largest norms.", reads={CAR: THESIS_LEARNERS}
)
def lehnert_car_q_norms(evidence: Evidence) -> Comparisons:
    return q_norms(evidence, CAR, CLEARLY_MORE)


@CAR_CLAIMS.claim(
    "section 4.2",
    "Q-learning's larger rate explains its larger norms: at equal rates the gap closes.",
    reads={"mountain_car_equal_rates": THESIS_LEARNERS},
)
def lehnert_car_rate_explains_norms(evidence: Evidence) -> Comparisons:
    return q_norms(evidence, "mountain_car_equal_rates", at_most(1.5))
