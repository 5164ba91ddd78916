"""What Heess, Silver and Teh claim of the stochastic tasks and the grid world, in our words."""

from functools import partial

import numpy as np

from ebrl.analysis.statistics import mean, median
from ebrl.replication.terms import ACTOR_CRITICS, CLEARLY_MORE, CONSISTENTLY, MARGIN, NAMES, OPTIMAL
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import (
    around_own_mean,
    difference,
    final,
    first_time,
    ratio,
    share_of_optimum,
    shares_of_optimum,
    spread_difference,
    stacked,
)
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, at_least, at_most, within
from ebrl.report.claims.works import Work
from ebrl.spaces.interface import Array

EXACT = "exact_reward_per_step"
OUR_ACTIONS = "The good actions of tasks 2 and 3 are our choice."
OUR_MAP = "The map is our own."

STOCHASTIC, GRID = Work("heess", "Heess et al."), Work("heess", "Heess et al.")


def typical_share(algorithm: str, tasks: tuple[int, ...], claimed: Range, evidence: Evidence) -> Comparisons:
    for task in tasks:
        quantity = f"The share of the optimum that the median run of {NAMES[algorithm]} earns on task {task}"
        yield Comparison(quantity, claimed, median, [share_of_optimum(evidence, f"stochastic_{task}", algorithm)])


for _algorithm in ACTOR_CRITICS:
    STOCHASTIC.add(
        f"{_algorithm}_stochastic",
        "section 4",
        f"{NAMES[_algorithm]} finds the optimal policy on all three stochastic tasks.",
        partial(typical_share, _algorithm, (1, 2, 3), at_least(OPTIMAL)),
        main=True,
        note=OUR_ACTIONS,
    )
STOCHASTIC.add(
    "esarsa_stochastic_1",
    "section 4",
    "ESARSA finds the optimal policy on stochastic task 1.",
    partial(typical_share, "esarsa", (1,), at_least(OPTIMAL)),
    note="The form of its cooling is our guess.",
)
STOCHASTIC.add(
    "esarsa_stochastic_2_3",
    "sections 4, 5",
    "ESARSA misses the optimum on stochastic tasks 2 and 3.",
    partial(typical_share, "esarsa", (2, 3), at_most(OPTIMAL)),
    main=True,
    note=OUR_ACTIONS,
)
STOCHASTIC.add(
    "nn_stochastic",
    "section 4",
    "The network does very poorly on the stochastic tasks.",
    partial(typical_share, "nn", (1, 2, 3), at_most(0.5)),
    main=True,
)


@STOCHASTIC.claim("nn_ten_eighths", "appendix B.1", "On stochastic task 1 the network ends at a reward of 10/8.")
def _(evidence: Evidence) -> Comparisons:
    rewards = final(evidence, "stochastic_1", "nn", EXACT)
    yield Comparison("The network's mean reward per step", within(0.0625, of=1.25), mean, [rewards])


@STOCHASTIC.claim(
    "esarsa_longer",
    "footnote 3",
    "Training ESARSA for longer helps a little on task 2, and not on task 3.",
    note="We hold its temperature after 20,000 actions; the paper does not say what it did.",
)
def _(evidence: Evidence) -> Comparisons:
    for task, claimed in ((2, Range(0.01, 0.25)), (3, at_most(0.01))):
        last, first = (share_of_optimum(evidence, f"stochastic_{task}", "esarsa", whole) for whole in (True, False))
        yield Comparison(f"The mean gain on task {task}, as a share of the optimum,", claimed, mean, [last - first])


def on_all_tasks(evidence: Evidence, *algorithms: str) -> list[Array]:
    return [share_of_optimum(evidence, f"stochastic_{task}", each) for each in algorithms for task in (1, 2, 3)]


def lead_over_tasks(*samples: Array) -> Array:
    """Of the first algorithm's three samples over the second's."""
    return np.asarray(np.mean(list(map(difference, samples[:3], samples[3:])), axis=0))


