"""Algorithms written in Python, and the example of one."""

import runpy

import numpy as np
import pytest
from support import ROOT, assert_close, assert_same_weights, final

import ebrl
from ebrl.tasks.catalogue import make_task

EXAMPLE = str(ROOT / "examples" / "vanilla_actor_critic.py")


class QLearning(ebrl.Learner):
    class Settings(ebrl.Settings):
        alpha: float = 0.5
        gamma: float = 1.0

    def setup(self):
        self.policy = self.linear()
        self.explorer = self.linear(epsilon=1.0)

    def act(self, state):
        return self.explorer.sample(state, 1)[0]

    def update(self, state, action, reward, next_state):
        psi = self.policy.features(state, action)
        future = 0 if next_state is None else self.policy.action_values(next_state).max()
        delta = reward + self.settings.gamma * future - psi @ self.policy.theta
        self.policy.theta += self.settings.alpha * delta * psi


def test_q_learning_finds_the_optimum_from_random_behaviour():
    runs = ebrl.train("gridworld", QLearning, steps=10_000, evaluations=1, alpha=1, bootstrap_truncation=True)
    assert runs.algorithm == "QLearning"
    assert ebrl.exact.exact_value(runs.policies[0])["episode_return"] == pytest.approx(
        ebrl.exact.optimum("gridworld")["episode_return"]
    )


@pytest.mark.parametrize(
    ("switches", "expected"),
    [
        ({}, "SauauSauauSa"),
        ({"bootstrap_truncation": True}, "SauauaSauauaSa"),
        ({"bootstrap_reset": True}, "Sauauauaua"),
    ],
)
def test_it_is_told_when_an_episode_starts(switches, expected):
    calls = []

    class Listener(QLearning):
        def start_episode(self):
            calls.append("S")

        def act(self, state):
            calls.append("a")
            return super().act(state)

        def update(self, state, action, reward, next_state):
            calls.append("u")

    ebrl.train("blocker", Listener, steps=4, evaluations=0, task_options={"step_limit": 2}, **switches)
    assert "".join(calls) == expected


def test_it_takes_the_settings_that_the_task_prescribes():
    assert ebrl.train("FrozenLake-v1", QLearning, steps=5, evaluations=0).settings["gamma"] == 0.99
    assert ebrl.train("stochastic_2", EXAMPLE, steps=5, evaluations=0).settings["hidden"] == 2


@pytest.mark.parametrize("task", ["blocker", "octopus", "CartPole-v1"])
def test_a_run_depends_on_its_seed_alone_and_can_be_saved(task, tmp_path):
    ebrl.train(task, EXAMPLE, seeds=[1, 2], steps=30, evaluations=0).save(tmp_path / "runs")
    alone = ebrl.train(task, EXAMPLE, seeds=[2], steps=30, evaluations=1, evaluation={"episodes": 1})
    assert_same_weights(ebrl.load(tmp_path / "runs").policies[1], alone.policies[0])


def test_the_examples_mean_step_is_the_policy_gradient():
    """With the critic held at zero, delta is the reward, and the step follows the mean reward's gradient."""
    example = runpy.run_path(EXAMPLE)["VanillaActorCritic"]
    settings = example.Settings(alpha=0, beta=1, hidden=2, init_scale=1)
    learner = example(make_task("gridworld", {}).interface(), settings, 0)
    state, rewards, start = np.eye(learner.inputs)[0], np.array([1.0, -1, 0, 0.5]), learner.theta.copy()

    def mean_reward(theta):
        learner.policy.theta = theta
        return learner.policy.probabilities(state) @ rewards

    gradient = [(mean_reward(start + h) - mean_reward(start - h)) / 0.02 for h in 0.01 * np.eye(start.size)]
    steps = []
    for _ in range(10_000):
        learner.policy.theta = learner.theta = start.copy()
        action = learner.act(state)
        learner.update(state, action, action @ rewards, None)
        steps.append(learner.theta - start)
    assert_close(np.mean(steps, axis=0), gradient, 0.1)


def test_the_example_learns():
    runs = ebrl.train("stochastic_1", EXAMPLE, steps=5000, evaluations=1)
    assert final(runs, "exact_reward_per_step") > 1  # random play earns 0.31


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_divergence_is_an_outcome():
    runs = ebrl.train("stochastic_2", EXAMPLE, steps=300, evaluations=1, alpha=5, beta=1e30)
    assert runs.diverged == [0]
    assert final(runs, "exact_reward_per_step") == 0


def test_a_file_may_build_on_a_learner_that_it_imports(tmp_path):
    (tmp_path / "mine.py").write_text(f"from {__name__} import QLearning\nclass Mine(QLearning): pass")
    assert ebrl.train("gridworld", str(tmp_path / "mine.py"), steps=5).algorithm == "mine"


@pytest.mark.parametrize(
    ("members", "error", "cause"),
    [
        ({"update": lambda *_: 1 / 0}, ZeroDivisionError, "division"),
        ({"setup": lambda _: None}, ValueError, "must set self.policy"),
        ({"act": lambda *_: np.ones(4)}, ValueError, "exactly one unit"),
        ({"act": lambda *_: 2}, ValueError, "4"),
        ({"Settings": dict}, ValueError, "must derive from ebrl.Settings"),
    ],
)
def test_a_faulty_learner_raises(members, error, cause):
    with pytest.raises(error, match=cause):
        ebrl.train("gridworld", type("Faulty", (QLearning,), members), steps=5)


def test_bad_settings_and_files_are_refused(tmp_path):
    (tmp_path / "empty.py").touch()
    for algorithm, settings, cause in [
        (EXAMPLE, {"bta": 1}, "bta: unknown key"),
        (EXAMPLE, {"beta": -1}, "beta: .* greater than or equal to 0"),
        (str(tmp_path / "empty.py"), {}, "must define one ebrl.Learner"),
        (str(tmp_path / "absent.py"), {}, "there is no file"),
    ]:
        with pytest.raises(ValueError, match=cause):
            ebrl.train("gridworld", algorithm, steps=5, **settings)


def test_a_learner_starts_from_a_policy_even_if_it_copies_its_weights_in_setup():
    class Copying(ebrl.Learner):
        def setup(self):
            self.policy = self.linear()
            self.theta = self.policy.theta

        def update(self, *_):
            self.theta += 1
            self.policy.theta = self.theta

    [start] = ebrl.train("gridworld", "sarsa", steps=100, evaluations=0).policies
    [policy] = ebrl.train("gridworld", Copying, steps=3, evaluations=0, start_from=start).policies
    assert start.weights["theta"].any()
    np.testing.assert_allclose(policy.weights["theta"], start.weights["theta"] + 3)
