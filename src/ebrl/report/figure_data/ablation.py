"""The curves of an experiment and its variants, and a `summary` row for each line of their table."""

from collections.abc import Iterator

import pandas as pd

from ebrl.report import comparisons
from ebrl.report.figure_data.curves import curves
from ebrl.report.figure_data.job import main
from ebrl.report.results import Results


def ablation(results: Results) -> Iterator[pd.DataFrame]:
    yield from curves(results)
    table = comparisons.ablation(results, results.experiments[0])
    columns = ["experiment", "algorithm", "varied", "value", "main_value", "statistic", "score", "ci_low", "ci_high"]
    yield table.loc[~table.is_baseline, columns].assign(series="summary")


if __name__ == "__main__":
    main(ablation)
