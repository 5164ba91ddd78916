# The plan, and the names of the files that the rules make.

import os
import sys
from pathlib import Path

try:
    from ebrl.pipeline.plan import load_plan
except ImportError as error:  # such as a build that is older than its sources
    print(f"Error: {error}", file=sys.stderr, flush=True)
    os._exit(2)

PLAN = load_plan(workflow)
PYTHON = sys.executable
ENVIRONMENT = str(Path(workflow.basedir, "environment.yml"))
FIGURES, TABLES, NOTEBOOKS = PLAN.out / "figures", PLAN.out / "paper_tables", PLAN.out / "notebooks"
LOGS = PLAN.work / "logs"
NOTEBOOK_SOURCES = PLAN.home / "workflow/notebooks"

# Each job has one core; a BLAS that started threads of its own would only slow its neighbours.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")


def is_original(figure):
    return figure.startswith(("heess_", "lehnert_"))


def figure_files(name, caption=None):
    """The picture twice, and the numbers that it shows."""
    folder = FIGURES if is_original(name) else FIGURES / "extra"
    category = {"heess": "Heess, Silver and Teh", "lehnert": "Lehnert"}.get(name.split("_")[0], "Additions")
    caption = Path(workflow.basedir, "workflow/captions", f"{caption or name}.rst")
    picture = report(str(folder / f"{name}.png"), caption=str(caption), category=category)
    return [picture, str(folder / f"{name}.pdf"), str(TABLES / "figure_data" / f"{name}.csv")]


def paper_figures():
    return [file for name in PLAN.drawn if is_original(name) for file in getattr(rules, name).output]


def extra_figures():
    named = [file for name in PLAN.drawn if not is_original(name) for file in getattr(rules, name).output]
    return named + [str(FIGURES / "extra" / f"{experiment}_curves.png") for experiment in PLAN.undrawn()]


def paper_tables():
    return rules.tables.output if PLAN.names(study=False) else []


def extra_tables():
    studies = rules.study_tables.output if PLAN.names(study=True) else []
    return [*studies, *rules.errata.output, *rules.claims.output]


def notebooks():
    return [str(NOTEBOOKS / f"{name}.ipynb") for name in NOTEBOOK_INPUTS]
