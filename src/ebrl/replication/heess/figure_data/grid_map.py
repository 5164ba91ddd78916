"""The grid world's curves, and its map."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from ebrl.replication.figure_data import judged_curves
from ebrl.report.figure_data.job import main
from ebrl.report.results import Results
from ebrl.tasks.heess.gridworld import GridWorld


def grid_map(results: Results, **options: Any) -> Iterator[pd.DataFrame]:
    yield from judged_curves(results, **options)
    task = results.spec(*results.pairs[0]).scored.definition
    assert isinstance(task, GridWorld)
    yield pd.DataFrame({"series": "map", "experiment": results.experiments[0], "cells": task.layout})


if __name__ == "__main__":
    main(grid_map)
