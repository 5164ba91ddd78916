"""The claims of Heess, Silver and Teh (2012), in our words. docs/claims.md explains the margins."""

from functools import partial

import numpy as np

from ebrl.checks.interface import Array
from ebrl.report.behaviour import ONE_WAY_SHARE, turns_one_way
from ebrl.report.claims.measures import (
    at,
    difference,
    final,
    ratio,
    spread_difference,
    time_to_reach,
    tuning_scores,
)
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, Work, at_least, at_most, within
from ebrl.report.known_values import known_optimum
from ebrl.report.published import BLOCKER_FINAL
from ebrl.report.results import Results
from ebrl.report.statistics import mean, median

STOCHASTIC = ("stochastic_1", "stochastic_2", "stochastic_3")
ACTOR_CRITICS = ("enatdac", "eqnac")
NEAR_OPTIMAL = 0.95  # of the optimum, on the stochastic tasks
MARGIN = 0.01  # in reward per step: the paper calls a gap of 0.005 very similar, and one of 0.02 a difference
GOOD_BLOCKER = -0.75  # more than two standard deviations below each of the paper's actor-critic means
CONSISTENTLY = at_least(0.9)  # nine runs in ten
SOME = at_least(0.1)  # one run in ten
CLEARLY_MORE = at_least(1.1)

PAPER = Work("heess", "Heess et al.")


def best_reward(results: Results, experiment: str, algorithm: str) -> float:
    return known_optimum(results.runs(experiment, algorithm))["reward_per_step"]


def share_of_optimum(results: Results, experiment: str, algorithm: str) -> Array:
    return final(results, experiment, algorithm) / best_reward(results, experiment, algorithm)


def typical_share(algorithm: str, experiments: tuple[str, ...], claimed: Range, results: Results) -> Comparisons:
    for experiment in experiments:
        shares = share_of_optimum(results, experiment, algorithm)
        yield Comparison(f"{algorithm}'s median share of the optimum on {experiment}", claimed, median, [shares])


PAPER.add(
    "enatdac_stochastic",
    "section 4",
    "ENATDAC finds the optimal policy on all three stochastic tasks.",
    partial(typical_share, "enatdac", STOCHASTIC, at_least(NEAR_OPTIMAL)),
)
PAPER.add(
    "eqnac_stochastic",
    "section 4",
    "EQNAC finds the optimal policy on all three stochastic tasks.",
    partial(typical_share, "eqnac", STOCHASTIC, at_least(NEAR_OPTIMAL)),
)
PAPER.add(
    "esarsa_stochastic_1",
    "section 4",
    "ESARSA finds the optimal policy on stochastic task 1.",
    partial(typical_share, "esarsa", STOCHASTIC[:1], at_least(NEAR_OPTIMAL)),
)
PAPER.add(
    "esarsa_stochastic_2_3",
    "sections 4, 5",
    "ESARSA misses the optimum on stochastic tasks 2 and 3.",
    partial(typical_share, "esarsa", STOCHASTIC[1:], at_most(NEAR_OPTIMAL)),
)
PAPER.add(
    "nn_stochastic",
    "section 4",
    "The network does very poorly on the stochastic tasks.",
    partial(typical_share, "nn", STOCHASTIC, at_most(0.5)),
)


@PAPER.claim("nn_ten_eighths", "appendix B.1", "On stochastic task 1 the network ends at a reward of 10/8.")
def _(results: Results) -> Comparisons:
    yield Comparison("nn's mean reward", within(0.0625, of=1.25), mean, [final(results, "stochastic_1", "nn")])


@PAPER.claim("esarsa_longer", "footnote 3", "Training ESARSA for longer helps a little on task 2, and not on task 3.")
def _(results: Results) -> Comparisons:
    for experiment, claimed in (("stochastic_2", Range(0.01, 0.25)), ("stochastic_3", within(0.01))):
        metric = results.spec(experiment, "esarsa").score
        last = results.curves(experiment, "esarsa", metric, whole=True).to_numpy()[:, -1]
        gain = (last - final(results, experiment, "esarsa")) / best_reward(results, experiment, "esarsa")
        yield Comparison(f"mean gain on {experiment}, as a share of the optimum", claimed, mean, [gain])


