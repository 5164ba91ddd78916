"""Every tuning run's score, and its setting's rank in the sweep."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ebrl.report.figure_data.curves import levels, scored_metrics, setups
from ebrl.report.figure_data.job import main
from ebrl.report.results import Results
from ebrl.training.evaluation import LOWER_IS_BETTER


def sweeps(results: Results) -> Iterator[pd.DataFrame]:
    """`rank` runs from 0 for the best mean to 1 for the worst."""
    metrics = scored_metrics(results)
    yield setups(results).assign(diverged=None, rank=np.nan, **dict.fromkeys(metrics, np.nan))
    yield levels(results, metrics)
    for experiment, algorithm in results.pairs:
        spec = results.spec(experiment, algorithm)
        if spec.grid_size > 1:
            runs = results.sweep(experiment, algorithm).query("round == 1")[["setting", "seed", "score", "diverged"]]
            # A mean that skipped a run without a score would flatter its setting.
            means = runs.groupby("setting").score.agg(lambda scores: scores.mean(skipna=False))
            order = means.sort_values(ascending=spec.score in LOWER_IS_BETTER, kind="stable").index
            runs = runs.assign(rank=runs.setting.map(pd.Series(np.linspace(0, 1, len(order)).round(3), order)))
            names = {"series": "tuning", "experiment": experiment, "algorithm": algorithm}
            yield runs.rename(columns={"score": spec.score}).assign(**names)


if __name__ == "__main__":
    main(sweeps)
