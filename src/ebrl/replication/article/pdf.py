"""The job that writes the article: `python -m ebrl.replication.article.pdf TARGET TEMPLATE TABLES SCRIPT ...`."""

import sys
from pathlib import Path

from ebrl.pipeline.processes import run_job
from ebrl.replication.article.facts import facts
from ebrl.replication.glossary import GLOSSARY
from ebrl.report.typesetting import new_document


def write(target: str, template: str, tables: str, *scripts: str) -> None:
    """Typesets the template with the facts of this folder of tables, and the figures that these scripts draw."""
    with new_document() as document:
        figures = {
            script.stem: document.figure(script, Path(tables, "figure_data", f"{script.stem}.csv"), GLOSSARY)
            for script in map(Path, scripts)
        }
        document.write(Path(template), facts(Path(tables)) | {"figures": figures}, Path(target))


if __name__ == "__main__":
    run_job(write, sys.argv[1:])
