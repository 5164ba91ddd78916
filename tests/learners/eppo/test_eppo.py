"""eppo as users meet it."""

import json
import os
import runpy
import subprocess
import sys
from functools import cache, partial
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.wrappers import TimeLimit, TransformReward
from support import ROOT, TAXI, assert_same_weights, final

import ebrl
from ebrl.kernels.build import available_levels
from ebrl.spaces import Distinct, Subset

SMALL = {"layers": 1, "width": 16}


@cache
def example(name):
    return SimpleNamespace(**runpy.run_path(str(ROOT / "examples" / f"{name}.py")))


class Bandit(gymnasium.Env):
    """Pays for each unit of the flat action that is as in one action drawn beforehand."""

    def __init__(self, actions, observations=None, pay=1.0):
        self.action_space, self.observation_space, self.pay = actions, observations or spaces.Discrete(1), pay
        self.action_space.seed(0)
        self.observation_space.seed(0)
        self.best, self.observation = spaces.flatten(actions, actions.sample()), self.observation_space.sample()

    def reset(self, *, seed=None, options=None):
        return self.observation, {}

    def step(self, action):
        assert self.action_space.contains(action)
        return (
            self.observation,
            self.pay * np.mean(spaces.flatten(self.action_space, action) == self.best),
            True,
            False,
            {},
        )


def test_the_spins_make_a_random_action_correlated():
    """Each of three hidden states in a cycle has one good action of six bits, and nothing is observed."""

    def reward(hidden):
        runs = ebrl.train("stochastic_2", "eppo", steps=60_000, evaluations=1, hidden=hidden, **SMALL)
        return final(runs, "exact_reward_per_step")

    assert reward(hidden=4) > 2.5
    assert reward(hidden=0) < 0.5


def test_it_finds_a_goal_that_random_play_never_reaches():
    def reached(**given):
        options = {"task_options": {"step_limit": 200}, "evaluation": {"episodes": 10}, "evaluations": 1}
        runs = ebrl.train("mountain_car", "eppo", steps=80_000, width=32, **options, **given)
        return final(runs, "termination_rate")

    assert reached() > 0.5
    assert reached(novelty_bonus=0) == 0


class PaysLate(gymnasium.Env):
    """Pays for repeating a random bit, three steps later. No observation shows what is owed, so no critic can tell."""

    observation_space = action_space = spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.bit, self.owed = 0, [0.0] * 3
        return self.bit, {}

    def step(self, action):
        self.owed.append(float(action == self.bit))
        self.bit = int(self.np_random.random() < 0.5)
        return self.bit, self.owed.pop(0), False, False, {}


def test_later_errors_keep_their_weight_where_only_they_tell_of_an_action():
    def right(**given):
        runs = ebrl.train(lambda: TimeLimit(PaysLate(), 100), "eppo", steps=25_000, evaluations=0, **SMALL, **given)
        return min(runs.policies[0].probabilities(bit)[bit] for bit in (0, 1))

    assert right() > 0.98
    assert right(trace_decay=0) < 0.98


def test_it_learns_to_order_nothing_at_all_to_save_a_fixed_cost():
    """Chance finds that action once in a million steps. A policy that always orders pays 1,500 for the truck alone."""

    def make():
        return TimeLimit(example("inventory").Inventory(products=6), 50)

    runs = ebrl.train(make, "eppo", steps=30_000, evaluations=1, evaluation={"episodes": 20})
    assert final(runs, "episode_return") > -1400


def test_an_illegal_action_is_never_taken(tmp_path):
    def make():
        return TimeLimit(example("assignment").Assignment(), 20)

    runs = ebrl.train(make, "eppo", steps=12_000, evaluations=2)
    assert final(runs, "episode_return") > 0.75 * example("assignment").best_return()
    runs.save(tmp_path / "runs.zip")
    (policy,), environment = ebrl.load(tmp_path / "runs.zip").policies, make()
    observation, info = environment.reset(seed=0)
    for _ in range(100):
        action = policy.act(observation, mask=info["action_mask"])
        assert action.tolist() == runs.policies[0].act(observation, mask=info["action_mask"]).tolist()
        observation, *_, info = environment.step(action)


