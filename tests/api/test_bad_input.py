"""Which odd inputs work, and what the refusal of each other one names."""

import itertools
import tracemalloc
from functools import cache

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp
from support import make_agent

import ebrl
from ebrl.config import limits
from ebrl.learners.catalogue import find_algorithm
from ebrl.spaces.interface import Interface
from ebrl.tasks.catalogue import TASKS

NAMES = ("StochasticPolicy", "GridWorld", "Blocker", "OctopusArm", "BairdStar", "MountainCar", "Acrobot")
NUMBERS = [-1, 0, 1, 2, 3, 0.5, 1e-300, 1e300, -1e300, 2**63, 10**400, np.nan, np.inf, True]
ODDITIES = [None, "", "x", "1", 1j, (), [[]], [None], [1, [2]], {}, {"x": 1}]
COUNTS = [1, 2, 3, "1"]  # a command line gives numbers as text
FLAGS = [0, 1, True, "1"]
NEVER_VALID = [repr(value) for value in (np.nan, np.inf, "x", 1j, [1, [2]], {"x": 1})]  # for any setting or option
junk = st.sampled_from(NUMBERS + ODDITIES)


def near(shape):
    """Values of the right shape and any content, of any shape and type, or no arrays at all."""
    shaped = st.one_of(
        hnp.arrays(int, shape, elements=st.integers(-1, 6)),
        hnp.arrays(float, shape, elements=st.floats(-1000, 1000) | st.floats(-0.07, 0.07)),
        hnp.arrays(st.sampled_from([bool, np.uint8, np.int64, np.float32, float]), shape),
    )
    return shaped | hnp.arrays(hnp.scalar_dtypes(), hnp.array_shapes(min_dims=0, min_side=0, max_side=4)) | junk


def is_member(value, space):
    """Whether it is real numbers that the space has room for. Those of a Box may leave its bounds."""
    if isinstance(value, list | tuple) or np.asarray(value).dtype.kind not in "biuf":
        return False
    value = np.asarray(value, float)
    if value.size != np.prod(space.shape) or value.squeeze().shape != space.shape:
        return False
    member = value.reshape(space.shape).astype(space.dtype)
    if isinstance(space, spaces.Box):
        return np.isfinite(member).all()
    return np.array_equal(member, value.reshape(space.shape)) and member[()] in space


def assert_takes_only(working, name, call):
    """Of all the odd values, those in `working` work. Each other one raises a ValueError that names the argument."""
    for value in NUMBERS + ODDITIES:
        if repr(value) in map(repr, working):
            call(value)
        else:
            with pytest.raises(ValueError, match=name):
                call(value)


@cache
def environment(name):
    return gymnasium.make(f"ebrl/{name}-v0").unwrapped


@cache
def trained(task, algorithm):
    return ebrl.train(task, algorithm, steps=5, evaluations=0).policies[0]


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_step_takes_only_members_of_the_action_space(name, data):
    env = environment(name)
    env.reset(seed=0)
    before, action = env.state, data.draw(near(env.action_space.shape))
    try:
        env.step(action)
    except ValueError:
        np.testing.assert_array_equal(env.state, before)
    else:
        member = np.asarray(action).astype(env.action_space.dtype)
        assert member in env.action_space and np.array_equal(member, action)


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_a_start_state_is_taken_whole_or_changes_nothing(name, data):
    env = environment(name)
    env.reset(seed=0)
    before, state = env.state, data.draw(near(env.state.shape))
    try:
        env.reset(options={"state": state})
    except ValueError:
        np.testing.assert_array_equal(env.state, before)
    else:
        np.testing.assert_allclose(env.state, np.ravel(state).astype(float), rtol=1e-6, atol=1e-30)
    observation, reward, *_ = env.step(np.ones(env.action_space.shape, int))
    assert np.isfinite(reward)
    assert name == "OctopusArm" or observation in env.observation_space  # a torn arm may fly apart


def test_a_start_state_must_be_one_of_the_tasks():
    env = environment("GridWorld")
    assert_takes_only([0, 1, 2, 3, True], "state|cell", lambda state: env.reset(options={"state": state}))


@pytest.mark.parametrize("name", NAMES)
def test_nothing_works_before_reset(name):
    single = gymnasium.make(f"ebrl/{name}-v0", render_mode="rgb_array").unwrapped
    for env in single, gymnasium.make_vec(f"ebrl/{name}-v0", 2, render_mode="rgb_array"):
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(env.action_space.sample())
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.render()


@pytest.mark.parametrize("name", NAMES)
def test_stepping_on_after_an_episode_stays_in_the_space(name):
    env = environment(name)
    start = {"Blocker": [14, 17, 20, 3], "GridWorld": 9, "MountainCar": [0.59, 0.07]}.get(name)
    env.reset(seed=0, options=start and {"state": start})
    env.action_space.seed(0)
    for action in [0 * env.action_space.sample()] * 5 + [env.action_space.sample() for _ in range(50)]:
        assert env.step(action)[0] in env.observation_space


