"""The RBM and the network against their equations, and both samplers against enumeration."""

import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete, MultiBinary, MultiDiscrete, Tuple, flatten
from support import FALSE_ALARM, assert_close, assert_follows, p_value
from twins import layered as twins

from ebrl.policies.heess.architecture import NetworkArchitecture, RBMArchitecture
from ebrl.policies.heess.network import Network
from ebrl.policies.heess.rbm import RBM
from ebrl.spaces.interface import Interface

STATES = {"sparse": MultiDiscrete([5, 3]), "dense": Box(-1, 1, (4,), np.float64)}
ACTIONS = {
    "binary": MultiBinary(5),
    "one_of_n": Discrete(19),
    "groups": MultiDiscrete([4, 3, 2]),
    "mixed": Tuple([Discrete(3), MultiBinary(2), Discrete(13), MultiBinary(1)]),
}
each_action_space = pytest.mark.parametrize("actions", ACTIONS.values(), ids=ACTIONS)
each_state_space = pytest.mark.parametrize("states", STATES.values(), ids=STATES)


def build(rng, actions, hidden, scale, states=STATES["dense"], network=False, **options):
    """A policy with random weights, its twin, the weights and a state."""
    interface = Interface(states, actions)
    if network:
        policy = Network(interface, NetworkArchitecture(hidden=hidden))
    else:
        policy = RBM(interface, RBMArchitecture(hidden=hidden, **options))
    twin = (twins.Network if network else twins.RBM)(interface.inputs, actions, hidden)
    policy.theta = scale * rng.standard_normal(twin.size)
    states.seed(int(rng.integers(1000)))
    return policy, twin, policy.theta.astype(float), flatten(states, states.sample()).astype(float)


def gradient(function, theta):
    return np.array([(function(theta + h) - function(theta - h)) / 2e-5 for h in 1e-5 * np.eye(len(theta))])


def total_variation(p, q):
    return np.abs(p - q).sum() / 2


@each_state_space
@each_action_space
@pytest.mark.parametrize("hidden", [1, 3, 16, 17, 37])
def test_free_energy_and_features(rng, states, actions, hidden):
    rbm, twin, theta, s = build(rng, actions, hidden, 1, states)
    for a in rng.choice(twin.actions, 4):
        assert rbm.free_energy(s, a) == pytest.approx(twin.free_energy(theta, s, a), rel=1e-5, abs=1e-5)
        assert_close(rbm.features(s, a), twin.phi(theta, s, a), 1e-5)


@each_state_space
@each_action_space
def test_rbm_score_is_the_gradient_of_log_probability(rng, states, actions):
    rbm, twin, theta, s = build(rng, actions, 3, 0.7, states)
    k = rng.integers(len(twin.actions))
    phi = np.array([rbm.features(s, a) for a in twin.actions])
    assert_close(phi[k], gradient(lambda x: -twin.free_energy(x, s, twin.actions[k]), theta), 1e-5)
    score = phi[k] - rbm.probabilities(s) @ phi
    assert_close(score, gradient(lambda x: np.log(twin.probabilities(x, s)[k]), theta), 2e-5)


@each_state_space
@each_action_space
@pytest.mark.parametrize("hidden", [1, 19, 37])
def test_network_score_is_the_gradient_of_log_probability(rng, states, actions, hidden):
    network, twin, theta, s = build(rng, actions, hidden, 0.7, states, network=True)
    k = rng.integers(len(twin.actions))
    assert total_variation(network.probabilities(s), twin.probabilities(theta, s)) < 1e-5
    expected = gradient(lambda x: np.log(twin.probabilities(x, s)[k]), theta)
    assert_close(network.score(s, twin.actions[k]), expected, 2e-5)


@each_action_space
@pytest.mark.parametrize("hidden", [1, 2, 3, 4, 7, 16, 32, 37])
@pytest.mark.parametrize("temperature", [0.05, 1, 30])
def test_exact_probabilities_from_small_to_large_weights(rng, actions, hidden, temperature):
    """The scales step finely through the points where the sampler goes from pairs to single factors to logs."""
    for scale in np.geomspace(0.02, 100, 25):
        rbm, twin, theta, s = build(rng, actions, hidden, scale, temperature=temperature)
        rounding = 2e-6 * (1 + hidden * (1 + scale) / temperature)  # of free energies in single precision
        assert total_variation(rbm.probabilities(s), twin.probabilities(theta, s, temperature)) < rounding


@each_action_space
@pytest.mark.parametrize("bias", [-300, -60, 60, 300])
@pytest.mark.parametrize("hidden", [3, 21])
def test_exact_probabilities_with_saturated_hidden_units(rng, actions, bias, hidden):
    """Large inputs that hardly vary with the action, as after long training."""
    rbm, twin, theta, s = build(rng, actions, hidden, 0.3)
    twin.split(theta)[2][::2] += bias
    rbm.theta = theta
    assert total_variation(rbm.probabilities(s), twin.probabilities(rbm.theta, s)) < 2e-3


@pytest.mark.parametrize(
    "actions", [MultiBinary(9), MultiDiscrete([5, 5, 3]), MultiDiscrete([2, 3, 3, 2, 2, 3])], ids=str
)
@pytest.mark.parametrize("hidden", [2, 16])
def test_exact_sampler_with_several_blocks_of_heads_and_several_tails(rng, actions, hidden):
    rbm, twin, theta, s = build(rng, actions, hidden, 0.4, sampler="exact")
    assert total_variation(rbm.probabilities(s), twin.probabilities(theta, s)) < 1e-5
    assert_follows(twin.number(rbm.sample(s, 10_000)), twin.probabilities(theta, s))


