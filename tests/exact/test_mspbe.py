import warnings
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ebrl.exact.mdp import FiniteMDP, boltzmann, random_mdp
from ebrl.exact.mspbe import (
    auxiliary_weights,
    mspbe,
    mspbe_gradient,
    projected_bellman_error,
    weighted_least_squares,
)

KINDS = pytest.mark.parametrize("kind", ["full rank", "rank deficient", "tabular", "episodic", "unvisited"])


def random_problem(kind):
    rng = np.random.default_rng(0)
    mdp, psi, d = random_mdp(rng, 5, 3, 0.9), rng.standard_normal((5, 3, 6)), rng.dirichlet(np.ones(5))
    if kind == "rank deficient":
        psi = psi[..., :3] @ rng.standard_normal((3, 6))
    elif kind == "tabular":
        psi = np.eye(15).reshape(5, 3, 15)
    elif kind == "episodic":
        mdp = replace(mdp, gamma=1, start=None, terminal=np.arange(5) == 4)
    elif kind == "unvisited":
        d[1:] = 0
    return mdp, psi, 0.3 * rng.standard_normal(psi.shape[-1]), d


def baird():
    """Action 0 is solid and action 1 dashed."""
    transitions, psi = np.zeros((7, 2, 7)), np.zeros((7, 2, 15))
    transitions[:, 0, 6], transitions[:, 1, :6] = 1, 1 / 6
    for s in range(7):
        psi[s, 0, [0, s + 1]] = (1, 2) if s < 6 else (2, 1)
        psi[s, 1, s + 8] = 1
    theta = np.where(np.arange(15) == 7, 10.0, 1.0)
    return FiniteMDP(transitions, np.zeros_like(transitions), 0.99), psi, theta, np.full(7, 1 / 7)


def bellman_error(mdp, q, policy):
    next_value = (policy * q).sum(axis=1) * ~mdp.terminal
    return (mdp.transitions * (mdp.rewards + mdp.gamma * next_value)).sum(axis=2) - q


def by_pseudo_inverse(mdp, psi, theta, policy, weights):
    """The MSPBE and w, straight from (3.4) and (3.10). Sound only for moderate weights."""
    weights = weights * ~mdp.terminal[:, None]
    mean = np.einsum("sa,sa,san->n", weights, bellman_error(mdp, psi @ theta, policy), psi)
    w = np.linalg.pinv(np.einsum("sa,san,sam->nm", weights, psi, psi), rtol=1e-12) @ mean
    return mean @ w, w


def central_differences(function, theta, step=1e-5):
    return [(function(theta + e) - function(theta - e)) / (2 * step) for e in step * np.eye(len(theta))]


@KINDS
def test_mspbe_and_w_match_their_definitions(kind):
    mdp, psi, theta, d = random_problem(kind)
    policy = boltzmann(psi @ theta, 0.5)
    value, w = by_pseudo_inverse(mdp, psi, theta, policy, d[:, None] * policy)
    assert mspbe(mdp, psi, theta, d, 0.5) == pytest.approx(value, rel=1e-9)
    assert_allclose(auxiliary_weights(mdp, psi, theta, d, 0.5), w, atol=1e-9)


@KINDS
def test_the_general_form_takes_any_policy_and_weights(kind):
    mdp, psi, theta, _ = random_problem(kind)
    rng = np.random.default_rng(1)
    arguments = (mdp, psi, theta, rng.dirichlet(np.ones(3), size=5), rng.random((5, 3)))
    assert projected_bellman_error(*arguments) == pytest.approx(by_pseudo_inverse(*arguments)[0], rel=1e-9)


@KINDS
def test_the_gradient_matches_finite_differences(kind):
    mdp, psi, theta, d = random_problem(kind)
    expected = central_differences(lambda theta: mspbe(mdp, psi, theta, d, 0.5), theta)
    assert_allclose(mspbe_gradient(mdp, psi, theta, d, 0.5), expected, atol=1e-7)


