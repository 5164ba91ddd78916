"""The blocker's curves, and the paper's own final values."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from ebrl.replication.heess.published import BLOCKER_FINAL
from ebrl.report.figure_data.curves import curves
from ebrl.report.figure_data.job import main
from ebrl.report.results import Results


def blocker_published(results: Results, **options: Any) -> Iterator[pd.DataFrame]:
    yield from curves(results, **options)
    table = pd.DataFrame(BLOCKER_FINAL.items(), columns=["algorithm", "reward_per_step"])
    yield table[table.algorithm.isin([algorithm for _, algorithm in results.pairs])].assign(series="published")


if __name__ == "__main__":
    main(blocker_published)