@PAPER.claim(
    "enatdac_ahead_stochastic", "section 5", "ENATDAC does slightly better than EQNAC on the stochastic tasks."
)
def _(results: Results) -> Comparisons:
    shares = [np.mean([share_of_optimum(results, task, each) for task in STOCHASTIC], 0) for each in ACTOR_CRITICS]
    yield Comparison("enatdac minus eqnac in mean share of the optimum", at_least(0.01), difference, shares)


@PAPER.claim(
    "robust_stochastic", "section 5", "The actor-critics solve the stochastic tasks more reliably than ESARSA."
)
def _(results: Results) -> Comparisons:
    def solved(algorithm: str) -> Array:
        return np.asarray(
            np.mean([share_of_optimum(results, task, algorithm) >= NEAR_OPTIMAL for task in STOCHASTIC], 0)
        )

    for algorithm in ACTOR_CRITICS:
        quantity = f"{algorithm} minus esarsa in the share of runs within 5% of the optimum"
        yield Comparison(quantity, SOME, difference, [solved(algorithm), solved("esarsa")])


@PAPER.claim("blocker_consistent", "section 4", "ENATDAC and EQNAC consistently do well on the blocker task.")
def _(results: Results) -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        good = final(results, "blocker", algorithm) >= GOOD_BLOCKER
        yield Comparison(f"share of {algorithm}'s runs that reach {GOOD_BLOCKER}", CONSISTENTLY, mean, [good])


@PAPER.claim("blocker_level", "Fig. 4.2", "On the blocker task ENATDAC and EQNAC end at about -0.69 per step.")
def _(results: Results) -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        claimed = within(MARGIN, of=BLOCKER_FINAL[algorithm])
        yield Comparison(f"{algorithm}'s mean reward per step", claimed, mean, [final(results, "blocker", algorithm)])


@PAPER.claim("blocker_alike", "section 5", "ENATDAC and EQNAC do very much alike on the blocker task.")
def _(results: Results) -> Comparisons:
    samples = [final(results, "blocker", algorithm) for algorithm in ACTOR_CRITICS]
    yield Comparison("enatdac minus eqnac in mean reward per step", within(MARGIN), difference, samples)


def ends_lower(rival: str, results: Results) -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        samples = [final(results, "blocker", each) for each in (algorithm, rival)]
        yield Comparison(f"{algorithm} minus {rival} in mean reward per step", at_least(MARGIN), difference, samples)


def is_slower(rival: str, experiment: str, results: Results) -> Comparisons:
    level = GOOD_BLOCKER if experiment == "blocker" else best_reward(results, experiment, rival) - MARGIN
    for algorithm in ACTOR_CRITICS:
        samples = [time_to_reach(results, experiment, each, level) for each in (rival, algorithm)]
        yield Comparison(f"{rival} over {algorithm} in mean actions to reach {level:.3f}", CLEARLY_MORE, ratio, samples)


for _rival, _name in (("esarsa", "ESARSA"), ("nn", "The network")):
    PAPER.add(
        f"blocker_{_rival}_lower",
        "section 4",
        f"{_name} ends with worse blocker policies than the actor-critics.",
        partial(ends_lower, _rival),
    )
    PAPER.add(
        f"blocker_{_rival}_slower",
        "section 4",
        f"{_name} converges more slowly on the blocker task.",
        partial(is_slower, _rival, "blocker"),
    )


def against_main(study: str, claimed: Range, results: Results) -> Comparisons:
    samples = [final(results, experiment, "enatdac") for experiment in ("blocker", study)]
    yield Comparison(f"blocker minus {study} in enatdac's mean reward per step", claimed, difference, samples)


