"""The rows of the twelve figures: the runs that the claims judge, and the sources' own curves."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from ebrl.replication.sources.evidence import SourceRuns
from ebrl.replication.sources.tables import MEAN_ONLY, source_curves
from ebrl.report.figure_data.curves import finals_of, levels, points_of, setups
from ebrl.report.figure_data.job import main
from ebrl.report.results import Results


def judged_curves(
    results: Results, metrics: Sequence[str], seeds: int | None = None, every: int = 1, whole: bool = False
) -> Iterator[pd.DataFrame]:
    """Yields rows like those of `curves`, but of every finalist, and then the source's.

    Every run has its final values. To keep the file small, at most `seeds` runs of an algorithm have their curves, the
    same number from each finalist.
    """
    for pair in results.pairs:
        finalists = results.finalists(*pair)
        of_each = seeds and max(seeds // len(finalists), 1)
        yield from (points_of(runs, metrics, of_each, every, whole) for runs in finalists)
        yield judged_finals(results, pair, metrics)
    # A metric gets its column even if it has no value. The paper samples what we compute exactly.
    sampled = [metric.removeprefix("exact_") for metric in metrics]
    yield setups(results).assign(**dict.fromkeys([*metrics, *sampled], np.nan))
    yield levels(results, metrics)
    for pair in results.pairs:
        yield from source_rows(results, pair, sampled, whole)


def judged_finals(results: Results, pair: tuple[str, str], metrics: Sequence[str]) -> pd.DataFrame:
    """Returns a row for each run of each finalist. The winner is `finalist` 1."""
    finalists = enumerate(results.finalists(*pair), start=1)
    return pd.concat([finals_of(runs, metrics).assign(finalist=place) for place, runs in finalists], ignore_index=True)


def source_rows(
    results: Results, pair: tuple[str, str], metrics: Sequence[str], whole: bool = False
) -> Iterator[pd.DataFrame]:
    """Yields the source's curves, if it has any. `seed` numbers its runs, and is empty where it shows only a mean."""
    runs, protocol = SourceRuns(pair[0], source_curves(*pair)), results.spec(*pair).scored
    clock = protocol.unit.removesuffix("s")
    wanted = [*metrics, "deviation", *(["one_way"] if protocol.definition.trait in metrics else [])]
    columns = {name: runs.curves(name, whole).stack() for name in wanted if name in runs.tables}
    if columns:
        rows = pd.DataFrame(columns).rename_axis(["seed", clock]).reset_index()
        rows["seed"] = rows.seed.astype("Int64").mask(rows.seed == MEAN_ONLY)
        if "one_way" in rows:
            rows["one_way"] = rows.one_way.map({0: False, 1: True})
        yield rows.assign(series="source", experiment=pair[0], algorithm=pair[1])


if __name__ == "__main__":
    main(judged_curves)
