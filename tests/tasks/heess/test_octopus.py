"""The arm against the original Java simulator and a twin.

Steps start from recorded states, because the dynamics amplify rounding too much to be compared running free.
"""

import json

import gymnasium
import numpy as np
import pytest
from support import assert_follows, final
from twins.octopus import Arm

import ebrl
from ebrl.tasks.heess._octopus_physics import ArmsInLanes
from ebrl.tasks.heess._octopus_physics_single import ArmsInLanes as SingleArmsInLanes
from ebrl.tasks.heess.octopus import OctopusArm

CARRIED = ("c4_ccw_dorsal", "c4_held", "c6_cw_reach")
ANGLES = (45, 75, -45, -75)  # with TARGET, the task on which the scripted policies' figures were measured
TARGET = (-3, 0)


def make(**options):
    return gymnasium.make("ebrl/OctopusArm-v0", **options).unwrapped


class Trajectory:
    def __init__(self, path):
        self.about = json.loads(path.read_text())
        self.options = {"compartments": self.about["compartments"], "target": self.about["target"]}
        rows = np.loadtxt(path.with_suffix(".csv"), delimiter=",", skiprows=1)
        hit = 3 * self.about["compartments"] + 3
        self.actions, self.hits, self.after = rows[:, 1:hit], rows[:, hit] == 1, rows[:, hit + 1 :]
        self.before = np.vstack([self.about["initial_state"], self.after[:-1]])
        self.probes = np.loadtxt(path.with_suffix(".probes.csv"), delimiter=",", skiprows=1)


@pytest.fixture(params=[*CARRIED, "c4_ccw", "c4_random", "c6_random"])
def trajectory(request, data, outside_reference):
    name = f"octopus/{request.param}.json"
    return Trajectory(data / name if request.param in CARRIED else outside_reference(name))


def test_derivative_and_substep_match_the_original(trajectory):
    arms, twin = ArmsInLanes(OctopusArm(**trajectory.options)), Arm(trajectory.about["compartments"])
    for row in trajectory.probes:
        state, action = trajectory.after[int(row[0]) - 1], trajectory.actions[int(row[0]) - 1]
        derivative, substep = np.split(row[1:], 2)
        for result in (
            arms.probe(state, action),
            (twin.derivative(state, action), twin.substep(state, action)),
        ):
            np.testing.assert_allclose(result[0], derivative, rtol=0, atol=1e-11)
            np.testing.assert_allclose(result[1], substep, rtol=0, atol=1e-10)
        single = SingleArmsInLanes(OctopusArm(**trajectory.options)).probe(state, action)
        np.testing.assert_allclose(single, [derivative, substep], rtol=0, atol=1e-3)


def test_steps_hits_and_rewards_match_the_original(trajectory):
    env, twin = make(**trajectory.options), Arm(trajectory.about["compartments"])
    target, errors = trajectory.about["target"], []
    for before, action, hit, after in zip(
        trajectory.before, trajectory.actions, trajectory.hits, trajectory.after, strict=True
    ):
        env.reset(options={"state": before})
        state, reward, terminated, _, _ = env.step(action)
        errors.append(np.abs(state - after).max())
        assert terminated == hit == twin.is_hit(after, target)
        assert reward == (50 if hit else np.sign(twin.distance(before, target) - twin.distance(state, target)))
    assert max(errors) < 1e-4
    assert np.median(errors) < 1e-10


def test_start_pose_matches_the_original(trajectory):
    env = make(**trajectory.options, start_angles=[trajectory.about["start_angle_deg"]])
    error = env.reset()[0] - trajectory.about["initial_state"]
    error[0] = np.sin(error[0] / 2)  # the angle may differ by whole turns
    assert np.abs(error).max() < 1e-12


@pytest.mark.parametrize("compartments", range(1, 11))
def test_every_length_of_arm_matches_the_twin(rng, compartments):
    """The larger noise turns compartments inside out and slackens muscles. Long arms leave the water."""
    twin, env = Arm(compartments), make(compartments=compartments)
    arms = ArmsInLanes(OctopusArm(compartments=compartments))
    for noise in np.repeat([0.02, 0.6], 15):
        state = twin.at_rest(rng.uniform(-400, 400)) + rng.normal(0, noise, 8 * compartments + 2)
        action = rng.integers(2, size=3 * compartments + 2)
        derivative, substep = arms.probe(state, action)
        np.testing.assert_allclose(derivative, twin.derivative(state, action), rtol=1e-10, atol=1e-10)
        np.testing.assert_allclose(substep, twin.substep(state, action), rtol=1e-8, atol=1e-8)
    env.reset(options={"state": twin.at_rest(100)})  # theta is past pi, so the step wraps it
    np.testing.assert_allclose(env.step(action)[0], twin.step(twin.at_rest(100), action), rtol=0, atol=1e-4)
    state = env.state
    np.testing.assert_allclose(env.step(1 - action)[0], twin.step(state, 1 - action), rtol=0, atol=1e-4)


