"""What Lehnert claims of Mountain Car and the Acrobot, and concludes, in our words."""

from functools import partial
from itertools import combinations

import numpy as np

from ebrl.analysis.statistics import Statistic, mean, median
from ebrl.replication.lehnert.claims.terms import ACROBOT, BAIRD, CAR, compared, growth
from ebrl.replication.terms import CLEARLY_LESS, CLEARLY_MORE, GRADIENT, LENGTH, METRICS, NAMES, SLIGHTLY_MORE
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import at, during, final, paired_ratio, ratio
from ebrl.report.claims.verdicts import Comparison, Comparisons, Range, at_least, at_most
from ebrl.report.claims.works import Reading, Work
from ebrl.spaces.interface import Array

CONTROL = Work("lehnert", "Lehnert")


def gq_worsens(experiment: str, around: float, episode: int, evidence: Evidence) -> Comparisons:
    earlier = during(evidence, experiment, "gq", LENGTH, 0.8 * around, 1.2 * around)
    pairs = np.array([final(evidence, experiment, "gq", LENGTH), earlier])
    quantity = f"The ratio of GQ's mean episode length at the end to that around episode {episode}"
    yield Comparison(quantity, CLEARLY_MORE, paired_ratio, [pairs])


def solutions_differ(experiment: str, evidence: Evidence) -> Comparisons:
    def larger_over_smaller(first: Array, second: Array) -> Array:
        return np.asarray(np.maximum(ratio(first, second), ratio(second, first)))

    for pair in combinations(("q_rho", *GRADIENT), 2):
        samples = [final(evidence, experiment, algorithm, "theta_l1") for algorithm in pair]
        quantity = (
            f"The factor between {NAMES[pair[0]]}'s and {NAMES[pair[1]]}'s mean final sum of absolute action values"
        )
        yield Comparison(quantity, CLEARLY_MORE, larger_over_smaller, samples)


def q_norms(experiment: str, claimed: Range, evidence: Evidence) -> Comparisons:
    for metric in ("max_abs_q", "theta_l1"):
        yield from compared(experiment, metric, "q_rho", GRADIENT, claimed, evidence)


def late_growth(algorithms: tuple[str, ...], claimed: Range, metric: str, evidence: Evidence) -> Comparisons:
    for algorithm in algorithms:
        quarters = np.diff([at(evidence, ACROBOT, algorithm, metric, n / 4) for n in range(1, 5)], axis=0)
        rise = f"{NAMES[algorithm]}'s mean rise in the {METRICS[metric]}"
        quantity = f"The ratio of {rise} over the run's last quarter to that over its second"
        yield Comparison(quantity, claimed, paired_ratio, [quarters[[2, 0]]])


CONTROL.add(
    "car_gq_worsens",
    "section 4.2",
    "On Mountain Car GQ gets worse after about 50 episodes.",
    partial(gq_worsens, CAR, 0.1, 50),
    note="The number of episodes is that of the author's code.",
)
CONTROL.add(
    "car_q_beats_gq",
    "section 4.2",
    "Q-learning solves Mountain Car faster than GQ.",
    partial(compared, CAR, LENGTH, "q_rho", ("gq",), CLEARLY_LESS),
)


def pgq_is_quicker(statistic: Statistic, name: str, evidence: Evidence) -> Comparisons:
    samples = [final(evidence, CAR, algorithm, LENGTH) for algorithm in ("pgq", "gq")]
    quantity = f"The ratio of PGQ's {name} final episode length to GQ's"
    yield Comparison(quantity, CLEARLY_LESS, lambda pgq, gq: statistic(pgq) / statistic(gq), samples)


CONTROL.add(
    "car_pgq_beats_gq",
    "sections 4.2, 5.1",
    "PGQ solves Mountain Car faster than GQ.",
    partial(pgq_is_quicker, mean, "mean"),
    main=True,
    note="The mean hangs on the runs of PGQ that lock up, and so on the step limit, which the thesis leaves out.",
    other_reading=Reading("For the median run", partial(pgq_is_quicker, median, "median")),
)


