"""The workflow's training jobs: `python -m ebrl.pipeline.jobs {sweep,select,final} SPEC CACHE [BASE_BEST]`."""

import sys
from pathlib import Path

import numpy as np

from ebrl.pipeline.cache import cached_runs
from ebrl.pipeline.processes import run_job
from ebrl.pipeline.result_files import ResultFiles, Sweep
from ebrl.pipeline.spec import Given
from ebrl.training.digest import jobs_digest
from ebrl.training.evaluation import LOWER_IS_BETTER
from ebrl.tuning.selection import on_edge, select


def sweep(files: ResultFiles, cache: Path, base: Given) -> None:
    spec, final = files.spec, files.spec.final_protocol()
    grid = spec.grid(base)
    # Settings are resolved for the final length, so that a tuning run is the start of a final one.
    settings = [final.settings(given) for given in grid]
    scores, diverged = [], []
    for runs in cached_runs(cache, spec.tuning_protocol(), settings, spec.tuning_seeds, keep_policies=False):
        scores.append(runs._last_values(spec.score))
        diverged.append(np.isin(runs.seeds, runs.diverged))
    files.write_sweep(Sweep(grid, np.array(scores), np.array(diverged)))


def choose(files: ResultFiles, cache: Path, base: Given) -> None:
    spec = files.spec
    if spec.grid_size == 1:
        files.write_best({"given": spec.grid(base)[0], "swept": [], "on_edge": [], "settings_tried": 1})
        return
    grid, scores, diverged = files.sweep()
    selection = select(scores, diverged, spec.score in LOWER_IS_BETTER)._asdict()
    winner = selection.pop("winner")
    tried = {name: [given[name] for given in grid] for name in spec.axes}
    best = {
        "given": grid[winner],
        "swept": [name for name, values in tried.items() if any(value != values[0] for value in values)],
        "on_edge": [name for name, values in tried.items() if on_edge(grid[winner][name], values)],
        "settings_tried": len(grid),
        "diverged_tuning_runs": int(diverged[winner].sum()),
    }
    files.write_best(best | selection)


def final(files: ResultFiles, cache: Path, base: Given) -> None:
    protocol = files.spec.final_protocol()
    settings = protocol.settings(files.best()["given"])
    files.write_final(next(cached_runs(cache, protocol, [settings], files.spec.final_seeds, keep_policies=True)))


def main(job: str, spec_file: str, cache: str, base_best: str | None = None) -> None:
    files = ResultFiles(Path(spec_file).parent)
    if (files.spec.code, files.spec.jobs_code) != (files.spec.scored.origin["digest"], jobs_digest()):
        raise ValueError("the code changed after the workflow started: run it again")
    base = ResultFiles(Path(base_best).parent).best()["given"] if base_best else {}
    {"sweep": sweep, "select": choose, "final": final}[job](files, Path(cache), base)


if __name__ == "__main__":
    run_job(main, sys.argv[1:])
