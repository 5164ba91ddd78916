"""Mountain Car and the Acrobot, and what a learner does where their episodes end."""

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.classic_control import AcrobotEnv, MountainCarEnv

import ebrl
from ebrl.spaces.interface import Interface
from ebrl.training.loop import Loop
from ebrl.training.protocol import Protocol

each_variant = pytest.mark.parametrize("variant", ["textbook", "author"])


def make(name, **options):
    return gymnasium.make(f"ebrl/{name}-v0", **options).unwrapped


def step_from(env, state, action):
    env.reset(options={"state": state})
    return env.step(action)[:4]


@pytest.mark.parametrize(
    ("name", "variant", "peer"),
    [
        ("MountainCar", "textbook", MountainCarEnv),
        ("Acrobot", "textbook", AcrobotEnv),
        ("Acrobot", "author", AcrobotEnv),
    ],
)
def test_single_steps_equal_gymnasiums(rng, name, variant, peer):
    ours, theirs, goals = make(name, variant=variant), peer(), 0
    space = ours.observation_space
    for state in rng.uniform(space.low, space.high, (1000, *space.shape)):
        theirs.state, action = state.copy(), int(rng.integers(3))
        reached = theirs.step(action)[2]
        after, reward, terminated, _ = step_from(ours, state, action)
        np.testing.assert_allclose(after, theirs.state, rtol=0, atol=1e-9)
        if name == "MountainCar":  # Gymnasium's goal also asks for v >= 0, which no car reaches it without
            reached = theirs.state[0] >= 0.5
        assert (reward, terminated) == ((0, True) if reached else (-1, False))
        goals += reached
    assert goals > 20


@pytest.mark.parametrize(
    ("variant", "state", "action", "after", "goal"),
    [
        ("textbook", [0, 0.01], 2, [0.0085, 0.0085], False),
        ("author", [-0.01, 0.01], 2, [0, 0.0085], False),
        ("textbook", [-1.19, -0.05], 0, [-1.2, 0], False),
        ("author", [-1.19, -0.05], 0, [-1.2, -0.051 - 0.0025 * np.cos(3.6)], False),
        ("textbook", [-1, 0.07], 2, [-0.93, 0.07], False),
        ("author", [-1, 0.07], 2, [-0.93, 0.07], False),
        # The push gets the textbook car over the line, and comes too late for the author's.
        (
            "textbook",
            [0.49, 0.0095],
            2,
            [0.5005 - 0.0025 * np.cos(1.47), 0.0105 - 0.0025 * np.cos(1.47)],
            True,
        ),
        ("author", [0.49, 0.0095], 2, [0.4995, 0.0105 - 0.0025 * np.cos(1.4985)], False),
        ("author", [0.4375, 0.0625], 1, [0.5, 0.0625 - 0.0025 * np.cos(1.5)], True),
    ],
)
def test_worked_car_transitions(variant, state, action, after, goal):
    observation, *outcome = step_from(make("MountainCar", variant=variant), state, action)
    np.testing.assert_allclose(observation, after, rtol=0, atol=1e-15)
    assert outcome == [0 if goal else -1, goal, False]


@each_variant
@pytest.mark.parametrize(
    ("name", "start", "near_goal"),
    [("MountainCar", [-0.5, 0], [0.49, 0.05]), ("Acrobot", [0, 0, 0, 0], [3, 0, 0, 0])],
)
def test_start_and_the_goal_at_the_cap(name, variant, start, near_goal):
    env = make(name, variant=variant, step_limit=1)
    assert env.reset(seed=0)[0].tolist() == start
    assert env.step(1)[1:4] == (-1, False, True)
    assert step_from(env, near_goal, 1)[1:] == (0, True, False)


def last_target(task, options, state=None, **given):
    """r + gamma V(s') as Q-learning takes it on an episode's only step, when every action value is 7."""
    protocol = Protocol(task=task, task_options=options, algorithm="q_max", steps=1, evaluations=0)
    settings, interface = protocol.settings({"alpha": 1} | given), protocol.definition.interface()
    size = protocol.learner.make(interface, settings, 0).policy().theta.size
    interface = Interface(interface.observation_space, interface.action_space, initial_theta=np.full(size, 7))
    agent, simulator = protocol.learner.make(interface, settings, 0), protocol.definition.simulator([0])
    loop = Loop(simulator, [agent])
    simulator.reset(0, state=state)
    agent.begin(simulator.observation(0))
    loop.run_until(steps=1)
    assert loop.progress() == [(1, 1)]
    return round(7 + np.sum(agent.policy().theta - 7), 9)


@each_variant
@pytest.mark.parametrize(("task", "near_goal"), [("mountain_car", [0.49, 0.05]), ("acrobot", [3, 0, 0, 0])])
def test_the_cap_bootstraps_and_the_goal_only_for_the_author(task, near_goal, variant):
    assert last_target(task, {"variant": variant, "step_limit": 1}) == -1 + 7
    assert last_target(task, {"variant": variant}, near_goal) == (7 if variant == "author" else 0)


def test_the_papers_tasks_bootstrap_at_no_ending_unless_asked():
    cut, won = ("gridworld", {"step_limit": 1}, [0]), ("mountain_car", {}, [0.49, 0.05])
    assert last_target(*cut) == -1
    assert last_target(*cut, bootstrap_termination=True) == -1
    assert last_target(*cut, bootstrap_truncation=True) == -1 + 7
    assert last_target(*cut, bootstrap_reset=True) == -1 + 7
    assert last_target(*won, bootstrap_reset=True) == 7


def test_the_car_learns_as_in_the_authors_stored_runs():
    """His PGQ took 723 +- 38 steps in episodes 91 to 100. An untrained car takes about 10,000."""
    runs = ebrl.train(
        "mountain_car", "pgq", seeds=range(7), episodes=100, evaluations=10, alpha=0.1, beta=0.005,
        task_options={"variant": "author"},
    )  # fmt: skip
    assert 400 < runs.curves.query("episode == 100 and metric == 'episode_length'").value.median() < 1300