class EndsForGood(gymnasium.Wrapper):
    def step(self, action):
        observation, reward, _, truncated, info = super().step(action)
        return observation, reward, truncated, False, info


@pytest.mark.parametrize("ending", [gymnasium.Wrapper, EndsForGood])
def test_the_unit_and_the_zero_of_the_reward_do_not_matter(ending):
    def policy(scale, shift):
        def make():
            return TransformReward(ending(TimeLimit(example("sysadmin").SysAdmin(3), 10)), lambda r: scale * r + shift)

        return ebrl.train(make, "eppo", steps=3000, evaluations=0, **SMALL).policies[0].probabilities([1, 0, 1])

    plain = policy(1, 0)
    assert plain.max() > 2 * plain.min()
    for scale, shift in (1e-60, 0), (1000, -1e7):
        np.testing.assert_allclose(policy(scale, shift), plain, atol=0.01)


@pytest.mark.parametrize(
    ("actions", "observations"),
    [
        (spaces.Discrete(1), spaces.Box(-1, 1, (2, 3))),
        (spaces.Discrete(1024, start=-7), spaces.MultiBinary(5)),
        (spaces.MultiBinary(1024), spaces.Discrete(3, start=2)),
        (spaces.Dict(a=spaces.MultiDiscrete([[2, 3], [4, 1]]), b=spaces.MultiBinary(2)), spaces.Text(3)),
        (spaces.Dict(a=Subset(40, at_most=3), b=spaces.Tuple([Distinct(4, 9), spaces.Discrete(2)])), Subset(3, 1)),
    ],
    ids=["one action", "most values", "most bits", "nested", "constrained"],
)
def test_every_kind_of_space_trains_and_is_saved(actions, observations, tmp_path):
    runs = ebrl.train(lambda: Bandit(actions, observations), "eppo", steps=150, evaluations=1, passes=2, **SMALL)
    assert not runs.diverged
    runs.policies[0].save(tmp_path / "policy.zip")
    policy = ebrl.load(tmp_path / "policy.zip")
    assert policy.kind == "neural_rbm"
    assert_same_weights(policy, runs.policies[0])
    assert actions.contains(policy.act(observations.sample()))


def test_a_run_in_episodes_has_a_schedule_in_episodes():
    def policy(episodes, **given):
        bandit = partial(Bandit, spaces.Discrete(3))
        return ebrl.train(bandit, "eppo", episodes=episodes, **given, evaluations=0).policies[0]

    assert policy(3000).probabilities(0).max() > 0.99
    assert policy(3000, anneal_episodes=300_000).probabilities(0).max() < 0.9
    assert policy(50).probabilities(0).max() > 0.4  # its one round is cut short by the end of the run


def test_a_run_depends_on_its_seed_and_not_on_its_company_or_its_evaluations():
    def train(**given):
        options = {"compartments": 2, "target": (1, 1.5), "step_limit": 12}
        return ebrl.train(
            "octopus", "eppo", steps=600, task_options=options, evaluation={"episodes": 2}, **SMALL, **given
        )

    alone, together = train(seeds=[1], evaluations=0), train(seeds=[0, 1], evaluations=7)
    assert_same_weights(alone.policies[0], together.policies[1])
    with pytest.raises(AssertionError):
        assert_same_weights(*together.policies)


@pytest.mark.parametrize(
    ("task", "unit", "stops", "given"),
    [
        ("blocker", "steps", (130, 500, 777, 1100), {}),
        ("mountain_car", "steps", (300, 1100), {"task_options": {"step_limit": 70}, "evaluation": {"episodes": 1}}),
        ("blocker", "episodes", (3, 11, 30), {}),
    ],
)
def test_resuming_gives_the_bits_of_one_long_run(task, unit, stops, given, tmp_path):
    given = {f"anneal_{unit}": stops[-1], "evaluations": 1, "evaluation": {"episodes": 1}} | SMALL | given
    whole, part = (ebrl.train(task, "eppo", **{unit: length}, **given) for length in (stops[-1], 1))
    for stop in stops:
        part.save(tmp_path / "runs")
        part = ebrl.train(task, "eppo", **{unit: stop}, evaluations=1, resume=ebrl.load(tmp_path / "runs"))
    assert_same_weights(part.policies[0], whole.policies[0])


