"""Estimates each job's work, by which the progress bar weighs it. No result depends on these estimates."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from snakemake.logging import logger

from ebrl.config.model import Model, Positive
from ebrl.config.yaml_files import read_yaml
from ebrl.pipeline.plan import Plan
from ebrl.pipeline.spec import Spec

OTHER = "other"


class Costs(Model):
    """The tables of workflow/costs.yaml. Each has an entry `other`."""

    output_seconds: dict[str, Positive]
    step_microseconds: dict[str, Positive]
    episode_steps: dict[str, Positive]
    algorithm_microseconds: dict[str, float]


def announce_work(workflow: Any, plan: Plan) -> None:
    """Tells the logger `ebrl` how many seconds each job should take. It is called from `onstart`."""
    path = plan.home / "workflow/costs.yaml"
    costs = Costs.parse(read_yaml(path), str(path))
    work = {}
    for job in workflow.dag.needrun_jobs():
        outputs = [Path(file) for file in job.output]
        work[job.jobid] = _overhead(outputs, costs)
        for output in outputs:
            if output.name in TRAINING:
                spec = plan.spec(job.wildcards.experiment, job.wildcards.algorithm)
                work[job.jobid] += training_seconds(output.name, spec, costs)
    logger.info(f"Running {len(work)} jobs.", extra={"work": work})


def training_seconds(output: str, spec: Spec, costs: Costs) -> float:
    task = spec.protocol["task"]
    microseconds = _entry(costs.step_microseconds, task) + _entry(costs.algorithm_microseconds, spec.algorithm)
    return training_steps(output, spec, costs) * microseconds / 1e6


def training_steps(output: str, spec: Spec, costs: Costs) -> float:
    steps_per_unit = 1 if spec.protocol["steps"] else _entry(costs.episode_steps, spec.protocol["task"])
    return TRAINING[output](spec) * steps_per_unit


def _swept(spec: Spec) -> int:
    settings = min(spec.grid_size, spec.most_settings or spec.grid_size)
    runs = spec.race.runs(settings) if spec.race else settings * len(spec.tuning_seeds)
    return runs * spec.scored.length


def _final(spec: Spec) -> int:
    return len(spec.final_seeds) * spec.final_protocol().length


def _finalists(spec: Spec) -> int:
    finalists = min(spec.race.finalists, spec.grid_size) if spec.race else 1
    reused = min(len(spec.final_seeds), spec.finalist_runs)
    return (finalists * spec.finalist_runs - reused) * spec.final_protocol().length


# The steps or episodes, over all runs, that lie behind each output.
TRAINING = {"sweep.ebrl": _swept, "final.ebrl": _final, "finalists.ebrl": _finalists}


def _overhead(outputs: Iterable[Path], costs: Costs) -> float:
    seconds = (_entry(costs.output_seconds, output.suffix) for output in outputs)
    return max(seconds, default=costs.output_seconds[OTHER])


def _entry(table: dict[str, float], name: str) -> float:
    return table.get(name, table[OTHER])
