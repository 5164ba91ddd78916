"""The claims of Lehnert (2016), in our words: in the author's variants and at the stated settings, unless said.

Q-learning is `q_rho`, which is what the author ran. Times are given as shares of our runs: 500 updates on
Baird's star, 500 episodes of Mountain Car and 1,000 of the Acrobot.
"""

from functools import partial
from itertools import combinations

import numpy as np

from ebrl.checks.interface import Array
from ebrl.report.claims.measures import at, during, final, paired_ratio, ratio
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, Work, at_least, at_most, within
from ebrl.report.results import Results
from ebrl.report.statistics import mean
from ebrl.tasks.baird import BairdStar
from ebrl.training.evaluation import projected_errors

BAIRD, CAR, ACROBOT = "baird_sampled_stated", "mountain_car_author_stated", "acrobot_author_stated"
GRADIENT = ("gq", "pgq")
LENGTH = "episode_length"
CLEARLY_MORE, CLEARLY_LESS = at_least(1.1), at_most(0.9)

THESIS = Work("lehnert", "Lehnert")


def compared(
    experiment: str, metric: str, first: str, others: tuple[str, ...], claimed: Range, results: Results
) -> Comparisons:
    for other in others:
        samples = [final(results, experiment, algorithm, metric) for algorithm in (first, other)]
        yield Comparison(f"{first} over {other} in mean final {metric}", claimed, ratio, samples)


def growth(results: Results, experiment: str, algorithm: str, since: float) -> Array:
    """The largest action value at the end and at an earlier time, for `paired_ratio`."""
    return np.array([at(results, experiment, algorithm, "max_abs_q", share) for share in (1, since)])


