"""`ebrl.evaluate`, the likeliest action and the entropy, against enumeration and exact values."""

import sys
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pandas as pd
import pytest
from gymnasium import spaces
from gymnasium.wrappers import NormalizeObservation, NormalizeReward, TimeLimit, TransformObservation, TransformReward
from scipy.stats import entropy
from support import final
from toys import Toy

import ebrl
from ebrl.cli import main
from ebrl.tasks.catalogue import make_task
from ebrl.training.playing import baseline_metrics, find_baseline

OBSERVATION = [0, 3, 6, 1, 0]


def untrained(task, algorithm="enatdac", **given):
    return ebrl.train(task, algorithm, steps=1, evaluations=0, **given).policies[0]


def test_episodes_agree_with_the_exact_value_and_depend_on_the_seed_alone():
    [policy] = ebrl.train("gridworld", "enatdac", steps=1500, evaluations=0).policies
    before = policy.act(0, seed=1), policy._draws
    episodes = ebrl.evaluate(policy, "gridworld", episodes=3000)
    assert list(episodes) == ["episode_return", "episode_length", "truncated"] and len(episodes) == 3000
    for name, values in episodes.drop(columns="truncated").items():
        assert values.mean() == pytest.approx(ebrl.exact.exact_value(policy)[name], abs=5 * values.sem())
    pd.testing.assert_frame_equal(ebrl.evaluate(policy, episodes=50), episodes[:50])
    assert not ebrl.evaluate(policy, episodes=50, seed=1).equals(episodes[:50])
    assert (policy.act(0, seed=1), policy._draws) == before


def test_greedy_play_on_the_policys_own_options_and_on_a_variant():
    options = {"layout": ["...G"], "step_limit": 9}
    [policy] = ebrl.train("gridworld", "q_rho", steps=2000, evaluations=0, task_options=options).policies
    greedy = ebrl.evaluate(policy, "gridworld", greedy=True)
    assert set(greedy.episode_length) == {1, 2, 3} and (greedy.episode_return == 3 - greedy.episode_length).all()
    assert ebrl.evaluate(policy).episode_length.max() > 3
    assert set(ebrl.evaluate(policy, greedy=True, task_options={"layout": ["G..."]}).episode_length) == {9}
    assert set(ebrl.evaluate(policy, "ebrl/GridWorld-v0", greedy=True, task_options=options).episode_length) == {
        1,
        2,
        3,
    }


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"task": "blocker"}, "observation space is Discrete.25., but the task's is MultiDiscrete"),
        ({"task": lambda: Toy(spaces.Discrete(25))}, "action space is Discrete.4., but the task's is Discrete.2."),
        ({"episodes": 0}, "episodes"),
        ({"episodes": 10**9}, "episodes"),
        ({"policy": "policy.ebrl"}, "takes one Policy"),
        ({"policy": "random"}, "give `task`"),
        ({"policy": lambda _: 4, "task": "gridworld"}, "baseline <lambda>: the action 4 is not in Discrete"),
        ({"seed": 0.5}, "seed"),
        ({"task_options": "step_limit=3"}, "task_options"),
    ],
)
def test_what_does_not_fit_is_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        ebrl.evaluate(**{"policy": untrained("gridworld")} | given)


def test_a_task_without_an_end_is_played_to_its_evaluations_limit():
    assert ebrl.evaluate(untrained("stochastic_1"), episodes=2).episode_length.tolist() == [500, 500]
    with pytest.raises(ValueError, match="no episodes"):
        ebrl.evaluate(untrained("baird", "gq"))


def test_a_saved_policy_brings_its_normalisers_statistics(tmp_path):
    made = []

    def make():
        made.append(NormalizeObservation(Toy(spaces.Box(100, 101, (1,)))))
        return made[-1]

    ebrl.train(make, "nn", steps=50, evaluations=0).save(tmp_path / "runs")
    trained = made[-1].obs_rms
    ebrl.evaluate(ebrl.load(tmp_path / "runs").policies[0], make, episodes=2)
    assert (made[-1].obs_rms.mean, made[-1].obs_rms.count) == (trained.mean, trained.count) and trained.mean > 100


@pytest.mark.parametrize(
    "wrap", [NormalizeObservation, lambda env: TransformObservation(env, lambda x: x / 2, env.observation_space)]
)
def test_a_policy_is_not_evaluated_without_its_normaliser_unless_told_to(wrap):
    policy = untrained(lambda: NormalizeReward(wrap(gymnasium.make("CartPole-v1"))))
    with pytest.raises(ValueError, match=r"trained under \w+Observation, which this task lacks"):
        ebrl.evaluate(policy, "CartPole-v1")
    assert len(ebrl.evaluate(policy, "CartPole-v1", 2, check_wrappers=False)) == 2
    assert len(ebrl.evaluate(policy, lambda: wrap(gymnasium.make("CartPole-v1")), 2)) == 2


