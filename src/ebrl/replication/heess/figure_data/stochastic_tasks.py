"""The stochastic-policy tasks' curves, and their sizes."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from ebrl.replication.figure_data import judged_curves
from ebrl.report.figure_data.job import main
from ebrl.report.results import Results
from ebrl.tasks.heess.stochastic import StochasticPolicy


def stochastic_tasks(results: Results, **options: Any) -> Iterator[pd.DataFrame]:
    yield from judged_curves(results, **options)
    for experiment, algorithm in results.pairs:
        task = results.spec(experiment, algorithm).scored.definition
        assert isinstance(task, StochasticPolicy)
        states, bits = task.good().shape
        good = "random" if task.random_good_actions else " ".join("".join(map(str, each)) for each in task.good())
        hidden = results.runs(experiment, algorithm).settings.get("hidden")
        sizes = pd.DataFrame([{"bits": bits, "states": states, "hidden": hidden, "good_actions": good}])
        yield sizes.assign(series="sizes", experiment=experiment, algorithm=algorithm)


if __name__ == "__main__":
    main(stochastic_tasks)
