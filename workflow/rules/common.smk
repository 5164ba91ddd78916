# The validated configuration, and the names that all rules use.

import os
import sys
from pathlib import Path

try:
    from ebrl.pipeline.hooks import begin, claim_folder, plan_of, unless_it_holds
    from ebrl.pipeline.plan import CACHE, PAIRS
    from ebrl.pipeline.processes import SHELL_PREFIX
except ImportError as error:  # such as a build that is older than its sources
    print(f"Error: {error}", file=sys.stderr, flush=True)
    os._exit(2)

PLAN = plan_of(workflow)
HOME = PLAN.home
ENVIRONMENT = str(Path(workflow.basedir, "workflow/envs/shell.yaml"))
FIGURES, TABLES, NOTEBOOKS = PLAN.out / "figures", PLAN.out / "paper_tables", PLAN.out / "notebooks"
LOGS = PLAN.work / "logs"

# results_of("blocker", algorithms=["enatdac"]) lists result files, and refuses names that it does not know.
results_of = PLAN.results_of
# code_of("ebrl.report.jobs") is a file that changes when that code does, or anything that it imports.
code_of = PLAN.record

# Each job has one core; a BLAS that started threads of its own would only slow its neighbours.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
claim_folder(workflow)
shell.prefix("{SHELL_PREFIX}")


wildcard_constraints:
    experiment="[^/]+",
    algorithm="[^/]+",


onstart:
    begin(workflow, PLAN)


def paper_tables(wildcards):
    return rules.tables.output if PLAN.names(study=False) else []


def extra_tables(wildcards):
    studies = rules.study_tables.output if PLAN.names(study=True) else []
    return [*studies, *rules.errata.output, *rules.claims.output]
