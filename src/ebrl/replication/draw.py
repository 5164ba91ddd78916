"""`python -m ebrl.replication.draw SCRIPT DATA STYLE TARGETS` draws a figure, with the two works' glossary."""

import sys

from ebrl.pipeline.processes import run_job
from ebrl.replication.glossary import GLOSSARY
from ebrl.report.draw import draw


def main(*files: str) -> None:
    draw(*files, glossary=GLOSSARY)


if __name__ == "__main__":
    run_job(main, sys.argv[1:])
