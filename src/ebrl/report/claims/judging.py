"""Judges claims on evidence, as tables with a row per comparison or per claim."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from ebrl.report.claims.declaring import Claim
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.verdicts import Finding, judge
from ebrl.report.not_run import NotRun


def all_comparisons(claims: Iterable[Claim], evidence: Evidence) -> pd.DataFrame:
    """Returns a row per comparison, each claim's deciding one first. A claim whose runs are left out has none."""
    rows = []
    for claim in claims:
        try:
            for condition, finding in _findings(claim, evidence):
                rows.append({"id": claim.id, "other_reading": condition} | finding._asdict())
        except NotRun as missing:
            print(f"{claim.id} is not judged in full: it needs {missing.args[0]}")
    return pd.DataFrame(rows, columns=["id", *Finding._fields, "other_reading"])


def _findings(claim: Claim, evidence: Evidence) -> Iterator[tuple[str, Finding]]:
    """Yields each finding after the condition of its reading, which is empty for the main one."""
    if isinstance(claim.criterion, str):
        yield "", Finding(criterion=claim.criterion)
    for finding in judge(claim.comparisons(evidence)):
        yield "", finding
    if other := claim.other_reading:
        for finding in judge(claim.comparisons(evidence, other)):
            yield other.condition, finding


def deciding_comparisons(claims: Iterable[Claim], comparisons: pd.DataFrame) -> pd.DataFrame:
    """Returns a row per claim that was judged. Its note also gives the outcome of any other reading."""
    by_id = {claim.id: claim for claim in claims}
    rows = []
    for name, group in comparisons.groupby("id", sort=False):
        claim, own = by_id[name], group[group.other_reading == ""]
        others = group.drop(own.index).head(1).itertuples()
        notes = [f"{other.other_reading}: {other.verdict}, at {with_interval(other)}." for other in others]
        row = own.iloc[0].to_dict() | {"source": claim.source, "claim": claim.text, "main": claim.main}
        if len(own) > 1:
            row["criterion"] += f" It is the weakest of {len(own)} comparisons."
        rows.append(row | {"note": " ".join([claim.note, *notes]).strip()})
    return pd.DataFrame(rows, columns=["id", "source", "claim", *Finding._fields, "main", "note"])


def with_interval(row: Any) -> str:
    """Returns a row's estimate and interval as text, which is empty if it has none."""
    return "" if math.isnan(row.estimate) else f"{row.estimate:.3g} [{row.ci_low:.3g}, {row.ci_high:.3g}]"
