"""What Heess, Silver and Teh claim of the grid world, in our words."""

from collections.abc import Sequence

import numpy as np

from ebrl.analysis.statistics import mean
from ebrl.replication.sources.evidence import SOURCES
from ebrl.replication.terms import ACTOR_CRITICS, CLEARLY_MORE, EXACT, MARGIN, NAMES, OPTIMAL
from ebrl.report.claims.declaring import Explanation, Topic
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import (
    around_own_mean,
    final,
    first_time,
    ratio,
    share_of_optimum,
    shares_of_optimum,
    spread_difference,
    stacked,
)
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, at_least, at_most
from ebrl.spaces.interface import Array

LEARNERS = (*ACTOR_CRITICS, "esarsa")
TUNED_AND_DETUNED = ("gridworld", "gridworld_rates_low", "gridworld_rates_high")
ROBUSTLY = at_least(0.8)  # the paper says it of EQNAC, which ends optimal in 17 of its 20 runs

GRID = Topic("Heess et al.", SOURCES)


def solves_grid(evidence: Evidence, algorithms: Sequence[str], claimed: Range) -> Comparisons:
    for algorithm in algorithms:
        optimal = share_of_optimum(evidence, "gridworld", algorithm) >= OPTIMAL
        yield Comparison(f"The share of {NAMES[algorithm]}'s runs that end optimal", claimed, mean, [optimal])


@GRID.claim(
    "appendix B.2",
    "ENATDAC and EQNAC robustly find the grid world's optimal policy.",
    reads={"gridworld": ACTOR_CRITICS},
)
def heess_grid_optimal(evidence: Evidence) -> Comparisons:
    return solves_grid(evidence, ACTOR_CRITICS, ROBUSTLY)


@GRID.claim("appendix B.2", "ESARSA's grid-world policy is usually not optimal.", reads={"gridworld": ["esarsa"]})
def heess_grid_esarsa_suboptimal(evidence: Evidence) -> Comparisons:
    return solves_grid(evidence, ["esarsa"], at_most(0.5))


@GRID.claim("appendix B.2", "ESARSA takes longer to converge in the grid world.", reads={"gridworld": LEARNERS})
def heess_grid_esarsa_slower(evidence: Evidence) -> Comparisons:
    def actions(algorithm: str) -> Array:
        return evidence.values(
            "gridworld",
            algorithm,
            "actions until optimal",
            lambda runs: first_time(shares_of_optimum(runs) >= OPTIMAL),
        )

    for algorithm in ACTOR_CRITICS:
        quantity = f"The ratio of ESARSA's mean actions until it is optimal to {NAMES[algorithm]}'s"
        yield Comparison(quantity, CLEARLY_MORE, ratio, [actions("esarsa"), actions(algorithm)])


@GRID.claim(
    "appendix B.2",
    "ESARSA's grid-world result depends strongly on its initialisation.",
    reads={"gridworld": LEARNERS},
)
def heess_grid_esarsa_varies(evidence: Evidence) -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        samples = [around_own_mean(final(evidence, "gridworld", each, EXACT)) for each in ("esarsa", algorithm)]
        quantity = f"The excess of ESARSA's standard deviation of reward per step over {NAMES[algorithm]}'s"
        yield Comparison(quantity, at_least(MARGIN), spread_difference, samples)


def tripled_rates_fail(evidence: Evidence) -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        quantity = f"{NAMES[algorithm]}'s mean reward per step at three times its rates"
        yield Comparison(quantity, at_most(-0.5), mean, [final(evidence, "gridworld_rates_high", algorithm, EXACT)])


@GRID.claim(
    "appendix B.2",
    "In the grid world ESARSA is much more sensitive to its settings.",
    reads=dict.fromkeys(TUNED_AND_DETUNED, LEARNERS),
    note="We vary only the learning rates, which all three have.",
    explanations=[
        Explanation(
            "Our measure of sensitivity: with both their rates tripled, the actor-critics fail too. "
            "The paper does not say which settings it varied, or how far.",
            tripled_rates_fail,
        )
    ],
)
def heess_grid_esarsa_sensitive(evidence: Evidence) -> Comparisons:
    def loss(values: Array) -> Array:
        tuned, *detuned = np.moveaxis(mean(values), -1, 0)
        return np.asarray(tuned - np.mean(detuned, axis=0))

    def rewards(algorithm: str) -> Array:
        return stacked([final(evidence, each, algorithm, EXACT) for each in TUNED_AND_DETUNED])

    for algorithm in ACTOR_CRITICS:
        quantity = (
            "When the rates are three times too large or too small, "
            f"the reward per step that ESARSA loses beyond what {NAMES[algorithm]} loses"
        )
        samples = [rewards("esarsa"), rewards(algorithm)]
        yield Comparison(quantity, at_least(MARGIN), lambda rival, own: loss(rival) - loss(own), samples)
