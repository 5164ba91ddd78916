"""`python scripts/compare_verdicts.py A/claims.csv B/claims.csv` tests whether two sets of seeds tell the same story.

It also reads the claim_comparisons.csv beside each file. docs/claims.md explains the test.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import binom

from ebrl.report.claims.verdicts import OPPOSITES

Z_95 = 1.96


def paired_verdicts(first: Path, second: Path) -> pd.DataFrame:
    """Returns a row for each claim that both runs judge."""
    tables = (pd.read_csv(path, index_col="id")[["verdict", "estimate"]] for path in (first, second))
    return pd.merge(*tables, on="id", suffixes=("_a", "_b"))


def paired_estimates(first: Path, second: Path) -> pd.DataFrame:
    """Returns each claim's deciding comparison in the first run beside the same one in the second, with their z."""
    a, b = (pd.read_csv(path.with_name("claim_comparisons.csv")) for path in (first, second))
    deciding = a[a.other_reading.isna()].drop_duplicates("id")
    both = deciding.merge(b[b.other_reading.isna()], on=["id", "criterion"], suffixes=("_a", "_b")).set_index("id")
    error = np.hypot(both.ci_high_a - both.ci_low_a, both.ci_high_b - both.ci_low_b) / (2 * Z_95)
    return both.assign(z=(both.estimate_a - both.estimate_b) / error)[np.isfinite(error) & (error > 0)]


def agree(first: Path, second: Path) -> bool:
    """Prints the comparison, and returns whether it passes."""
    verdicts, estimates = paired_verdicts(first, second), paired_estimates(first, second)
    if estimates.empty:
        print("The two runs share no comparison that has an interval.")
        return False
    changed = verdicts[verdicts.verdict_a != verdicts.verdict_b]
    reversals = sum({row.verdict_a, row.verdict_b} == OPPOSITES for row in changed.itertuples())
    far = estimates.index[estimates.z.abs() > Z_95]
    allowed = int(binom.ppf(0.99, len(estimates), 0.05))
    a_in_b = estimates.estimate_a.between(estimates.ci_low_b, estimates.ci_high_b).sum()
    b_in_a = estimates.estimate_b.between(estimates.ci_low_a, estimates.ci_high_a).sum()

    print(changed.to_markdown(floatfmt=".3g"), end="\n\n")
    print(f"{len(changed)} of {len(verdicts)} verdicts changed. {reversals} were reversed, and none may be.")
    print(f"{len(far)} of {len(estimates)} estimates differ by |z| > {Z_95}, and {allowed} may.", *far)
    print(f"{a_in_b} and {b_in_a} estimates lie in the other run's interval. Expect about 83%.")
    return not reversals and len(far) <= allowed


if __name__ == "__main__":
    sys.exit(not agree(*map(Path, sys.argv[1:])))
