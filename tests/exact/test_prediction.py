from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ebrl.exact.mdp import FiniteMDP, random_mdp, state_distribution
from ebrl.exact.policy_iteration import policy_values
from ebrl.exact.prediction import td0, td_fixed_point, tdc

# Action k leads to state k and pays k.
MDP = FiniteMDP(np.tile(np.eye(3), (3, 1, 1)), np.broadcast_to(np.arange(3), (3, 3, 3)), 0.5)
FEATURES = np.array([[1, 0], [0.5, 0.5], [-0.5, 1]])
TARGET = np.array([[0.1, 0.2, 0.7], [0.6, 0.2, 0.2], [0.2, 0.2, 0.6]])
BEHAVIOUR = np.tile([0.5, 0.3, 0.2], (3, 1))
LEARNERS = pytest.mark.parametrize("learn", [td0, partial(tdc, beta=0.02)], ids=["td0", "tdc"])


def decaying(t):
    return 10 / (200 + t)


def test_the_fixed_point_equals_its_own_projected_backup():
    rng = np.random.default_rng(0)
    mdp, phi = random_mdp(rng, 6, 2, 0.9), rng.standard_normal((6, 3))
    policy, d = rng.dirichlet(np.ones(2), size=6), rng.dirichlet(np.ones(6))
    values = phi @ td_fixed_point(mdp, phi, policy, d)
    backup = np.einsum("sa,sat,sat->s", policy, mdp.transitions, mdp.rewards + mdp.gamma * values)
    projection = phi @ np.linalg.inv(phi.T * d @ phi) @ phi.T * d
    assert_allclose(values, projection @ backup)


def test_the_tabular_fixed_point_is_exact_however_rare_a_state():
    theta = td_fixed_point(MDP, np.eye(3), TARGET, [1, 1e-40, 1e-200])
    assert_allclose(theta, policy_values(MDP, TARGET))


def test_repeated_features_share_their_weight():
    half = td_fixed_point(MDP, FEATURES, TARGET) / 2
    assert_allclose(td_fixed_point(MDP, np.tile(FEATURES, 2), TARGET), np.tile(half, 2))


def test_a_missing_fixed_point_is_reported():
    with pytest.raises(ValueError, match="no fixed point"):
        td_fixed_point(FiniteMDP(MDP.transitions, MDP.rewards, 1), np.eye(3), TARGET)


@LEARNERS
@pytest.mark.parametrize("behaviour", [None, BEHAVIOUR], ids=["on policy", "off policy"])
def test_learners_reach_the_fixed_point(learn, behaviour):
    d = None if behaviour is None else state_distribution(MDP, behaviour)
    theta = learn(MDP, FEATURES, TARGET, np.random.default_rng(0), steps=30_000, alpha=decaying, behaviour=behaviour)
    assert_allclose(theta, td_fixed_point(MDP, FEATURES, TARGET, d), atol=0.1)


def test_without_importance_sampling_td0_evaluates_the_behaviour():
    rng = np.random.default_rng(0)
    theta = td0(
        MDP,
        FEATURES,
        TARGET,
        rng,
        steps=30_000,
        alpha=decaying,
        behaviour=BEHAVIOUR,
        importance_sampling=False,
    )
    assert_allclose(theta, td_fixed_point(MDP, FEATURES, BEHAVIOUR), atol=0.1)
    assert np.abs(theta - td_fixed_point(MDP, FEATURES, TARGET, BEHAVIOUR[0])).max() > 0.5


@LEARNERS
def test_the_last_step_of_an_episode_does_not_bootstrap(learn):
    mdp = FiniteMDP(np.eye(2)[[[1], [1]]], np.full((2, 1, 2), 3), 1, terminal=[False, True])
    theta = learn(mdp, np.ones((2, 1)), np.ones((2, 1)), np.random.default_rng(0), steps=2, alpha=0.5)
    assert_allclose(theta, [2.25])


def test_two_tdc_steps_worked_by_hand():
    mdp = FiniteMDP(np.eye(2)[[[1], [0]]], np.ones((2, 1, 2)), 0.5, start=[1, 0])
    theta = tdc(mdp, [[1], [2]], np.ones((2, 1)), np.random.default_rng(0), steps=2, alpha=0.1, beta=0.2)
    # Step 1: delta = 1, so theta = 0.1 and w = 0.2. Step 2: delta = 0.85 and phi . w = 0.4.
    assert_allclose(theta, [0.1 + 0.1 * (0.85 * 2 - 0.5 * 1 * 0.4)])


def test_tdc_converges_where_td0_diverges():
    # The target always moves to the state whose feature is twice as large; the true values are 0.
    mdp = FiniteMDP(np.tile(np.eye(2), (2, 1, 1)), np.zeros((2, 2, 2)), 0.99)
    problem = (mdp, [[1], [2]], [[0, 1], [0, 1]], np.random.default_rng(0))
    start = np.ones(1)
    settings = {"steps": 10_000, "alpha": 0.01, "behaviour": np.full((2, 2), 0.5), "theta": start}
    assert abs(td0(*problem, **settings)[0]) > 1e6
    assert abs(tdc(*problem, **settings, beta=0.05)[0]) < 1e-2
    assert start[0] == 1


@LEARNERS
def test_the_generator_governs_the_result(learn):
    first, again, other = (
        learn(MDP, FEATURES, TARGET, np.random.default_rng(seed), steps=50, alpha=0.1) for seed in (0, 0, 1)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@LEARNERS
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"behaviour": np.eye(3)}, "every action that policy takes"),
        ({"alpha": 0}, "alpha must be positive"),
        ({"steps": -1}, "steps must not be negative"),
        ({"theta": np.zeros(5)}, "theta must have shape"),
    ],
)
def test_bad_input_is_refused(learn, change, message):
    with pytest.raises(ValueError, match=message):
        learn(MDP, FEATURES, TARGET, np.random.default_rng(0), **{"steps": 1, "alpha": 0.1} | change)
