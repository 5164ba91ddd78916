"""`python scripts/compare_verdicts.py A/claims.csv B/claims.csv`: the test of docs/claims.md, on two runs' verdicts."""

import sys

import pandas as pd

from ebrl.report.claims.verdicts import OPPOSITES

MOST_CHANGES = 3  # among the paper's claims


def changes(first: str, second: str) -> pd.DataFrame:
    """The claims that both runs judge, but differently."""
    tables = (pd.read_csv(path, index_col="id")[["verdict", "estimate"]] for path in (first, second))
    both = pd.merge(*tables, on="id", suffixes=("_a", "_b"))
    return both[both.verdict_a != both.verdict_b]


if __name__ == "__main__":
    changed = changes(*sys.argv[1:])
    reversed_ = sum({row.verdict_a, row.verdict_b} == OPPOSITES for row in changed.itertuples())
    of_the_paper = changed.index.str.startswith("heess").sum()
    print(changed.to_markdown(floatfmt=".3g"))
    print(f"\n{len(changed)} verdicts changed, {of_the_paper} of them the paper's. {reversed_} were reversed.")
    sys.exit(bool(reversed_ or of_the_paper > MOST_CHANGES))
