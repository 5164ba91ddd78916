"""Every claim, in the order of the sources, and its judgement."""

import math
from collections.abc import Iterable

import pandas as pd

from ebrl.replication.heess.claims.blocker import BLOCKER
from ebrl.replication.heess.claims.octopus import AT_LARGE, OCTOPUS
from ebrl.replication.heess.claims.small_tasks import GRID, STOCHASTIC
from ebrl.replication.lehnert.claims.baird import STAR
from ebrl.replication.lehnert.claims.control import CONTROL
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.verdicts import Finding, judge
from ebrl.report.claims.works import Claim
from ebrl.report.results import NotRun

CLAIMS = [claim for part in (STOCHASTIC, BLOCKER, OCTOPUS, GRID, AT_LARGE, STAR, CONTROL) for claim in part.claims]
NO_INTERVAL = math.nan, math.nan, math.nan


def all_comparisons(evidence: Evidence, claims: Iterable[Claim] = CLAIMS) -> pd.DataFrame:
    """One row per comparison, each claim's deciding one first. A claim whose runs are left out has none."""
    rows = []
    for claim in claims:
        try:
            rows += [(claim.id, *finding, "") for finding in _findings(claim, evidence)]
            if other := claim.other_reading:
                rows += [(claim.id, *finding, other.condition) for finding in judge(other.criterion(evidence))]
        except NotRun as missing:
            print(f"{claim.id} is not judged in full: it needs {missing.args[0]}")
    return pd.DataFrame(rows, columns=["id", *Finding._fields, "other_reading"])


def _findings(claim: Claim, evidence: Evidence) -> list[Finding]:
    if isinstance(claim.criterion, str):
        return [Finding(claim.criterion, *NO_INTERVAL, 0, "cannot be tested", 0, *NO_INTERVAL, 0, 0)]
    return judge(claim.criterion(evidence))


def deciding_comparisons(comparisons: pd.DataFrame) -> pd.DataFrame:
    """A row per claim, whose note also gives the outcome of its other reading."""
    by_id, rows = {claim.id: claim for claim in CLAIMS}, []
    for name, group in comparisons.groupby("id", sort=False):
        claim, own = by_id[name], group[group.other_reading == ""]
        others = group.drop(own.index).head(1).itertuples()
        notes = [f"{row.other_reading}: {row.verdict}, at {with_interval(*row[3:6])}." for row in others]
        row = own.iloc[0].to_dict() | {"source": claim.source, "claim": claim.text, "main": claim.main}
        row["criterion"] += f" It is the weakest of {len(own)} comparisons." * (len(own) > 1)
        rows.append(row | {"note": " ".join([claim.note, *notes]).strip()})
    return pd.DataFrame(rows, columns=["id", "source", "claim", *Finding._fields, "main", "note"])


def with_interval(estimate: float, low: float, high: float) -> str:
    return "" if math.isnan(estimate) else f"{estimate:.3g} [{low:.3g}, {high:.3g}]"
