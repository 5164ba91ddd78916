"""Linear TD prediction on a finite MDP. Algorithm and equation numbers are those of Lehnert (2016).

The learners follow one trajectory, restarting after each episode. If they diverge, they return weights
that are huge or not finite, without an error or a warning.
"""

from collections.abc import Callable
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from ebrl.exact.mdp import (
    Array,
    FiniteMDP,
    as_features,
    as_finite,
    as_policy,
    as_weights,
    experience,
    state_distribution,
)
from ebrl.exact.mspbe import RANK_TOLERANCE, weighted_least_squares

StepSize = float | Callable[[int], float]
"""A constant, or a function of the step t = 1, 2, ..."""


@np.errstate(over="ignore", invalid="ignore")
def td0(
    mdp: FiniteMDP,
    features: ArrayLike,
    policy: ArrayLike,
    rng: np.random.Generator,
    *,
    steps: int,
    alpha: StepSize,
    behaviour: ArrayLike | None = None,
    importance_sampling: bool = True,
    theta: ArrayLike | None = None,
) -> Array:
    """Learns a policy's state values by linear TD(0), Algorithm 1.

    Args:
        mdp: The MDP.
        features: The feature vectors, indexed [s, n].
        policy: The policy to evaluate, indexed [s, a].
        rng: The source of all randomness.
        steps: The length of the trajectory.
        alpha: The step size, or a function of the step t = 1, 2, ...
        behaviour: The policy that chooses the actions. By default it is `policy`.
        importance_sampling: If true, the update is (2.34). If false, it is (2.29), which evaluates `behaviour`.
        theta: The first weights. By default they are 0.

    Returns:
        The last weights, indexed [n].

    Raises:
        ValueError: If an array does not fit the MDP, a step size is not positive, or importance sampling needs an
            action that `behaviour` never takes.
    """
    phi, theta = _initial(mdp, features, theta, steps)
    pi = as_policy(mdp, policy)
    b = pi if behaviour is None else as_policy(mdp, behaviour, "behaviour")
    rho = _importance_ratios(mdp, pi, b) if importance_sampling else np.ones_like(b)
    alpha_at = as_schedule("alpha", alpha)

    for t, (s, a, r, s_next, _) in enumerate(islice(experience(mdp, b, rng), steps), start=1):
        delta = r + mdp.gamma * (theta @ phi[s_next]) - theta @ phi[s]
        theta += alpha_at(t) * rho[s, a] * delta * phi[s]  # (2.34)
    return theta


@np.errstate(over="ignore", invalid="ignore")
def tdc(
    mdp: FiniteMDP,
    features: ArrayLike,
    policy: ArrayLike,
    rng: np.random.Generator,
    *,
    steps: int,
    alpha: StepSize,
    beta: StepSize,
    behaviour: ArrayLike | None = None,
    theta: ArrayLike | None = None,
) -> Array:
    """Learns a policy's state values by TD with gradient correction, Algorithm 4.

    It always uses importance sampling. `beta` is the step size of the auxiliary weights, given like `alpha`. The other
    arguments, and the errors, are those of `td0`.

    Returns:
        The last weights, indexed [n].
    """
    phi, theta = _initial(mdp, features, theta, steps)
    pi = as_policy(mdp, policy)
    b = pi if behaviour is None else as_policy(mdp, behaviour, "behaviour")
    rho = _importance_ratios(mdp, pi, b)
    alpha_at, beta_at = as_schedule("alpha", alpha), as_schedule("beta", beta)

    w = np.zeros_like(theta)
    for t, (s, a, r, s_next, _) in enumerate(islice(experience(mdp, b, rng), steps), start=1):
        delta = r + mdp.gamma * (theta @ phi[s_next]) - theta @ phi[s]
        u = phi[s] @ w
        theta += alpha_at(t) * rho[s, a] * (delta * phi[s] - mdp.gamma * u * phi[s_next])  # (2.41)
        w += beta_at(t) * rho[s, a] * (delta - u) * phi[s]  # (2.40)
    return theta


def td_fixed_point(
    mdp: FiniteMDP, features: ArrayLike, policy: ArrayLike, state_weights: ArrayLike | None = None
) -> Array:
    """Solves for the weights at which the mean TD update is 0, so that the MSPBE (2.37) vanishes.

    Args:
        mdp: The MDP.
        features: The feature vectors, indexed [s, n].
        policy: The policy to evaluate, indexed [s, a].
        state_weights: How often each state is updated. By default it is the policy's own `state_distribution`. Off
            policy, pass that of the behaviour.

    Returns:
        The shortest such weights, indexed [n].

    Raises:
        ValueError: If an array does not fit the MDP, or there is no fixed point.
    """
    phi = as_features(mdp, features, per_action=False)
    policy = as_policy(mdp, policy)
    if state_weights is None:
        state_weights = state_distribution(mdp, policy)
    d = as_weights("state_weights", state_weights, (mdp.states,))
    rewards, chain = mdp.reward_process(policy)

    # The w of (2.39) is b - A theta. Solving w = 0 rather than E[delta phi] = 0 keeps rare states in view.
    fit = weighted_least_squares(phi, np.column_stack([rewards, phi - mdp.gamma * chain @ phi]), d)
    b, a = fit[:, 0], fit[:, 1:]
    # A is the identity at gamma = 0, so 1 is the scale against which a singular value is negligible.
    left, singular, right = np.linalg.svd(a)
    kept = singular > RANK_TOLERANCE * max(1, singular[0])
    theta: Array = right[kept].T @ (b @ left[:, kept] / singular[kept])
    if np.linalg.norm(b @ left[:, ~kept]) > 1e-8 * (1 + np.linalg.norm(b)):
        raise ValueError("TD has no fixed point for this policy, these features and these state weights")
    return theta


def as_schedule(name: str, step_size: StepSize) -> Callable[[int], float]:
    if callable(step_size):
        return step_size
    if not 0 < step_size < np.inf:
        raise ValueError(f"{name} must be positive and finite, not {step_size}")
    return lambda _: step_size


def _initial(mdp: FiniteMDP, features: ArrayLike, theta: ArrayLike | None, steps: int) -> tuple[Array, Array]:
    if steps < 0:
        raise ValueError(f"steps must not be negative, not {steps}")
    phi = as_features(mdp, features, per_action=False)
    n = phi.shape[1]
    return phi, np.zeros(n) if theta is None else as_finite("theta", theta, (n,)).copy()


def _importance_ratios(mdp: FiniteMDP, pi: Array, b: Array) -> Array:
    """Returns the ratios of equation (2.33), indexed [s, a]."""
    if ((pi > 0) & (b == 0))[~mdp.terminal].any():
        raise ValueError("behaviour must give some probability to every action that policy takes")
    return pi / np.where(b > 0, b, 1)
