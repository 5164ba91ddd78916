"""Baird's star (Lehnert, section 4.1), with the features and initial weights of the author's code."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

import numpy as np
from gymnasium import spaces

from ebrl.config.model import Count, Model
from ebrl.kernels.elementary import exp
from ebrl.spaces.interface import Array, Interface
from ebrl.tasks.lehnert._baird import BairdSimulator
from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Evaluation, Metrics, MetricsByRun, Tables, Task, ValuedPolicy, require_whole_below

STATES = 7
CENTRE = 6
SOLID, DASHED = 0, 1


def _transitions() -> Array:
    p = np.zeros((STATES, 2, STATES))
    p[:, SOLID, CENTRE] = 1
    p[:, DASHED, :CENTRE] = 1 / CENTRE
    return p


def _features() -> Array:
    states = np.arange(STATES)
    psi = np.zeros((STATES, 2, 15))
    psi[:, SOLID, 0] = np.where(states == CENTRE, 2, 1)
    psi[states, SOLID, 1 + states] = np.where(states == CENTRE, 1, 2)
    psi[states, DASHED, 8 + states] = 1
    return psi


TRANSITIONS = _transitions()  # [state, action, next state]
FEATURES = _features()  # [state, action, feature]


class BairdStar(Task):
    mode: Literal["sweep", "sampled"] = "sweep"  # a step is the mean update over all transitions, or one of them
    step_limit: Count | None = 1  # so that every sampled update starts from a fresh, uniformly drawn state

    finite: ClassVar[bool] = True

    def tables(self) -> Tables:
        return Tables(TRANSITIONS.copy(), np.zeros_like(TRANSITIONS))

    def steps_by_mean(self) -> bool:
        return self.mode == "sweep"

    def episode_metrics(self) -> tuple[str, ...]:
        return ()  # no step pays anything

    def exact_metrics(self, policy: ValuedPolicy | None = None) -> tuple[str, ...]:
        is_linear = policy is None or hasattr(policy, "action_values")
        return ("mspbe", "mspbe_uniform") if is_linear else ()

    def exact_values(self, policies: Sequence[ValuedPolicy], settings: Sequence[Model]) -> MetricsByRun:
        """An algorithm that has no Boltzmann target is measured under the task's."""
        usual = self.settings()
        gamma, temperature = (
            np.array([vars(each).get(name, usual[name]) for each in settings], float)
            for name in ("gamma", "target_temperature")
        )
        return projected_errors(np.array([policy.theta for policy in policies]), gamma, temperature)

    def optimum(self) -> Metrics:
        return {"mspbe": 0.0, "mspbe_uniform": 0.0, "max_abs_q": 0.0}

    def interface(self) -> Interface:
        theta = np.where(np.arange(15) == 1 + CENTRE, 10.0, 1.0)
        return Interface(
            spaces.Discrete(STATES), spaces.Discrete(2), feature_table=FEATURES.copy(), initial_theta=theta
        )

    def simulator(self, keys: Sequence[int]) -> Simulator:
        return BairdSimulator(self, keys)

    def evaluation(self) -> Evaluation:
        return Evaluation(episodes=0, exact=True)

    def settings(self) -> dict[str, Any]:
        return {
            "gamma": 0.99,
            "target_temperature": 0.2,
            "behaviour_temperature": 10,
            "bootstrap_truncation": True,
        }

    def has_episodes(self) -> bool:
        return self.mode == "sampled" and super().has_episodes()

    def reward_range(self) -> tuple[float, float]:
        return 0.0, 0.0

    def check_state(self, state: Array) -> None:
        require_whole_below(state, STATES, "the state")


@np.errstate(all="ignore")
def projected_errors(theta: Array, gamma: Array, temperature: Array) -> MetricsByRun:
    """Computes the MSPBE (2.43) of `theta[run]`, under the thesis's weighting and under that of its author's code.

    The star's feature vectors are independent, so the projection is the identity. The other steps, and so the bits,
    are those of `ebrl.exact.projected_bellman_error`, but taken for all runs at once.
    """
    q = (FEATURES * theta[:, None, None]).sum(axis=-1)  # [run, state, action]
    target = _normalised(exp((q - q.max(axis=-1, keepdims=True)) / temperature[:, None, None]))  # (2.25)
    values = (_normalised(target) * q).sum(axis=-1)
    next_values = (_normalised(TRANSITIONS) * values[:, None, None]).sum(axis=-1)
    squared_errors = (gamma[:, None, None] * next_values - q) ** 2  # no step pays anything
    weightings = {"mspbe": target / STATES, "mspbe_uniform": 1 / (2 * STATES)}
    return {
        name: (weights * squared_errors).reshape(len(theta), -1).sum(axis=1) for name, weights in weightings.items()
    }


def _normalised(weights: Array) -> Array:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