@CONTROL.claim(
    "car_q_beats_pgq", "section 4.2", "After about 150 episodes of Mountain Car, Q-learning clearly beats PGQ."
)
def _(evidence: Evidence) -> Comparisons:
    samples = [during(evidence, CAR, algorithm, LENGTH, 0.3, 1) for algorithm in ("q_rho", "pgq")]
    quantity = "The ratio of Q-learning's mean episode length after episode 150 to PGQ's"
    yield Comparison(quantity, CLEARLY_LESS, ratio, samples)


CONTROL.add(
    "car_solutions_differ",
    "section 4.2",
    "On Mountain Car the three algorithms reach different solutions.",
    partial(solutions_differ, CAR),
)
CONTROL.add(
    "car_q_norms",
    "section 4.2",
    "On Mountain Car Q-learning's weights have the largest norms.",
    partial(q_norms, CAR, CLEARLY_MORE),
)
CONTROL.add(
    "car_rate_explains_norms",
    "section 4.2",
    "Q-learning's larger rate explains its larger norms: at equal rates the gap closes.",
    partial(q_norms, "mountain_car_equal_rates", at_most(1.5)),
)
CONTROL.add(
    "acrobot_solutions_differ",
    "section 4.3",
    "On the Acrobot the three algorithms reach different solutions.",
    partial(solutions_differ, ACROBOT),
)
for _name, _text, _criterion in (
    (
        "acrobot_q_linear",
        "On the Acrobot Q-learning's action values grow linearly, with no slowdown.",
        partial(late_growth, ("q_rho",), at_least(0.9)),
    ),
    (
        "acrobot_gradient_slows",
        "On the Acrobot the growth of GQ's and PGQ's action values slows.",
        partial(late_growth, GRADIENT, CLEARLY_LESS),
    ),
):
    CONTROL.add(
        _name,
        "section 4.3",
        _text,
        partial(_criterion, "theta_l1"),
        note="The thesis points to the plots of two norms, and does not say which shows it.",
        other_reading=Reading("For the largest action value", partial(_criterion, "max_abs_q")),
    )
CONTROL.add(
    "acrobot_q_close",
    "section 4.3",
    "On the Acrobot Q-learning is only slightly worse than PGQ.",
    partial(compared, ACROBOT, LENGTH, "q_rho", ("pgq",), SLIGHTLY_MORE),
)
CONTROL.add(
    "acrobot_gq_worsens",
    "section 4.3",
    "On the Acrobot GQ gets worse after about 200 episodes.",
    partial(gq_worsens, ACROBOT, 0.2, 200),
)
for _name, _experiment, _condition, _note in (
    (
        "",
        ACROBOT,
        ".",
        "This is on the feature grid of the author's code, which differs from the text's.",
    ),
    ("_described", "acrobot_described_grid", ", also on the feature grid that the text describes.", ""),
    (
        "_tuned",
        "acrobot_author",
        ", also when our race picks each algorithm's rates.",
        "A small beta makes GQ nearly Q-learning.",
    ),
):
    CONTROL.add(
        f"acrobot_pgq_best{_name}",
        "sections 4.3, 5.1",
        f"On the Acrobot PGQ beats Q-learning and GQ{_condition}",
        partial(compared, _experiment, LENGTH, "pgq", ("q_rho", "gq"), CLEARLY_LESS),
        main=_experiment == ACROBOT,
        note=_note,
    )
CONTROL.add(
    "pgq_bounded",
    "section 5.1",
    "PGQ's action values stay bounded on all three tasks.",
    "The thesis names no bound, and no finite run can tell slow growth from a slow approach to one.",
)


@CONTROL.claim(
    "only_pgq_bounded",
    "section 5.1",
    "PGQ alone stays stable: the action values of Q-learning and of GQ each grow faster on some task.",
    main=True,
)
def _(evidence: Evidence) -> Comparisons:
    def on_any(*samples: Array) -> Array:
        factors = np.array([paired_ratio(pairs) for pairs in samples])
        return np.asarray(np.max(factors[:3] / factors[3:], axis=0))

    for rival in ("q_rho", "gq"):
        samples = [growth(evidence, task, each, since=0.5) for each in (rival, "pgq") for task in (BAIRD, CAR, ACROBOT)]
        quantity = (
            f"The ratio of the factor by which {NAMES[rival]}'s mean largest action value grows "
            "in the run's second half to PGQ's, on the task where it is largest,"
        )
        yield Comparison(quantity, CLEARLY_MORE, on_any, samples)
