"""Tests whether two sets of seeds tell the same story. docs/claims.md explains the test."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import binom

from ebrl.report.claims.verdicts import OPPOSITES
from ebrl.report.tables import as_csv

Z_95 = 1.96
SIDES = ("_a", "_b")
VALUES = ["estimate", "ci_low", "ci_high"]


class Agreement(NamedTuple):
    claims: int  # that both runs judge
    changed: int  # verdicts
    reversed: int  # between replicated and not replicated
    estimates: int  # whose intervals have a width and a bound
    far: int  # estimates with |z| > 1.96
    far_allowed: int
    a_in_b: int  # estimates of the first run that lie in the second's interval
    b_in_a: int
    passes: bool


def side_by_side(first: Path, second: Path) -> pd.DataFrame:
    """Returns a row for each claim that two claims.csv judge. It reads the claim_comparisons.csv beside each.

    The estimates are those of the comparison that decides the claim in the first run.
    """
    claims, other_claims = (pd.read_csv(path) for path in (first, second))
    verdicts = claims[["id", "verdict"]].merge(other_claims[["id", "verdict"]], on="id", suffixes=SIDES)
    tables = (pd.read_csv(path.with_name("claim_comparisons.csv")) for path in (first, second))
    a, b = (table[table.other_reading.isna()][["id", "criterion", *VALUES]] for table in tables)
    estimates = a.drop_duplicates("id").merge(b, on=["id", "criterion"], suffixes=SIDES)
    both = verdicts.merge(estimates, on="id", how="left")
    error = np.hypot(both.ci_high_a - both.ci_low_a, both.ci_high_b - both.ci_low_b) / (2 * Z_95)
    return both.assign(z=((both.estimate_a - both.estimate_b) / error).where(np.isfinite(error) & (error > 0)))


def reversals(first: Iterable[str], second: Iterable[str]) -> int:
    """Returns how many verdicts are `replicated` on one side and `not replicated` on the other."""
    return sum({*pair} == OPPOSITES for pair in zip(first, second, strict=True))


def agreement(both: pd.DataFrame) -> Agreement:
    """Returns the outcome of the test on a table from `side_by_side`. Runs that share no interval fail it."""
    estimates = both.dropna(subset="z")
    opposite = reversals(both.verdict_a, both.verdict_b)
    far, allowed = int((estimates.z.abs() > Z_95).sum()), int(binom.ppf(0.99, len(estimates), 0.05))
    return Agreement(
        claims=len(both),
        changed=int((both.verdict_a != both.verdict_b).sum()),
        reversed=opposite,
        estimates=len(estimates),
        far=far,
        far_allowed=allowed,
        a_in_b=int(estimates.estimate_a.between(estimates.ci_low_b, estimates.ci_high_b).sum()),
        b_in_a=int(estimates.estimate_b.between(estimates.ci_low_a, estimates.ci_high_a).sum()),
        passes=len(estimates) > 0 and not opposite and far <= allowed,
    )


def record_of(first: Path, second: Path) -> dict[str, str]:
    """Returns the text of each file that the folder other_seeds/ keeps, by its name."""
    both = side_by_side(first, second)
    copies = {"claims.csv": second, "claim_comparisons.csv": second.with_name("claim_comparisons.csv")}
    tables = {"side_by_side.csv": as_csv(both), "agreement.csv": as_csv(pd.DataFrame([agreement(both)]))}
    return {name: path.read_text(encoding="utf-8") for name, path in copies.items()} | tables


def recorded(tables: Path) -> Agreement | None:
    """Returns the outcome that `tables`/other_seeds/ records, or None unless it is about the claims in `tables`."""
    folder = tables / "other_seeds"
    if not (folder / "side_by_side.csv").exists():
        return None
    both = side_by_side(tables / "claims.csv", folder / "claims.csv")
    return agreement(both) if as_csv(both) == (folder / "side_by_side.csv").read_text(encoding="utf-8") else None
