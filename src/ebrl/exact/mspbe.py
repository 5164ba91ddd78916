"""The exact mean squared projected Bellman error. Equation numbers are those of Lehnert (2016).

A `theta` that has diverged gives NaN or infinity, never an error or a warning.
"""

import numpy as np
from numpy.typing import ArrayLike

from ebrl.exact.mdp import Array, FiniteMDP, as_array, as_features, as_policy, as_weights, boltzmann

# A feature vector this close to the span of others, relative to its length, is taken to lie in it.
RANK_TOLERANCE = 1e-11


@np.errstate(over="ignore", invalid="ignore")
def mspbe(mdp: FiniteMDP, features: ArrayLike, theta: ArrayLike, state_weights: ArrayLike, temperature: float) -> float:
    """Computes PGQ's objective (3.1), in which the target policy is Boltzmann in Q and D = diag(d(s) pi(a|s)).

    Args:
        mdp: The MDP.
        features: The feature vectors, indexed [s, a, n]. They need not be independent.
        theta: The weights of the action values, indexed [n].
        state_weights: The weight d(s) of each state, used as given.
        temperature: The temperature of the Boltzmann target policy.

    Returns:
        The mean squared projected Bellman error.

    Raises:
        ValueError: If an array does not fit the MDP, a weight is negative, or the temperature is not positive.
    """
    psi, q = _linear_values(mdp, features, theta)
    pi, weights = _target(mdp, q, state_weights, temperature)
    return _projected_square(psi, _bellman_error(mdp, q, pi), weights)


@np.errstate(over="ignore", invalid="ignore")
def projected_bellman_error(
    mdp: FiniteMDP, features: ArrayLike, theta: ArrayLike, policy: ArrayLike, weights: ArrayLike
) -> float:
    """Computes the MSPBE (2.43) for any target policy and any weighting.

    Args:
        mdp: The MDP.
        features: The feature vectors, indexed [s, a, n]. They need not be independent.
        theta: The weights of the action values, indexed [n].
        policy: The target policy's probabilities, indexed [s, a].
        weights: The diagonal of D, indexed [s, a] and used as given.

    Returns:
        The squared norm of the projected Bellman error.

    Raises:
        ValueError: If an array does not fit the MDP, a weight is negative, or `policy` does not sum to 1.
    """
    psi, q = _linear_values(mdp, features, theta)
    weights = as_weights("weights", weights, q.shape)
    if not np.isfinite(q).all():  # a policy derived from these values would fail its check
        return np.nan
    return _projected_square(psi, _bellman_error(mdp, q, as_policy(mdp, policy)), weights)


@np.errstate(over="ignore", invalid="ignore")
def auxiliary_weights(
    mdp: FiniteMDP, features: ArrayLike, theta: ArrayLike, state_weights: ArrayLike, temperature: float
) -> Array:
    """Solves equation (3.10) for the auxiliary weights w.

    The arguments and errors are those of `mspbe`.

    Returns:
        The weights, indexed [n]. If the feature covariance is singular, they are the shortest solution.
    """
    psi, q = _linear_values(mdp, features, theta)
    pi, weights = _target(mdp, q, state_weights, temperature)
    return _regress(psi, _bellman_error(mdp, q, pi), weights)


