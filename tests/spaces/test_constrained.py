"""Subset and Distinct against enumeration."""

import copy
import pickle
from itertools import product

import numpy as np
import pytest
from gymnasium import spaces
from support import assert_follows

from ebrl.learners.players import RandomPlayer
from ebrl.spaces import Distinct, Subset, space_format
from ebrl.spaces.interface import Interface

RULES = [
    (Subset(5, exactly=2), lambda a: sum(a) == 2),
    (Subset(3, exactly=0), lambda a: sum(a) == 0),
    (Subset(4, at_least=2), lambda a: sum(a) >= 2),
    (Subset(4, at_most=1), lambda a: sum(a) <= 1),
    (Subset(5, at_least=1, at_most=3), lambda a: 1 <= sum(a) <= 3),
    (Distinct(3, 4), lambda a: len(set(a)) == 3),
    (Distinct(3, 3), lambda a: len(set(a)) == 3),
    (Distinct(1, 2), lambda a: True),
]
NESTED = spaces.Dict(a=Subset(3, exactly=1), b=spaces.Tuple([spaces.Discrete(2), Distinct(2, 3)]))


def vectors(space):
    return list(product(range(space.values), repeat=space.parts))


def drawn(space, **given):
    space.seed(0)
    return np.ravel_multi_index(np.transpose([space.sample(**given) for _ in range(600)]), [space.values] * space.parts)


@pytest.mark.parametrize(("space", "rule"), RULES, ids=[repr(space) for space, _ in RULES])
def test_members_are_those_that_follow_the_rule_and_are_drawn_evenly(space, rule):
    expected = np.array([rule(vector) for vector in vectors(space)])
    assert [space.contains(vector) for vector in vectors(space)] == expected.tolist()
    assert Interface(spaces.Discrete(1), space).allowed_actions.tolist() == expected.tolist()
    assert_follows(drawn(space), expected / expected.sum())
    assert space.sample() in space
    assert [space.values] * space.parts not in space


@pytest.mark.parametrize(
    ("space", "given", "weights"),
    [
        (Subset(4, exactly=2), {"mask": np.int8([1, 2, 0, 2])}, [[0, 1], [1, 1], [1, 0], [1, 1]]),
        (Subset(3, at_most=1), {"probability": np.array([0.9, 0.5, 0])}, [[1, 9], [1, 1], [1, 0]]),
        (Distinct(2, 3), {"mask": (np.int8([1, 1, 0]), np.int8([1, 0, 1]))}, [[1, 1, 0], [1, 0, 1]]),
        (Distinct(2, 3), {"probability": ([0.8, 0.2, 0], [0.5, 0.25, 0.25])}, [[4, 1, 0], [2, 1, 1]]),
    ],
)
def test_a_draw_under_a_mask_or_probabilities_is_conditioned_on_the_constraint(space, given, weights):
    expected = np.array([np.choose(a, np.transpose(weights)).prod() * space.contains(a) for a in vectors(space)])
    assert_follows(drawn(space, **given), expected / expected.sum())


def test_the_count_of_the_largest_subset_does_not_overflow():
    assert 420 < Subset(1024, at_least=1, seed=0).sample().sum() < 604


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Subset(5), "give either `exactly`"),
        (lambda: Subset(5, exactly=2, at_most=3), "give either `exactly`"),
        (lambda: Subset(5, exactly=6), "`exactly` must be a whole number from 0 to the limit of 5"),
        (lambda: Subset(5, exactly=2.5), "`exactly` must be a whole number"),
        (lambda: Subset(5, at_least=3, at_most=2), "`at_most` must be a whole number from 3"),
        (lambda: Subset(10**9, exactly=1), "limit of 1024"),
        (lambda: Distinct(9, 20), "`parts` must be a whole number from 1 to the limit of 8"),
        (lambda: Distinct(4, 3), "`values` must be a whole number from 4"),
        (lambda: Subset(3, exactly=2).sample(np.int8([0, 0, 2])), r"no legal action in Subset\(3, exactly=2\)"),
        (lambda: Subset(3, exactly=2).sample(np.array([True, True, False])), "0 .left out., 1 .chosen. or 2"),
        (lambda: Subset(3, exactly=2).sample(np.int8([2, 2])), "is no mask or probability"),
        (lambda: Distinct(2, 2).sample(([1, 0], [1, 0])), r"no legal action in Distinct\(2, 2\)"),
        (lambda: Interface(spaces.Discrete(1), NESTED).flatten_action({"a": [1, 0, 0], "b": (0, [2, 2])}), "is not in"),
    ],
)
def test_what_cannot_be_is_refused(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_copies_keep_the_constraint():
    saved = space_format.rebuild(space_format.describe(NESTED))
    assert saved == pickle.loads(pickle.dumps(NESTED)) == copy.deepcopy(NESTED) == NESTED
    assert Subset(np.int64(3), at_least=1, at_most=np.uint8(1)) == saved["a"]
    assert spaces.MultiBinary(3) != saved["a"] != Subset(3, exactly=2)
    assert spaces.MultiDiscrete([3, 3]) != saved["b"][1]


def test_random_play_is_even_over_what_the_constraints_and_the_mask_allow():
    interface = Interface(spaces.Discrete(1), NESTED)
    player, mask = RandomPlayer(interface, 0), [1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1]
    actions = list(product(*map(range, [2, 2, 2, 2, 3, 3])))
    allowed = np.array([sum(a[:3]) == 1 and a[4] != a[5] for a in actions])
    assert interface.allowed_actions.tolist() == allowed.tolist()

    played = [interface.unflatten_action(player.begin([1], mask)) for _ in range(600)]
    numbers = [actions.index((*each["a"], each["b"][0], *each["b"][1])) for each in played]
    allowed &= [a[0] == 0 and a[4] != 2 for a in actions]
    assert_follows(numbers, allowed / allowed.sum())
    assert interface.flatten_action(played[0]).tolist() == spaces.flatten(NESTED, played[0]).tolist()
    with pytest.raises(ValueError, match="leaves no legal action"):
        player.begin([1], [1, 0] * 3 + [1] * 8)