def test_a_wrappers_containers_come_back_from_a_file_as_they_were(tmp_path):
    made = []

    class Counting(gymnasium.Wrapper):
        def __init__(self):
            super().__init__(Toy())
            self.counts, self.recent = Counter(), [deque(maxlen=2), deque(maxlen=2)]
            made.append(self)

        def step(self, action):
            self.counts[int(action)] += 1
            self.recent[action].append(1)
            return self.env.step(action)

    ebrl.train(Counting, "nn", steps=40, evaluations=0).save(tmp_path / "runs")
    ebrl.evaluate(ebrl.load(tmp_path / "runs").policies[0], Counting, episodes=2)
    assert made[-1].counts.total() == 50 and [list(each) for each in made[-1].recent] == [[1, 1], [1, 1]]


class Repeating(gymnasium.Wrapper):
    def step(self, action):
        self.env.step(action)
        observation, _, *rest = self.env.step(action)
        return observation, -3.0, *rest


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: NormalizeReward(Toy()), 5),
        (lambda: TimeLimit(TransformReward(NormalizeReward(Toy()), lambda reward: -reward), 3), 3),
        (lambda: Repeating(Toy(length=6)), 6),
        (lambda: NormalizeReward(type("Paying", (Repeating,), {"defines_reward": True})(Toy(length=6))), -9),
        (lambda: TransformReward(Toy(pay=lambda *_: np.array([1, 2])), np.sum), 15),
        (lambda: Toy(pay=lambda *_: np.full((1, 1), 0.5, "f")), 2.5),
    ],
    ids=["normalised", "nested", "repeated", "defined by a wrapper", "vector", "array"],
)
def test_returns_are_the_environments_own(make, expected):
    for episodes in 0, 2:
        runs = ebrl.train(make, "sarsa", steps=30, evaluations=1, evaluation={"episodes": episodes})
        assert final(runs, "episode_return") == expected
    assert set(ebrl.evaluate(runs.policies[0], make, 2).episode_return) == {expected}


def test_a_learner_is_paid_what_the_wrappers_pay():
    runs = ebrl.train(lambda: TransformReward(Toy(), lambda reward: 7 * reward), "q_max", steps=300, gamma=0, alpha=0.5)
    assert runs.policies[0].action_values(0).max() == pytest.approx(7)


def test_a_cut_episode_says_so():
    assert not ebrl.evaluate("random", Toy, 2, step_limit=5).truncated.any()
    assert ebrl.evaluate("random", Toy, 2, step_limit=4).truncated.all()
    with pytest.warns(UserWarning, match="cut after 10,000 steps"):
        assert ebrl.evaluate("random", lambda: Toy(length=10_001), 1).truncated.all()


class Lottery(gymnasium.Env):
    """Pays only what was drawn at the start. Action 1 draws more, and makes the episode longer."""

    observation_space = action_space = spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.prize, self.elapsed = self.np_random.random() + np.random.rand(), 0
        return 0, {}

    def step(self, action):
        self.elapsed += 1
        self.np_random.random(action), np.random.rand(action)
        ends = action == 0 or self.elapsed == 4
        return 0, self.prize * ends, ends, False, {}


def test_policies_and_baselines_meet_the_same_episodes():
    runs = ebrl.train(Lottery, "nn", seeds=[3, 4], steps=10, evaluations=1)
    players = *runs.policies, "random", lambda _: 0, lambda _: 1
    first, *others = (ebrl.evaluate(player, Lottery, 9).episode_return.tolist() for player in players)
    assert len(set(first)) == 9 and others == [first] * 4
    task = make_task(Lottery, {})
    for baseline in players[2:]:
        measured = baseline_metrics(task, task.evaluation(), baseline, [3, 4], 10)
        assert [each["episode_return"] for each in measured] == final(runs, "episode_return").tolist()


def test_an_episode_of_a_compiled_task_does_not_depend_on_how_long_the_earlier_ones_were():
    def starts(length):
        seen = []

        def stay(observation):
            seen.append(observation.tolist())
            return [0, 0, 0]

        assert set(ebrl.evaluate(stay, "blocker", 8, step_limit=length).episode_length) == {length}
        return seen[::length]

    assert starts(1) == starts(3) and len(set(map(tuple, starts(1)))) > 1


