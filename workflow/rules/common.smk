# The validated configuration, and the names that all rules use.

import gc
import os
import sys
from pathlib import Path

gc.set_threshold(100_000)  # at the usual 700 objects, Snakemake spends a fifth of its time looking for garbage

try:
    from ebrl.pipeline.hooks import claim_folder, one_line_errors, plan_of, stop
    from ebrl.pipeline.scheduling import schedule
    from ebrl.pipeline.threads import Threads
    from ebrl.pipeline.work import announce_work
    from ebrl.plotting.style import Style
    from ebrl.replication.claims import CLAIMS
    from ebrl.replication.sources import SOURCE_TABLES
    from ebrl.storage.imports import source_of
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
# code_of("ebrl.report.figure_data.curves") is that module's file.
code_of = lambda module: os.path.relpath(source_of(module))
threads_for = Threads(PLAN, workflow.resource_settings.cores)

claim_folder(workflow)
# A job runs again when anything that it read has changed: its inputs, its code and what that imports, or a data file.
schedule(PLAN)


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
    announce_work(workflow, PLAN)
