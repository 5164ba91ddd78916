"""The optimum of each finite task, and the exact value of a policy on it."""

from typing import Any

from ebrl.policies.policy import Policy
from ebrl.tasks.catalogue import make_task


def optimum(task: str, **task_options: Any) -> dict[str, float]:
    """The best value of each metric for which it is known. Empty for a task that is not finite."""
    return make_task(task, task_options).optimum()


def exact_value(policy: Policy) -> dict[str, float]:
    """The exact metrics of a policy on the task it was trained on: a stochastic task, the grid or the blocker."""
    origin = policy.origin
    task = make_task(origin["task"], origin["task_options"]).for_run(origin["seed"])
    return task.policy_values(policy._compiled.probabilities)
