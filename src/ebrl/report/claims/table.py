"""The claims as CSV, Markdown and LaTeX, with the main ones first."""

from collections.abc import Sequence

import pandas as pd

from ebrl.report.claims.declaring import Claim
from ebrl.report.claims.evidence import COLUMNS, Evidence
from ebrl.report.claims.judging import all_comparisons, deciding_comparisons, interval_text, with_interval
from ebrl.report.claims.verdicts import WORST_FIRST
from ebrl.report.latex import escaped, long_table
from ebrl.report.tables import as_csv

MINIATURE_WARNING = "From a miniature run: these verdicts mean nothing."


def _outcome(row: pd.Series) -> str:
    if row.verdict != "depends on tuning":
        return with_interval(row)
    return f"{with_interval(row)}; holds at {row.holds_at} of {row.settings} finalists, and fails at {row.fails_at}"


def _of_source(row: pd.Series) -> str:
    return interval_text(row.source_value, row.source_ci_low, row.source_ci_high)


def readable(claims: pd.DataFrame) -> pd.DataFrame:
    """Returns the rows of claims.csv in the columns that a reader is shown."""
    rows = [row for _, row in claims.iterrows()]
    columns = {
        "Source": claims.source,
        "Claim": claims.claim,
        "Verdict": claims.verdict,
        "Criterion": claims.criterion,
        "Estimate [95%]": list(map(_outcome, rows)),
        "In the source": list(map(_of_source, rows)),
        "Runs": claims.runs.replace(0, ""),
        "Cause": claims.cause.fillna(""),
        "Note": claims.note.fillna(""),
    }
    return pd.DataFrame(columns)


def markdown(claims: pd.DataFrame, miniature: bool) -> str:
    parts = ["# Claims", f"**{MINIATURE_WARNING}**"] if miniature else ["# Claims"]
    for title, rows in (("The main claims", claims[claims.main]), ("The others", claims[~claims.main])):
        if len(rows):
            counts = rows.verdict.value_counts().reindex([*reversed(WORST_FIRST), "cannot be tested"]).dropna()
            summary = ", ".join(f"{count:.0f} {verdict}" for verdict, count in counts.items())
            parts += [f"## {title}", f"{summary}.", readable(rows).to_markdown(index=False, disable_numparse=True)]
    return "\n\n".join(parts) + "\n"


def latex(claims: pd.DataFrame) -> str:
    """Returns a table of three columns, since single words would overflow any of nine on an upright page."""
    rows = []
    for _, row in claims.iterrows():
        claim = rf"\textbf{{{escaped(row.claim)}}}" if row.main else escaped(row.claim)
        of_source = _of_source(row) and f"source: {_of_source(row)}"
        cause = row.cause and f"Cause: {escaped(row.cause)}"
        cells = [
            [claim, f"({escaped(row.source)})"],
            [escaped(row.criterion), cause, row.note and rf"\emph{{{escaped(row.note)}}}"],
            [rf"\textbf{{{row.verdict}}}", _outcome(row), row.runs and f"{row.runs} runs", of_source],
        ]
        rows.append([r" \par ".join(filter(None, paragraphs)) for paragraphs in cells])
    return long_table({"Claim": 0.3, "Criterion and note": 0.45, "Verdict, estimate [95%]": 0.25}, rows)


def claim_texts(claims: Sequence[Claim], evidence: Evidence, miniature: bool) -> dict[str, str]:
    """Judges the claims, and returns the text of each of their files, by its name."""
    comparisons = all_comparisons(claims, evidence)
    decided = deciding_comparisons(claims, comparisons).astype({"main": bool})
    decided = decided.sort_values("main", ascending=False, kind="stable")
    return {
        "claims.csv": as_csv(decided),
        "claim_comparisons.csv": as_csv(comparisons),
        "claim_runs.csv": as_csv(pd.DataFrame(evidence.rows(), columns=COLUMNS)),
        "claims.md": markdown(decided, miniature),
        "claims.tex": latex(decided),
    }
