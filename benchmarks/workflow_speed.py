"""The second half of `make bench`: the workflow beside release 2's, as the quick run and in single jobs."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import release_2
from speed_report import ROOT

from ebrl.report.markers import fill_in
from ebrl.report.tables import write_csv

Row = tuple[str, float, float]  # the work, and its seconds in release 2 and now


class Release(NamedTuple):
    checkout: Path
    python: str


class Seconds(NamedTuple):
    wall: float
    cpu: float


class Stages(NamedTuple):
    """CPU seconds. Release 2's `paper` makes races and final runs, and its whole run adds finalists and studies."""

    paper: float
    whole: float


class Sample(NamedTuple):
    """One algorithm's race, final runs and finalists, which stand for a family of release 2's experiments."""

    experiment: str
    algorithm: str
    family: Stages  # what the family takes in release 2
    changes: str = ""  # the long ones make an eighth of their steps and of their evaluation episodes
    added: str = ""  # to release 2's file of the experiment


SEEDS = "first_tuning_seed: 4000000\nfirst_final_seed: 3000000\nfinal_runs: 50\n"  # release 2's
OLD_ARM = "task_options: {target: [-3, 0], start_angles: [45, 75, -45, -75]}"  # so that both face the same task
# The whole was measured by family. Of `paper` only the total was, which is shared out here by training steps.
SAMPLES = [
    Sample("blocker", "eqnac", Stages(1170, 2865), "steps: 50000, evaluation: {at_start: true, episodes: 125}"),
    Sample("octopus", "eqnac", Stages(810, 1788), "steps: 37500, evaluation: {at_start: true, episodes: 12}", OLD_ARM),
    Sample("stochastic_2", "enatdac", Stages(410, 1360)),
    Sample("mountain_car_author", "pgq", Stages(250, 615)),
    Sample("baird_sampled", "pgq", Stages(100, 333)),
]


def copy_workflow(checkout: Path, folder: Path) -> None:
    for name in ("config", "examples", "profiles", "workflow"):
        shutil.copytree(checkout / name, folder / name)
    shutil.copy(checkout / "Snakefile", folder)


def snakemake(release: Release, folder: Path, *arguments: str) -> Seconds:
    """The CPU time includes that of every process that Snakemake has waited for, and so of every job."""
    started = time.perf_counter()
    command = [release.python, "-m", "snakemake", *arguments, "--quiet", "all"]
    with subprocess.Popen(command, cwd=folder) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Seconds(wall=time.perf_counter() - started, cpu=usage.ru_utime + usage.ru_stime)


def quick_run(release: Release) -> float:
    with tempfile.TemporaryDirectory() as name:
        copy_workflow(release.checkout, Path(name))
        return snakemake(release, Path(name), "--cores", "2", "--configfile", "config/quick.yaml").wall


def single_jobs(release: Release, sample: Sample) -> Stages:
    """Returns CPU times, each less that of a last call in which Snakemake finds nothing to do."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        copy_workflow(release.checkout, folder)
        file = f"config/experiments/{sample.experiment}.yaml"
        (folder / file).write_text((release_2.checkout() / file).read_text() + sample.added)
        chosen = f"experiments: [{sample.experiment}]\nalgorithms: [{sample.algorithm}]\n{SEEDS}"
        (folder / "sample.yaml").write_text(f"{chosen}changes: {{{sample.experiment}: {{{sample.changes}}}}}\n")
        results = f"results/custom/experiments/{sample.experiment}/{sample.algorithm}"
        paper, finalists, idle = (
            snakemake(release, folder, f"{results}/{target}.ebrl", "--cores", "1", "--configfile", "sample.yaml").cpu
            for target in ("final", "finalists", "finalists")
        )
        return Stages(paper=paper - idle, whole=paper + finalists - 2 * idle)


def job_rows(old: Release, new: Release) -> Iterator[Row]:
    """Two are timed at once, and the releases take turns, so that a slow spell of the host meets both."""
    with ThreadPoolExecutor(2) as pool:
        timings = [[pool.submit(single_jobs, release, sample) for release in (old, new)] for sample in SAMPLES]
    paper = whole = 0.0
    for sample, pair in zip(SAMPLES, timings, strict=True):
        before, now = (timing.result() for timing in pair)
        yield f"the jobs of {sample.experiment}, {sample.algorithm}", before.whole, now.whole
        paper += sample.family.paper * now.paper / before.paper
        whole += sample.family.whole * now.whole / before.whole
    yield "release 2's `paper`, estimated from those", sum(sample.family.paper for sample in SAMPLES), paper
    yield "all of release 2's experiments, estimated from those", sum(sample.family.whole for sample in SAMPLES), whole


if __name__ == "__main__":
    old, new = Release(release_2.checkout(), release_2.python()), Release(ROOT, sys.executable)
    rows = [*job_rows(old, new), ("`make quick` on 2 cores, by the wall clock", quick_run(old), quick_run(new))]
    table = pd.DataFrame(rows, columns=["work", "release 2, s", "now, s"])
    table["share"] = table["now, s"] / table["release 2, s"]
    write_csv(table, ROOT / "paper_tables/speed_workflow.csv")
    block = table.to_markdown(index=False, floatfmt=("", ".0f", ".0f", ".2f"))
    fill_in(ROOT / "docs/performance.md", {"workflow": block})