@np.errstate(over="ignore", invalid="ignore")
def mspbe_gradient(
    mdp: FiniteMDP, features: ArrayLike, theta: ArrayLike, state_weights: ArrayLike, temperature: float
) -> Array:
    """Computes the gradient of `mspbe` with respect to theta, with d(s) held fixed.

    The arguments and errors are those of `mspbe`.

    Returns:
        The gradient, indexed [n]. It is -2 times the last line of (3.15).
    """
    psi, q = _linear_values(mdp, features, theta)
    pi, weights = _target(mdp, q, state_weights, temperature)
    delta = _bellman_error(mdp, q, pi)
    u = psi @ _regress(psi, delta, weights)

    psi_bar = np.einsum("sa,san->sn", pi, psi)
    score = (psi - psi_bar[:, None]) / temperature  # grad pi / pi
    # The score has mean 0, so centring Q changes nothing except that large values no longer cancel.
    advantage = q - (pi * q).sum(axis=1, keepdims=True)
    psi_bar_grad = np.einsum("sa,san->sn", pi * advantage, score)

    delta, u = delta[..., None], u[..., None]
    descent = (
        delta * psi
        - mdp.gamma * u * (mdp.continuing @ psi_bar)
        - u * delta * score
        - mdp.gamma * u * (mdp.continuing @ psi_bar_grad)
        + u**2 / 2 * score
    )
    gradient: Array = -2 * np.einsum("sa,san->n", weights, descent)
    return gradient


def weighted_least_squares(rows: Array, targets: Array, weights: Array) -> Array:
    """Returns the shortest x that minimises sum_i weights[i] (rows[i] @ x - targets[i, k])^2, as column k.

    A nearly deterministic policy spreads the weights over hundreds of orders of magnitude. A
    pseudo-inverse would then either drop the light rows or mistake the heavy rows' rounding errors for
    new directions. So this pivoted Gram-Schmidt judges each row's independence without its weight.
    """
    used = weights > 0
    residual, targets, root = rows[used], targets[used], np.sqrt(weights[used])
    noise = RANK_TOLERANCE * np.linalg.norm(residual, axis=1)
    columns, directions = [], []
    for _ in range(min(residual.shape)):
        lengths = np.linalg.norm(residual, axis=1)
        spanned = lengths <= noise
        if spanned.all():
            break
        residual[spanned] = lengths[spanned] = 0
        pivot = np.argmax(root * lengths)
        direction = residual[pivot] / lengths[pivot]
        coordinates = residual @ direction
        residual -= np.outer(coordinates, direction)
        # With every pivot scaled to 1, the normal equations are well conditioned whatever the weights.
        scale = root[pivot] * lengths[pivot]
        columns.append(root * coordinates / scale)
        directions.append(direction / scale)
    if not columns:
        return np.zeros((rows.shape[1], targets.shape[1]))
    design = np.transpose(columns)
    coefficients = np.linalg.solve(design.T @ design, design.T @ (root[:, None] * targets))
    solution: Array = np.transpose(directions) @ coefficients
    return solution


def _linear_values(mdp: FiniteMDP, features: ArrayLike, theta: ArrayLike) -> tuple[Array, Array]:
    psi = as_features(mdp, features, per_action=True)
    return psi, (psi * as_array("theta", theta, psi.shape[-1:])).sum(axis=2)


def _target(mdp: FiniteMDP, q: Array, state_weights: ArrayLike, temperature: float) -> tuple[Array, Array]:
    """Returns the target policy and the state-action weights of equation (3.3)."""
    pi = boltzmann(q, temperature)
    return pi, as_weights("state_weights", state_weights, (mdp.states,))[:, None] * pi


def _bellman_error(mdp: FiniteMDP, q: Array, pi: Array) -> Array:
    return mdp.action_values((pi * q).sum(axis=1)) - q


def _regress(psi: Array, delta: Array, weights: Array) -> Array:
    n = psi.shape[-1]
    if not np.isfinite(delta).all():
        return np.full(n, np.nan)
    return weighted_least_squares(psi.reshape(-1, n), delta.reshape(-1, 1), weights.ravel())[:, 0]


def _projected_square(psi: Array, delta: Array, weights: Array) -> float:
    # Independent feature vectors, as in a table or Baird's star, make the projection the identity.
    rows = psi.reshape(-1, psi.shape[-1])
    independent = len(rows) <= rows.shape[1] and np.linalg.matrix_rank(rows, rtol=RANK_TOLERANCE) == len(rows)
    projected = delta if independent else psi @ _regress(psi, delta, weights)
    return float((weights * projected**2).sum())
