"""The neural RBM against sums over every action and hidden state."""

import numpy as np
import pytest
from gymnasium import spaces
from support import assert_close, assert_follows
from twins import eppo as twin

from ebrl.policies.eppo.architecture import NeuralArchitecture
from ebrl.policies.eppo.neural_rbm import NeuralRBM
from ebrl.spaces.interface import Interface

OBSERVATIONS = spaces.Tuple(
    [spaces.Discrete(3), spaces.Box(-9, 9, (2,)), spaces.MultiDiscrete([2, 4]), spaces.MultiBinary(2)]
)
STATE = np.array([0, 1, 0, 0.7, -1.3, 1, 0, 0, 0, 0, 1, 0, 1])
IS_NUMBER = np.isin(np.arange(len(STATE)), [3, 4, 11, 12])
ACTIONS = spaces.Tuple([spaces.Discrete(3), spaces.MultiBinary(2), spaces.MultiDiscrete([1, 4])])
CHOICES = [3, 2, 2, 1, 4]
MASK = np.array([0, 1, 1, 1, 1, 1, 0, 1, 1, 0, 1, 0])

each_size = pytest.mark.parametrize(("hidden", "layers", "width"), [(0, 0, 1), (1, 1, 70), (4, 2, 19), (6, 3, 5)])
each_mask = pytest.mark.parametrize("mask", [None, MASK], ids=["free", "masked"])


def random_policy(rng, hidden=4, layers=1, width=8, scale=0.4, actions=ACTIONS):
    policy = NeuralRBM(Interface(OBSERVATIONS, actions), NeuralArchitecture(hidden=hidden, layers=layers, width=width))
    policy.load({name: scale * rng.standard_normal(array.shape) for name, array in policy.arrays().items()})
    return policy


def log_policy(weights, mask):
    numbers = np.clip((STATE[IS_NUMBER] - weights["input_shift"]) * weights["input_scale"], -5, 5)
    masks = np.ones((1, sum(CHOICES))) if mask is None else mask[None]
    return twin.log_policy(weights, numbers[None], STATE[None, ~IS_NUMBER], twin.every_action(CHOICES), masks)[0]


def numbers_of(flat_actions):
    first, bits, _, last = np.split(np.atleast_2d(flat_actions), [3, 5, 6], axis=1)
    return np.ravel_multi_index([first.argmax(1), *bits.T.astype(int), last.argmax(1)], [3, 2, 2, 4])


@each_size
@each_mask
def test_probabilities_entropy_and_the_greedy_action_are_exact(rng, hidden, layers, width, mask):
    policy = random_policy(rng, hidden, layers, width)
    logs = log_policy(policy.arrays(), mask)
    np.testing.assert_allclose(policy.probabilities(STATE, mask), np.exp(logs), rtol=1e-4)
    assert policy.entropy(STATE, mask) == pytest.approx(-np.exp(logs) @ np.nan_to_num(logs), rel=1e-4)
    assert numbers_of(policy.greedy(STATE, mask)) == logs.argmax()


@each_size
@each_mask
def test_draws_follow_the_probabilities(rng, hidden, layers, width, mask):
    policy = random_policy(rng, hidden, layers, width)
    assert_follows(numbers_of(policy.sample(STATE, 20_000, mask)), np.exp(log_policy(policy.arrays(), mask)))


@each_size
@each_mask
def test_the_score_is_the_gradient_of_the_log_probability(rng, hidden, layers, width, mask):
    policy = random_policy(rng, hidden, layers, width)
    weights, (action,) = policy.arrays(), policy.sample(STATE, 1, mask)
    (number,) = numbers_of(action)
    expected = twin.gradient(lambda weights: log_policy(weights, mask)[number], weights, policy.matrices())
    assert_close(policy.score(STATE, action, mask), np.concatenate(list(expected.values()), axis=None), 2e-5)


@each_mask
def test_large_weights_do_not_overflow(rng, mask):
    policy = random_policy(rng, scale=100)
    assert_close(policy.probabilities(STATE, mask), np.exp(log_policy(policy.arrays(), mask)), 1e-3)


@pytest.mark.parametrize("bias", [1e30, np.inf, np.nan])
def test_an_illegal_value_is_never_drawn_whatever_the_weights(rng, bias):
    policy = random_policy(rng, layers=0)
    weights = policy.arrays()
    weights["bias_0"][0, : len(MASK)] = np.where(MASK, -bias, bias)
    policy.load(weights)
    assert not (twin.every_action(CHOICES)[numbers_of(policy.sample(STATE, 200, MASK))] @ (1 - MASK)).any()


def test_too_many_actions_to_enumerate_still_have_a_greedy_action_and_an_entropy(rng):
    """One spin makes 200 bits all lean to 1, with odds of 3 to 1, or all lean to 0."""
    policy = random_policy(rng, hidden=1, layers=0, scale=0, actions=spaces.MultiBinary(200))
    weights = policy.arrays()
    weights["couplings"][:, 0] = np.tile([-1, 1], 200) * np.log(9) / 2
    weights["bias_0"][0, -1] = np.log(3) / 2
    policy.load(weights)
    entropy_of_coin = lambda p: -p * np.log(p) - (1 - p) * np.log(1 - p)  # noqa: E731
    assert policy.entropy(STATE) == pytest.approx(entropy_of_coin(0.75) + 200 * entropy_of_coin(0.9), abs=0.8)
    assert policy.entropy(STATE) == policy.entropy(STATE)
    assert policy.greedy(STATE).tolist() == [1] * 200
    assert policy.greedy(STATE, [1, 0] + [1, 1] * 199).tolist() == [0] * 200  # the other spin is now likelier
    with pytest.raises(ValueError, match="actions to enumerate"):
        policy.probabilities(STATE)


def test_arrays_of_another_shape_are_refused(rng):
    with pytest.raises(ValueError, match=r"embedding has the shape \(9, 7\), not \(9, 8\)"):
        random_policy(rng).load(random_policy(rng, width=7).arrays())
