"""`ebrl.evaluate`, the likeliest action and the entropy, against enumeration and exact values."""

import sys
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pandas as pd
import pytest
from gymnasium import spaces
from scipy.stats import entropy
from toys import Toy

import ebrl
from ebrl.cli import main

OBSERVATION = [0, 3, 6, 1, 0]


def untrained(task, algorithm="enatdac", **given):
    return ebrl.train(task, algorithm, steps=1, evaluations=0, **given).policies[0]


def test_episodes_agree_with_the_exact_value_and_depend_on_the_seed_alone():
    [policy] = ebrl.train("gridworld", "enatdac", steps=1500, evaluations=0).policies
    before = policy.act(0, seed=1), policy._draws
    episodes = ebrl.evaluate(policy, "gridworld", episodes=3000)
    assert list(episodes) == ["episode_return", "episode_length"] and len(episodes) == 3000
    for name, values in episodes.items():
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
        made.append(gymnasium.wrappers.NormalizeObservation(Toy(spaces.Box(100, 101, (1,)))))
        return made[-1]

    ebrl.train(make, "nn", steps=50, evaluations=0).save(tmp_path / "runs")
    trained = made[-1].obs_rms
    ebrl.evaluate(ebrl.load(tmp_path / "runs").policies[0], make, episodes=2)
    assert (made[-1].obs_rms.mean, made[-1].obs_rms.count) == (trained.mean, trained.count) and trained.mean > 100


@pytest.mark.parametrize("algorithm", ["enatdac", "esarsa", "nn", "gq"])
def test_the_likeliest_action_and_the_entropy(algorithm):
    given = {"alpha": 0.5} if algorithm == "gq" else {"init_scale": 0.5}
    [policy] = ebrl.train("blocker", algorithm, steps=200, evaluations=0, **given).policies
    probabilities = policy.probabilities(OBSERVATION)
    assert policy.act(OBSERVATION, greedy=True).tolist() == policy.actions()[probabilities.argmax()].tolist()
    assert policy.entropy(OBSERVATION) == pytest.approx(entropy(probabilities), abs=1e-5)
    with pytest.raises(ValueError, match="eppo"):
        policy.act(OBSERVATION, mask=[1] * 12)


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
