"""What Heess, Silver and Teh claim of the octopus arm, and of their algorithms at large, in our words."""

from functools import partial

import numpy as np

from ebrl.analysis.statistics import mean
from ebrl.replication.terms import (
    ACTOR_CRITICS,
    CLEARLY_MORE,
    CONSISTENTLY,
    LENGTH,
    MARGIN,
    NAMES,
    OCCASIONALLY,
    SLIGHTLY_MORE,
)
from ebrl.report.behaviour import HIT_SHARE, ONE_WAY_SHARE, hits_reliably, turns_one_way
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import around_own_mean, at, final, ratio, spread_difference
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, at_least
from ebrl.report.claims.works import Reading, Work
from ebrl.spaces.interface import Array

OUR_TARGET = "The target and the start poses are our choice."
MORE_SPREAD = {"blocker": ("reward_per_step", "reward per step", MARGIN), "octopus": (LENGTH, "steps to the target", 1)}

OCTOPUS, AT_LARGE = Work("heess", "Heess et al."), Work("heess", "Heess et al.")


def steps_ratio(evidence: Evidence, first: str, second: str, claimed: Range) -> Comparison:
    quantity = f"The ratio of {NAMES[first]}'s mean steps to the target to {NAMES[second]}'s"
    return Comparison(quantity, claimed, ratio, [final(evidence, "octopus", each, LENGTH) for each in (first, second)])


def varies_more(evidence: Evidence, experiment: str, first: str, second: str) -> Comparison:
    metric, words, margin = MORE_SPREAD[experiment]
    samples = [around_own_mean(final(evidence, experiment, each, metric)) for each in (first, second)]
    quantity = (
        f"On the {experiment}, the excess of {NAMES[first]}'s standard deviation of {words} over {NAMES[second]}'s"
    )
    return Comparison(quantity, at_least(margin), spread_difference, samples)


@OCTOPUS.claim(
    "octopus_hits",
    "sections 4, 5",
    "ENATDAC and the network learn to hit the octopus's target consistently.",
    main=True,
)
def _(evidence: Evidence) -> Comparisons:
    for algorithm in ("enatdac", "nn"):
        reliable = hits_reliably(final(evidence, "octopus", algorithm, "termination_rate"))
        quantity = f"The share of {NAMES[algorithm]}'s runs that hit in {HIT_SHARE:.0%} of episodes"
        yield Comparison(quantity, CONSISTENTLY, mean, [reliable])


@OCTOPUS.claim(
    "octopus_esarsa", "section 4", "On the octopus the policy-gradient methods clearly beat ESARSA.", main=True
)
def _(evidence: Evidence) -> Comparisons:
    for algorithm in (*ACTOR_CRITICS, "nn"):
        yield steps_ratio(evidence, "esarsa", algorithm, CLEARLY_MORE)


def is_trapped(experiment: str, evidence: Evidence) -> Comparisons:
    trapped = turns_one_way(final(evidence, experiment, "enatdac", "counterclockwise_share"))
    quantity = f"The share of runs that turn one way in {ONE_WAY_SHARE:.0%} of episodes"
    yield Comparison(quantity, OCCASIONALLY, mean, [trapped])


OCTOPUS.add(
    "octopus_trapped",
    "section 4, appendix B.4",
    "ENATDAC occasionally gets trapped turning the arm only one way.",
    partial(is_trapped, "octopus"),
    note=f"{OUR_TARGET} The paper gives no rates, and our race prefers the faster of two that end alike.",
    other_reading=Reading("At a quarter of the actor's rate", partial(is_trapped, "octopus_slow_actor")),
)


@OCTOPUS.claim(
    "octopus_eqnac",
    "section 4",
    "EQNAC's octopus policies are slightly worse, but mostly hit the target.",
    note=OUR_TARGET,
)
def _(evidence: Evidence) -> Comparisons:
    yield steps_ratio(evidence, "eqnac", "enatdac", SLIGHTLY_MORE)
    hits = final(evidence, "octopus", "eqnac", "termination_rate")
    yield Comparison("The share of EQNAC's episodes that hit", at_least(0.5), mean, [hits])


@OCTOPUS.claim(
    "octopus_consistency", "section 5", "ENATDAC is more consistent than EQNAC on the octopus.", note=OUR_TARGET
)
def _(evidence: Evidence) -> Comparisons:
    yield varies_more(evidence, "octopus", "eqnac", "enatdac")


AT_LARGE.add(
    "eqnac_cheaper",
    "section 5",
    "EQNAC costs less per step than ENATDAC.",
    "It holds by construction, since EQNAC draws no samples beyond its action. docs/performance.md has the times.",
)


@AT_LARGE.claim("esarsa_sensitive", "section 5", "ESARSA is sensitive to its initial values on the larger tasks too.")
def _(evidence: Evidence) -> Comparisons:
    for experiment in MORE_SPREAD:
        for algorithm in ACTOR_CRITICS:
            yield varies_more(evidence, experiment, "esarsa", algorithm)


@AT_LARGE.claim(
    "esarsa_diverges",
    "section 5",
    "ESARSA's poor runs suffer from divergence.",
    note="The paper infers this and gives no measure; growing weights are ours.",
)
def _(evidence: Evidence) -> Comparisons:
    def runs(experiment: str, metric: str, sign: int) -> Array:
        half, end = (at(evidence, experiment, "esarsa", "max_abs_theta", share) for share in (0.5, 1))
        return np.array([sign * final(evidence, experiment, "esarsa", metric), end >= 1.5 * half])

    def among_the_poor(runs: Array) -> Array:
        scores, growing = runs[..., 0, :], runs[..., 1, :]
        poor = scores <= np.quantile(scores, 0.2, axis=-1, keepdims=True, method="lower")
        return mean(growing * poor) / mean(poor)

    quantity = (
        "Among the worst fifth of the runs, on the blocker or on the octopus, "
        "the share whose largest weight grows by half in the second half of training"
    )
    samples = [runs("blocker", "reward_per_step", 1), runs("octopus", LENGTH, -1)]
    yield Comparison(quantity, at_least(0.5), lambda *tasks: np.maximum(*map(among_the_poor, tasks)), samples)
