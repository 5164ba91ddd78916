"""What Heess, Silver and Teh claim of the octopus arm, in our words."""

from ebrl.analysis.statistics import mean
from ebrl.replication.sources.evidence import SOURCES
from ebrl.replication.terms import (
    ACTOR_CRITICS,
    CLEARLY_MORE,
    CONSISTENTLY,
    HIT_SHARE,
    LENGTH,
    NAMES,
)
from ebrl.report.behaviour import ONE_WAY_SHARE, goes_one_way
from ebrl.report.claims.declaring import Explanation, Reading, Topic
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import around_own_mean, final, quartile_spread_difference, ratio, spread_difference
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, at_least

COLD = "octopus_cold_esarsa"
OUR_TARGET = "Two of the four start poses are our guess."
OCCASIONALLY = Range(0.2, 0.8)  # the paper says it of 5 runs in 10, and this is their 95% interval
SLIGHTLY_MORE = Range(1, 2)  # the paper says it of a ratio of 1.66

OCTOPUS = Topic("Heess et al.", SOURCES)


def steps_ratio(evidence: Evidence, first: str, second: str, claimed: Range, first_in: str = "octopus") -> Comparison:
    quantity = f"The ratio of {NAMES[first]}'s mean steps to the target to {NAMES[second]}'s"
    samples = [final(evidence, first_in, first, LENGTH), final(evidence, "octopus", second, LENGTH)]
    return Comparison(quantity, claimed, ratio, samples)


def varies_more(evidence: Evidence, first: str, second: str) -> Comparison:
    samples = [around_own_mean(final(evidence, "octopus", each, LENGTH)) for each in (first, second)]
    quantity = f"The excess of {NAMES[first]}'s standard deviation of steps to the target over {NAMES[second]}'s"
    return Comparison(quantity, at_least(1), spread_difference, samples)


def extreme_runs(first: str, *others: str) -> Explanation:
    def test(evidence: Evidence) -> Comparisons:
        for other in others:
            samples = [final(evidence, "octopus", each, LENGTH) for each in (first, other)]
            quantity = (
                f"The excess of {NAMES[first]}'s interquartile range of steps to the target over {NAMES[other]}'s"
            )
            yield Comparison(quantity, at_least(1), quartile_spread_difference, samples)

    return Explanation("A few extreme runs rule a standard deviation: the claim holds for interquartile ranges.", test)


@OCTOPUS.claim(
    "sections 4, 5",
    "ENATDAC and the network learn to hit the octopus's target consistently.",
    reads={"octopus": ["enatdac", "nn"]},
    main=True,
)
def heess_octopus_hits(evidence: Evidence) -> Comparisons:
    for algorithm in ("enatdac", "nn"):
        reliable = final(evidence, "octopus", algorithm, "termination_rate") >= HIT_SHARE
        quantity = f"The share of {NAMES[algorithm]}'s runs that hit in {HIT_SHARE:.0%} of episodes"
        yield Comparison(quantity, CONSISTENTLY, mean, [reliable])


@OCTOPUS.claim(
    "section 4",
    "On the octopus the policy-gradient methods clearly beat ESARSA.",
    reads={"octopus": [*ACTOR_CRITICS, "esarsa", "nn"], COLD: ["esarsa"]},
    main=True,
    note="The paper tuned how fast ESARSA cools, and does not give the result.",
    other_reading=Reading(
        "With ESARSA cooled to 0.001, which we picked because it meets the paper's level",
        cause=(
            "ESARSA's cooling, which the paper leaves out: our race keeps it warm, and the claim holds when it is cold."
        ),
        esarsa_in=COLD,
    ),
)
def heess_octopus_esarsa(evidence: Evidence, esarsa_in: str = "octopus") -> Comparisons:
    for algorithm in (*ACTOR_CRITICS, "nn"):
        yield steps_ratio(evidence, "esarsa", algorithm, CLEARLY_MORE, esarsa_in)


@OCTOPUS.claim(
    "section 4, appendix B.4",
    "ENATDAC occasionally gets trapped turning the arm only one way.",
    reads={"octopus": ["enatdac"], "octopus_slow_actor": ["enatdac"]},
    note=f"{OUR_TARGET} The paper gives no rates, and our race prefers the faster of two that end alike.",
    other_reading=Reading(
        "At a quarter of the actor's rate",
        cause="The actor's rate, which the paper leaves out: the claim holds at a quarter of ours.",
        experiment="octopus_slow_actor",
    ),
    source_reading=Reading("the share of its runs that the paper marks as trapped", marked=True),
)
def heess_octopus_trapped(evidence: Evidence, experiment: str = "octopus", marked: bool = False) -> Comparisons:
    if marked:
        trapped = final(evidence, experiment, "enatdac", "one_way") == 1
    else:
        trapped = goes_one_way(final(evidence, experiment, "enatdac", "counterclockwise_share"))
    quantity = f"The share of runs that turn one way in {ONE_WAY_SHARE:.0%} of episodes"
    yield Comparison(quantity, OCCASIONALLY, mean, [trapped])


@OCTOPUS.claim(
    "section 4",
    "EQNAC's octopus policies are slightly worse, but mostly hit the target.",
    reads={"octopus": ACTOR_CRITICS},
    note=OUR_TARGET,
)
def heess_octopus_eqnac(evidence: Evidence) -> Comparisons:
    yield steps_ratio(evidence, "eqnac", "enatdac", SLIGHTLY_MORE)
    hits = final(evidence, "octopus", "eqnac", "termination_rate")
    yield Comparison("The share of EQNAC's episodes that hit", at_least(0.5), mean, [hits])


@OCTOPUS.claim(
    "section 5",
    "ENATDAC is more consistent than EQNAC on the octopus.",
    reads={"octopus": ACTOR_CRITICS},
    note=OUR_TARGET,
    explanations=[extreme_runs("eqnac", "enatdac")],
)
def heess_octopus_consistency(evidence: Evidence) -> Comparisons:
    yield varies_more(evidence, "eqnac", "enatdac")
