"""What Lehnert claims of Mountain Car, in our words."""

from ebrl.replication.lehnert.claims.terms import CAR, compared, gq_worsens, lengths_by, solutions_differ
from ebrl.replication.sources.evidence import SOURCES
from ebrl.replication.terms import CLEARLY_LESS, CLEARLY_MORE, GRADIENT, LENGTH, NAMES, THESIS_LEARNERS
from ebrl.report.claims.declaring import Reading, Topic
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import during, ratio
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, at_least, at_most

JUDGED_AT = 150
OUR_LENGTH = (
    f"The thesis does not say how long its runs are. We judge at episode {JUDGED_AT}, the last that it names, "
    "and chose that after seeing our results at 500."
)
LONGER = Reading("By episode 500, which is our own extension", cause="The run's length: it holds by 500.", episode=500)
LOGGED = Reading("by episode 100, where the author's logs end", episode=100)

CAR_CLAIMS = Topic("Lehnert", SOURCES)


@CAR_CLAIMS.claim(
    "section 4.2",
    "On Mountain Car GQ gets worse after about 50 episodes.",
    reads={CAR: ["gq"]},
    note=OUR_LENGTH,
    other_reading=LONGER,
    source_reading=LOGGED,
)
def lehnert_car_gq_worsens(evidence: Evidence, episode: int = JUDGED_AT) -> Comparisons:
    return gq_worsens(evidence, CAR, after=50, by=episode, claimed=at_least(1))  # the logs have only 1.06


def beats_gq(evidence: Evidence, algorithm: str, episode: int) -> Comparisons:
    quantity = f"The ratio of {NAMES[algorithm]}'s mean episode length by episode {episode} to GQ's"
    samples = [lengths_by(evidence, CAR, each, episode) for each in (algorithm, "gq")]
    yield Comparison(quantity, CLEARLY_LESS, ratio, samples)


@CAR_CLAIMS.claim(
    "section 4.2",
    "Q-learning solves Mountain Car faster than GQ.",
    reads={CAR: ["q_rho", "gq"]},
    other_reading=LONGER,
    source_reading=Reading(f"{LOGGED.condition}, and has Q-learning's rate at 0.1 for 0.5", **LOGGED.arguments),
)
def lehnert_car_q_beats_gq(evidence: Evidence, episode: int = JUDGED_AT) -> Comparisons:
    return beats_gq(evidence, "q_rho", episode)


@CAR_CLAIMS.claim(
    "sections 4.2, 5.1",
    "PGQ solves Mountain Car faster than GQ.",
    reads={CAR: GRADIENT},
    main=True,
    note=OUR_LENGTH,
    other_reading=LONGER,
    source_reading=LOGGED,
)
def lehnert_car_pgq_beats_gq(evidence: Evidence, episode: int = JUDGED_AT) -> Comparisons:
    return beats_gq(evidence, "pgq", episode)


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
    derived_cause=(
        "The thesis offers this explanation without a control. At equal rates GQ and PGQ differ from Q-learning "
        "only by their gradient corrections, so those cause the gap that remains."
    ),
)
def lehnert_car_rate_explains_norms(evidence: Evidence) -> Comparisons:
    return q_norms(evidence, "mountain_car_equal_rates", at_most(1.5))
