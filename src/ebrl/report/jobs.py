"""The jobs that make tables: `python -m ebrl.report.jobs {tables,claims,errata} OUTPUT ... [--from RESULT ...]`."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from ebrl.exact.errata import errata_table
from ebrl.pipeline.processes import run_job
from ebrl.report.claims.table import write_claims
from ebrl.report.results import Results
from ebrl.report.tables import TABLES, write_csv


def main(*words: str) -> None:
    parser = ArgumentParser()
    parser.add_argument("job", choices=["tables", "claims", "errata"])
    parser.add_argument("outputs", nargs="+", type=Path)
    parser.add_argument("--from", nargs="*", dest="results")
    arguments = parser.parse_args(words)
    if arguments.job == "errata":
        write_csv(errata_table(), *arguments.outputs)
    elif arguments.job == "claims":
        write_claims(Results(arguments.results) if arguments.results else None, *arguments.outputs)
    else:
        results = Results(arguments.results)
        for output in arguments.outputs:
            write_csv(TABLES[output.stem](results), output)


if __name__ == "__main__":
    run_job(main, sys.argv[1:])