@each_action_space
@pytest.mark.parametrize(("scale", "temperature"), [(0.3, 1), (0.1, 0.2), (1, 4), (30, 100)])
def test_exact_sampler(rng, actions, scale, temperature):
    rbm, twin, theta, s = build(rng, actions, 17, scale, sampler="exact", temperature=temperature)
    assert_follows(twin.number(rbm.sample(s, 10_000)), twin.probabilities(theta, s, temperature))


@each_state_space
@each_action_space
@pytest.mark.parametrize(("hidden", "scale"), [(3, 0.8), (37, 0.2)])
def test_gibbs_sampler(rng, states, actions, hidden, scale):
    rbm, twin, theta, s = build(rng, actions, hidden, scale, states, sampler="gibbs", gibbs_sweeps=20)
    assert_follows(twin.number(rbm.sample(s, 6000)), twin.probabilities(theta, s))


@each_action_space
@pytest.mark.parametrize("temperature", [0.3, 3])
def test_gibbs_samples_the_tempered_joint(rng, actions, temperature):
    options = {"sampler": "gibbs", "gibbs_sweeps": 20, "temperature": temperature}
    rbm, twin, theta, s = build(rng, actions, 7, 0.6 * temperature, **options)
    assert_follows(twin.number(rbm.sample(s, 8000)), twin.tempered_joint(theta, s, temperature))


@pytest.mark.parametrize("hidden", [3, 20])
def test_gibbs_chains_that_share_random_words_are_independent(rng, hidden):
    rbm, twin, theta, s = build(rng, MultiBinary(2), hidden, 0.3, sampler="gibbs")
    first, second = twin.number(rbm.sample(s, 20_000)).reshape(-1, 2).T
    expected = twin.probabilities(theta, s)
    assert_follows(4 * first + second, np.outer(expected, expected).ravel())


@pytest.mark.parametrize("weight", [-30, 30])
def test_gibbs_sampling_is_right_where_a_product_of_odds_would_leave_single_precision(weight):
    """Four hidden units are always on, and the action's bias cancels their weights."""
    rbm = RBM(Interface(MultiBinary(1), MultiBinary(1)), RBMArchitecture(hidden=4, sampler="gibbs"))
    rbm.theta = [*[0] * 4, *[weight] * 4, *[50] * 4, -4 * weight, 0]
    assert rbm.probabilities([0])[1] == pytest.approx(0.5, abs=1e-3)
    assert_follows(rbm.sample([0], 2000)[:, 0].astype(int), [0.5, 0.5])


def test_tempered_gibbs_is_not_equation_4():
    """With x = 4a - 4 and T = 4, the joint gives P(a = 1) = 0.594, and eq. 4 gives 0.542."""
    interface = Interface(MultiBinary(1), MultiBinary(1))
    rbm = RBM(interface, RBMArchitecture(hidden=1, sampler="gibbs", temperature=4))
    rbm.theta = [0, 4, -4, 0, 0]
    draws = rbm.sample([0], 20_000)[:, 0].astype(int)
    assert_follows(draws, [0.406, 0.594])
    assert rbm.probabilities([0])[1] == pytest.approx(0.542, abs=1e-3)
    assert p_value(draws, rbm.probabilities([0])) < FALSE_ALARM


@pytest.mark.parametrize(("sampler", "count"), [("gibbs", 30_000), ("exact", 200)])
def test_the_octopus_sized_rbm(rng, sampler, count):
    rbm, twin, theta, s = build(rng, MultiBinary(14), 32, 0.3, Box(-1, 1, (34,)), sampler=sampler)
    expected = twin.probabilities(theta, s)
    assert total_variation(rbm.probabilities(s), expected) < 1e-4
    draws = twin.number(rbm.sample(s, count))
    assert_follows(draws, expected)
    for shift in range(12):  # each three neighbouring units
        pattern = np.arange(2**14) >> shift & 7
        assert_follows(pattern[draws], np.bincount(pattern, expected))


@each_action_space
def test_network_sampler(rng, actions):
    network, twin, theta, s = build(rng, actions, 5, 0.6, network=True)
    assert_follows(twin.number(network.sample(s, 10_000)), twin.probabilities(theta, s))


@each_action_space
@pytest.mark.parametrize("options", [{"sampler": "exact"}, {"sampler": "gibbs"}, {"network": True}], ids=str)
@pytest.mark.parametrize("positive_share", [0, 0.5, 1])
def test_weights_of_a_thousand(rng, actions, options, positive_share):
    policy, twin, _, s = build(rng, actions, 19, 1, STATES["sparse"], **options)
    policy.theta = theta = np.where(rng.random(twin.size) < positive_share, 1000.0, -1000.0)
    expected = twin.probabilities(theta, s)
    assert total_variation(policy.probabilities(s), expected) < 0.02
    draws, a = twin.number(policy.sample(s, 50)), twin.actions[-1]
    if options.get("sampler") != "gibbs":  # a chain cannot mix at these weights
        assert expected[draws].min() > 1e-6
    if "network" in options:
        np.testing.assert_allclose(policy.score(s, a), twin.score(theta, s, a), rtol=1e-4, atol=1e-3)
    else:
        assert policy.free_energy(s, a) == pytest.approx(twin.free_energy(theta, s, a), rel=1e-5, abs=1e-3)
        assert_close(policy.features(s, a), twin.phi(theta, s, a), 1e-5)
