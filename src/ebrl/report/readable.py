"""A comparison's table as a reader sees it, in a report or in LaTeX: words for headings, and rounded numbers."""

import math

import pandas as pd

from ebrl.plotting.wording import name_of

MOST_DECIMALS, LARGEST_PLAIN = 6, 1e7


def with_interval(estimate: float, low: float, high: float) -> str:
    """Returns text such as "-12.3 [-13.1, -11.6]", with enough decimals to show two digits of the interval's width."""
    if math.isnan(estimate):
        return ""
    if math.isnan(low):
        return _number(estimate, ".4g")
    width, form = high - low, ".4g"
    if width >= 10 ** (1 - MOST_DECIMALS) and max(abs(low), abs(high)) < LARGEST_PLAIN:
        form = f"z.{max(0, 1 - math.floor(math.log10(width)))}f"
    return f"{_number(estimate, form)} [{_number(low, form)}, {_number(high, form)}]"


def _number(value: float, form: str) -> str:
    return format(value, form).replace("-", "\N{MINUS SIGN}")


def comparison_cells(table: pd.DataFrame) -> pd.DataFrame:
    cells = _cells(table, f"Difference from {entrant(table.iloc[0])}")
    return cells if len(cells) > 1 else cells.iloc[:, :-1]


def ablation_cells(table: pd.DataFrame) -> pd.DataFrame:
    """Keeps each algorithm's rows together, with the main experiment first."""
    table = table[~(table.is_baseline & (table.difference == 0))]  # a change that leaves a baseline where it was
    table = pd.concat(rows for _, rows in table.groupby("algorithm", sort=False))
    changes = table.varied + " = " + table.value + (" (main: " + table.main_value + ")").fillna("")
    cells = _cells(table, "Difference from main")
    cells.insert(1, "Change", changes.fillna("none (main)").to_numpy())
    return cells


def entrant(row: pd.Series) -> str:
    return f"{row.algorithm} (baseline)" if row.is_baseline else name_of(row.algorithm)


def _cells(table: pd.DataFrame, difference: str) -> pd.DataFrame:
    headings = ["Algorithm", "Runs", f"{table.statistic.iloc[0].capitalize()} [95%]", f"{difference} [95%]"]
    rows = [
        [
            entrant(row),
            f"{row.runs} ({row.diverged} diverged)" if row.diverged else str(row.runs),
            with_interval(row.score, row.ci_low, row.ci_high),
            with_interval(row.difference, row.difference_low, row.difference_high),
        ]
        for _, row in table.iterrows()
    ]
    return pd.DataFrame(rows, columns=headings)
