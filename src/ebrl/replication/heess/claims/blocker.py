"""What Heess, Silver and Teh claim of the blocker task, in our words."""

import numpy as np

from ebrl.analysis.statistics import mean, median
from ebrl.replication.sources.evidence import SOURCES
from ebrl.replication.terms import ACTOR_CRITICS, CLEARLY_MORE, CONSISTENTLY, MARGIN, NAMES, REWARD
from ebrl.report.claims.declaring import Explanation, Reading, Topic
from ebrl.report.claims.evidence import Evidence, Measurable
from ebrl.report.claims.measures import difference, final, first_time, ratio
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, at_least, within
from ebrl.spaces.interface import Array

GOOD = -0.75  # more than two standard deviations below each of the paper's actor-critic means
OTHER_FEATURES = {
    "blocker_features_raw": "the raw state",
    "blocker_features_random_400": "400 random features",
    "blocker_features_random_1000": "1,000 random features",
}
OUR_FEATURES = "The paper does not say how its random features were drawn or scaled."
OUR_RULES = "The paper leaves out how the blockers move."
BOTH_READINGS = ("blocker", "blocker_rule_adjacent")
ADJACENT = Reading(
    "Under the rule `adjacent`, which we picked because it meets the paper's level",
    cause="The blockers' rule, which we had to guess: the claim holds under `adjacent`.",
    experiment="blocker_rule_adjacent",
)

BLOCKER = Topic("Heess et al.", SOURCES)


def lead(evidence: Evidence, experiment: str, first: str, second: str, claimed: Range) -> Comparison:
    quantity = f"{NAMES[first]}'s lead over {NAMES[second]} in mean reward per step"
    return Comparison(
        quantity, claimed, difference, [final(evidence, experiment, each, REWARD) for each in (first, second)]
    )


def above_fixed_roles(runs: Measurable) -> Array:
    from ebrl.tasks.heess.blocker import Blocker  # the Snakefile imports this module on every start

    return np.asarray(runs.final(REWARD) - Blocker().restricted_optima()["fixed roles"][REWARD])


def one_plateau(rival: str) -> Explanation:
    def test(evidence: Evidence) -> Comparisons:
        for algorithm in (*ACTOR_CRITICS, rival):
            gaps = evidence.values("blocker", algorithm, "final reward above fixed roles", above_fixed_roles)
            quantity = f"The lead of {NAMES[algorithm]}'s median run over the best policy with fixed roles"
            yield Comparison(quantity, within(MARGIN), median, [gaps])

    cause = (
        f"A plateau under our guess of the blockers' rule: the median runs of ENATDAC, EQNAC and {NAMES[rival]} "
        f"all stop within {MARGIN} of the best policy with fixed roles. The paper's actor-critics end above that."
    )
    return Explanation(cause, test)


def actions_until_good(evidence: Evidence, experiment: str, algorithm: str) -> Array:
    name = f"actions until {GOOD}"
    return evidence.values(experiment, algorithm, name, lambda runs: first_time(runs.curves(REWARD) >= GOOD))


def is_slower(evidence: Evidence, experiment: str, rival: str) -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        quantity = f"The ratio of {NAMES[rival]}'s mean actions until it reaches {GOOD} to {NAMES[algorithm]}'s"
        samples = [actions_until_good(evidence, experiment, each) for each in (rival, algorithm)]
        yield Comparison(quantity, CLEARLY_MORE, ratio, samples)


@BLOCKER.claim(
    "section 4",
    "ENATDAC and EQNAC consistently do well on the blocker task.",
    reads=dict.fromkeys(BOTH_READINGS, ACTOR_CRITICS),
    note=OUR_RULES,
    other_reading=ADJACENT,
)
def heess_blocker_consistent(evidence: Evidence, experiment: str = "blocker") -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        good = final(evidence, experiment, algorithm, REWARD) >= GOOD
        yield Comparison(
            f"The share of {NAMES[algorithm]}'s runs that end at {GOOD} or above", CONSISTENTLY, mean, [good]
        )


@BLOCKER.claim(
    "Fig. 4.2",
    "On the blocker task ENATDAC and EQNAC end at about -0.69 per step.",
    reads=dict.fromkeys(BOTH_READINGS, ACTOR_CRITICS),
    note=f"{OUR_RULES} The other reading is no independent test of this claim.",
    other_reading=ADJACENT,
)
def heess_blocker_level(evidence: Evidence, experiment: str = "blocker") -> Comparisons:
    closer_than_a_difference = within(2 * MARGIN, of=-0.69)
    for algorithm in ACTOR_CRITICS:
        rewards = final(evidence, experiment, algorithm, REWARD)
        yield Comparison(f"{NAMES[algorithm]}'s mean reward per step", closer_than_a_difference, mean, [rewards])


@BLOCKER.claim(
    "section 5",
    "ENATDAC and EQNAC do very much alike on the blocker task.",
    reads=dict.fromkeys(BOTH_READINGS, ACTOR_CRITICS),
    note=OUR_RULES,
    other_reading=ADJACENT,
)
def heess_blocker_alike(evidence: Evidence, experiment: str = "blocker") -> Comparisons:
    yield lead(evidence, experiment, "enatdac", "eqnac", within(MARGIN))


