"""The claims as CSV, Markdown and LaTeX, with the main ones first."""

import re
from pathlib import Path

import pandas as pd

from ebrl.replication.claims import all_comparisons, deciding_comparisons, with_interval
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.verdicts import WORST_FIRST
from ebrl.report.results import Results
from ebrl.report.tables import as_csv
from ebrl.storage.writing import write_text


def readable(claims: pd.DataFrame) -> pd.DataFrame:
    def estimate(row: pd.Series) -> str:
        pool = with_interval(row.estimate, row.ci_low, row.ci_high)
        split = f"holds at {row.holds_at} of {row.settings} finalists, and fails at {row.fails_at}"
        return f"{pool}; {split}" if row.verdict == "depends on tuning" else pool

    texts = {"Source": claims.source, "Claim": claims.claim, "Verdict": claims.verdict, "Criterion": claims.criterion}
    numbers = {"Estimate [95%]": [estimate(row) for _, row in claims.iterrows()], "Runs": claims.runs.replace(0, "")}
    return pd.DataFrame(texts | numbers | {"Note": claims.note.fillna("")})


def markdown(claims: pd.DataFrame, miniature: bool) -> str:
    parts = ["# Claims", *["**From a miniature run: these verdicts mean nothing.**"] * miniature]
    for title, rows in (("The main claims", claims[claims.main]), ("The others", claims[~claims.main])):
        if len(rows):
            counts = rows.verdict.value_counts().reindex([*reversed(WORST_FIRST), "cannot be tested"]).dropna()
            summary = ", ".join(f"{count:.0f} {verdict}" for verdict, count in counts.items())
            parts += [f"## {title}", f"{summary}.", readable(rows).to_markdown(index=False, disable_numparse=True)]
    return "\n\n".join(parts) + "\n"


def latex(claims: pd.DataFrame) -> str:
    """Needs the packages longtable and booktabs."""
    table = readable(claims)
    table["Claim"] = [
        rf"\textbf{{{text}}}" if main else text for text, main in zip(table.Claim, claims.main, strict=True)
    ]
    lines = [
        " & ".join(re.sub(r"([%&_#$])", r"\\\1", str(cell)) for cell in row) + r" \\"
        for row in [table.columns, *table.to_numpy()]
    ]
    columns = "".join(rf"p{{{width}\linewidth}}" for width in (0.08, 0.17, 0.09, 0.18, 0.1, 0.04, 0.14))
    head = [rf"\begin{{longtable}}{{{columns}}}", r"\toprule", lines[0], r"\midrule", r"\endhead"]
    return "\n".join([*head, *lines[1:], r"\bottomrule", r"\end{longtable}", ""])


def claim_texts(evidence: Evidence, miniature: bool) -> dict[str, str]:
    """The contents of each file, by its name."""
    comparisons = all_comparisons(evidence)
    claims = deciding_comparisons(comparisons).astype({"main": bool})
    claims = claims.sort_values("main", ascending=False, kind="stable")
    tables = {"claims.csv": claims, "claim_comparisons.csv": comparisons, "claim_runs.csv": evidence.table()}
    texts = {"claims.md": markdown(claims, miniature), "claims.tex": latex(claims)}
    return {name: as_csv(table) for name, table in tables.items()} | texts


def write_claims(results: Results | None, *outputs: Path) -> None:
    texts = claim_texts(Evidence(results), bool(results and results.miniature))
    for path in outputs:
        write_text(path, texts[path.name])
