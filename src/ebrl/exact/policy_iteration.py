"""Policy evaluation and policy iteration. Algorithm and equation numbers are those of Lehnert (2016)."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ebrl.exact.mdp import Array, FiniteMDP, as_features, as_policy, experience
from ebrl.exact.prediction import StepSize, as_schedule

# Action values closer than this, relative to the largest state value, count as tied.
TIE_TOLERANCE = 1e-12
# One sampled update can be 0 by chance, so SARSA's progress is judged over this many.
STEPS_PER_CHECK = 1000


class Solution(NamedTuple):
    """What `policy_iteration` finds: an optimal policy, its state values, and the number of policies evaluated."""

    policy: Array  # [s, a], one-hot
    values: Array  # [s]
    iterations: int


class ApproximateSolution(NamedTuple):
    """What `approximate_policy_iteration` ends with: a policy, and the weights from which it was made."""

    policy: Array  # [s, a]
    theta: Array
    iterations: int
    converged: bool  # False if the cap on iterations was reached or theta diverged


def policy_values(mdp: FiniteMDP, policy: ArrayLike) -> Array:
    """Computes a policy's state values by a linear solve, equation (2.45).

    Args:
        mdp: The MDP.
        policy: Probabilities, indexed [s, a].

    Returns:
        The values, indexed [s].

    Raises:
        ValueError: If the policy does not fit the MDP, or if gamma is 1 and an episode may never end.
    """
    rewards, chain = _evaluable_process(mdp, policy)
    return np.linalg.solve(np.eye(mdp.states) - mdp.gamma * chain, rewards).astype(np.float64)


def iterative_policy_evaluation(
    mdp: FiniteMDP, policy: ArrayLike, *, tolerance: float = 1e-10, max_sweeps: int = 100_000
) -> Array:
    """Computes a policy's state values by Algorithm 6, which sweeps over the states in place.

    Args:
        mdp: The MDP.
        policy: Probabilities, indexed [s, a].
        tolerance: The sweeps end once no value moves by this much.
        max_sweeps: The most sweeps to try.

    Returns:
        The values, indexed [s].

    Raises:
        ValueError: If the policy does not fit the MDP, or if gamma is 1 and an episode may never end.
        RuntimeError: If the values still move after `max_sweeps`.
    """
    _check_positive(tolerance=tolerance, max_sweeps=max_sweeps)
    rewards, chain = _evaluable_process(mdp, policy)
    values = np.zeros(mdp.states)
    for _ in range(max_sweeps):
        before = values.copy()
        for s in range(mdp.states):
            values[s] = rewards[s] + mdp.gamma * (chain[s] @ values)  # (2.15)
        if np.abs(values - before).max() < tolerance:
            return values
    raise RuntimeError(f"the values still moved after {max_sweeps} sweeps; raise max_sweeps or tolerance")


def policy_iteration(mdp: FiniteMDP) -> Solution:
    """Finds an optimal policy by Algorithm 7.

    Policies are evaluated by (2.45), since the error that Algorithm 6 leaves could not be told from a real gain.

    Args:
        mdp: The MDP.

    Returns:
        A deterministic policy and its values. At gamma = 1 it is the best of the policies that end every episode.

    Raises:
        ValueError: If gamma is 1, and either no policy ends every episode or a loop earns reward.
    """
    one_hot, states = np.eye(mdp.actions), np.arange(mdp.states)
    actions = np.zeros(mdp.states, dtype=np.intp)
    if mdp.gamma == 1:
        # The listing's random first policy might never end an episode, and then has no values.
        actions = _actions_towards_terminal(mdp, np.ones((mdp.states, mdp.actions)))
        if (actions < 0).any():
            raise ValueError(f"gamma is 1, but no terminal state can be reached from state {actions.argmin()}")

    # Each policy beats the last, so only rounding can bring back one from before the current one.
    seen = set()
    while True:
        seen.add(actions.tobytes())
        values = policy_values(mdp, one_hot[actions])
        q = mdp.action_values(values)
        # Keeping a tied action stops the policy from trading a way out for a loop of equal value.
        gains = q.max(axis=1) > q[states, actions] + TIE_TOLERANCE * np.abs(values).max()
        improved = np.where(gains, q.argmax(axis=1), actions)  # (2.46)
        if improved.tobytes() in seen:
            return Solution(one_hot[actions], values, len(seen))
        if mdp.gamma == 1 and (_actions_towards_terminal(mdp, one_hot[improved]) < 0).any():
            raise ValueError("gamma is 1 and a loop earns reward, so the optimal values are unbounded")
        actions = improved


@np.errstate(over="ignore", invalid="ignore")
def approximate_policy_iteration(
    mdp: FiniteMDP,
    features: ArrayLike,
    improve: Callable[[Array], ArrayLike],
    rng: np.random.Generator,
    *,
    alpha: StepSize,
    policy: ArrayLike | None = None,
    tolerance: float = 1e-3,
    max_steps: int = 20_000,
    max_iterations: int = 20,
) -> ApproximateSolution:
    """Runs Algorithm 8, which alternates between evaluating a policy by SARSA and improving it.

    Each evaluation starts from the weights of the one before.

    Args:
        mdp: The MDP.
        features: The feature vectors, indexed [s, a, n].
        improve: A function from the action values Q[s, a] to the next policy.
        rng: The source of all randomness.
        alpha: SARSA's step size, or a function of the step, which each evaluation counts from 1.
        policy: The first policy, indexed [s, a]. By default it is uniform.
        tolerance: An evaluation ends once 1,000 steps move no weight by this much. The search ends once an
            improvement moves no probability by this much.
        max_steps: The most steps of one evaluation. It is needed because sampled updates never come to rest.
        max_iterations: The most improvements.

    Returns:
        The last policy and weights, the number of iterations, and whether the search converged.

    Raises:
        ValueError: If an array or the result of `improve` does not fit the MDP, or a number is not positive.
    """
    _check_positive(tolerance=tolerance, max_steps=max_steps, max_iterations=max_iterations)
    psi = as_features(mdp, features, per_action=True)
    alpha_at = as_schedule("alpha", alpha)
    policy = as_policy(mdp, np.full(psi.shape[:2], 1 / mdp.actions) if policy is None else policy)

    theta = np.zeros(psi.shape[-1])
    for iteration in range(1, max_iterations + 1):
        before = theta.copy()
        for t, (s, a, r, s_next, a_next) in enumerate(islice(experience(mdp, policy, rng), max_steps), 1):
            delta = r + mdp.gamma * (theta @ psi[s_next, a_next]) - theta @ psi[s, a]
            theta += alpha_at(t) * delta * psi[s, a]  # (2.30)
            if t % STEPS_PER_CHECK == 0:
                if np.abs(theta - before).max() < tolerance:
                    break
                before = theta.copy()

        q = psi @ theta
        if not np.isfinite(q).all():
            return ApproximateSolution(policy, theta, iteration, converged=False)
        previous, policy = policy, as_policy(mdp, improve(q), "the result of improve")
        if np.abs(policy - previous).max() < tolerance:
            return ApproximateSolution(policy, theta, iteration, converged=True)
    return ApproximateSolution(policy, theta, max_iterations, converged=False)


def _evaluable_process(mdp: FiniteMDP, policy: ArrayLike) -> tuple[Array, Array]:
    policy = as_policy(mdp, policy)
    if mdp.gamma == 1:
        actions = _actions_towards_terminal(mdp, policy)
        if (actions < 0).any():
            raise ValueError(f"gamma is 1, but the policy never ends an episode from state {actions.argmin()}")
    return mdp.reward_process(policy)


def _actions_towards_terminal(mdp: FiniteMDP, allowed: Array) -> NDArray[np.intp]:
    """Returns, for each state, an action with allowed[s, a] > 0 that can bring the end nearer, or else -1."""
    actions = np.where(mdp.terminal, 0, -1)
    while True:
        progress = (allowed > 0) * (mdp.transitions @ (actions >= 0))
        found = (actions < 0) & progress.any(axis=1)
        if not found.any():
            return actions
        actions[found] = progress[found].argmax(axis=1)


def _check_positive(**settings: float) -> None:
    for name, value in settings.items():
        if not value > 0:
            raise ValueError(f"{name} must be positive, not {value}")