@BLOCKER.claim(
    "section 4",
    "ESARSA ends with worse blocker policies than the actor-critics.",
    reads=dict.fromkeys(BOTH_READINGS, (*ACTOR_CRITICS, "esarsa")),
    main=True,
    note=OUR_RULES,
    other_reading=ADJACENT,
    explanations=[one_plateau("esarsa")],
)
def heess_blocker_esarsa_lower(evidence: Evidence, experiment: str = "blocker") -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        yield lead(evidence, experiment, algorithm, "esarsa", at_least(MARGIN))


@BLOCKER.claim(
    "section 4",
    "ESARSA converges more slowly on the blocker task.",
    reads=dict.fromkeys(BOTH_READINGS, (*ACTOR_CRITICS, "esarsa")),
    note=OUR_RULES,
    other_reading=ADJACENT,
)
def heess_blocker_esarsa_slower(evidence: Evidence, experiment: str = "blocker") -> Comparisons:
    return is_slower(evidence, experiment, "esarsa")


@BLOCKER.claim(
    "section 4",
    "The network ends with worse blocker policies than the actor-critics.",
    reads=dict.fromkeys(BOTH_READINGS, (*ACTOR_CRITICS, "nn")),
    note=OUR_RULES,
    other_reading=ADJACENT,
    explanations=[one_plateau("nn")],
)
def heess_blocker_nn_lower(evidence: Evidence, experiment: str = "blocker") -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        yield lead(evidence, experiment, algorithm, "nn", at_least(MARGIN))


@BLOCKER.claim(
    "section 4",
    "The network converges more slowly on the blocker task.",
    reads=dict.fromkeys(BOTH_READINGS, (*ACTOR_CRITICS, "nn")),
    note=OUR_RULES,
    other_reading=ADJACENT,
)
def heess_blocker_nn_slower(evidence: Evidence, experiment: str = "blocker") -> Comparisons:
    return is_slower(evidence, experiment, "nn")


def enatdac_in(evidence: Evidence, *experiments: str) -> list[Array]:
    return [final(evidence, each, "enatdac", REWARD) for each in experiments]


@BLOCKER.claim(
    "section 4",
    "Poor state features can clearly lower ENATDAC's final performance.",
    reads=dict.fromkeys(["blocker", *OTHER_FEATURES], ("enatdac",)),
)
def heess_features_matter(evidence: Evidence) -> Comparisons:
    def lead_over_worst(energy: Array, *others: Array) -> Array:
        return np.asarray(mean(energy) - np.min([mean(other) for other in others], axis=0))

    quantity = "The lead of the energy-based features over the worst of the others, in mean reward per step,"
    yield Comparison(quantity, at_least(MARGIN), lead_over_worst, enatdac_in(evidence, "blocker", *OTHER_FEATURES))


def energy_lead(evidence: Evidence, study: str, claimed: Range) -> Comparison:
    quantity = f"The lead of the energy-based features over {OTHER_FEATURES[study]}, in mean reward per step,"
    return Comparison(quantity, claimed, difference, enatdac_in(evidence, "blocker", study))


@BLOCKER.claim(
    "section 4",
    "Energy-based state features beat the raw state and few random features.",
    reads={"blocker": ["enatdac"], "blocker_features_raw": ["enatdac"], "blocker_features_random_400": ["enatdac"]},
    note=OUR_FEATURES,
)
def heess_features_energy(evidence: Evidence) -> Comparisons:
    yield energy_lead(evidence, "blocker_features_raw", at_least(MARGIN))
    yield energy_lead(evidence, "blocker_features_random_400", at_least(MARGIN))


@BLOCKER.claim(
    "section 4",
    "Many well-scaled random features equal the energy-based ones.",
    reads={"blocker": ["enatdac"], "blocker_features_random_1000": ["enatdac"]},
    note=OUR_FEATURES,
)
def heess_features_random(evidence: Evidence) -> Comparisons:
    yield energy_lead(evidence, "blocker_features_random_1000", within(MARGIN))


@BLOCKER.claim(
    "section 5",
    "K = L = 1 is enough for good results on the blocker task.",
    reads={"blocker": ["enatdac"], "blocker_samples_5": ["enatdac"]},
)
def heess_one_sample(evidence: Evidence) -> Comparisons:
    quantity = "At equal settings, the change in mean reward per step from five samples to one"
    samples = enatdac_in(evidence, "blocker", "blocker_samples_5")
    yield Comparison(quantity, at_least(-MARGIN), difference, samples, paired=True)


def reuse_slows(evidence: Evidence) -> Comparisons:
    quantity = f"At equal settings, the factor by which reuse changes the mean actions until ENATDAC reaches {GOOD}"
    samples = [actions_until_good(evidence, each, "enatdac") for each in ("blocker_samples_reused", "blocker")]
    yield Comparison(quantity, CLEARLY_MORE, ratio, samples, paired=True)


@BLOCKER.claim(
    "section 5",
    "Reusing samples leaves ENATDAC's performance unchanged.",
    reads={"blocker": ["enatdac"], "blocker_samples_reused": ["enatdac"]},
    note="The paper does not say on which task; we use the blocker.",
    explanations=[Explanation("Reuse does have an effect: at equal settings it slows learning.", reuse_slows)],
)
def heess_reused_samples(evidence: Evidence) -> Comparisons:
    quantity = "At equal settings, the change in mean reward per step when samples are reused"
    samples = enatdac_in(evidence, "blocker_samples_reused", "blocker")
    yield Comparison(quantity, within(MARGIN), difference, samples, paired=True)
