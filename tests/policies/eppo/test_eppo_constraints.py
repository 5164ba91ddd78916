"""The neural RBM under constraints, against sums over every legal action and hidden state."""

from itertools import product

import numpy as np
import pytest
from gymnasium import spaces
from support import assert_close, assert_follows
from twins import eppo as twin

from ebrl.config import limits
from ebrl.policies.eppo.architecture import NeuralArchitecture
from ebrl.policies.eppo.neural_rbm import NeuralRBM
from ebrl.spaces import Distinct, Subset
from ebrl.spaces.interface import Interface

STATE = np.array([0.7, -1.3])
NESTED = spaces.Tuple([spaces.Discrete(2), spaces.Dict(a=Distinct(2, 3), b=spaces.MultiBinary(1), c=Subset(3, 1))])
CASES = {  # the space, its rule, and a mask
    "exactly": (Subset(5, exactly=2), lambda a: sum(a) == 2, "11 10 11 01 11"),
    "range": (Subset(5, at_least=1, at_most=3), lambda a: 1 <= sum(a) <= 3, "01 11 11 11 10"),
    "distinct": (Distinct(3, 4), lambda a: len(set(a)) == 3, "1100 1101 0111"),
    "nested": (NESTED, lambda a: a[1] != a[2] and sum(a[4:]) == 1, "11 110 011 01 11 10 11"),
}


class Case:
    def __init__(self, rng, name, hidden, masked, scale=0.5):
        space, rule, flags = CASES[name]
        self.interface = Interface(spaces.Box(-9, 9, (2,)), space)
        self.policy = NeuralRBM(self.interface, NeuralArchitecture(hidden=hidden, layers=0, width=1))
        self.policy.load({key: scale * rng.standard_normal(each.shape) for key, each in self.policy.arrays().items()})
        self.counts = [len(part) for part in flags.split()]
        self.flags = np.array([flag == "1" or not masked for flag in flags.replace(" ", "")])
        self.mask = self.flags if masked else None
        self.follows_rule = np.array([rule(action) for action in product(*map(range, self.counts))])

    def logs(self, weights=None):
        weights = weights or self.policy.arrays()
        numbers = np.clip((STATE - weights["input_shift"]) * weights["input_scale"], -5, 5)[None]
        actions, logs = twin.every_action(self.counts), np.full(len(self.follows_rule), -np.inf)
        legal = twin.log_policy(weights, numbers, np.zeros((1, 0)), actions[self.follows_rule], 1 * self.flags[None])
        logs[self.follows_rule] = legal[0]
        return logs

    def numbers_of(self, flat):
        flat = np.atleast_2d(flat)
        choices = [
            flat[:, unit].astype(int) if binary else flat[:, unit : unit + count].argmax(1)
            for unit, count, binary in self.interface.groups
        ]
        return np.ravel_multi_index(choices, self.counts)


@pytest.mark.parametrize(("hidden", "masked"), [(0, True), (4, False), (5, True)])
@pytest.mark.parametrize("name", CASES)
def test_probabilities_draws_entropy_greedy_action_and_score_are_exact(rng, name, hidden, masked):
    case = Case(rng, name, hidden, masked)
    policy, mask, logs = case.policy, case.mask, case.logs()
    np.testing.assert_allclose(policy.probabilities(STATE, mask), np.exp(logs), rtol=1e-4)
    assert policy.entropy(STATE, mask) == pytest.approx(-np.exp(logs) @ np.nan_to_num(logs), rel=1e-4)
    assert case.numbers_of(policy.greedy(STATE, mask)) == logs.argmax()
    actions = policy.sample(STATE, 10_000, mask)
    assert_follows(case.numbers_of(actions), np.exp(logs))

    (number,) = case.numbers_of(actions[0])
    expected = twin.gradient(lambda weights: case.logs(weights)[number], policy.arrays(), policy.matrices())
    assert_close(policy.score(STATE, actions[0], mask), np.concatenate(list(expected.values()), axis=None), 5e-5)


@pytest.mark.parametrize("name", CASES)
def test_without_spins_the_greedy_action_needs_no_enumeration(rng, name, monkeypatch):
    monkeypatch.setattr(limits, "ENUMERATED_ACTIONS", 1)
    for masked in [False, True] * 5:
        case = Case(rng, name, 0, masked)
        assert case.numbers_of(case.policy.greedy(STATE, case.mask)) == case.logs().argmax()


@pytest.mark.parametrize("name", CASES)
def test_large_weights_do_not_overflow(rng, name):
    case = Case(rng, name, 4, True, scale=100)
    assert_close(case.policy.probabilities(STATE, case.mask), np.exp(case.logs()), 1e-3)


@pytest.mark.parametrize("bias", [1e30, np.inf, np.nan])
def test_an_illegal_action_is_never_played_whatever_the_weights(rng, bias, monkeypatch):
    monkeypatch.setattr(limits, "ENUMERATED_ACTIONS", 1)
    case = Case(rng, "nested", 4, True)
    legal, weights = np.isfinite(case.logs()), case.policy.arrays()
    weights["bias_0"][0, : len(case.flags)] = np.where(case.flags, -bias, bias)
    case.policy.load(weights)
    assert legal[case.numbers_of(case.policy.sample(STATE, 200, case.mask))].all()
    assert legal[case.numbers_of(case.policy.greedy(STATE, case.mask))]


@pytest.mark.parametrize(
    ("space", "members"), [(Subset(100, exactly=3), 161_700), (Distinct(8, 9), 362_880)], ids=["subset", "distinct"]
)
def test_an_even_policy_has_the_entropy_of_its_count_of_actions(space, members):
    policy = NeuralRBM(Interface(spaces.Discrete(1), space), NeuralArchitecture(hidden=4, layers=0, width=1))
    assert policy.entropy([1]) == pytest.approx(np.log(members), rel=1e-5)


def test_what_a_constraint_rules_out_is_refused(rng):
    policy = Case(rng, "exactly", 4, False).policy
    with pytest.raises(ValueError, match=r"leaves no legal action in Subset\(5, exactly=2\)"):
        policy.sample(STATE, 1, [1, 0] * 4 + [1, 1])
    with pytest.raises(ValueError, match="this action is not in Subset"):
        policy.score(STATE, [1, 1, 1, 0, 0])
