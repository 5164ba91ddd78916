"""What Heess, Silver and Teh claim of the stochastic tasks, in our words."""

from collections.abc import Sequence

import numpy as np

from ebrl.analysis.statistics import Statistic, mean, median
from ebrl.replication.sources.evidence import SOURCES
from ebrl.replication.terms import ACTOR_CRITICS, EXACT, NAMES, OPTIMAL, OPTIMAL_MEAN
from ebrl.report.claims.declaring import Explanation, Reading, Topic
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import difference, final, share_of_optimum
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, at_least, at_most, within
from ebrl.spaces.interface import Array

TASKS = ("stochastic_1", "stochastic_2", "stochastic_3")
MEDIAN_RUN = Reading(
    "For the median run", cause="A minority of failed runs: the claim holds for the median run.", statistic=median
)

STOCHASTIC = Topic("Heess et al.", SOURCES)


def typical_share(
    evidence: Evidence, algorithm: str, tasks: Sequence[str], claimed: Range, statistic: Statistic = mean
) -> Comparisons:
    for task in tasks:
        number = task.split("_")[1]
        quantity = f"The {statistic.__name__} share of the optimum that {NAMES[algorithm]} earns on task {number}"
        yield Comparison(quantity, claimed, statistic, [share_of_optimum(evidence, task, algorithm)])


@STOCHASTIC.claim(
    "section 4",
    "ENATDAC finds the optimal policy on all three stochastic tasks.",
    reads=dict.fromkeys([*TASKS, "stochastic_3_samples_5"], ("enatdac",)),
    main=True,
    other_reading=Reading(
        "With K = L = 5 on task 3, where the paper has 1",
        cause=(
            "The noise of scores from one sample: with five, the claim holds. "
            "We do not know how the paper's runs escape that noise."
        ),
        third="stochastic_3_samples_5",
    ),
)
def heess_enatdac_stochastic(evidence: Evidence, third: str = "stochastic_3") -> Comparisons:
    return typical_share(evidence, "enatdac", [*TASKS[:2], third], at_least(OPTIMAL_MEAN))


@STOCHASTIC.claim(
    "section 4",
    "EQNAC finds the optimal policy on all three stochastic tasks.",
    reads=dict.fromkeys(TASKS, ("eqnac",)),
    main=True,
    other_reading=MEDIAN_RUN,
)
def heess_eqnac_stochastic(evidence: Evidence, statistic: Statistic = mean) -> Comparisons:
    return typical_share(evidence, "eqnac", TASKS, at_least(OPTIMAL_MEAN), statistic)


@STOCHASTIC.claim(
    "section 4",
    "ESARSA finds the optimal policy on stochastic task 1.",
    reads={"stochastic_1": ["esarsa"]},
    note="The form of its cooling is our guess.",
)
def heess_esarsa_stochastic_1(evidence: Evidence) -> Comparisons:
    return typical_share(evidence, "esarsa", TASKS[:1], at_least(OPTIMAL_MEAN))


@STOCHASTIC.claim(
    "sections 4, 5",
    "ESARSA misses the optimum on stochastic tasks 2 and 3.",
    reads={"stochastic_2": ["esarsa"], "stochastic_3": ["esarsa"]},
    main=True,
)
def heess_esarsa_stochastic_2_3(evidence: Evidence) -> Comparisons:
    return typical_share(evidence, "esarsa", TASKS[1:], at_most(OPTIMAL_MEAN))


@STOCHASTIC.claim(
    "section 4", "The network does very poorly on the stochastic tasks.", reads=dict.fromkeys(TASKS, ("nn",)), main=True
)
def heess_nn_stochastic(evidence: Evidence) -> Comparisons:
    return typical_share(evidence, "nn", TASKS, at_most(0.5))


@STOCHASTIC.claim(
    "appendix B.1", "On stochastic task 1 the network ends at a reward of 10/8.", reads={"stochastic_1": ["nn"]}
)
def heess_nn_ten_eighths(evidence: Evidence) -> Comparisons:
    rewards = final(evidence, "stochastic_1", "nn", EXACT)
    yield Comparison("The network's mean reward per step", within(0.0625, of=1.25), mean, [rewards])


@STOCHASTIC.claim(
    "footnote 3",
    "Training ESARSA for longer helps a little on task 2, and not on task 3.",
    reads={"stochastic_2": ["esarsa"], "stochastic_3": ["esarsa"]},
    note="We hold its temperature after 20,000 actions; the paper does not say what it did.",
)
def heess_esarsa_longer(evidence: Evidence) -> Comparisons:
    # The paper calls a gain of 0.15 a little help, and one of 0.02 none.
    for task, claimed in ((2, Range(0.05, 0.25)), (3, at_most(0.05))):
        last, first = (share_of_optimum(evidence, f"stochastic_{task}", "esarsa", whole) for whole in (True, False))
        yield Comparison(f"The mean gain on task {task}, as a share of the optimum,", claimed, mean, [last - first])


def on_all_tasks(evidence: Evidence, *algorithms: str) -> list[Array]:
    return [share_of_optimum(evidence, task, each) for each in algorithms for task in TASKS]


def lead_over_tasks(*samples: Array) -> Array:
    """Returns the mean lead of the first algorithm's three samples over the second's."""
    return np.asarray(np.mean(list(map(difference, samples[:3], samples[3:])), axis=0))


def five_samples_help(evidence: Evidence) -> Comparisons:
    one, five = (share_of_optimum(evidence, each, "enatdac") for each in ("stochastic_3", "stochastic_3_samples_5"))
    eqnac = share_of_optimum(evidence, "stochastic_3", "eqnac")
    share = "in the mean share of the optimum on task 3"
    yield Comparison(f"ENATDAC's lead over EQNAC {share}", at_most(0), difference, [one, eqnac])
    yield Comparison(f"ENATDAC's gain from five samples {share}", at_least(0.01), difference, [five, one], paired=True)


@STOCHASTIC.claim(
    "section 5",
    "ENATDAC does slightly better than EQNAC on the stochastic tasks.",
    reads=dict.fromkeys(TASKS, ACTOR_CRITICS) | {"stochastic_3_samples_5": ("enatdac",)},
    explanations=[
        Explanation(
            "The noise of scores from one sample: on task 3 ENATDAC trails EQNAC with one, and does better with five.",
            five_samples_help,
        )
    ],
)
def heess_enatdac_ahead_stochastic(evidence: Evidence) -> Comparisons:
    quantity = "ENATDAC's lead over EQNAC in the mean share of the optimum, over the three tasks,"
    yield Comparison(quantity, at_least(0.01), lead_over_tasks, on_all_tasks(evidence, *ACTOR_CRITICS))


@STOCHASTIC.claim(
    "section 5",
    "The actor-critics solve the stochastic tasks more reliably than ESARSA.",
    reads=dict.fromkeys(TASKS, (*ACTOR_CRITICS, "esarsa")),
)
def heess_robust_stochastic(evidence: Evidence) -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        solved = [shares >= OPTIMAL for shares in on_all_tasks(evidence, algorithm, "esarsa")]
        quantity = f"{NAMES[algorithm]}'s lead over ESARSA in the share of runs that end optimal"
        yield Comparison(quantity, at_least(0.1), lead_over_tasks, solved)
