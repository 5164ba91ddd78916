"""What Heess, Silver and Teh claim of the blocker task, in our words."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ebrl.analysis.statistics import mean
from ebrl.replication.terms import ACTOR_CRITICS, CLEARLY_MORE, CONSISTENTLY, MARGIN, NAMES
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import difference, final, first_time, ratio
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, at_least, within
from ebrl.report.claims.works import Reading, Work
from ebrl.spaces.interface import Array

REWARD = "reward_per_step"
GOOD = -0.75  # more than two standard deviations below each of the paper's actor-critic means
OTHER_FEATURES = {
    "blocker_features_raw": "the raw state",
    "blocker_features_random_400": "400 random features",
    "blocker_features_random_1000": "1,000 random features",
}
OUR_FEATURES = "The paper does not say how its random features were drawn or scaled."

BLOCKER = Work("heess", "Heess et al.")


def add_ranking(name: str, place: str, text: str, criterion: Callable[..., Comparisons], main: bool = False) -> None:
    BLOCKER.add(
        name,
        place,
        text,
        partial(criterion, "blocker"),
        main=main,
        note="The paper leaves out how the blockers move, and in what order the agents start.",
        other_reading=Reading("With the agents in left-to-right order", partial(criterion, "blocker_sorted_starts")),
    )


def consistent(experiment: str, evidence: Evidence) -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        good = final(evidence, experiment, algorithm, REWARD) >= GOOD
        yield Comparison(
            f"The share of {NAMES[algorithm]}'s runs that end at {GOOD} or above", CONSISTENTLY, mean, [good]
        )


def lead(pairs: list[tuple[str, str]], claimed: Range, experiment: str, evidence: Evidence) -> Comparisons:
    for pair in pairs:
        quantity = f"{NAMES[pair[0]]}'s lead over {NAMES[pair[1]]} in mean reward per step"
        yield Comparison(quantity, claimed, difference, [final(evidence, experiment, each, REWARD) for each in pair])


def is_slower(rival: str, experiment: str, evidence: Evidence) -> Comparisons:
    def actions(algorithm: str) -> Array:
        name = f"actions until {GOOD}"
        return evidence.values(experiment, algorithm, name, lambda runs: first_time(runs, runs.curves(REWARD) >= GOOD))

    for algorithm in ACTOR_CRITICS:
        quantity = f"The ratio of {NAMES[rival]}'s mean actions until it reaches {GOOD} to {NAMES[algorithm]}'s"
        yield Comparison(quantity, CLEARLY_MORE, ratio, [actions(rival), actions(algorithm)])


add_ranking(
    "blocker_consistent", "section 4", "ENATDAC and EQNAC consistently do well on the blocker task.", consistent
)
BLOCKER.add(
    "blocker_level",
    "Fig. 4.2",
    "On the blocker task ENATDAC and EQNAC end at about -0.69 per step.",
    "The value is a second-hand reading of a figure, and both the blockers' rule and the measure are our guess.",
)
add_ranking(
    "blocker_alike",
    "section 5",
    "ENATDAC and EQNAC do very much alike on the blocker task.",
    partial(lead, [ACTOR_CRITICS], within(MARGIN)),
)
for _rival, _name in (("esarsa", "ESARSA"), ("nn", "The network")):
    add_ranking(
        f"blocker_{_rival}_lower",
        "section 4",
        f"{_name} ends with worse blocker policies than the actor-critics.",
        partial(lead, [(each, _rival) for each in ACTOR_CRITICS], at_least(MARGIN)),
        main=_rival == "esarsa",
    )
    add_ranking(
        f"blocker_{_rival}_slower",
        "section 4",
        f"{_name} converges more slowly on the blocker task.",
        partial(is_slower, _rival),
    )


def enatdac_in(evidence: Evidence, *experiments: str) -> list[Array]:
    return [final(evidence, each, "enatdac", REWARD) for each in experiments]


@BLOCKER.claim("features_matter", "section 4", "Poor state features can clearly lower ENATDAC's final performance.")
def _(evidence: Evidence) -> Comparisons:
    def lead_over_worst(energy: Array, *others: Array) -> Array:
        return np.asarray(mean(energy) - np.min([mean(other) for other in others], axis=0))

    quantity = "The lead of the energy-based features over the worst of the others, in mean reward per step,"
    yield Comparison(quantity, at_least(MARGIN), lead_over_worst, enatdac_in(evidence, "blocker", *OTHER_FEATURES))


def energy_leads(studies: list[str], claimed: Range, evidence: Evidence) -> Comparisons:
    for study in studies:
        quantity = f"The lead of the energy-based features over {OTHER_FEATURES[study]}, in mean reward per step,"
        yield Comparison(quantity, claimed, difference, enatdac_in(evidence, "blocker", study))


BLOCKER.add(
    "features_energy",
    "section 4",
    "Energy-based state features beat the raw state and few random features.",
    partial(energy_leads, ["blocker_features_raw", "blocker_features_random_400"], at_least(MARGIN)),
    note=OUR_FEATURES,
)
BLOCKER.add(
    "features_random",
    "section 4",
    "Many well-scaled random features equal the energy-based ones.",
    partial(energy_leads, ["blocker_features_random_1000"], within(MARGIN)),
    note=OUR_FEATURES,
)


@BLOCKER.claim("one_sample", "section 5", "K = L = 1 is enough for good results on the blocker task.")
def _(evidence: Evidence) -> Comparisons:
    quantity = "At equal settings, the change in mean reward per step from five samples to one"
    samples = enatdac_in(evidence, "blocker", "blocker_samples_5")
    yield Comparison(quantity, at_least(-MARGIN), difference, samples, paired=True)


@BLOCKER.claim(
    "reused_samples",
    "section 5",
    "Reusing samples leaves ENATDAC's performance unchanged.",
    note="The paper does not say on which task; we use the blocker.",
)
def _(evidence: Evidence) -> Comparisons:
    quantity = "At equal settings, the change in mean reward per step when samples are reused"
    samples = enatdac_in(evidence, "blocker_samples_reused", "blocker")
    yield Comparison(quantity, within(MARGIN), difference, samples, paired=True)
