"""What Heess, Silver and Teh claim of their algorithms at large, in our words."""

import numpy as np

from ebrl.analysis.statistics import mean
from ebrl.replication.heess.claims.octopus import COLD, extreme_runs, varies_more
from ebrl.replication.sources.evidence import SOURCES
from ebrl.replication.terms import ACTOR_CRITICS, LENGTH
from ebrl.report.claims.declaring import Explanation, Topic
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import at, final
from ebrl.report.claims.verdicts import Comparison, Comparisons, at_least, at_most
from ebrl.spaces.interface import Array

AT_LARGE = Topic("Heess et al.", SOURCES)


@AT_LARGE.untestable("section 5", "EQNAC costs less per step than ENATDAC.")
def heess_eqnac_cheaper() -> str:
    return (
        "It holds by construction, since EQNAC draws no samples beyond its action. docs/performance.md has the times."
    )


@AT_LARGE.claim(
    "section 5",
    "ESARSA is sensitive to its initial values on the larger tasks too.",
    reads={"octopus": (*ACTOR_CRITICS, "esarsa")},
    note=(
        "We judge it on the octopus, since the paper's own blocker runs do not bear it out: "
        "there ESARSA's standard deviation is 0.013, ENATDAC's 0.011 and EQNAC's 0.021."
    ),
    explanations=[extreme_runs("esarsa", *ACTOR_CRITICS)],
)
def heess_esarsa_sensitive(evidence: Evidence) -> Comparisons:
    for algorithm in ACTOR_CRITICS:
        yield varies_more(evidence, "esarsa", algorithm)


def weights_grow(evidence: Evidence, experiment: str) -> Array:
    half, end = (at(evidence, experiment, "esarsa", "max_abs_theta", share) for share in (0.5, 1))
    return end >= 1.5 * half


def fails_with_steady_weights(evidence: Evidence) -> Comparisons:
    lengths = final(evidence, COLD, "esarsa", LENGTH)
    yield Comparison("The mean steps of a cold ESARSA to the target", at_least(150), mean, [lengths])
    quantity = "The share of its runs whose largest weight grows by half in the second half of training"
    yield Comparison(quantity, at_most(0.5), mean, [weights_grow(evidence, COLD)])


@AT_LARGE.claim(
    "section 5",
    "ESARSA's poor runs suffer from divergence.",
    reads={"blocker": ["esarsa"], "octopus": ["esarsa"], COLD: ["esarsa"]},
    explanations=[
        Explanation(
            "The paper infers divergence from poor runs, which need none: "
            "cooled to 0.001, ESARSA does poorly on the octopus while most of its runs' weights stay steady.",
            fails_with_steady_weights,
        )
    ],
    note="The paper infers this and gives no measure; growing weights are ours.",
)
def heess_esarsa_diverges(evidence: Evidence) -> Comparisons:
    def runs(experiment: str, metric: str, sign: int) -> Array:
        return np.array([sign * final(evidence, experiment, "esarsa", metric), weights_grow(evidence, experiment)])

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
