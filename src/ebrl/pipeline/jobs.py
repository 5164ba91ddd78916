"""The workflow's training jobs: `python -m ebrl.pipeline.jobs {sweep,select,final,finalists} SPEC OUT ...`."""

import argparse
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ebrl.pipeline.cache import CACHE, Cache, Request
from ebrl.pipeline.processes import run_job
from ebrl.pipeline.result_files import (
    Sweep,
    read_best,
    read_final,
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


def sweep(spec_file: Path, out: Path, base: str = "", cores: int = 1) -> None:
    """Races the grid's settings, or tries each on every tuning seed."""
    spec, cache = _current(spec_file), _cache(spec_file, cores)
    protocol, seeds, start = spec.tuning_protocol(), spec.tuning_seeds, _bases(spec, base)[0]
    grid = spec.grid(start)
    # Settings are resolved for the final length, so that a tuning run is the start of a final one.
    schedule = spec.final_protocol().schedule()

    def run(entrants: Sequence[int], seeds: Sequence[int]) -> list[list[Result]]:
        requests = [Request(protocol.settings(schedule | grid[each]), seeds) for each in entrants]
        return [results_of(runs, spec.score) for runs in cache.runs(protocol, requests, may_fail=True)]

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


def choose(spec_file: Path, out: Path, scores: str = "", base: str = "") -> None:
    """Writes the winning setting and its runners-up."""
    spec = _current(spec_file)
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


def final(spec_file: Path, out: Path, best: Path, cores: int = 1) -> None:
    """Trains the winner on the final seeds, and keeps its policies."""
    spec = _current(spec_file)
    protocol = spec.final_protocol()
    request = Request(protocol.settings(read_best(best, spec.digest)["given"]), spec.final_seeds)
    [runs] = _cache(spec_file, cores).runs(protocol, [request], keep_policies=True)
    write_final(out, spec.digest, runs)


def finalists(spec_file: Path, out: Path, best: Path, final: Path, cores: int = 1) -> None:
    """Trains the runs that claims are judged on. The winner's begin with its final runs."""
    spec = _current(spec_file)
    protocol = spec.finalist_protocol()
    reused = read_final(final, spec.digest).outcomes[: spec.finalist_runs]
    requests = [
        Request(protocol.settings(given), spec.finalist_seeds(place)[0 if place else len(reused) :])
        for place, given in enumerate(_finalists(best, spec.digest))
    ]
    winner, *others = _cache(spec_file, cores).runs(protocol, requests)
    for outcome in reused:
        outcome.points = [point for point in outcome.points if protocol.measurement.only in (None, point.metric)]
    write_finalists(out, spec.digest, [Record.of(winner.header, [*reused, *winner.outcomes]), *others])


def _finalists(path: str | Path, digest: str) -> list[Given]:
    best = read_best(path, digest)
    return [best["given"], *best["runners_up"]]


def _bases(spec: Spec, base: str) -> list[Given]:
    return _finalists(base, spec.base) if spec.base else [{}]


def _current(spec_file: Path) -> Spec:
    spec = Spec.read(spec_file)
    if (spec.code, spec.jobs_code) != (spec.scored.origin["digest"], code_digest("ebrl.pipeline.jobs")):
        raise ValueError("the code changed after the workflow started: run it again")
    return spec


def _cache(spec_file: Path, cores: int) -> Cache:
    return Cache(CACHE, spec_file.parents[2], cores)


def main(*words: str) -> None:
    """Typer would take longer to read these words than many of the jobs take."""
    jobs: dict[str, Callable[..., None]] = {"sweep": sweep, "select": choose, "final": final, "finalists": finalists}
    parser = argparse.ArgumentParser(description=__doc__, argument_default=argparse.SUPPRESS)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--base")
    parser.add_argument("--scores")
    parser.add_argument("--cores", type=int)
    options = vars(parser.parse_args(words))
    jobs[options.pop("job")](*options.pop("files"), **options)


if __name__ == "__main__":
    run_job(main, sys.argv[1:])
