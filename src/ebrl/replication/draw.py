"""`python -m ebrl.replication.draw SCRIPT DATA STYLE TARGETS` draws a figure, with the two works' glossary."""

import sys
from functools import partial

from ebrl.pipeline.processes import run_job
from ebrl.replication.glossary import GLOSSARY
from ebrl.report.draw import draw

if __name__ == "__main__":
    run_job(partial(draw, glossary=GLOSSARY), sys.argv[1:])