def test_a_function_earns_what_the_policy_that_it_imitates_does():
    [policy] = ebrl.train("gridworld", "q_rho", steps=2000, evaluations=0).policies
    imitation = ebrl.evaluate(lambda cell: policy.action_values(cell).argmax(), "gridworld", 30)
    pd.testing.assert_frame_equal(imitation, ebrl.evaluate(policy, episodes=30, greedy=True))


def test_a_baseline_is_found_by_name(tmp_path):
    (tmp_path / "rules.py").write_text("def left(observation): return 3")
    assert find_baseline("rules.py:left", tmp_path)(0) == 3 and find_baseline("numpy:argmax") is np.argmax
    for text, cause in ("rules.py:right", "no function right"), ("left", "module:function"), ("no_such:f", "imported"):
        with pytest.raises(ValueError, match=cause):
            find_baseline(text, tmp_path)


def test_a_generator_as_the_seed_is_drawn_from():
    policy = untrained("gridworld", "nn")

    def draws(rng):
        lengths = [ebrl.evaluate(policy, episodes=5, seed=rng).episode_length.tolist() for _ in range(2)]
        return [policy.act(0, seed=rng) for _ in range(30)], lengths

    actions, lengths = draws(np.random.default_rng(0))
    assert (actions, lengths) == draws(np.random.default_rng(0))
    assert len(set(actions)) > 1 and lengths[0] != lengths[1]
    assert policy.sample(0, np.int8(20), np.uint64(5)).tolist() == policy.sample(0, 20, 5).tolist()


def test_an_environment_that_is_no_longer_registered_names_its_module(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(gymnasium.registry, "Toy-v0", gymnasium.envs.registration.EnvSpec("Toy-v0", Toy))
        policy = untrained("Toy-v0", task_options={"length": 2})
        assert ebrl.evaluate(policy, "toys:Toy-v0", 1).episode_length.item() == 2
    with pytest.raises(ValueError, match="give the task as toys:Toy-v0"):
        ebrl.evaluate(policy)


@pytest.mark.parametrize("algorithm", ["enatdac", "esarsa", "nn", "gq"])
def test_the_likeliest_action_and_the_entropy(algorithm):
    given = {"alpha": 0.5} if algorithm == "gq" else {"init_scale": 0.5}
    [policy] = ebrl.train("blocker", algorithm, steps=200, evaluations=0, **given).policies
    probabilities = policy.probabilities(OBSERVATION)
    assert policy.act(OBSERVATION, greedy=True).tolist() == policy.actions()[probabilities.argmax()].tolist()
    assert policy.entropy(OBSERVATION) == pytest.approx(entropy(probabilities), abs=1e-5)


@pytest.mark.parametrize(
    "actions", [spaces.MultiBinary(12), spaces.Tuple([spaces.MultiDiscrete([5, 7]), spaces.MultiBinary(6)])]
)
def test_the_estimates_for_too_many_actions_agree_with_enumeration(actions):
    policy = untrained(lambda: Toy(actions=actions), init_scale=0.6, hidden=6, sampler="gibbs")
    rbm, state = policy._compiled, np.array([1.0, 0])
    assert rbm.at(state).likeliest_action().tolist() == rbm.greedy(state).tolist()
    assert rbm.at(state).entropy() == pytest.approx(policy.entropy(0), abs=0.4)


@pytest.mark.parametrize("algorithm", ["enatdac", "nn"])
def test_seventy_even_bits(algorithm):
    policy = untrained(lambda: Toy(actions=spaces.MultiBinary(70)), algorithm, init_scale=0, beta=0)
    assert policy.entropy(0) == pytest.approx(70 * np.log(2)) and policy.act(0, greedy=True) in policy.action_space


def test_threads_that_share_a_policy_get_their_own_seeded_draws():
    policy, usual = untrained("blocker"), sys.getswitchinterval()

    def draws(first):
        return [policy.act(OBSERVATION, seed=seed).tolist() for seed in range(first, first + 1500)]

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(draws, range(4)))
    finally:
        sys.setswitchinterval(usual)
    assert together == list(map(draws, range(4)))


def test_the_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runs = ebrl.train("gridworld", "sarsa", seeds=[4, 2], steps=500, evaluations=0)
    runs.save("runs.ebrl")
    assert (
        main(["evaluate", "runs.ebrl", "--episodes", "7", "--greedy", "--task-option", "step_limit=9", "--out", "a"])
        == 0
    )
    expected = ebrl.evaluate(runs.policies[1], episodes=7, greedy=True, task_options={"step_limit": 9})
    assert pd.read_csv("a.csv").query("run == 2").episode_return.tolist() == expected.episode_return.tolist()
    assert f"{expected.episode_return.mean():.4g}" in capsys.readouterr().out
