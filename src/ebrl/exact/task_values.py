"""The optimum of each finite task, and the exact value of a policy on it."""

from typing import Any

import numpy as np

from ebrl.checks.interface import Array
from ebrl.exact import episodic
from ebrl.exact.mdp import FiniteMDP, boltzmann
from ebrl.exact.mspbe import projected_bellman_error
from ebrl.policies.compiled import CompiledPolicy
from ebrl.policies.policy import Policy
from ebrl.tasks.baird import STATES, BairdStar
from ebrl.tasks.catalogue import make_task
from ebrl.tasks.stochastic import REWARD, StochasticPolicy
from ebrl.tasks.task import Task


def optimum(task: str, **task_options: Any) -> dict[str, float]:
    """The best value of each metric for which it is known. Empty for a task that is not finite."""
    definition = make_task(task, task_options)
    if isinstance(definition, BairdStar):
        return {"mspbe": 0.0, "mspbe_uniform": 0.0, "max_abs_q": 0.0}  # no step pays anything
    if isinstance(definition, StochasticPolicy):
        best = {"reward_per_step": REWARD / len(definition.good())}
    elif isinstance(definition, episodic.EpisodicTask):
        best = episodic.best_metrics(definition)
    else:
        return {}
    return best | {"exact_reward_per_step": best["reward_per_step"]}


def exact_value(policy: Policy) -> dict[str, float]:
    """The exact metrics of a policy on the task it was trained on: a stochastic task, the grid or the blocker."""
    origin = policy.origin
    task = make_task(origin["task"], origin["task_options"]).for_run(origin["seed"])
    return policy_metrics(task, policy._compiled)


def policy_metrics(task: Task, policy: CompiledPolicy) -> dict[str, float]:
    if isinstance(task, StochasticPolicy):
        good = task.good() @ 2 ** np.arange(task.good().shape[1])[::-1]
        return {"reward_per_step": cycle_reward(policy.probabilities(np.zeros(1))[good])}
    if not isinstance(task, episodic.EpisodicTask):
        raise ValueError("only the stochastic tasks, the grid world and the blocker have exact policy values")
    simulator, table = task.simulator([0]), []
    for state in episodic.explore(task).states:
        simulator.reset(0, state=state)
        table.append(policy.probabilities(simulator.observation(0)))
    return episodic.policy_metrics(task, np.array(table))


def cycle_reward(good_probabilities: Array) -> float:
    """Each hidden state lasts 1 / p steps on average, and pays once."""
    with np.errstate(divide="ignore"):
        return float(REWARD * len(good_probabilities) / np.sum(1 / good_probabilities))


def best_independent_reward(task: StochasticPolicy) -> float:
    """The most that independent action bits can earn. The time per cycle is convex in the bits' log-odds."""
    from scipy.optimize import minimize

    signs = 2 * task.good() - 1

    def good_probabilities(log_odds: Array) -> Any:
        return np.exp(-np.logaddexp(0, -signs * log_odds).sum(axis=1))

    best = minimize(lambda x: np.log(np.sum(1 / good_probabilities(x))), np.zeros(signs.shape[1]), tol=1e-10)
    return cycle_reward(good_probabilities(best.x))


class BairdErrors:
    """The MSPBE of action values on Baird's star, weighted as in the thesis and as in its author's code."""

    def __init__(self, task: BairdStar, gamma: float, temperature: float) -> None:
        self.mdp = FiniteMDP(task.transitions(), np.zeros_like(task.transitions()), gamma)
        self.features, self.temperature = np.asarray(task.interface().feature_table), temperature

    def __call__(self, theta: Array) -> dict[str, float]:
        with np.errstate(all="ignore"):
            target = boltzmann(self.features @ theta, self.temperature)
        weightings = {"mspbe": target / STATES, "mspbe_uniform": np.full(target.shape, 1 / target.size)}
        return {
            name: projected_bellman_error(self.mdp, self.features, theta, target, weights)
            for name, weights in weightings.items()
        }
