"""What Lehnert claims of Baird's star, in our words."""

import numpy as np

from ebrl.analysis.statistics import mean
from ebrl.replication.lehnert.claims.terms import BAIRD, MEDIANS, compared, growth
from ebrl.replication.sources.evidence import SOURCES
from ebrl.replication.terms import CLEARLY_LESS, GRADIENT, NAMES
from ebrl.report.claims.declaring import Reading, Topic
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import at, paired_ratio
from ebrl.report.claims.verdicts import Comparison, Comparisons, at_least, at_most, within
from ebrl.spaces.interface import Array

SAMPLED = "We sample the updates, as the author's code does; the text describes sweeps."
LOGGED_MSPBE = Reading("that of the logged MSPBE, which comes from inverting a singular matrix")

STAR = Topic("Lehnert", SOURCES)


@STAR.claim(
    "section 4.1",
    "On Baird's star Q-learning diverges, and does so monotonically.",
    reads={BAIRD: ["q_rho"]},
    source_reading=Reading("up to update 400, since the logged runs then overflow", until=0.8),
)
def lehnert_baird_q_diverges(evidence: Evidence, until: float = 1) -> Comparisons:
    def rising_share(curves: Array) -> Array:
        return mean(np.diff(mean(curves), axis=-1) > 0)

    curves = np.array([at(evidence, BAIRD, "q_rho", "max_abs_q", round(until * tenth / 10, 9)) for tenth in range(11)])
    yield Comparison(
        "The factor by which the mean largest action value grows", at_least(2), paired_ratio, [curves[[-1, 0]]]
    )
    yield Comparison("The share of the run's tenths over which it rises", at_least(1), rising_share, [curves])


@STAR.claim(
    "sections 4.1, 5.1",
    "On Baird's star GQ and PGQ converge to a low error.",
    reads={BAIRD: GRADIENT},
    main=True,
    source_reading=LOGGED_MSPBE,
)
def lehnert_baird_low_error(evidence: Evidence) -> Comparisons:
    for algorithm in GRADIENT:
        pairs = np.array([at(evidence, BAIRD, algorithm, "mspbe", share) for share in (1, 0)])
        quantity = f"The share of its initial MSPBE that {NAMES[algorithm]} has left, in the mean,"
        yield Comparison(quantity, at_most(0.2), paired_ratio, [pairs])  # the logs have 0.18 and 0.13


@STAR.claim(
    "section 4.1",
    "On Baird's star PGQ ends with a lower MSPBE than GQ.",
    reads={BAIRD: GRADIENT},
    note=f"{SAMPLED} That code weights the MSPBE uniformly, and the text by the policy.",
    other_reading=Reading("With uniform weights", metric="mspbe_uniform"),
    source_reading=LOGGED_MSPBE,
    derived_cause=(
        "The author's code measures something else: it inverts a singular matrix, "
        "so that its MSPBE starts at 1,638 where the true one is 35.7."
    ),
)
def lehnert_baird_pgq_mspbe(evidence: Evidence, metric: str = "mspbe") -> Comparisons:
    return compared(evidence, BAIRD, metric, "pgq", ["gq"], CLEARLY_LESS)


@STAR.claim(
    "section 4.1",
    "On Baird's star PGQ ends with lower action values than GQ.",
    reads={BAIRD: GRADIENT},
    note=SAMPLED,
    other_reading=MEDIANS,
)
def lehnert_baird_pgq_values(evidence: Evidence, median: bool = False) -> Comparisons:
    return compared(evidence, BAIRD, "max_abs_q", "pgq", ["gq"], CLEARLY_LESS, median)


@STAR.claim(
    "section 4.1",
    "GQ's and PGQ's action values level off after about 150 updates, short of 0.",
    reads={BAIRD: GRADIENT},
)
def lehnert_baird_flat(evidence: Evidence) -> Comparisons:
    for algorithm in GRADIENT:
        pairs = growth(evidence, BAIRD, algorithm, since=0.3)
        largest = f"{NAMES[algorithm]}'s mean largest action value"
        quantity = f"The factor by which {largest} changes after update 150"
        yield Comparison(quantity, within(0.1, of=1), paired_ratio, [pairs])
        yield Comparison(f"{largest} at the end", at_least(1), mean, [pairs[0]])
