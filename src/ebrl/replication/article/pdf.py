"""The job that writes the article: `python -m ebrl.replication.article.pdf TARGET TEMPLATE TABLES PICTURE ...`."""

import sys
from pathlib import Path

from ebrl.pipeline.processes import run_job
from ebrl.replication.article.facts import facts
from ebrl.report.typesetting import new_document


def write(target: str, template: str, tables: str, *pictures: str) -> None:
    """Typesets the template with the facts of this folder of tables, and with these figures."""
    with new_document() as document:
        figures = {picture.stem: document.drawn_figure(picture) for picture in map(Path, pictures)}
        document.write(Path(template), facts(Path(tables)) | {"figures": figures}, Path(target))


if __name__ == "__main__":
    run_job(write, sys.argv[1:])
