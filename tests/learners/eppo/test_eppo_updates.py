"""eppo's updates against its twin, and its schedule."""

from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from gymnasium import spaces
from support import make_agent
from twins import eppo as twin

from ebrl.kernels.state import State
from ebrl.learners.eppo.schedule import Schedule
from ebrl.learners.eppo.settings import EPPOSettings
from ebrl.spaces import Distinct
from ebrl.spaces.interface import Interface

INTERFACE = Interface(
    spaces.Tuple([spaces.Box(-9, 9, (2,)), spaces.MultiDiscrete([3, 2])]), spaces.MultiDiscrete([3, 2])
)
ROUND = 23


class Recorder:
    """Leads an agent through random states and masks, and keeps each step as the twin takes it."""

    def __init__(self, agent, rng):
        self.agent, self.rng, self.seen, self.steps = agent, rng, [], []

    def observe(self):
        numbers = self.rng.normal([3, -1], [2, 0.1])
        one_hot = np.r_[self.rng.permutation([1, 0, 0]), self.rng.permutation([1, 0])]
        self.seen.append(numbers)
        scaled = (numbers - np.mean(self.seen, 0)) / (np.std(self.seen, 0) if len(self.seen) > 1 else 1)
        self.state, self.mask = (scaled, one_hot), np.r_[self.rng.permutation([1, 1, self.rng.integers(2)]), 1, 1]
        return np.r_[numbers, one_hot], self.mask

    def play(self, length, terminates):
        action = self.agent.begin(*self.observe())
        for t in range(1, length + 1):
            state, mask, number = self.state, self.mask, 2 * action[:3].argmax() + action[3:].argmax()
            reward, ends = 5.0 + number // 4, t == length
            action = self.agent.step(reward, None) if ends and terminates else self.agent.step(reward, *self.observe())
            self.steps.append((state, self.state, mask, number, reward, ends and terminates, ends and not terminates))

    def round(self, number, lengths_vary):
        states, next_states, *columns = zip(*self.steps[number * ROUND : (number + 1) * ROUND], strict=True)
        names = ("masks", "actions", "rewards", "terminated", "truncated")
        return SimpleNamespace(
            states=[np.array(part) for part in zip(*states, strict=True)],
            next_states=[np.array(part) for part in zip(*next_states, strict=True)],
            lengths_vary=lengths_vary,
            **{name: np.array(column) for name, column in zip(names, columns, strict=True)},
        )


@pytest.mark.parametrize(
    ("episodes", "layers", "width"),
    [
        ([(5, True), (9, False), (14, True), (18, True), (3, False), (30, False)], 1, 11),
        ([(7, True)] * 10, 2, 3),
        ([(10, False), (70, False)], 1, 3),
    ],
    ids=["episodes of any length", "episodes of one length", "no termination"],
)
def test_three_rounds_are_the_twins(rng, episodes, layers, width):
    agent, settings = make_agent(
        "eppo", INTERFACE, hidden=2, layers=layers, width=width, barrier=0, learning_rate=0.02, round_steps=ROUND,
        passes=3, anneal_steps=200,
    )  # fmt: skip
    # From 0, this bias's first gradient is only rounding error, which Adam would magnify.
    agent.matrices()[f"critic_bias_{layers}"].load([[0.3]])
    # Uneven enough that log pi has a variance above 1.
    agent.matrices()[f"bias_{layers}"].load([[1.5, 0, -1.5, 1, -1, 0, 0]])
    before = {name: matrix.array() for name, matrix in agent.matrices().items()}
    expected = twin.Learner({name: array.copy() for name, array in before.items()}, [3, 2], variables=2)
    # From 1, the weight of later errors would only decay in so few rounds.
    agent.keep(saved := State())
    expected.later_weight = saved.arrays["advantages.later_weight"] = np.array(0.0)
    agent.keep(State(saved.arrays))
    recorder, schedule = Recorder(agent, rng), Schedule(settings, 1)
    for episode in episodes:
        recorder.play(*episode)
    for number in range(3):
        expected.learn(recorder.round(number, len(set(episodes)) > 1), schedule.finish_round(ROUND, 0))

    for name, matrix in agent.matrices().items():
        assert np.abs(expected.weights[name] - before[name]).max() > 0.02, name
        np.testing.assert_allclose(matrix.array(), expected.weights[name], atol=2e-4, err_msg=name)
    assert agent.diagnostics()["clipped_share"] == pytest.approx(expected.clipped)
    assert expected.clipped > 0
    assert expected.later_weight > 0.05


def trained_on(observations, start_from=None):
    """The policy of an agent that is paid for telling whether the first entry is above its mean."""
    interface = Interface(spaces.Box(-np.inf, np.inf, (3,), float), spaces.Discrete(2))
    agent, _ = make_agent("eppo", interface, layers=1, width=8, round_steps=100, learning_rate=0.02)
    if start_from:
        agent.start_from(start_from.arrays())
    action = agent.begin(observations[0])
    for previous, present in pairwise(observations):
        action = agent.step(float(action[1] == (previous[0] > observations[:, 0].mean())), present)
    return agent.policy()


