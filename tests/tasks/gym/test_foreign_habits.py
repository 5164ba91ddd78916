"""What other people's environments and settings really do must give the right number, a warning or a refusal."""

import enum
import math
import random
import threading
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.wrappers import NormalizeObservation, TimeLimit
from support import assert_same_weights, final
from toys import DISCRETE_SPACES, OTHER_SPACES, TWO, Idle, Toy

import ebrl
from ebrl.cli import main
from ebrl.spaces.interface import Interface

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
IMAGE = spaces.Box(0, 255, (2, 4, 3), np.uint8)
MIXED = spaces.Dict(gear=spaces.Discrete(3), speed=spaces.Box(-1, 1, (1,)))
NESTED = spaces.Tuple([spaces.MultiDiscrete([2, 3], dtype=np.int8), spaces.Dict(on=spaces.MultiBinary(2))])


def train(task, algorithm="sarsa", **more):
    return ebrl.train(task, algorithm, **{"steps": 30, "evaluations": 1} | more)


@pytest.mark.parametrize(
    "space", [*DISCRETE_SPACES, *OTHER_SPACES, IMAGE, MIXED, NESTED, spaces.Box(0, 1, (3,), np.float16)], ids=str
)
def test_observations_flatten_as_in_gymnasium(space):
    space.seed(0)
    for observation in (space.sample() for _ in range(20)):
        assert (
            Interface(space, TWO).flatten_observation(observation).tolist()
            == spaces.flatten(space, observation).tolist()
        )


@pytest.mark.parametrize(
    ("space", "given", "meant"),
    [
        (NESTED, [np.array([1, 2]), {"on": [1.0, 0.0]}], (np.int8([1, 2]), {"on": np.int8([1, 0])})),
        (MIXED, {"speed": 7.1, "gear": np.uint64(2)}, {"gear": 2, "speed": np.float32([7.1])}),
        (IMAGE, np.asfortranarray(np.arange(24.0).reshape(IMAGE.shape)), np.arange(24).reshape(IMAGE.shape)),
    ],
)
def test_valid_values_pass_in_any_type(space, given, meant):
    assert Interface(space, TWO).flatten_observation(given).tolist() == spaces.flatten(space, meant).tolist()


@pytest.mark.parametrize(
    ("space", "given", "cause"),
    [
        (IMAGE, np.zeros((3, 2, 4)), "shape"),
        (IMAGE, np.full(IMAGE.shape, 0.5), "no uint8"),
        (IMAGE, np.full(IMAGE.shape, 256), "no uint8"),
        (IMAGE, np.full(IMAGE.shape, -1), "no uint8"),
        (MIXED, {"gear": -1, "speed": [0]}, "from 0 to 2"),
        (MIXED, {"gear": 0.5, "speed": [0]}, "whole"),
        (MIXED, {"gear": 0}, "lacks 'speed'"),
        (MIXED, {"gear": 0, "speed": [1e300]}, "holds inf"),
        (MIXED, {"gear": 0, "speed": ["1"]}, "not real numbers"),
        (MIXED, {"gear": 0, "speed": [1j]}, "not real numbers"),
        (NESTED, ([2, 0], {"on": [0, 0]}), "from 0 to 1"),
        (NESTED, ([0, 0], {"on": [0, 2]}), "from 0 to 1"),
        (NESTED, ([0, 0], {"on": [0, 0]}, 1), "3 parts"),
        (spaces.OneOf([TWO, TWO]), (0, -1), "from 0 to 1"),
        (spaces.Text(2), "long", "not in Text"),
    ],
)
def test_an_observation_outside_its_space_is_refused(space, given, cause):
    with pytest.raises(ValueError, match=f"(?s)does not fit.*{cause}"):
        Interface(space, TWO).flatten_observation(given)


def test_a_space_that_cannot_be_handled_is_named():
    class Sentence(gymnasium.Space):
        pass

    with pytest.raises(ValueError, match="Sentence"):
        train(lambda: Toy(spaces.Dict(cell=TWO, goal=Sentence())))


def test_options_reach_every_instance_and_the_file_as_they_were_given(tmp_path):
    def options():
        numbers = {"cap": math.inf, "big": np.int64(2**62 + 1), "path": Path("a"), "walls": {(0, 1): {2}, 3: b"x"}}
        return {"config": {"length": 7}, "shape": (1, [2]), **numbers}

    def make(config, **rest):
        assert repr(rest) == repr({name: value for name, value in options().items() if name != "config"})
        return Toy(length=config.pop("length", 1))

    given = options()
    train(make, task_options=given).save(tmp_path / "runs")
    runs = ebrl.load(tmp_path / "runs")
    assert final(runs, "episode_length") == 7
    assert repr(given) == repr(runs.task_options) == repr(runs.policies[0].origin["task_options"]) == repr(options())


def test_an_option_that_no_file_can_hold_trains_and_must_be_given_again(tmp_path):
    def make(lock):
        with lock:
            return Toy()

    options = {"lock": threading.Lock()}
    runs = train(make, task_options=options)
    for saved in runs.policies[0], runs:
        with pytest.warns(UserWarning, match="no file can hold the task's option lock") as caught:
            saved.save(tmp_path / "runs")
        assert caught[0].filename == __file__
    [policy] = ebrl.load(tmp_path / "runs").policies
    with pytest.raises(ValueError, match=r"option lock.*give it again"):
        train(make, task_options=policy.origin["task_options"])
    with pytest.raises(ValueError, match=r"option lock.*give it again"):
        ebrl.evaluate(policy, make)
    assert len(ebrl.evaluate(policy, make, 1, task_options=options)) == 1


