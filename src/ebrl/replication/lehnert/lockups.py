"""The data of the figure `lockups`: every run of a sweep, with its two rates and whether it locked up."""

from collections.abc import Iterator

import pandas as pd

from ebrl.report.behaviour import locks_up
from ebrl.report.figure_data.curves import setups
from ebrl.report.figure_data.job import main
from ebrl.report.results import Results


def lockups(results: Results) -> Iterator[pd.DataFrame]:
    yield setups(results)
    for experiment, algorithm in results.pairs:
        rates = pd.DataFrame(results.grid(experiment, algorithm))[["alpha", "beta"]]
        runs = results.sweep(experiment, algorithm).join(rates, on="setting")
        step_limit = results.spec(experiment, algorithm).scored.definition.step_limit
        # A diverged run is scored at the step limit too, but that is another failure.
        runs = runs.assign(episode_length=runs.score, locked=locks_up(runs.score, step_limit) & ~runs.diverged)
        columns = ["alpha", "beta", "seed", "episode_length", "diverged", "locked"]
        yield runs[columns].assign(series="tuning", experiment=experiment, algorithm=algorithm)


if __name__ == "__main__":
    main(lockups)