def test_a_run_resumes_with_rounds_shorter_than_the_one_that_it_was_in():
    first = ebrl.train("blocker", "eppo", steps=400, anneal_steps=500, evaluations=0, **SMALL)
    more = ebrl.train("blocker", "eppo", steps=401, anneal_steps=512, evaluations=0, resume=first)
    assert not first.policies[0].weights["bias_1"].any()
    assert more.policies[0].weights["bias_1"].any()


FINGERPRINTS = """
import hashlib, json, sys
import ebrl, ebrl.learners.eppo.adam

prints = []
for task, given in json.loads(sys.argv[1]):
    runs = ebrl.train(task, "eppo", steps=601, evaluations=0, passes=2, **given)
    assert not runs.diverged
    prints.append(hashlib.sha256(b"".join(a.tobytes() for a in runs.policies[0].weights.values())).hexdigest())
print(json.dumps([ebrl.learners.eppo.adam.__file__, prints]))
"""


@pytest.mark.skipif(len(available_levels()) < 2, reason="this CPU has one SIMD level")
def test_every_simd_level_gives_the_same_bits():
    cases = [
        ("blocker", {}),
        ("blocker", {"hidden": 6, "width": 37, "layers": 3, "learning_rate": 1}),
        ("octopus", {"hidden": 0, "width": 150, "layers": 1}),
        (TAXI, {"hidden": 3, "layers": 0}),
        ("dispatch:Dispatch-v0", {"hidden": 5, "layers": 0}),
    ]
    results, variables = set(), os.environ | {"PYTHONPATH": str(ROOT / "examples")}
    for level in available_levels():
        command = [sys.executable, "-c", FINGERPRINTS, json.dumps(cases)]
        module, prints = json.loads(subprocess.check_output(command, env=variables | {"EBRL_SIMD": level}))
        assert f"_{level}" in module
        results.add(tuple(prints))
    assert len(results) == 1


@pytest.mark.parametrize(("pay", "rate"), [(1, 1e38), (1e200, 0.003)], ids=["rate", "reward"])
def test_divergence_is_an_outcome(pay, rate):
    runs = ebrl.train(lambda: Bandit(spaces.Discrete(3), pay=pay), "eppo", steps=600, learning_rate=rate)
    assert runs.diverged == [0]
    assert final(runs, "episode_return") == -np.inf


@pytest.mark.parametrize(
    ("inputs", "given", "message"),
    [
        (1, {"hidden": 9}, "hidden: Input should be less than or equal to 8"),
        (100_000, {"width": 1024}, "weights exceed the limit"),
        (100_000, {"steps": 10**6, "round_steps": 2000}, "must fit in 512 MiB, exceed the limit of 1,341"),
        (1, {"episodes": 9, "anneal_episodes": 9, "bootstrap_reset": True}, "give the run's length in steps"),
    ],
)
def test_what_cannot_run_is_refused(inputs, given, message):
    with pytest.raises(ValueError, match=message):
        ebrl.train(lambda: Bandit(spaces.Discrete(2), spaces.Box(0, 1, (inputs,))), "eppo", **given)


def test_sysadmins_best_return_is_that_of_rebooting_a_lone_machine_when_it_fails():
    sysadmin = example("sysadmin")
    running, total = 1.0, 0.0
    for step in range(sysadmin.STEPS):
        total += running - (step < sysadmin.STEPS - 1) * 0.75 * (1 - running)
        running = 0.9 * running + (1 - running)
    assert sysadmin.best_return(1) == pytest.approx(total)
