"""The jobs that make the two works' own tables.

python -m ebrl.replication.jobs claims OUTPUT ... --from RESULT ...
python -m ebrl.replication.jobs errata OUTPUT
"""

import sys
from pathlib import Path

from ebrl.exact.errata import errata_table
from ebrl.pipeline.processes import run_job
from ebrl.replication.claims import CLAIMS
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.table import claim_texts
from ebrl.report.command_line import ResultFiles, call, new_app
from ebrl.report.results import Results
from ebrl.report.tables import write_csv
from ebrl.storage.writing import write_text

app = new_app()


@app.command()
def claims(outputs: list[Path], files: ResultFiles = None) -> None:
    """Judges every claim whose runs are among the results, and writes the files that the outputs are named after."""
    results = Results(files) if files else None
    texts = claim_texts(CLAIMS, Evidence(results), miniature=bool(results and results.miniature))
    for output in outputs:
        write_text(output, texts[output.name])


@app.command()
def errata(output: Path) -> None:
    """Writes the numerical checks of the thesis's formulas."""
    write_csv(errata_table(), output)


def main(*words: str) -> None:
    call(app, words)


if __name__ == "__main__":
    run_job(main, sys.argv[1:])
