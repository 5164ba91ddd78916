"""What is known without training: a task's optimum, and what the best policy of a restricted kind earns."""

import pandas as pd

from ebrl.exact import optimum
from ebrl.exact.episodic import best_fixed_role_metrics
from ebrl.exact.task_values import best_independent_reward
from ebrl.report.results import Results
from ebrl.tasks.blocker import Blocker
from ebrl.tasks.catalogue import TASKS
from ebrl.tasks.stochastic import StochasticPolicy
from ebrl.training.runs import Runs


def known_optimum(runs: Runs) -> dict[str, float]:
    """By metric. Another's environment has none, and may not even be at hand."""
    return optimum(runs.task, **runs.task_options) if runs.task in TASKS else {}


def reference_values(results: Results) -> pd.DataFrame:
    """What the best policy of a restricted kind earns, by dynamic programming or convex optimisation."""
    rows = []
    for experiment in results.experiments:
        task = results.spec(experiment, results.algorithms(experiment)[0]).scored.definition
        if isinstance(task, Blocker):
            rows += [[experiment, "fixed roles", *entry] for entry in best_fixed_role_metrics(task).items()]
        elif isinstance(task, StochasticPolicy) and not task.random_good_actions:
            rows.append([experiment, "independent bits", "reward_per_step", best_independent_reward(task)])
    return pd.DataFrame(rows, columns=["experiment", "policy", "metric", "value"])
