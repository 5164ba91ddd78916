"""What is known without training: a task's optimum, and what the best policy of a restricted kind earns."""

import pandas as pd

from ebrl.exact import optimum
from ebrl.report.results import Results
from ebrl.tasks.catalogue import TASKS
from ebrl.training.runs import Runs


def known_optimum(runs: Runs) -> dict[str, float]:
    """By metric. Another's environment has none, and may not even be at hand."""
    return optimum(runs.task, **runs.task_options) if runs.task in TASKS else {}


def reference_values(results: Results) -> pd.DataFrame:
    """What the best policy of a restricted kind earns, by dynamic programming or convex optimisation."""
    rows = []
    for experiment in results.experiments:
        task = results.spec(experiment, results.algorithms(experiment)[0]).scored.definition
        for kind, values in task.restricted_optima().items():
            rows += [[experiment, kind, *entry] for entry in values.items()]
    return pd.DataFrame(rows, columns=["experiment", "policy", "metric", "value"])
