"""The workflow's training jobs: `python -m ebrl.pipeline.jobs {sweep,select,final,finalists} NAME=PATH ...`."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ebrl.pipeline.cache import cached_runs
from ebrl.pipeline.processes import run_job
from ebrl.pipeline.result_files import (
    Sweep,
    read_best,
    read_sweep,
    write_best,
    write_final,
    write_finalists,
    write_sweep,
)
from ebrl.pipeline.spec import Given, Spec
from ebrl.storage.digests import code_digest
from ebrl.storage.values import to_json
from ebrl.training.evaluation import LOWER_IS_BETTER
from ebrl.training.record import Record
from ebrl.tuning.edges import open_edges, steps_outward
from ebrl.tuning.race import Result, Trial, results_of, run_race
from ebrl.tuning.selection import select


def sweep(spec: Spec, out: str, cache: str, base: str = "") -> None:
    protocol, seeds, start = spec.tuning_protocol(), spec.tuning_seeds, _bases(spec, base)[0]
    grid = spec.grid(start)
    # Settings are resolved for the final length, so that a tuning run is the start of a final one.
    schedule = spec.final_protocol().schedule()

    def run(entrants: Sequence[int], seeds: Sequence[int]) -> list[list[Result]]:
        settings = [protocol.settings(schedule | grid[each]) for each in entrants]
        trained = cached_runs(Path(cache), protocol, settings, seeds, keep_policies=False)
        return [results_of(runs, spec.score) for runs in trained]

    def beyond(setting: int) -> list[int]:
        known = len(grid)
        for given in steps_outward(grid[setting], spec.values(start)).values():
            with suppress(ValueError):  # past what the setting allows, such as a discount of 1
                protocol.settings(schedule | given)
                grid.extend([] if given in grid else [given])
        return list(range(known, len(grid)))

    if spec.race:
        finish = run_race(spec.race, len(grid), seeds, run, spec.score in LOWER_IS_BETTER, beyond)
        trials, race = finish.trials, {"selection": finish.selection._asdict(), "finalists": finish.finalists}
    else:
        found, race = run(range(len(grid)), seeds), None
        trials = [Trial(1, i, seed, *found[i][j]) for i in range(len(grid)) for j, seed in enumerate(seeds)]
    write_sweep(out, spec.digest, Sweep.of(grid, seeds, trials, race))


def choose(spec: Spec, out: str, scores: str = "", base: str = "") -> None:
    bases = _bases(spec, base)
    if spec.grid_size == 1:  # an ablation: the same change to each of the base's finalists
        leaders = list({to_json(sorted(given.items())): given for each in bases for given in spec.grid(each)}.values())
        best = {"given": leaders[0], "runners_up": leaders[1:], "swept": [], "on_edge": [], "settings_tried": 1}
        write_best(out, spec.digest, best)
        return
    found = read_sweep(scores, spec.digest)
    grid, race, lower_is_better = found.settings, found.race, spec.score in LOWER_IS_BETTER
    selection = race["selection"] if race else select(found.scores, found.diverged, lower_is_better)._asdict()
    winner = selection.pop("winner")
    axes = {name: [given[name] for given in spec.grid(bases[0])] for name in spec.axes}
    best = {
        "given": grid[winner],
        "runners_up": [grid[each] for each in race["finalists"][1:]] if race else [],
        "swept": [name for name, values in axes.items() if any(value != values[0] for value in values)],
        "on_edge": open_edges(grid[winner], axes, grid),
        "settings_tried": len(grid),
        "diverged_tuning_runs": int(found.diverged[winner].sum()),
    }
    write_best(out, spec.digest, best | selection)


def final(spec: Spec, out: str, cache: str, best: str) -> None:
    protocol = spec.final_protocol()
    settings = protocol.settings(read_best(best, spec.digest)["given"])
    [runs] = cached_runs(Path(cache), protocol, [settings], spec.final_seeds, keep_policies=True)
    write_final(out, spec.digest, runs)


def finalists(spec: Spec, out: str, cache: str, best: str) -> None:
    protocol, found = spec.final_protocol(), list[Record]()
    for place, given in enumerate(_finalists(best, spec.digest)):
        # The winner's final runs are in the cache with their policies.
        found += cached_runs(Path(cache), protocol, [protocol.settings(given)], spec.finalist_seeds(place), place == 0)
    write_finalists(out, spec.digest, found)


def _finalists(path: str, digest: str) -> list[Given]:
    best = read_best(path, digest)
    return [best["given"], *best["runners_up"]]


def _bases(spec: Spec, base: str) -> list[Given]:
    return _finalists(base, spec.base) if spec.base else [{}]


def main(job: str, *arguments: str) -> None:
    paths = dict(argument.split("=", 1) for argument in arguments)
    spec = Spec.read(Path(paths.pop("spec")))
    if (spec.code, spec.jobs_code) != (spec.scored.origin["digest"], code_digest("ebrl.pipeline.jobs")):
        raise ValueError("the code changed after the workflow started: run it again")
    jobs: dict[str, Callable[..., None]] = {"sweep": sweep, "select": choose, "final": final, "finalists": finalists}
    jobs[job](spec, **paths)


if __name__ == "__main__":
    run_job(main, sys.argv[1:])
