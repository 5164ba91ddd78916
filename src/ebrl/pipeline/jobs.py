"""The workflow's training jobs: `python -m ebrl.pipeline.jobs {sweep,select,final} NAME=PATH ...`."""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from ebrl.pipeline.cache import cached_runs
from ebrl.pipeline.processes import run_job
from ebrl.pipeline.result_files import Sweep, read_best, read_sweep, write_best, write_final, write_sweep
from ebrl.pipeline.spec import Given, Spec
from ebrl.storage.digests import code_digest
from ebrl.training.evaluation import LOWER_IS_BETTER
from ebrl.tuning.selection import on_edge, select


def sweep(spec: Spec, out: str, cache: str, base: str = "") -> None:
    final = spec.final_protocol()
    grid = _grid(spec, base)
    # Settings are resolved for the final length, so that a tuning run is the start of a final one.
    settings = [final.settings(given) for given in grid]
    scores, diverged = [], []
    for runs in cached_runs(Path(cache), spec.tuning_protocol(), settings, spec.tuning_seeds, keep_policies=False):
        scores.append(runs._last_values(spec.score))
        diverged.append(np.isin(runs.seeds, runs.diverged))
    write_sweep(out, spec.digest, Sweep(grid, spec.tuning_seeds, np.array(scores), np.array(diverged)))


def choose(spec: Spec, out: str, scores: str = "", base: str = "") -> None:
    if spec.grid_size == 1:
        write_best(out, spec.digest, {"given": _grid(spec, base)[0], "swept": [], "on_edge": [], "settings_tried": 1})
        return
    grid, _, values, diverged = read_sweep(scores, spec.digest)
    selection = select(values, diverged, spec.score in LOWER_IS_BETTER)._asdict()
    winner = selection.pop("winner")
    tried = {name: [given[name] for given in grid] for name in spec.axes}
    best = {
        "given": grid[winner],
        "swept": [name for name, values in tried.items() if any(value != values[0] for value in values)],
        "on_edge": [name for name, values in tried.items() if on_edge(grid[winner][name], values)],
        "settings_tried": len(grid),
        "diverged_tuning_runs": int(diverged[winner].sum()),
    }
    write_best(out, spec.digest, best | selection)


def final(spec: Spec, out: str, cache: str, best: str) -> None:
    protocol = spec.final_protocol()
    settings = protocol.settings(read_best(best, spec.digest)["given"])
    [runs] = cached_runs(Path(cache), protocol, [settings], spec.final_seeds, keep_policies=True)
    write_final(out, spec.digest, runs)


def _grid(spec: Spec, base: str) -> list[Given]:
    return spec.grid(read_best(base, spec.base)["given"] if spec.base else {})


def main(job: str, *arguments: str) -> None:
    paths = dict(argument.split("=", 1) for argument in arguments)
    spec = Spec.read(Path(paths.pop("spec")))
    if (spec.code, spec.jobs_code) != (spec.scored.origin["digest"], code_digest("ebrl.pipeline.jobs")):
        raise ValueError("the code changed after the workflow started: run it again")
    jobs: dict[str, Callable[..., None]] = {"sweep": sweep, "select": choose, "final": final}
    jobs[job](spec, **paths)


if __name__ == "__main__":
    run_job(main, sys.argv[1:])