def test_large_numpy_numbers_and_enums_stay_what_they_are(tmp_path):
    habit, big = enum.Enum("Habit", {"calm": "calm"}), np.int64(2**62 + 1)

    class Picky(Idle):
        class Settings(ebrl.Settings):
            key: int = 0
            mood: habit = habit.calm
            prizes: dict[int, float] = {1: math.inf}  # noqa: RUF012 - pydantic copies it

    train("gridworld", Picky, seeds=np.array([big]), key=big).save(tmp_path / "runs")
    runs = ebrl.load(tmp_path / "runs")
    assert runs.seeds == runs.curves.seed.unique().tolist() == [2**62 + 1]
    assert [runs.settings[name] for name in ("key", "mood", "prizes")] == [2**62 + 1, "calm", {1: math.inf}]


def test_a_setting_that_an_argument_of_train_hides_draws_a_warning():
    class Hidden(Idle):
        class Settings(ebrl.Settings):
            steps: int = 3

    with pytest.warns(UserWarning, match="`steps` goes to ebrl.train"):
        train("gridworld", Hidden)


class Noisy(Toy):
    def __init__(self, noise):
        super().__init__()
        self.layout, self.noise = np.random.randint(1000), noise

    def step(self, action):
        observation, _, *rest = super().step(action)
        return observation, self.noise(self), *rest


@pytest.mark.parametrize(
    "noise", [lambda _: np.random.rand(), lambda _: random.random(), lambda env: env.action_space.sample()]
)
def test_global_generators_and_spaces_follow_the_seed_and_the_users_own_draws_go_on(noise):
    np.random.seed(0)
    once, often, other = (train(lambda: Noisy(noise), seeds=[s], evaluations=n) for s, n in [(0, 1), (0, 3), (1, 1)])
    assert np.random.rand() == np.random.RandomState(0).rand()
    assert_same_weights(once.policies[0], often.policies[0])
    assert final(once, "episode_return") == final(often, "episode_return") != final(other, "episode_return")


def test_a_layout_from_the_global_generator_is_the_same_in_evaluation():
    played, trained = (train(lambda: Noisy(lambda env: env.layout), evaluation={"episodes": n}) for n in (2, 0))
    assert final(played, "reward_per_step") == final(trained, "reward_per_step")


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda: gymnasium.make("FrozenLake-v1", map_name=None), "attribute desc"),
        (lambda: Noisy(lambda _: np.random.default_rng().random()), "observations or rewards"),
    ],
)
def test_randomness_out_of_reach_draws_one_warning(make, named):
    with warnings.catch_warnings(record=True, action="always") as caught:
        train(make, seeds=range(2), evaluations=3)
    [warning] = caught
    assert named in str(warning.message)


def test_one_shared_instance_is_refused_where_evaluating_would_disturb_it():
    env = Toy()
    with pytest.raises(ValueError, match="same environment"):
        train(lambda: TimeLimit(env, 9), evaluations=2)
    assert_same_weights(train(lambda: env).policies[0], train(Toy).policies[0])


class Centring(gymnasium.ObservationWrapper):
    def __init__(self, env):
        super().__init__(env)
        self.seen = {"count": 0}

    def observation(self, observation):
        self.seen["count"] += 1
        return observation


def test_evaluation_takes_over_what_wrappers_have_learned_and_leaves_training_alone():
    made = []

    def make():
        made.append(Centring(NormalizeObservation(Toy(spaces.Box(5, 6, (1,)), length=None))))
        return made[-1]

    runs = train(make, evaluations=3, evaluation={"episodes": 1, "step_limit": 2})
    training, *evaluating = made[-4:]
    assert [env.seen["count"] for env in evaluating] == [11 + 4, 21 + 4, 31 + 4]  # two resets and two steps
    assert [round(env.env.obs_rms.count) for env in (training, *evaluating)] == [31, 11, 21, 31]
    assert_same_weights(runs.policies[0], train(make, evaluations=0).policies[0])


@pytest.mark.parametrize(
    ("task", "step_limit", "length"),
    [
        (lambda: TimeLimit(Toy(length=None), 10_001), None, 10_001),
        (lambda: TimeLimit(Toy(length=None), 5), 12, 12),
        ("MountainCar-v0", 230, 230),
        ("MountainCar-v0", 7, 7),
        ("ebrl/Blocker-v0", 41, 41),
    ],
)
def test_an_evaluation_lasts_as_long_as_it_was_asked_to(task, step_limit, length):
    evaluation = {"episodes": 1} | ({"step_limit": step_limit} if step_limit else {})
    assert final(train(task, evaluation=evaluation), "episode_length") == length


@pytest.mark.parametrize(("task", "given"), [("baird", {}), ("gridworld", {"alpha": 1e308})])
def test_progress_ends_at_one(task, given):
    shares = []
    train(task, "q_max", steps=500, progress=shares.append, **given)
    assert shares[-1] == 1


def test_a_file_that_appears_during_training_is_kept_and_so_are_the_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("racing.py").write_text(
        "import ebrl, pathlib\nclass Racing(ebrl.Learner):\n    def setup(self): self.policy = self.linear()\n"
        "    def update(self, *_): pathlib.Path('mine.ebrl').write_text('theirs')"
    )
    assert main(["train", "gridworld", "racing.py", "--steps", "1", "--out", "mine"]) == 0
    assert Path("mine.ebrl").read_text() == "theirs" and ebrl.load("mine_2.ebrl").algorithm == "racing"
