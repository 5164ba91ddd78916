"""Trains published runs again, and compares them with their rows."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu

from ebrl.pipeline.plan import Plan
from ebrl.pipeline.planning import Pair
from ebrl.pipeline.spec import Spec
from ebrl.report.scored_runs import ScoredRuns
from ebrl.report.tables import run_scores
from ebrl.training.outcomes import Run, Wanted
from ebrl.training.record import Record
from ebrl.training.workers import in_order, train_on_cores
from ebrl.verification.published import agree

STATISTICAL_RUNS = 10
SIGNIFICANCE = 0.001  # strict, because some fifty samples are tested


class Agreement(NamedTuple):
    kind: Literal["to the bit", "statistical", "mismatch"]
    detail: str = ""


def sample(plan: Plan) -> list[Pair]:
    """An experiment for every task and learner, and not a study if there is another."""
    chosen: dict[tuple[str, str], Pair] = {}
    for experiment, algorithm in sorted(plan.pairs, key=lambda pair: plan.experiments[pair[0]].study):
        chosen.setdefault((plan.experiments[experiment].task, algorithm), (experiment, algorithm))
    return list(chosen.values())


def retrain(spec: Spec, given: dict[str, Any], published: pd.DataFrame, cores: int) -> Agreement:
    """The first and the last run. Only if their weights differ are more trained, to compare the distributions."""
    again = _train(spec, given, sorted({published.index[0], published.index[-1]}), cores)
    before = published.loc[again.index]
    if again.weights.tolist() == before.weights.tolist():
        for name in again.columns.drop("weights"):
            if not agree(again[name].to_numpy(), before.reindex(columns=[name])[name].to_numpy()):
                return Agreement("mismatch", f"the same weights give another {name}: {again[name].tolist()}")
        return Agreement("to the bit")

    scores = _train(spec, given, published.index[:STATISTICAL_RUNS].tolist(), cores)[spec.score].to_numpy()
    expected = published[spec.score].to_numpy()
    detail = f"the median {spec.score} is {np.median(scores):.6g}, against {np.median(expected):.6g}"
    is_close = np.isclose(np.median(scores), np.median(expected), rtol=1e-3, atol=0)
    # Too few runs could never differ significantly, so they must be close.
    is_alike = (
        len(scores) == STATISTICAL_RUNS and mannwhitneyu(scores, expected, nan_policy="omit").pvalue > SIGNIFICANCE
    )
    return Agreement("statistical" if is_close or is_alike else "mismatch", detail)


def _train(spec: Spec, given: dict[str, Any], seeds: Sequence[int], cores: int) -> pd.DataFrame:
    protocol = spec.final_protocol()
    settings = protocol.settings(given)
    runs = Record.gather(
        protocol, settings, in_order(train_on_cores(protocol, [Run(settings, each) for each in seeds], Wanted(), cores))
    )
    return run_scores(ScoredRuns(runs, spec), runs.policies).set_index("seed")