@STOCHASTIC.claim(
    "enatdac_ahead_stochastic",
    "section 5",
    "ENATDAC does slightly better than EQNAC on the stochastic tasks.",
    note=OUR_ACTIONS,
)
def _(evidence: Evidence) -> Comparisons:
    quantity = "ENATDAC's lead over EQNAC in the mean share of the optimum, over the three tasks,"
    yield Comparison(quantity, at_least(0.01), lead_over_tasks, on_all_tasks(evidence, *ACTOR_CRITICS))


@STOCHASTIC.claim(
    "robust_stochastic", "section 5", "The actor-critics solve the stochastic tasks more reliably than ESARSA."
)
def _(evidence: Evidence) -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        solved = [shares >= OPTIMAL for shares in on_all_tasks(evidence, algorithm, "esarsa")]
        quantity = f"{NAMES[algorithm]}'s lead over ESARSA in the share of runs that end optimal"
        yield Comparison(quantity, at_least(0.1), lead_over_tasks, solved)


def solves_grid(algorithms: tuple[str, ...], claimed: Range, evidence: Evidence) -> Comparisons:
    for algorithm in algorithms:
        optimal = share_of_optimum(evidence, "gridworld", algorithm) >= OPTIMAL
        yield Comparison(f"The share of {NAMES[algorithm]}'s runs that end optimal", claimed, mean, [optimal])


GRID.add(
    "grid_optimal",
    "appendix B.2",
    "ENATDAC and EQNAC robustly find the grid world's optimal policy.",
    partial(solves_grid, ACTOR_CRITICS, CONSISTENTLY),
    note=OUR_MAP,
)
GRID.add(
    "grid_esarsa_suboptimal",
    "appendix B.2",
    "ESARSA's grid-world policy is usually not optimal.",
    partial(solves_grid, ("esarsa",), at_most(0.5)),
    note=OUR_MAP,
)


@GRID.claim("grid_esarsa_slower", "appendix B.2", "ESARSA takes longer to converge in the grid world.", note=OUR_MAP)
def _(evidence: Evidence) -> Comparisons:
    def actions(algorithm: str) -> Array:
        return evidence.values(
            "gridworld",
            algorithm,
            "actions until optimal",
            lambda runs: first_time(runs, shares_of_optimum(runs) >= OPTIMAL),
        )

    for algorithm in ACTOR_CRITICS:
        quantity = f"The ratio of ESARSA's mean actions until it is optimal to {NAMES[algorithm]}'s"
        yield Comparison(quantity, CLEARLY_MORE, ratio, [actions("esarsa"), actions(algorithm)])


@GRID.claim(
    "grid_esarsa_varies",
    "appendix B.2",
    "ESARSA's grid-world result depends strongly on its initialisation.",
    note=OUR_MAP,
)
def _(evidence: Evidence) -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        samples = [around_own_mean(final(evidence, "gridworld", each, EXACT)) for each in ("esarsa", algorithm)]
        quantity = f"The excess of ESARSA's standard deviation of reward per step over {NAMES[algorithm]}'s"
        yield Comparison(quantity, at_least(MARGIN), spread_difference, samples)


@GRID.claim(
    "grid_esarsa_sensitive",
    "appendix B.2",
    "In the grid world ESARSA is much more sensitive to its settings.",
    note="We vary only the learning rates, which all three have.",
)
def _(evidence: Evidence) -> Comparisons:
    def loss(values: Array) -> Array:
        tuned, *detuned = np.moveaxis(mean(values), -1, 0)
        return np.asarray(tuned - np.mean(detuned, axis=0))

    def rewards(algorithm: str) -> Array:
        experiments = "gridworld", "gridworld_rates_low", "gridworld_rates_high"
        return stacked([final(evidence, each, algorithm, EXACT) for each in experiments])

    for algorithm in ACTOR_CRITICS:
        quantity = (
            "When the rates are three times too large or too small, "
            f"the reward per step that ESARSA loses beyond what {NAMES[algorithm]} loses"
        )
        samples = [rewards("esarsa"), rewards(algorithm)]
        yield Comparison(quantity, at_least(MARGIN), lambda rival, own: loss(rival) - loss(own), samples)
