"""Judges claims on evidence, as tables with a row per comparison or per claim."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import pandas as pd

from ebrl.report.claims.declaring import Claim
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.verdicts import Comparison, Finding, judge
from ebrl.report.not_run import NotRun

CAUSE_TEST = "Test of a cause: "  # in the column `other_reading`, before the cause
SETTINGS_DIFFER = (
    "The choice of settings: the finalists differ enough to widen the interval. "
    "With their runs taken as one sample, the claim holds."
)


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
    comparisons = claim.comparisons(evidence)
    own = judge(comparisons, claim.source_comparisons())
    for finding in own:
        yield "", finding
    if own and own[0].verdict != "replicated":
        tests = dict(_tests_of_causes(claim, evidence))
        if own[0].verdict == "inconclusive" and own[0].settings > 1:
            tests[SETTINGS_DIFFER] = [each.as_one_setting() for each in comparisons]
        for cause, test in tests.items():
            for finding in judge(test):
                yield CAUSE_TEST + cause, finding
    if other := claim.other_reading:
        for finding in judge(claim.comparisons(evidence, other)):
            yield other.condition, finding


def _tests_of_causes(claim: Claim, evidence: Evidence) -> Iterator[tuple[str, list[Comparison]]]:
    for explanation in claim.explanations:
        with suppress(NotRun):
            yield explanation.cause, claim.tests_of(explanation, evidence)


def deciding_comparisons(claims: Iterable[Claim], comparisons: pd.DataFrame) -> pd.DataFrame:
    """Returns a row per claim that was judged. Its note also gives the outcome of any other reading."""
    by_id = {claim.id: claim for claim in claims}
    rows = []
    for name, group in comparisons.groupby("id", sort=False):
        claim, own = by_id[name], group[group.other_reading == ""]
        tests = group[group.other_reading.str.startswith(CAUSE_TEST)]
        deciding, others = own.iloc[0], list(group.drop([*own.index, *tests.index]).head(1).itertuples())
        notes = [f"{other.other_reading}: {other.verdict}, at {with_interval(other)}." for other in others]
        if claim.source_reading and not math.isnan(deciding.source_value):
            notes.append(f"The source's value is {claim.source_reading.condition}.")
        row = deciding.to_dict() | {"source": claim.source, "claim": claim.text, "main": claim.main}
        row["cause"] = _cause(claim, deciding, any(other.verdict == "replicated" for other in others), tests)
        if len(own) > 1:
            row["criterion"] += f" It is the weakest of {len(own)} comparisons."
        rows.append(row | {"note": " ".join([claim.note, *notes]).strip()})
    return pd.DataFrame(rows, columns=["id", "source", "claim", *Finding._fields, "main", "cause", "note"])


def _cause(claim: Claim, deciding: pd.Series, other_reading_replicates: bool, tests: pd.DataFrame) -> str:
    """Returns what is shown to keep a tested claim from being replicated, or else "unknown"."""
    if deciding.verdict in ("replicated", "cannot be tested"):
        return ""
    causes = [claim.derived_cause]
    if claim.other_reading and other_reading_replicates:
        causes.append(claim.other_reading.cause)
    weakest = tests.drop_duplicates("other_reading")
    causes += [name.removeprefix(CAUSE_TEST) for name in weakest.other_reading[weakest.verdict == "replicated"]]
    if deciding.verdict == "depends on tuning":
        causes.append("The choice of settings: equally good ones give opposite answers.")
    agrees_with_source = deciding.source_ci_low <= deciding.estimate <= deciding.source_ci_high
    if agrees_with_source and deciding.source_verdict == "inconclusive":
        causes.append("Too few runs in the source: they do not decide it either, and their interval holds our value.")
    return " ".join(filter(None, causes)) or "unknown"


def with_interval(row: Any) -> str:
    """Returns a row's estimate and interval as text, which is empty if it has none."""
    return interval_text(row.estimate, row.ci_low, row.ci_high)


def interval_text(estimate: float, low: float, high: float) -> str:
    """Returns as much of "estimate [low, high]" as is known."""
    if math.isnan(estimate):
        return ""
    return f"{estimate:.3g}" if math.isnan(low) else f"{estimate:.3g} [{low:.3g}, {high:.3g}]"
