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
    """Algorithm 1 with `features[s, n]`. Returns the weights, which start from `theta` or 0.

    Actions come from `behaviour`, by default `policy`. With importance sampling the update is (2.34).
    Without, it is (2.29), which evaluates the behaviour policy instead.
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
    """Algorithm 4, with arguments and result as in `td0`; `beta` is the auxiliary weights' step size."""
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
    """The shortest theta at which E[delta phi] = 0, so that the MSPBE (2.37) vanishes.

    `state_weights` defaults to the policy's own `state_distribution`. Off policy, pass the behaviour's.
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
    """Equation (2.33), indexed [s, a]."""
    if ((pi > 0) & (b == 0))[~mdp.terminal].any():
        raise ValueError("behaviour must give some probability to every action that policy takes")
    return pi / np.where(b > 0, b, 1)
