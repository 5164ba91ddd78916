"""A task is known by what it is, not by how it was spelt."""

import dis
import os
import time
from types import ModuleType, SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import NormalizeObservation, NormalizeReward, StickyAction, TimeLimit
from toys import Toy

import ebrl
from ebrl.tasks.catalogue import make_task
from ebrl.tasks.task import difference

LAKE, POLE = "FrozenLake-v1", "CartPole-v1"
COIN = """
import gymnasium
PRIZES, log, steps = [0, 1], [], 0
def tax(reward): return reward * 0.5
class Coin(gymnasium.Env):
    observation_space = action_space = gymnasium.spaces.Discrete(2)
    fee = 2
    def reset(self, *, seed=None, options=None): return 0, {}
    def step(self, action):
        global steps
        steps += 1
        log.append(action)
        return 0, tax(PRIZES[action]) - self.fee, True, False, {}
"""


def identity(task):
    source, options = task if isinstance(task, tuple) else (task, {})
    return make_task(source, options).identity()


class Logging(Toy):
    def __init__(self):
        super().__init__()
        self.started, self.log, self.rng = int(time.time()), f"log_{os.getpid()}", np.random.default_rng()


@pytest.mark.parametrize(
    ("task", "other"),
    [
        (POLE, lambda: gymnasium.make(POLE)),
        (POLE, f"gymnasium:{POLE}"),
        (POLE, (POLE, {"render_mode": "rgb_array", "ignore_masks": False})),
        (LAKE, (LAKE, {"is_slippery": True})),
        ((Toy, {"length": np.int64(7)}), lambda: Toy(length=7.0)),
        ("blocker", ("Blocker", {"step_limit": make_task("blocker", {}).step_limit})),
    ],
)
def test_two_spellings_of_one_task(task, other):
    assert difference(identity(task), identity(other)) is None


@pytest.mark.parametrize(
    ("task", "other", "named"),
    [
        (POLE, lambda: gymnasium.make("MountainCar-v0"), "the environment (CartPoleEnv, not MountainCarEnv)"),
        (POLE, (POLE, {"max_episode_steps": 9}), "the time limit (500, not 9)"),
        (POLE, (POLE, {"ignore_masks": True}), "ignore_masks"),
        (LAKE, lambda: gymnasium.make(LAKE, is_slippery=False), "the attribute P"),
        (lambda: Toy(length=3), lambda: Toy(length=4), "the attribute length (3, not 4)"),
        (lambda: Toy(pay=lambda *_: 2), lambda: Toy(pay=lambda *_: 3), "the attribute pay"),
        (Toy, lambda: TimeLimit(Toy(), 3), "the time limit"),
        (Toy, lambda: StickyAction(Toy(), 0.1), "the wrappers (none, not StickyAction)"),
        (lambda: StickyAction(Toy(), 0.2), lambda: StickyAction(Toy(), 0.1), "probability of StickyAction"),
        ("stochastic_1", "stochastic_2", "the option variant (1, not 2)"),
    ],
)
def test_two_tasks_differ_in_something_that_is_named(task, other, named):
    assert named in difference(identity(task), identity(other), with_preprocessing=False)


def test_preprocessing_leaves_returns_comparable():
    plain, normalised = identity(POLE), identity(lambda: NormalizeReward(NormalizeObservation(gymnasium.make(POLE))))
    assert difference(plain, normalised, with_preprocessing=False) is None
    assert "NormalizeObservation" in difference(plain, normalised)


def test_vast_circular_and_unfinished_attributes_can_be_read():
    class Cell:
        def __init__(self, neighbours):
            self.neighbours = neighbours

    def make(last):
        env = Toy(pay=lambda *_: later)
        env.cells = []
        env.cells += [Cell(env.cells) for _ in range(9)]
        env.cells[-1].prize, env.days = last, range(10**15)
        return env

    assert "the attribute cells" in difference(identity(lambda: make(1)), identity(lambda: make(2)))
    later = 0


def test_what_an_environment_takes_from_another_of_the_users_modules_counts():
    rules = ModuleType("rules")
    rules.prize = rules.unused = 1

    def make():
        return Toy(pay=lambda *_: rules.prize)

    before, rules.unused = identity(make), 2
    assert difference(before, identity(make)) is None
    rules.prize = 2
    assert "pay" in difference(before, identity(make))


def test_under_another_python_the_data_count_but_not_the_bytecode(monkeypatch):
    def toy_with(prize):
        return lambda: Toy(pay=SimpleNamespace(prize=prize, rule=lambda: 1))

    before, instructions = identity(toy_with(1)), dis.get_instructions
    monkeypatch.setattr(dis, "get_instructions", lambda code: list(instructions(code))[1:])
    assert difference(before, identity(toy_with(1))).startswith("the code")
    monkeypatch.setattr("ebrl.tasks.gym.identity.PYTHON", "Python 4.0")
    assert difference(before, identity(toy_with(1))) is None
    assert difference(before, identity(toy_with(2))).startswith("the attribute pay")


def test_the_clock_the_process_and_fresh_entropy_do_not_count():
    held = {name.split()[-1] for name in identity(Logging)}
    assert "length" in held and not held & {"started", "log", "rng"}


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        ("[0, 1]", "[0, 2]", True),
        ("* 0.5", "+ 0.5", True),
        ("fee = 2", "fee = 3", True),
        ("True, False", "False, True", True),
        ("global steps", '"""Tosses."""\n        global steps  # a count', False),
        ("import gymnasium", "import gymnasium\n\nTRAINING_STEPS = 200", False),
    ],
)
def test_only_an_edit_of_what_the_environment_runs_counts(old, new, counts):
    first, second = ModuleType("coin"), ModuleType("edited")
    exec(COIN, vars(first))
    exec(COIN.replace(old, new), vars(second))
    ebrl.train(first.Coin, "sarsa", steps=3, evaluations=0)
    found = difference(identity(first.Coin), identity(second.Coin))
    assert found.startswith("the code") if counts else found is None