@given(actions=near((2, 3)))
def test_a_vector_steps_all_its_copies_or_none(actions):
    envs = gymnasium.make_vec("ebrl/Blocker-v0", 2)
    envs.reset(seed=0)
    before = envs.state
    try:
        envs.step(actions)
    except ValueError:
        np.testing.assert_array_equal(envs.state, before)
    else:
        assert np.shape(actions) == (2, 3) and np.isin(actions, range(4)).all()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("task", "algorithm"),
    [("blocker", "eqnac"), ("octopus", "eqnac"), ("acrobot", "nn"), ("mountain_car", "gq"), ("baird", "gq")],
)
@given(data=st.data())
def test_a_policy_takes_the_members_of_its_spaces_and_nothing_else(task, algorithm, data):
    policy = trained(task, algorithm)
    observation = data.draw(near(policy.observation_space.shape))
    if not is_member(observation, policy.observation_space):
        with pytest.raises(ValueError, match=r"(?s)the observation .* does not fit"):
            policy.act(observation)
        return
    assert policy.act(observation) in policy.action_space
    if np.abs(np.asarray(observation, float)).max() > 1e6:  # single precision may overflow
        return
    assert policy.probabilities(observation).sum() == pytest.approx(1)
    if policy.kind == "linear":
        assert np.isfinite(policy.action_values(observation)).all()
    if policy.kind == "rbm":
        action = data.draw(near(policy.action_space.shape))
        if is_member(action, policy.action_space):
            assert np.isfinite(policy.free_energy(observation, action))
        else:
            with pytest.raises(ValueError, match=r"(?s)the action .* is not in"):
                policy.free_energy(observation, action)


@pytest.mark.parametrize(
    ("task", "observation"),
    [
        *(("gridworld", s) for s in (-1, 25, 0.5, np.nan, [1, 2], "1", None)),
        *(("blocker", s) for s in ([0, 1, 28, 0, 0], [0, 1, 2, 0], [0, 1, 2, -1, 0])),
        *(("mountain_car", s) for s in ([np.nan, 0], [0, np.inf], [0], [0, 0, 0], None, [10**400, 0])),
    ],
    ids=lambda value: f"{value!s:.20}",
)
@pytest.mark.parametrize("algorithm", ["eqnac", "q_max"])
def test_a_bad_observation_is_refused(task, algorithm, observation):
    with pytest.raises(ValueError, match="observation"):
        trained(task, algorithm).act(observation)


@pytest.mark.parametrize(("name", "working"), [("count", [0, *COUNTS]), ("seed", [None, 0, *COUNTS]), ("mask", [None])])
def test_each_argument_of_sample_with_each_odd_value(name, working):
    policy = trained("gridworld", "nn")
    assert_takes_only(working, name, lambda value: policy.sample(0, **{"count": 1, name: value}))


@pytest.mark.parametrize(
    ("name", "working"),
    [
        ("task", [None]),
        ("episodes", COUNTS),
        ("greedy", FLAGS),
        ("seed", [0, *COUNTS]),
        ("task_options", [None, {}]),
        ("step_limit", [None, *COUNTS]),
        ("check_wrappers", FLAGS),
    ],
)
def test_each_argument_of_evaluate_with_each_odd_value(name, working):
    policy = trained("gridworld", "nn")
    assert_takes_only(working, name, lambda value: ebrl.evaluate(policy, **{"episodes": 1, name: value}))


def short_run(task, algorithm, **given):
    evaluation = {} if task == "baird" else {"episodes": 1, "step_limit": 3}
    runs = ebrl.train(task, algorithm, **{"steps": 6, "evaluations": 1, "evaluation": evaluation} | given)
    assert not runs.curves.value.isna().any()


@pytest.mark.filterwarnings("error", "ignore:overflow encountered in cast")  # init_scale past 1e38
@pytest.mark.parametrize("algorithm", ["enatdac", "esarsa", "nn", "pgq", "sarsa"])
def test_each_setting_with_each_odd_value(algorithm):
    for name, value in itertools.product(find_algorithm(algorithm).settings.model_fields, NUMBERS + ODDITIES):
        try:
            short_run("mountain_car", algorithm, **{name: value})
        except ValueError as error:
            assert name in str(error) or "one-hot" in str(error)
        else:
            assert repr(value) not in NEVER_VALID, name


@pytest.mark.parametrize("task", ["stochastic_1", "gridworld", "blocker", "octopus", "baird", "acrobot"])
def test_each_task_option_with_each_odd_value(task):
    for name, value in itertools.product(TASKS[task].definition.model_fields, NUMBERS + ODDITIES):
        for option in value, [value], [value, value]:
            try:
                short_run(task, "nn" if task != "baird" else "gq", task_options={name: option})
            except ValueError as error:
                assert name in str(error)
            else:
                assert repr(value) not in NEVER_VALID, name