def test_bairds_star_starts_at_the_known_values():
    mdp, psi, theta, d = baird()
    assert mspbe(mdp, psi, theta, d, 0.2) == pytest.approx(67.5886254401256, rel=1e-13)
    uniform = projected_bellman_error(mdp, psi, theta, boltzmann(psi @ theta, 0.2), np.full((7, 2), 1 / 14))
    assert uniform == pytest.approx(35.736044353684676, rel=1e-13)


@pytest.mark.parametrize("scale", [1, 10, 50])
def test_bairds_star_needs_no_projection_however_greedy_the_policy(scale):
    mdp, psi, theta, d = baird()
    theta = scale * theta
    policy = boltzmann(psi @ theta, 0.2)
    delta = bellman_error(mdp, psi @ theta, policy)
    assert mspbe(mdp, psi, theta, d, 0.2) == pytest.approx((policy * delta**2).sum() / 7, rel=1e-12)
    fitted = psi @ auxiliary_weights(mdp, psi, theta, d, 0.2)
    assert_allclose(fitted[policy > 0], delta[policy > 0], rtol=1e-10)
    expected = central_differences(lambda theta: mspbe(mdp, psi, theta, d, 0.2), theta)
    assert_allclose(mspbe_gradient(mdp, psi, theta, d, 0.2), expected, rtol=1e-6, atol=1e-5)


def rational_least_squares(rows, targets, weights):
    """Gauss-Jordan elimination on the normal equations, without rounding."""
    rows, targets, weights = (np.vectorize(Fraction)(x.astype(float)) for x in (rows, targets, weights))
    system = (rows.T * weights) @ np.hstack([rows, targets])
    for i in range(len(system)):
        pivot = system[i] / system[i, i]
        system -= np.outer(system[:, i], pivot)
        system[i] = pivot
    return system[:, len(system) :].astype(float)


@pytest.mark.parametrize("seed", range(10))
def test_least_squares_is_accurate_under_extreme_weights(seed):
    rng = np.random.default_rng(seed)
    # The heavy rows span only a plane, so the light ones decide the other directions.
    heavy = rng.integers(-3, 4, (5, 2)) @ rng.integers(-3, 4, (2, 5))
    rows, targets = np.vstack([rng.integers(-3, 4, (7, 5)), heavy]), rng.standard_normal((12, 2))
    weights = np.concatenate([10 ** rng.uniform(-300, -20, 7), rng.random(5)])
    expected = rational_least_squares(rows, targets, weights)
    assert_allclose(weighted_least_squares(rows.astype(float), targets, weights), expected, atol=1e-10)


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e308])
def test_diverged_weights_are_an_outcome(value):
    mdp, psi, _, d = baird()
    theta = np.full(15, value)
    with np.errstate(all="ignore"):
        q = psi @ theta
    with warnings.catch_warnings(action="error"):
        assert np.isnan(projected_bellman_error(mdp, psi, theta, boltzmann(q, 0.2), np.ones((7, 2))))
        for function in (mspbe, mspbe_gradient, auxiliary_weights):
            assert np.isnan(function(mdp, psi, theta, d, 0.2)).all()


def test_bad_input_is_refused():
    mdp, psi, theta, d = baird()
    with pytest.raises(ValueError, match=r"features must have shape \(7, 2, n\)"):
        mspbe(mdp, psi[:, 0], theta, d, 0.2)
    with pytest.raises(ValueError, match="theta must have shape"):
        mspbe(mdp, psi, theta[1:], d, 0.2)
    with pytest.raises(ValueError, match="state_weights must not be negative"):
        mspbe(mdp, psi, theta, -d, 0.2)
    with pytest.raises(ValueError, match="policy must sum to 1"):
        projected_bellman_error(mdp, psi, theta, np.ones((7, 2)), np.ones((7, 2)))
