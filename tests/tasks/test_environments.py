"""Every task as a Gymnasium environment, single and vectorised."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import ebrl  # noqa: F401  (registers the ids)

VARIANTS = {
    "StochasticPolicy": [{}, {"variant": 2}, {"variant": 3}],
    "GridWorld": [{}, {"layout": ["..G", "#.."]}],
    "Blocker": [{}, {"rule": "adjacent"}, {"rule": "farthest", "start_order": "sorted"}],
    "OctopusArm": [{}, {"compartments": 1}, {"compartments": 10, "target": (1, 2), "start_angles": [10, 20]}],
    "BairdStar": [{}],
    "MountainCar": [{}, {"variant": "author"}],
    "Acrobot": [{}, {"variant": "author"}],
}
each_variant = pytest.mark.parametrize(
    ("name", "options"), [(name, options) for name in VARIANTS for options in VARIANTS[name]], ids=str
)


@each_variant
@pytest.mark.filterwarnings("error")
def test_check_env(name, options):
    check_env(gymnasium.make(f"ebrl/{name}-v0", **options).unwrapped, skip_render_check=True)


@each_variant
def test_a_vector_equals_single_environments(name, options):
    """Eleven copies fill no whole number of SIMD vectors, and the limit makes all of them restart."""
    arguments = {"id": f"ebrl/{name}-v0", "num_envs": 11, "step_limit": 6, **options}
    ours = gymnasium.make_vec(**arguments, vectorization_mode="vector_entry_point")
    singles = gymnasium.make_vec(**arguments, vectorization_mode="sync")
    assert (ours.observation_space, ours.action_space) == (singles.observation_space, singles.action_space)
    np.testing.assert_array_equal(ours.reset(seed=3)[0], singles.reset(seed=3)[0], strict=True)
    ours.action_space.seed(0)
    for _ in range(16):
        actions = ours.action_space.sample()
        for mine, theirs in zip(ours.step(actions)[:4], singles.step(actions)[:4], strict=True):
            np.testing.assert_array_equal(mine, theirs, strict=True)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_frame_shows_the_state(name):
    env = gymnasium.make(f"ebrl/{name}-v0", render_mode="rgb_array").unwrapped
    env.reset(seed=0)
    env.action_space.seed(0)
    start, first = env.state, env.render()
    assert (first.dtype, first.ndim, first.shape[2]) == (np.uint8, 3, 3)
    for _ in range(1000):
        env.step(env.action_space.sample())
        if np.abs(env.state - start).max() > 0.1:
            break
    assert env.render().shape == first.shape
    assert not np.array_equal(env.render(), first)
    env.reset(options={"state": start})
    np.testing.assert_array_equal(env.render(), first)


@pytest.mark.parametrize(
    ("name", "action", "limit"),
    [
        ("GridWorld", 1, 20),
        ("Blocker", [1, 1, 1], 40),
        ("OctopusArm", [0] * 14, 300),
        ("MountainCar", 1, 12_000),
        ("Acrobot", 1, 1500),
    ],
)
def test_an_idle_episode_is_cut_at_the_step_limit(name, action, limit):
    env = gymnasium.make(f"ebrl/{name}-v0").unwrapped
    env.reset(seed=0)
    assert [env.step(action)[2:4] for _ in range(limit)] == [(False, False)] * (limit - 1) + [(False, True)]


@pytest.mark.parametrize(
    ("options", "limit"),
    [({}, 20), ({"max_episode_steps": 33}, 33), ({"max_episode_steps": 5}, 5), ({"step_limit": 33}, 33)],
)
def test_the_spec_tells_when_an_episode_is_cut(options, limit):
    single, vector = gymnasium.make("ebrl/GridWorld-v0", **options), gymnasium.make_vec("ebrl/GridWorld-v0", **options)
    assert single.spec.max_episode_steps == vector.spec.max_episode_steps == limit
    for env, south in ((single, 1), (gymnasium.make(single.spec), 1), (vector, [1])):
        env.reset(seed=0)
        assert [bool(env.step(south)[3]) for _ in range(limit)] == [False] * (limit - 1) + [True]


def test_a_limit_of_minus_one_is_none():
    env = gymnasium.make("ebrl/GridWorld-v0", max_episode_steps=-1)
    env.reset(seed=0)
    assert env.spec.max_episode_steps is None and not any(env.step(1)[3] for _ in range(50))


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does(name, make, copied):
    env = copied(make(f"ebrl/{name}-v0", step_limit=6))
    env.reset(seed=1)
    env.action_space.seed(0)
    actions = [env.action_space.sample() for _ in range(8)]
    env.step(actions.pop())
    twin = copied(env)
    np.testing.assert_equal(*([*map(each.step, actions), each.reset()] for each in (env, twin)))


def test_partial_resets_and_seeds_are_as_in_gymnasiums_own_vectors():
    def transcript(mode):
        envs = gymnasium.make_vec("ebrl/Blocker-v0", 3, mode, step_limit=2)
        actions, mask = np.zeros((3, 3), int), np.array([True, False, True])
        yield envs.reset(seed=2**63 - 2)[0]
        yield envs.reset(seed=[None, 5, None])[0]
        yield envs.step(actions)[:4]
        yield envs.step(actions)[:4]
        yield envs.reset(seed=[7, 8, None], options={"reset_mask": mask})[0]
        yield envs.step(actions)[:4]

    np.testing.assert_equal(list(transcript("vector_entry_point")), list(transcript("sync")))
