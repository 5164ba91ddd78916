"""The workflow's training jobs: `python -m ebrl.pipeline.jobs {sweep,select,final} NAME=PATH ...`."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from ebrl.pipeline.cache import cached_runs
from ebrl.pipeline.processes import run_job
from ebrl.pipeline.result_files import Sweep, read_best, read_sweep, write_best, write_final, write_sweep
from ebrl.pipeline.spec import Given, Spec
from ebrl.storage.digests import code_digest
from ebrl.training.evaluation import LOWER_IS_BETTER
from ebrl.tuning.race import Result, Trial, results_of, run_race
from ebrl.tuning.selection import on_edge, select


def sweep(spec: Spec, out: str, cache: str, base: str = "") -> None:
    protocol, seeds = spec.tuning_protocol(), spec.tuning_seeds
    grid = _grid(spec, base)
    # Settings are resolved for the final length, so that a tuning run is the start of a final one.
    schedule = spec.final_protocol().schedule()
    settings = [protocol.settings(schedule | given) for given in grid]

    def run(entrants: Sequence[int], seeds: Sequence[int]) -> list[list[Result]]:
        trained = cached_runs(Path(cache), protocol, [settings[each] for each in entrants], seeds, keep_policies=False)
        return [results_of(runs, spec.score) for runs in trained]

    if spec.race:
        selection, finalists, trials = run_race(spec.race, len(grid), seeds, run, spec.score in LOWER_IS_BETTER)
        race = {"selection": selection._asdict(), "finalists": finalists}
    else:
        found, race = run(range(len(grid)), seeds), None
        trials = [Trial(1, i, seed, *found[i][j]) for i in range(len(grid)) for j, seed in enumerate(seeds)]
    shape = len(grid), len(seeds)
    scores, diverged, rounds = np.full(shape, np.nan), np.zeros(shape, bool), np.zeros(shape, int)
    for trial in trials:
        place = trial.setting, trial.seed - seeds[0]
        scores[place], diverged[place], rounds[place] = trial.score, trial.diverged, trial.round
    write_sweep(out, spec.digest, Sweep(grid, seeds, scores, diverged, rounds, race))


def choose(spec: Spec, out: str, scores: str = "", base: str = "") -> None:
    if spec.grid_size == 1:
        write_best(out, spec.digest, {"given": _grid(spec, base)[0], "swept": [], "on_edge": [], "settings_tried": 1})
        return
    grid, _, values, diverged, _, race = read_sweep(scores, spec.digest)
    selection = race["selection"] if race else select(values, diverged, spec.score in LOWER_IS_BETTER)._asdict()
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