@pytest.mark.parametrize("compartments", [1, 3, 10])
def test_hits_and_rewards_near_the_arm_match_the_twin(rng, compartments):
    twin, rewards = Arm(compartments), set()
    for _ in range(100):
        before = twin.at_rest(rng.uniform(-180, 180))
        point = rng.choice(twin.nodes(before)[0].ravel()) + rng.normal(0, 0.5, 2) @ [1, 1j]
        target = point.real, point.imag
        simulator = OctopusArm(compartments=compartments, target=target, precision="double").simulator([0])
        simulator.reset(0, state=before)
        reward = simulator.step({0: rng.integers(2, size=3 * compartments + 2)})[0][0]
        after = simulator.state(0)
        gain = twin.distance(before, target) - twin.distance(after, target)
        if abs(gain) > 1e-12:
            assert reward == (50 if twin.is_hit(after, target) else np.sign(gain))
            rewards.add(reward)
    assert rewards == {-1, 1, 50}


def test_the_four_starts_are_equally_likely():
    env, poses = make(), np.array([Arm(4).at_rest(angle) for angle in (-45, -180, -135, 0)])
    env.reset(seed=0)
    distances = np.array([np.abs(env.reset()[0] - poses).max(axis=1) for _ in range(1000)])
    assert distances.min(axis=1).max() < 1e-12
    assert_follows(distances.argmin(axis=1), [0.25] * 4)


def test_the_target_lies_just_beyond_the_tip_of_the_upright_arm():
    task = OctopusArm()
    tip = np.mean([side[-1] for side in task.outline(Arm(4).at_rest(90))], axis=0)
    assert task.target - tip == pytest.approx([0, 3.75 - 3.59], abs=0.005)


def play(angle, base, muscles):
    """The rewards of one episode. `muscles` gives each step's twelve bits."""
    env, rewards, ended = make(start_angles=[angle], target=TARGET), [], False
    env.reset()
    while not ended:
        _, reward, terminated, truncated, _ = env.step([*base, *muscles()])
        rewards.append(reward)
        ended = terminated or truncated
    return rewards


@pytest.mark.parametrize(
    ("short_route", "pattern", "steps", "reward_per_step"),
    [
        (False, [0, 0, 0], [300] * 4, 0.41),
        (False, [1, 1, 1], [45, 35, 74, 83], 1.52),
        (False, [1, 0, 0], [35, 27, 57, 64], 1.63),
        (True, [1, 1, 1], [45, 35, 45, 35], 2.08),
        (True, [1, 0, 0], [35, 27, 35, 27], 2.29),
    ],
)
def test_scripted_policies(short_route, pattern, steps, reward_per_step):
    """The figures are those of an independent C implementation. Turning clockwise mirrors the pattern."""
    episodes = []
    for angle in ANGLES:
        way = -1 if short_route and angle < 0 else 1
        episodes.append(play(angle, [1, 0][::way], lambda way=way: pattern[::way] * 4))
    assert list(map(len, episodes)) == pytest.approx(steps, abs=1)
    assert np.concatenate(episodes).mean() == pytest.approx(reward_per_step, abs=0.05)


def test_turning_one_way_with_random_muscles(rng):
    for angle, steps in zip(ANGLES, [50, 40, 83, 92], strict=True):
        lengths = [len(play(angle, [1, 0], lambda: rng.integers(2, size=12))) for _ in range(10)]
        assert np.median(lengths) == pytest.approx(steps, rel=0.12)


def test_random_bits_rarely_hit():
    given = {"steps": 1, "evaluations": 1, "evaluation": {"episodes": 8}, "init_scale": 0, "beta": 0}
    runs = ebrl.train("octopus", "nn", seeds=range(8), **given)
    assert final(runs, "termination_rate").mean() < 0.07
    assert abs(final(runs, "reward_per_step").mean()) < 0.1
    assert 0.15 < final(runs, "counterclockwise_share").mean() < 0.85


def test_single_precision_follows_the_original(trajectory):
    simulator, errors = OctopusArm(**trajectory.options).simulator([0]), []
    for before, action, hit, after in zip(
        trajectory.before, trajectory.actions, trajectory.hits, trajectory.after, strict=True
    ):
        simulator.reset(0, state=before)
        assert simulator.step({0: action})[0][1] == hit
        errors.append(np.abs(simulator.state(0) - after).max())
    assert max(errors) < 0.3  # a rare step amplifies rounding 100,000 times, in either precision
    assert 1e-9 < np.median(errors) < 1e-3


def test_the_environment_is_in_double_precision_unless_told_otherwise():
    for options, is_single in ({}, False), ({"precision": "single"}, True):
        env = make(**options)
        env.reset(seed=0)
        state = env.step([1, 0] * 7)[0]
        assert np.array_equal(state, state.astype(np.float32)) == is_single


def test_a_policy_learned_in_single_precision_scores_the_same_in_double():
    policy = ebrl.train("octopus", "enatdac", seeds=[0], steps=60_000, evaluations=0).policies[0]
    single, double = (
        ebrl.evaluate(policy, episodes=100, task_options={"precision": precision}).episode_length
        for precision in ("single", "double")
    )
    assert single.mean() < 150  # random play nearly always takes all 300 steps
    assert abs(single.mean() - double.mean()) < 3 * np.hypot(single.sem(), double.sem())
