"""Makes Snakemake decide by receipts, and never by dates, which jobs must run.

Snakemake has no hook for this, so these classes take the place of its graph of jobs. Nothing else in the package
relies on Snakemake's internals.
"""

import os
from pathlib import Path
from typing import Any, ClassVar

import snakemake.workflow
from snakemake.dag import DAG
from snakemake.io import is_flagged
from snakemake.jobs import Job
from snakemake.shell import shell

from ebrl.pipeline import folders
from ebrl.pipeline.cache import distrust, marks_to_renew
from ebrl.pipeline.hooks import one_line_errors
from ebrl.pipeline.observing import portable
from ebrl.pipeline.plan import Plan
from ebrl.pipeline.receipts import Ledger, Order, take_notes
from ebrl.pipeline.warm import shell_prefix, start_servers

TRAINING_RULES = {"sweep", "final_runs", "finalist_runs"}
GRAPH_LAYOUT = "graph[rankdir=LR, nodesep=0.04, ranksep=0.5]; node[height=0.25, margin=0.04];"


def schedule(plan: Plan | None = None) -> None:
    """Takes effect for the workflow that is being loaded. Without a plan, no receipts are kept."""
    # Each job has one core to a process, and a BLAS that started threads of its own would only slow its neighbours.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    shell.prefix(_escaped(shell_prefix()))
    Job.output_mintime = property(_no_date)
    snakemake.workflow.DAG = ReceiptGraph if plan else WarmGraph
    if plan:
        ReceiptGraph.plan = plan


async def _no_date(_: Job) -> None:
    return None


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


class WarmGraph(DAG):  # type: ignore[misc]
    """Ignores dates, and runs its jobs in warm servers."""

    @property
    def is_in_charge(self) -> bool:
        """Whether this process runs the workflow, as opposed to a dry run or a single job on a cluster's node."""
        return bool(self.workflow.is_main_process and not self.workflow.dryrun)

    async def check_output_mtime(self, *_: Any) -> None:
        """Accepts an output that is older than an input, as one from a machine whose clock is ahead."""

    async def postprocess(self, *arguments: Any, check_initial: bool = False, **options: Any) -> None:
        await super().postprocess(*arguments, check_initial=check_initial, **options)
        if check_initial and self.is_in_charge:
            with one_line_errors():
                self.begin()

    def begin(self) -> None:
        """Is called once, before the first job, and also if there is none."""
        if self.workflow.local_exec:
            # It guards a cluster's queue. In Snakemake 9 its timers pile up, until they take a large share of a core.
            self.workflow.scheduling_settings.max_jobs_per_timespan = None
        else:
            # A cluster's jobs start with `python -m`, for which a user's random.py would hide Python's.
            os.environ["PYTHONSAFEPATH"] = "1"
        if any(self.needrun_jobs()):
            shell.prefix(_escaped(shell_prefix(start_servers())))

    def rule_dot(self) -> str:
        """Lays the many figures out one below another, so that the picture fits a screen."""
        return str(super().rule_dot()).replace("graph[", f"{GRAPH_LAYOUT}\n    graph[", 1)


class ReceiptGraph(WarmGraph):
    """Runs each job whose receipt does not hold, and writes it a new one."""

    plan: ClassVar[Plan]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.ledger = Ledger(self.plan.work / "receipts")
        self.forced_files = set(self.forcefiles)  # the user's, to which Snakemake adds those of killed jobs
        self.marks: set[str] = set()  # those to renew, because the user forces training
        self.products: set[str] = set()  # of the whole graph, before --until or --omit-from cut it

    async def update_needrun(self, create_inventory: bool = False) -> None:
        changes = {}
        if create_inventory and self.workflow.is_main_process:  # the first call, once the graph is built
            with one_line_errors():
                changes = self._find_stale()
            self.forcefiles.update(file for job in changes for file in job.output)
        await super().update_needrun(create_inventory)
        for job, files in changes.items():
            reason = self.reason(job)
            reason.forced = False
            reason.missing_output.update(file for file in job.output if not os.path.exists(file))
            reason.updated_input.update(set(files or ()) - reason.missing_output)
            reason.code_changed = files is None and not reason.missing_output

    def _find_stale(self) -> dict[Job, list[str] | None]:
        """Returns the jobs that the user has not forced but that must run, with `Ledger.changes` of each."""
        self.products = {str(file) for job in self.jobs for file in job.output}
        forced = {job for job in self.jobs if job.rule in self.forcerules or self.forced_files.intersection(job.output)}
        for job in forced:
            if job.name in TRAINING_RULES:
                self.marks.update(marks_to_renew(self.plan.spec(**job.wildcards).scored))
        stale = {}
        for job in filter(lambda job: job.output, self.jobs):
            order = self._order(job)
            changes = self.ledger.changes(order)
            if changes == [] and self.marks and self.ledger.has_observed(order, self.marks):
                changes = sorted(self.marks)
            if changes != [] and job not in forced:
                stale[job] = changes
        return stale

    def _order(self, job: Job) -> Order:
        near = (job, *self._dependencies[job])
        temporary = {file for each in near for file in each.output if is_flagged(file, "temp")}
        inputs = [portable(file) for file in job.input if file not in temporary]
        outputs = [str(file) for file in job.output if file not in temporary]
        return Order(job.rule.shellcmd or "", repr(list(job.params)), inputs, outputs)

    def begin(self) -> None:
        settings = self.workflow.dag_settings
        refused = {
            "--touch": self.workflow.touch,
            "--allowed-rules": settings.allowed_rules,
            "--consider-ancient": self.workflow.workflow_settings.consider_ancient,
        }
        for flag, is_given in refused.items():
            if is_given:
                raise ValueError(f"{flag} would pass stale results off as current: run without it")
        folders.protect_users_files(self.plan, (file for job in self.needrun_jobs() for file in job.output))
        is_whole_run = "all" in {rule.name for rule in self.targetrules} and not settings.batch
        folders.prepare(self.plan, self.ledger, self.products, is_whole_run)
        distrust(self.marks)
        super().begin()

    async def finish(self, job: Any, *arguments: Any, **options: Any) -> Any:
        if self.is_in_charge:
            for each in job if job.is_group() else [job]:
                self._issue_receipt(each)
        return await super().finish(job, *arguments, **options)

    def _issue_receipt(self, job: Job) -> None:
        reads = take_notes(job.output)
        # Notes from a cluster's node may be late. Without a receipt, the next run repeats the job from the cache.
        if job.output and (reads is not None or job.name not in TRAINING_RULES):
            self.ledger.issue(self._order(job), reads or {})

    async def clean(self, only_temp: bool = False, dryrun: bool = False) -> None:
        """Deletes, for --delete-all-output, only what the workflow wrote. A checkout's outputs are all its own."""
        if only_temp or self.plan.out == self.plan.home:
            await super().clean(only_temp, dryrun)
            return
        for name in sorted(self.products.intersection(self.ledger.untouched_outputs())):
            print("Would delete" if dryrun else "Deleting", name)
            if not dryrun:
                Path(name).unlink()
