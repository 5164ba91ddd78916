# Only the rules that draw, so that `make figures` works from the committed CSV files and never trains.

import os
from pathlib import Path

from ebrl.pipeline.processes import SHELL_PREFIX

HOME = Path(workflow.basedir).parent
ENVIRONMENT = str(HOME / "workflow/envs/shell.yaml")
FIGURES, TABLES, LOGS = Path("figures"), Path("paper_tables"), Path(".snakemake/log/figures")

# Each job has one core; a BLAS that started threads of its own would only slow its neighbours.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
shell.prefix("{SHELL_PREFIX}")


def code_of(module):
    """`make figures` draws whether the code has changed or not."""
    return []


include: "rules/drawing.smk"
include: "rules/figures.smk"
include: "rules/extra_figures.smk"
include: "rules/eppo_figures.smk"


rule figures:
    default_target: True
    input:
        [each.output for each in drawing_rules()],
        [curve_files(file.stem.removesuffix("_curves")) for file in sorted(FIGURE_DATA.glob("*_curves.csv"))],
