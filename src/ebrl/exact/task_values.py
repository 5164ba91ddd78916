"""The optimum of each finite task, and the exact value of a policy on it."""

from typing import Any

from ebrl.policies.policy import Policy
from ebrl.tasks.catalogue import make_task


def optimum(task: str, **task_options: Any) -> dict[str, float]:
    """Returns the best values that any policy can reach on a task.

    Args:
        task: The task's name.
        **task_options: The task's options, as for `ebrl.train`.

    Returns:
        The best value of each metric for which it is known. It is empty for a task that is not finite.

    Raises:
        ValueError: If the task or an option is unknown.
    """
    return make_task(task, task_options).optimum()


def exact_value(policy: Policy) -> dict[str, float]:
    """Computes what a policy earns on the task that it was trained on, without sampling.

    Args:
        policy: A policy that was trained on a stochastic task, the grid world or the blocker.

    Returns:
        The exact value of each metric that playing the policy would estimate.

    Raises:
        ValueError: If the policy was trained on any other task.
    """
    origin = policy.origin
    task = make_task(origin["task"], origin["task_options"]).for_run(origin["seed"])
    return {name: values.item() for name, values in task.policy_values([policy._compiled]).items()}
