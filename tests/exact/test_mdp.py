from dataclasses import FrozenInstanceError, replace
from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ebrl.exact.mdp import FiniteMDP, boltzmann, epsilon_greedy, experience, random_mdp, state_distribution

VALID = {"transitions": np.full((2, 3, 2), 0.5), "rewards": np.zeros((2, 3, 2)), "gamma": 0.9}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"transitions": np.eye(2)}, "transitions must have shape"),
        ({"transitions": np.zeros((2, 0, 2))}, "transitions must have shape"),
        ({"transitions": np.full((2, 3, 4), 0.25)}, r"transitions must be \(states, actions, states\)"),
        ({"transitions": np.full((2, 3, 2), 0.4)}, "transitions must sum to 1"),
        ({"transitions": np.tile([1.5, -0.5], (2, 3, 1))}, "transitions must not be negative"),
        ({"rewards": np.zeros((2, 3))}, r"rewards must have shape \(2, 3, 2\)"),
        ({"rewards": np.full((2, 3, 2), np.nan)}, "rewards must be finite"),
        ({"gamma": 1.1}, "gamma"),
        ({"gamma": np.nan}, "gamma"),
        ({"start": [0.5, 0.6]}, "start must sum to 1"),
        ({"start": [0.5, 0.5], "terminal": [False, True]}, "no probability to a terminal state"),
        ({"terminal": [0, 1]}, "one boolean"),
        ({"terminal": [True, True]}, "must not be terminal"),
    ],
)
def test_bad_input_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        FiniteMDP(**VALID | change)


def test_an_mdp_cannot_change_after_its_checks():
    rewards = np.zeros((2, 3, 2))
    mdp = FiniteMDP(**VALID | {"rewards": rewards})
    rewards += 1
    assert not mdp.rewards.any()
    with pytest.raises(ValueError, match="read-only"):
        mdp.transitions[0, 0, 0] = 2
    with pytest.raises(FrozenInstanceError):
        mdp.gamma = 2
    with pytest.raises(ValueError, match="gamma"):
        replace(mdp, gamma=2)


def test_terminal_states_pay_on_entry_and_never_after():
    mdp = FiniteMDP([[[0.25, 0.75]], [[0, 0]]], [[[4, 8]], [[9, 9]]], 0.5, terminal=[False, True])
    assert_allclose(mdp.start, [1, 0])
    assert_allclose(mdp.action_values(np.array([16.0, 100.0])), [[0.25 * (4 + 8) + 0.75 * 8], [0]])


def test_the_generator_governs_a_random_mdp():
    first, again, other = (random_mdp(np.random.default_rng(seed), 4, 2, 0.9) for seed in (0, 0, 1))
    assert (first.states, first.actions) == (4, 2)
    assert np.array_equal(first.transitions, again.transitions)
    assert np.array_equal(first.rewards, again.rewards)
    assert not np.array_equal(first.transitions, other.transitions)


def test_boltzmann_survives_large_values():
    q = np.array([[0, 0.2 * np.log(3)], [1000, 1000 + 0.2 * np.log(3)], [1000, -1000]])
    assert_allclose(boltzmann(q, 0.2), [[0.25, 0.75], [0.25, 0.75], [1, 0]])


def test_epsilon_greedy_shares_ties_and_explores_every_action():
    assert_allclose(epsilon_greedy([[1, 0, 0], [2, 2, 0]], 0.3), [[0.8, 0.1, 0.1], [0.45, 0.45, 0.1]])


def test_policies_refuse_bad_settings():
    with pytest.raises(ValueError, match="temperature"):
        boltzmann([[0, 1]], 0)
    with pytest.raises(ValueError, match="epsilon"):
        epsilon_greedy([[0, 1]], 1.5)


def test_state_distribution_of_a_periodic_chain_with_two_closed_classes():
    transitions = np.array([[0, 0.4, 0, 0.6], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])[:, None]
    mdp = FiniteMDP(transitions, np.zeros_like(transitions), 0.9, start=[1, 0, 0, 0])
    assert_allclose(state_distribution(mdp, np.ones((4, 1))), [0, 0.2, 0.2, 0.6])


def test_experience_restarts_and_visits_pairs_as_predicted():
    rng = np.random.default_rng(0)
    base = random_mdp(rng, 4, 2, 1)
    mdp = replace(base, start=[0.9, 0.1, 0, 0], terminal=np.arange(4) == 3)
    policy = rng.dirichlet([1, 1], size=4)
    counts = np.zeros((4, 2))
    for s, a, r, s_next, _ in islice(experience(mdp, policy, rng), 40_000):
        assert r == mdp.rewards[s, a, s_next]
        counts[s, a] += 1
    assert not counts[3].any()
    assert_allclose(counts / counts.sum(), state_distribution(mdp, policy)[:, None] * policy, atol=0.01)