@pytest.mark.parametrize(
    ("name", "working"),
    [
        ("task", []),
        ("algorithm", []),
        ("seeds", [None]),
        ("episodes", [None]),
        ("evaluations", [None, 0, *COUNTS]),
        ("evaluation", [None, {}]),
        ("task_options", [None, {}]),
        ("progress", [None]),
    ],
)
def test_each_argument_of_train_with_each_odd_value(name, working):
    usual = {"task": "gridworld", "algorithm": "gq"}
    assert_takes_only(working, name, lambda value: short_run(**usual | {name: value}))


@pytest.mark.parametrize(
    ("task", "algorithm", "given", "message"),
    [
        ("blokker", "nn", {}, "unknown task 'blokker'"),
        ("blocker", "natdac", {}, "unknown algorithm 'natdac'"),
        ("blocker", "nn", {"alpah": 1}, "alpah: unknown key"),
        *(("blocker", "nn", {"alpha": alpha}, "alpha") for alpha in (-1, np.nan, np.inf, True)),
        *(("blocker", "nn", {"steps": steps}, "steps") for steps in (0, -1, 1.5, np.nan, "x")),
        *(("blocker", "nn", {"seeds": seeds}, "seeds") for seeds in (3, [], [1, 1], [-1], [0.5], [2**63])),
        ("blocker", "nn", {"episodes": 5}, "either steps or episodes"),
        ("blocker", "nn", {"evaluations": 7}, "7 evaluations"),
        ("blocker", "nn", {"forgetting": 1000}, "forgetting"),
        ("blocker", "esarsa", {"steps": None, "episodes": 2}, "anneal_steps"),
        ("stochastic_1", "nn", {"steps": None, "episodes": 2}, "never end"),
        ("stochastic_1", "nn", {"evaluation": {"step_limit": None}}, "never end"),
        ("acrobot", "nn", {"evaluation": {"exact": True}}, "exact"),
        ("octopus", "enatdac", {"entropy_bonus": 1}, "exact sampler"),
        ("octopus", "enatdac", {"state_features": "one_hot"}, "discrete"),
        ("acrobot", "gq", {"grid": {"low": [0], "high": [1], "bins": [2]}}, "grid"),
        ("baird", "nn", {}, "sampled"),
        ("gridworld", "nn", {"task_options": {"layout": [".#G"]}}, "no way to the goal"),
    ],
)
def test_train_names_the_cause(task, algorithm, given, message):
    with pytest.raises(ValueError, match=message) as refusal:
        short_run(task, algorithm, **given)
    assert "\n" not in str(refusal.value)


def agent_on(observations, actions, algorithm, **given):
    return make_agent(algorithm, Interface(observations, actions), **given)


HUGE_GRID = {"low": [0] * 4, "high": [1] * 4}
TOO_LARGE = {
    "hidden": lambda: short_run("blocker", "nn", hidden=limits.HIDDEN_UNITS + 1),
    "samples": lambda: short_run("blocker", "enatdac", samples_k=limits.SAMPLES + 1),
    "steps": lambda: short_run("blocker", "nn", steps=limits.STEPS + 1),
    "evaluations": lambda: short_run("blocker", "nn", steps=10**9, evaluations=limits.EVALUATIONS + 1),
    "seeds": lambda: short_run("blocker", "nn", seeds=itertools.count()),
    "features": lambda: short_run("blocker", "enatdac", feature_count=limits.INPUTS + 1),
    "cells": lambda: short_run("acrobot", "gq", grid=HUGE_GRID | {"bins": [2**16] * 4}),
    "cells times actions": lambda: short_run("acrobot", "gq", grid=HUGE_GRID | {"bins": [60] * 4}),
    "map": lambda: short_run("gridworld", "nn", task_options={"layout": ["G" + "." * limits.MAP_CELLS]}),
    "exact sampler": lambda: short_run("octopus", "eqnac", sampler="exact", task_options={"compartments": 10}),
    "linear actions": lambda: short_run("octopus", "gq", task_options={"compartments": 10}),
    "inputs": lambda: agent_on(spaces.Discrete(10**12), spaces.Discrete(2), "nn"),
    "action units": lambda: agent_on(spaces.Discrete(2), spaces.Discrete(10**12), "nn"),
    "weights": lambda: agent_on(spaces.Discrete(limits.INPUTS), spaces.Discrete(2), "nn", hidden=1024),
    "one-hot": lambda: agent_on(spaces.MultiBinary(70), spaces.Discrete(2), "enatdac", state_features="one_hot"),
    "draws": lambda: trained("gridworld", "nn").sample(0, 10**12),
    "copies": lambda: gymnasium.make_vec("ebrl/Blocker-v0", 10**9),
}


@pytest.mark.parametrize("call", TOO_LARGE.values(), ids=TOO_LARGE)
def test_sizes_past_the_limits_are_refused(call):
    """Only Python's and NumPy's memory can be traced. Most of these sizes would exhaust any other."""
    refusal = pytest.raises(ValueError, match=r"limit|less than or equal|at most|from 1 to")
    with refusal:
        call()  # gets the imports done
    tracemalloc.start()
    try:
        with refusal:
            call()
        assert tracemalloc.get_traced_memory()[1] < 10**7
    finally:
        tracemalloc.stop()