@PAPER.claim("features_matter", "section 4", "Poor state features can clearly lower ENATDAC's final performance.")
def _(results: Results) -> Comparisons:
    def lead_over_worst(energy: Array, *others: Array) -> Array:
        return np.asarray(mean(energy) - np.min([mean(other) for other in others], axis=0))

    names = ("blocker", "blocker_features_raw", "blocker_features_random_400", "blocker_features_random_1000")
    quantity = "energy-based minus the worst other features in mean reward per step"
    yield Comparison(quantity, at_least(MARGIN), lead_over_worst, [final(results, name, "enatdac") for name in names])


@PAPER.claim("features_energy", "section 4", "Energy-based state features beat the raw state and few random features.")
def _(results: Results) -> Comparisons:
    for study in ("blocker_features_raw", "blocker_features_random_400"):
        yield from against_main(study, at_least(MARGIN), results)


PAPER.add(
    "features_random",
    "section 4",
    "Many well-scaled random features equal the energy-based ones.",
    partial(against_main, "blocker_features_random_1000", within(MARGIN)),
)
PAPER.add(
    "one_sample",
    "section 5",
    "K = L = 1 is enough: more samples add nothing on the blocker task.",
    partial(against_main, "blocker_samples_5", at_least(-MARGIN)),
)
PAPER.add(
    "reused_samples",
    "section 5",
    "Reusing samples leaves ENATDAC's performance unchanged.",
    partial(against_main, "blocker_samples_reused", within(MARGIN)),
)


@PAPER.claim("eqnac_cheaper", "section 5", "EQNAC costs less per step than ENATDAC.")
def _(results: Results) -> Comparisons:
    for experiment in ("blocker", "octopus"):
        samples = [final(results, experiment, each, "policy_samples_per_step") for each in ACTOR_CRITICS]
        yield Comparison(f"enatdac over eqnac in policy samples per step on {experiment}", CLEARLY_MORE, ratio, samples)


@PAPER.claim("octopus_esarsa", "section 4", "On the octopus the policy-gradient methods clearly beat ESARSA.")
def _(results: Results) -> Comparisons:
    for algorithm in (*ACTOR_CRITICS, "nn"):
        samples = [final(results, "octopus", each) for each in ("esarsa", algorithm)]
        yield Comparison(f"esarsa over {algorithm} in mean steps to the target", CLEARLY_MORE, ratio, samples)


@PAPER.claim("octopus_hits", "sections 4, 5", "ENATDAC and the network learn to hit the target consistently.")
def _(results: Results) -> Comparisons:
    for algorithm in ("enatdac", "nn"):
        reliable = final(results, "octopus", algorithm, "termination_rate") >= 0.95
        yield Comparison(f"share of {algorithm}'s runs that hit in 95% of episodes", CONSISTENTLY, mean, [reliable])


@PAPER.claim(
    "octopus_trapped", "section 4, appendix B.4", "Some ENATDAC runs get trapped turning the arm only one way."
)
def _(results: Results) -> Comparisons:
    trapped = turns_one_way(results.final("octopus", "enatdac", "counterclockwise_share")).to_numpy()
    yield Comparison(f"share of runs that turn one way in {ONE_WAY_SHARE:.0%} of episodes", SOME, mean, [trapped])


@PAPER.claim("octopus_eqnac", "section 4", "EQNAC's octopus policies are slightly worse, but mostly hit the target.")
def _(results: Results) -> Comparisons:
    samples = [final(results, "octopus", each) for each in ("eqnac", "enatdac")]
    yield Comparison("eqnac over enatdac in mean steps to the target", Range(1, 1.5), ratio, samples)
    hits = final(results, "octopus", "eqnac", "termination_rate")
    yield Comparison("eqnac's share of episodes that hit", at_least(0.5), mean, [hits])