@THESIS.claim("baird_q_diverges", "section 4.1", "On Baird's star Q-learning diverges, and does so monotonically.")
def _(results: Results) -> Comparisons:
    def rising_share(curves: Array) -> Array:
        return mean(np.diff(mean(curves), axis=-1) > 0)

    curves = results.curves(BAIRD, "q_rho", "max_abs_q").to_numpy().T
    yield Comparison("mean max_abs_q, last over first evaluation", at_least(2), paired_ratio, [curves[[-1, 0]]])
    yield Comparison("share of twentieths of the run over which it rises", at_least(0.95), rising_share,
                     [curves[:: max(1, len(curves) // 20)]])  # fmt: skip


@THESIS.claim("baird_low_error", "sections 4.1, 5.1", "On Baird's star GQ and PGQ converge to a low error.")
def _(results: Results) -> Comparisons:
    for algorithm in GRADIENT:
        task, settings = BairdStar(), results.runs(BAIRD, algorithm).settings
        initial = projected_errors(task, task.tables(), np.asarray(task.interface().initial_theta), settings)
        shares = final(results, BAIRD, algorithm) / initial["mspbe"]
        yield Comparison(f"{algorithm}'s mean final over initial mspbe", at_most(0.01), mean, [shares])


THESIS.add(
    "baird_pgq_mspbe",
    "section 4.1",
    "On Baird's star PGQ ends with a lower MSPBE than GQ.",
    partial(compared, BAIRD, "mspbe", "pgq", ("gq",), CLEARLY_LESS),
)
THESIS.add(
    "baird_pgq_values",
    "section 4.1",
    "On Baird's star PGQ ends with lower action values than GQ.",
    partial(compared, BAIRD, "max_abs_q", "pgq", ("gq",), CLEARLY_LESS),
)


@THESIS.claim(
    "baird_flat", "section 4.1", "GQ's and PGQ's action values level off after about 150 updates, short of 0."
)
def _(results: Results) -> Comparisons:
    for algorithm in GRADIENT:
        pairs = growth(results, BAIRD, algorithm, since=0.3)
        yield Comparison(f"{algorithm}'s mean max_abs_q, update 500 over 150", within(0.1, of=1), paired_ratio, [pairs])
        yield Comparison(f"{algorithm}'s mean final max_abs_q", at_least(1), mean, [pairs[0]])


def gq_worsens(experiment: str, around: float, results: Results) -> Comparisons:
    earlier = during(results, experiment, "gq", LENGTH, 0.8 * around, 1.2 * around)
    pairs = np.array([final(results, experiment, "gq"), earlier])
    yield Comparison("gq's mean episode_length, last tenth over then", CLEARLY_MORE, paired_ratio, [pairs])


def solutions_differ(experiment: str, results: Results) -> Comparisons:
    def larger_over_smaller(first: Array, second: Array) -> Array:
        return np.asarray(np.maximum(ratio(first, second), ratio(second, first)))

    for pair in combinations(("q_rho", *GRADIENT), 2):
        samples = [final(results, experiment, algorithm, "theta_l1") for algorithm in pair]
        quantity = f"{' and '.join(pair)}, larger over smaller mean theta_l1"
        yield Comparison(quantity, CLEARLY_MORE, larger_over_smaller, samples)


THESIS.add(
    "car_gq_worsens",
    "section 4.2",
    "On Mountain Car GQ gets worse after about 50 episodes.",
    partial(gq_worsens, CAR, 0.1),
)
THESIS.add(
    "car_q_beats_gq",
    "section 4.2",
    "Q-learning solves Mountain Car faster than GQ.",
    partial(compared, CAR, LENGTH, "q_rho", ("gq",), CLEARLY_LESS),
)
THESIS.add(
    "car_pgq_beats_gq",
    "sections 4.2, 5.1",
    "PGQ solves Mountain Car faster than GQ.",
    partial(compared, CAR, LENGTH, "pgq", ("gq",), CLEARLY_LESS),
)


@THESIS.claim(
    "car_q_beats_pgq", "section 4.2", "After about 150 episodes of Mountain Car, Q-learning clearly beats PGQ."
)
def _(results: Results) -> Comparisons:
    samples = [during(results, CAR, algorithm, LENGTH, 0.3, 1) for algorithm in ("q_rho", "pgq")]
    yield Comparison("q_rho over pgq in mean episode_length after episode 150", CLEARLY_LESS, ratio, samples)


THESIS.add(
    "car_solutions_differ",
    "section 4.2",
    "On Mountain Car the three algorithms reach different solutions.",
    partial(solutions_differ, CAR),
)


def q_norms(experiment: str, claimed: Range, results: Results) -> Comparisons:
    for metric in ("max_abs_q", "theta_l1"):
        yield from compared(experiment, metric, "q_rho", GRADIENT, claimed, results)


THESIS.add(
    "car_q_norms",
    "section 4.2",
    "On Mountain Car Q-learning's weights have the largest norms.",
    partial(q_norms, CAR, CLEARLY_MORE),
)
THESIS.add(
    "car_rate_explains_norms",
    "section 4.2",
    "Its larger rate explains that: at equal rates the gap closes.",
    partial(q_norms, "mountain_car_equal_rates", at_most(1.5)),
)
THESIS.add(
    "acrobot_solutions_differ",
    "section 4.3",
    "On the Acrobot the three algorithms reach different solutions.",
    partial(solutions_differ, ACROBOT),
)


def late_growth(algorithms: tuple[str, ...], claimed: Range, results: Results) -> Comparisons:
    for algorithm in algorithms:
        quarters = np.diff([at(results, ACROBOT, algorithm, "max_abs_q", n / 4) for n in range(1, 5)], axis=0)
        quantity = f"{algorithm}'s mean rise in max_abs_q, last over second quarter"
        yield Comparison(quantity, claimed, paired_ratio, [quarters[[2, 0]]])


THESIS.add(
    "acrobot_q_linear",
    "section 4.3",
    "On the Acrobot Q-learning's action values grow linearly, with no slowdown.",
    partial(late_growth, ("q_rho",), at_least(0.9)),
)
THESIS.add(
    "acrobot_gradient_slows",
    "section 4.3",
    "On the Acrobot the growth of GQ's and PGQ's action values slows.",
    partial(late_growth, GRADIENT, CLEARLY_LESS),
)
THESIS.add(
    "acrobot_q_close",
    "section 4.3",
    "On the Acrobot Q-learning is only slightly worse than PGQ.",
    partial(compared, ACROBOT, LENGTH, "q_rho", ("pgq",), Range(1, 1.5)),
)
THESIS.add(
    "acrobot_gq_worsens",
    "section 4.3",
    "On the Acrobot GQ gets worse after about 200 episodes.",
    partial(gq_worsens, ACROBOT, 0.2),
)
for _name, _experiment, _condition in (
    ("", ACROBOT, "."),
    ("_described", "acrobot_stated", ", also on the feature grid that the text describes."),
    ("_tuned", "acrobot_author", ", also when our sweep picks each algorithm's rates."),
):
    THESIS.add(
        f"acrobot_pgq_best{_name}",
        "sections 4.3, 5.1",
        f"On the Acrobot PGQ beats Q-learning and GQ{_condition}",
        partial(compared, _experiment, LENGTH, "pgq", ("q_rho", "gq"), CLEARLY_LESS),
    )


@THESIS.claim("pgq_bounded", "section 5.1", "PGQ's action values stay bounded on all three tasks.")
def _(results: Results) -> Comparisons:
    for experiment in (BAIRD, CAR, ACROBOT):
        quantity = f"pgq's mean max_abs_q on {experiment}, end over three quarters"
        yield Comparison(quantity, at_most(1.1), paired_ratio, [growth(results, experiment, "pgq", since=0.75)])


@THESIS.claim(
    "only_pgq_bounded", "section 5.1", "Only PGQ's do: those of Q-learning and of GQ keep growing on some task."
)
def _(results: Results) -> Comparisons:
    def on_any(*tasks: Array) -> Array:
        return np.asarray(np.max([paired_ratio(pairs) for pairs in tasks], axis=0))

    for algorithm in ("q_rho", "gq"):
        samples = [growth(results, experiment, algorithm, since=0.75) for experiment in (BAIRD, CAR, ACROBOT)]
        quantity = f"{algorithm}'s mean max_abs_q, end over three quarters, on the task where it is largest"
        yield Comparison(quantity, CLEARLY_MORE, on_any, samples)
