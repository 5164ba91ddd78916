"""The second half of `make bench`: the workflow beside release 2's, as the quick run and in single jobs."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import release_2
from speed_report import ROOT

from ebrl.report.markers import fill_in
from ebrl.report.tables import write_csv


class Sample(NamedTuple):
    """One algorithm's race, final runs and finalists, which stand for a family of release 2's experiments."""

    experiment: str
    algorithm: str
    family_seconds: int  # what the family takes in a whole run of release 2
    changes: str = ""  # the long ones make an eighth of their steps and of their evaluation episodes
    added: str = ""  # to release 2's file of the experiment


SEEDS = "first_tuning_seed: 4000000\nfirst_final_seed: 3000000\nfinal_runs: 50\n"  # release 2's
OLD_ARM = "task_options: {target: [-3, 0], start_angles: [45, 75, -45, -75]}"  # so that both face the same task
SAMPLES = [
    Sample("blocker", "eqnac", 2865, "steps: 50000, evaluation: {at_start: true, episodes: 125}"),
    Sample("octopus", "eqnac", 1788, "steps: 37500, evaluation: {at_start: true, episodes: 12}", OLD_ARM),
    Sample("stochastic_2", "enatdac", 1360),
    Sample("mountain_car_author", "pgq", 615),
    Sample("baird_sampled", "pgq", 333),
]


def copy_workflow(checkout: Path, folder: Path) -> None:
    for name in ("config", "examples", "profiles", "workflow"):
        shutil.copytree(checkout / name, folder / name)
    shutil.copy(checkout / "Snakefile", folder)


def seconds(python: str, folder: Path, *arguments: str) -> float:
    started = time.perf_counter()
    subprocess.run([python, "-m", "snakemake", *arguments, "--quiet", "all"], cwd=folder, check=True)
    return time.perf_counter() - started


def quick_run(checkout: Path, python: str) -> float:
    with tempfile.TemporaryDirectory() as name:
        copy_workflow(checkout, Path(name))
        return seconds(python, Path(name), "--cores", "2", "--configfile", "config/quick.yaml")


def single_jobs(checkout: Path, python: str, sample: Sample) -> float:
    """On one core, and less the time of a second call, in which Snakemake finds nothing to do."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        copy_workflow(checkout, folder)
        file = f"config/experiments/{sample.experiment}.yaml"
        (folder / file).write_text((release_2.checkout() / file).read_text() + sample.added)
        chosen = f"experiments: [{sample.experiment}]\nalgorithms: [{sample.algorithm}]\n{SEEDS}"
        (folder / "sample.yaml").write_text(f"{chosen}changes: {{{sample.experiment}: {{{sample.changes}}}}}\n")
        target = f"results/custom/experiments/{sample.experiment}/{sample.algorithm}/finalists.ebrl"
        arguments = target, "--cores", "1", "--configfile", "sample.yaml"
        return seconds(python, folder, *arguments) - seconds(python, folder, *arguments)


def timings() -> Iterator[dict[str, Any]]:
    releases = {"release 2, s": (release_2.checkout(), release_2.python()), "now, s": (ROOT, sys.executable)}
    whole = dict.fromkeys(releases, 0.0)
    for sample in SAMPLES:
        times = {name: single_jobs(*release, sample) for name, release in releases.items()}
        yield {"work": f"the jobs of {sample.experiment}, {sample.algorithm}"} | times
        for name in whole:
            whole[name] += sample.family_seconds * times[name] / times["release 2, s"]
    yield {"work": "all of release 2's experiments, estimated from those"} | whole
    yield {"work": "`make quick` on 2 cores"} | {name: quick_run(*release) for name, release in releases.items()}


if __name__ == "__main__":
    table = pd.DataFrame(timings())
    table["share"] = table["now, s"] / table["release 2, s"]
    write_csv(table, ROOT / "paper_tables/speed_workflow.csv")
    block = table.to_markdown(index=False, floatfmt=("", ".0f", ".0f", ".2f"))
    fill_in(ROOT / "docs/performance.md", {"workflow": block})