@PAPER.claim("octopus_consistency", "section 5", "ENATDAC is more consistent than EQNAC on the octopus.")
def _(results: Results) -> Comparisons:
    samples = [final(results, "octopus", each) for each in ("eqnac", "enatdac")]
    quantity = "eqnac minus enatdac in the standard deviation of steps over runs"
    yield Comparison(quantity, at_least(1), spread_difference, samples)


def solves_grid(algorithms: tuple[str, ...], claimed: Range, results: Results) -> Comparisons:
    for algorithm in algorithms:
        optimal = final(results, "gridworld", algorithm) >= best_reward(results, "gridworld", algorithm) - MARGIN
        yield Comparison(f"share of {algorithm}'s runs within {MARGIN} of the optimum", claimed, mean, [optimal])


PAPER.add(
    "grid_optimal",
    "appendix B.2",
    "ENATDAC and EQNAC robustly find the grid world's optimal policy.",
    partial(solves_grid, ACTOR_CRITICS, CONSISTENTLY),
)
PAPER.add(
    "grid_esarsa_suboptimal",
    "appendix B.2",
    "ESARSA's grid-world policy is usually not optimal.",
    partial(solves_grid, ("esarsa",), at_most(0.5)),
)
PAPER.add(
    "grid_esarsa_slower",
    "appendix B.2",
    "ESARSA takes longer to converge in the grid world.",
    partial(is_slower, "esarsa", "gridworld"),
)


@PAPER.claim("grid_esarsa_varies", "appendix B.2", "ESARSA's grid-world result depends strongly on its initialisation.")
def _(results: Results) -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        samples = [final(results, "gridworld", each) for each in ("esarsa", algorithm)]
        quantity = f"esarsa minus {algorithm} in the standard deviation of reward per step over runs"
        yield Comparison(quantity, at_least(MARGIN), spread_difference, samples)


def is_touchier(experiments: tuple[str, ...], results: Results) -> Comparisons:
    def workable(gains: Array) -> Array:
        """The share of settings that gain at least 90% of what the algorithm's best one does."""
        means = mean(gains)
        return mean(means >= 0.9 * means.max(axis=-1, keepdims=True))

    def gains(experiment: str, algorithm: str) -> Array:
        spec = results.spec(experiment, algorithm)
        worst = spec.scored.definition.worst_values(spec.scored.measurement)[spec.score]
        return np.asarray(np.abs(tuning_scores(results, experiment, algorithm) - worst))

    for experiment in experiments:
        for algorithm in ACTOR_CRITICS:
            quantity = f"{algorithm} minus esarsa in the share of swept settings that work on {experiment}"
            samples = [gains(experiment, each) for each in (algorithm, "esarsa")]
            yield Comparison(quantity, SOME, lambda own, rival: workable(own) - workable(rival), samples)


PAPER.add(
    "grid_esarsa_sensitive",
    "appendix B.2",
    "In the grid world ESARSA is much more sensitive to its settings.",
    partial(is_touchier, ("gridworld",)),
)
PAPER.add(
    "esarsa_sensitive",
    "section 5",
    "ESARSA is the more sensitive on the blocker and the octopus too.",
    partial(is_touchier, ("blocker", "octopus")),
)


@PAPER.claim("esarsa_diverges", "section 5", "ESARSA's poor runs suffer from divergence (put forward as a suspicion).")
def _(results: Results) -> Comparisons:
    def growing(experiment: str) -> Array:
        half, end = (at(results, experiment, "esarsa", "max_abs_theta", share) for share in (0.5, 1))
        return np.asarray(end >= 1.5 * half)

    def on_either(first: Array, second: Array) -> Array:
        return np.asarray(np.maximum(mean(first), mean(second)))

    quantity = "share of runs whose largest weight grows by half in the second half, on blocker or octopus"
    yield Comparison(quantity, SOME, on_either, [growing("blocker"), growing("octopus")])