@pytest.mark.parametrize(
    ("unit", "zero"), [(1e-9, 0), (1e-250, 0), (1e250, 0), (1, 1e9), ([1e-30, 1e30, 3], [-1e-25, 0, 1e8])]
)
def test_the_unit_and_the_zero_of_an_observation_do_not_matter(rng, unit, zero):
    """The second entry is constant at first, and the third throughout."""
    plain = np.c_[rng.normal(size=301), np.arange(301) // 40, np.ones(301)]
    converted = plain * unit + zero
    expected = trained_on(plain).probabilities(plain[-1])
    assert expected.max() > 0.6
    np.testing.assert_allclose(trained_on(converted).probabilities(converted[-1]), expected, atol=1e-3)


def test_a_run_that_starts_from_a_policy_keeps_its_weights_and_trusts_its_statistics(rng):
    observations = rng.normal(7, 3, (301, 3))
    first = trained_on(observations)
    second = trained_on(observations[:5], start_from=first)
    np.testing.assert_allclose(second.probabilities(observations[9]), first.probabilities(observations[9]), atol=0.01)


@pytest.mark.parametrize("barrier", [0, 1])
def test_only_the_barrier_revives_a_lost_action(barrier):
    interface, state, mask = Interface(spaces.Discrete(1), spaces.Discrete(4)), [1], [1, 0, 1, 1]
    agent, _ = make_agent(
        "eppo", interface, layers=0, barrier=barrier, entropy_bonus=0, learning_rate=0.02, anneal_steps=20_000
    )
    agent.matrices()["bias_0"].load([[0, 0, 0, -25, 0, 0, 0, 0]])
    agent.begin(state, mask)
    for _ in range(10_000):
        agent.step(0, state, mask)
    probabilities = agent.policy().probabilities(state, mask)
    if barrier:
        np.testing.assert_allclose(probabilities, np.array(mask) / 3, atol=0.06)
    else:
        assert probabilities[3] < 1e-8


def test_a_quarter_of_the_barrier_goes_to_the_idle_action():
    interface, state, mask = Interface(spaces.Discrete(1), spaces.MultiDiscrete([3, 3, 3])), [1], [1] * 6 + [0, 1, 1]
    agent, _ = make_agent(
        "eppo", interface, layers=0, barrier=1, entropy_bonus=0, learning_rate=0.01, anneal_steps=20_000
    )
    agent.begin(state, mask)
    for _ in range(10_000):
        agent.step(0, state, mask)
    expected = np.full((3, 3, 3), 0.75 / 18)
    expected[0, 0] += 0.25 / 2
    expected[..., 0] = 0
    np.testing.assert_allclose(agent.policy().probabilities(state, mask), expected.ravel(), atol=0.025)


def test_the_barrier_evens_out_what_a_constraint_and_a_mask_allow():
    interface, state, mask = Interface(spaces.Discrete(1), Distinct(2, 3)), [1], [1, 1, 0, 1, 1, 1]
    agent, _ = make_agent(
        "eppo", interface, layers=0, barrier=1, entropy_bonus=0, learning_rate=0.02, anneal_steps=20_000
    )
    agent.matrices()["bias_0"].load([[9, 0, 0, 0, 0, -9, 0, 0, 0, 0]])
    agent.begin(state, mask)
    for _ in range(10_000):
        agent.step(0, state, mask)
    expected = np.array([0, 1, 1, 1, 0, 1, 0, 0, 0]) / 4
    np.testing.assert_allclose(agent.policy().probabilities(state, mask), expected, atol=0.06)
    with pytest.raises(ValueError, match=r"leaves no legal action in Distinct\(2, 3\)"):
        agent.step(0, state, [1, 0, 0, 1, 0, 0])


@pytest.mark.parametrize("steps", [1, 255, 700, 20_000, 200_001, 5_000_000])
def test_the_rounds_use_up_the_run_and_end_without_exploring(steps):
    schedule = Schedule(EPPOSettings(anneal_steps=steps), 100)
    rounds, unused = divmod(steps, schedule.most_steps)
    assert unused < rounds
    plans = [schedule.finish_round(schedule.most_steps, 0) for _ in range(rounds + 2)]
    assert plans[0][:6] == pytest.approx((0.9, 0.3, 0.5, 0.4, 1, 0.003))
    assert plans[-1] == plans[-2]
    assert plans[-1].learning_rate > 0
    if steps >= 20_000:
        assert plans[rounds - 1][:6] == pytest.approx((0.99, 0.9, 0, 0, 0, 0), abs=5e-5)


def test_a_round_in_episodes_waits_for_enough_of_both():
    schedule = Schedule(EPPOSettings(anneal_episodes=1000), 100)
    assert [schedule.is_due(*sizes) for sizes in [(255, 50), (900, 9), (256, 10), (3, 1000)]] == [0, 0, 1, 1]
    schedule.finish_round(256, 500)
    assert not schedule.is_due(900, 509)
    assert schedule.finish_round(900, 510).learning_rate == pytest.approx(0.0015)


def test_large_observations_shorten_the_rounds_to_fit_in_memory():
    assert Schedule(EPPOSettings(anneal_steps=10**7), 2**19).most_steps in range(1000, 1025)
