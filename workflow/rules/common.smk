# The validated configuration, and the names that all rules use.

import os
import sys
from pathlib import Path

try:
    from ebrl.pipeline.hooks import begin, claim_folder, one_line_errors, plan_of, stop, unless_it_holds
    from ebrl.pipeline.plan import CACHE, PAIRS
    from ebrl.pipeline.processes import SHELL_PREFIX
    from ebrl.pipeline.work import announce_work
    from ebrl.plotting.style import Style
    from ebrl.replication.claims import CLAIMS
    from ebrl.replication.sources import SOURCE_TABLES
except (ImportError, ValueError) as error:  # a build that is older than its sources, or a slip in a claim
    print(f"Error: {error}", file=sys.stderr, flush=True)
    os._exit(2)

PLAN = plan_of(workflow)
HOME = PLAN.home
ENVIRONMENT = str(Path(workflow.basedir, "workflow/envs/shell.yaml"))
FIGURES, TABLES, NOTEBOOKS = PLAN.out / "figures", PLAN.out / "paper_tables", PLAN.out / "notebooks"
SCRIPTS = HOME / "workflow/scripts"
STYLE = Path("config/figures.yaml") if Path("config/figures.yaml").exists() else HOME / "config/figures.yaml"
with one_line_errors():
    FORMATS = list(dict.fromkeys(Style.read(STYLE).formats))
    JUDGED = PLAN.finalists_of({claim.id: claim.reads for claim in CLAIMS})

# results_of("blocker", algorithms=["enatdac"]) lists result files, and refuses names that it does not know.
results_of = PLAN.results_of
# code_of("ebrl.report.jobs") is a file that changes when that code does, or anything that it imports.
code_of = PLAN.record

# Each job has one core; a BLAS that started threads of its own would only slow its neighbours.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
claim_folder(workflow)
shell.prefix("{SHELL_PREFIX}")


# In the published run, these are results/, results/logs/, paper_tables/ and notebooks/.
pathvars:
    results=str(PLAN.work),
    logs=str(PLAN.work / "logs"),
    tables=str(TABLES),
    notebooks=str(NOTEBOOKS),


wildcard_constraints:
    experiment="[^/]+",
    algorithm="[^/]+",


onstart:
    begin(workflow, PLAN)
    announce_work(workflow, PLAN)
