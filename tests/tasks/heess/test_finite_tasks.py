"""The stochastic tasks, the grid world, the blocker and Baird's star: rules, optima and exact values."""

from itertools import permutations, product
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from support import assert_follows, final
from twins.linear import baird

import ebrl
from ebrl.kernels.state import State
from ebrl.tasks.catalogue import make_task
from ebrl.tasks.heess import episodic

UP, DOWN, RIGHT, LEFT = range(4)
RULES = ("nearest", "adjacent", "farthest")
MAP = "....." + ".###." + "..G.." + ".###." + "....."


def move(name, state, action, **options):
    env = gymnasium.make(f"ebrl/{name}-v0", **options).unwrapped
    env.reset(options={"state": state})
    _, reward, terminated, _, _ = env.step(action)
    return env.state.tolist(), reward, terminated


@pytest.mark.parametrize(
    ("variant", "good"),
    [(1, "11010 10100"), (2, "110000 001100 000011"), (3, "00101011 01011100 11101000")],
)
def test_only_the_good_action_pays_and_moves_the_hidden_state(variant, good):
    good = [tuple(map(int, bits)) for bits in good.split()]
    env = gymnasium.make("ebrl/StochasticPolicy-v0", variant=variant).unwrapped
    for k, action in product(range(len(good)), product([0, 1], repeat=len(good[0]))):
        env.reset(options={"state": k})
        observation, reward, terminated, truncated, _ = env.step(action)
        assert (reward, *env.state) == ((10, (k + 1) % len(good)) if action == good[k] else (0, k))
        assert not (observation.any() or terminated or truncated)


@pytest.mark.parametrize(
    ("cell", "north_south_east_west"),
    [
        (0, [0, 5, 1, 0]),
        (11, [11, 11, 12, 10]),
        (24, [19, 24, 24, 23]),
        (5, [0, 10, 5, 5]),
        (13, [13, 13, 14, 12]),
    ],
)
def test_grid_moves(cell, north_south_east_west):
    for action, to in enumerate(north_south_east_west):
        assert move("GridWorld", cell, action) == (([12], 2, True) if to == 12 else ([to], -1, False))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("cells", "action", "after"),
    [
        ([1, 3, 5], [UP, RIGHT, LEFT], [8, 4, 5]),  # the second agent takes the cell first
        ([0, 6, 7], [DOWN, RIGHT, LEFT], [0, 6, 7]),  # off the board, with no wrapping to the next row
        ([1, 2, 3], [RIGHT, RIGHT, RIGHT], [1, 2, 4]),  # each is blocked by one that has not moved yet
        ([3, 2, 1], [RIGHT, RIGHT, RIGHT], [4, 3, 2]),  # each follows one that has
        ([1, 2, 12], [RIGHT, LEFT, DOWN], [1, 2, 5]),  # no swapping
        ([14, 15, 20], [UP, UP, UP], [14, 15, 20]),  # into the blockers
    ],
)
def test_blocker_agents_move_in_order(rule, cells, action, after):
    state, reward, terminated = move("Blocker", [*cells, 3], action, rule=rule)
    assert (state[:3], reward, terminated) == (after, -1, False)


@pytest.mark.parametrize(
    ("cells", "gap", "nearest_adjacent_farthest"),
    [
        ([14, 1, 2], 0, (3, 3, 6)),
        ([17, 2, 4], 3, (0, 0, 0)),  # a tie goes to the left
        ([17, 14, 2], 3, (6, 6, 6)),
        ([14, 17, 2], 0, (6, 0, 6)),  # only a jump across the board would help
        ([20, 17, 2], 6, (0, 6, 0)),
        ([14, 17, 20], 3, (3, 3, 3)),  # nowhere to go
        ([7, 1, 2], 0, (0, 0, 6)),  # no agent is right below the gap
    ],
)
def test_blockers_move_by_their_rule(cells, gap, nearest_adjacent_farthest):
    action = [UP if cell >= 7 else DOWN for cell in cells]
    before = [cell - 7 if cell >= 7 else cell for cell in cells]
    for rule, expected in zip(RULES, nearest_adjacent_farthest, strict=True):
        assert move("Blocker", [*before, gap], action, rule=rule) == ([*cells, expected], -1, False)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("agent", range(3))
def test_the_agent_below_the_gap_wins(rule, agent):
    state, reward, terminated = move("Blocker", [14, 17, 20, 3 * agent], [UP] * 3, rule=rule, step_limit=1)
    assert (state[agent], reward, terminated) == (21 + 3 * agent, 1, True)


@pytest.mark.parametrize(("gap", "blockers"), [(0, [1, 1]), (3, [0, 1]), (6, [0, 0])])
def test_blocker_observation(gap, blockers):
    observation, _ = gymnasium.make("ebrl/Blocker-v0").reset(options={"state": [9, 0, 20, gap]})
    assert observation.tolist() == [9, 0, 20, *blockers]


@pytest.mark.parametrize(
    ("task", "starts"),
    [
        ("gridworld", [(cell,) for cell, mark in enumerate(MAP) if mark == "."]),
        ("blocker", [(*cells, gap) for cells in permutations(range(7), 3) for gap in (0, 3, 6)]),
        ("baird", [(s,) for s in range(7)]),
    ],
)
def test_starts_are_uniform(task, starts):
    simulator, numbers, draws = make_task(task, {}).simulator([0]), {s: i for i, s in enumerate(starts)}, []
    for _ in range(25 * len(starts) + 2000):
        simulator.reset(0)
        draws.append(numbers[tuple(simulator.state(0))])
    assert_follows(draws, np.full(len(starts), 1 / len(starts)))


def test_bairds_star():
    psi, p = baird()
    interface = make_task("baird", {}).interface()
    np.testing.assert_array_equal(interface.feature_table, psi)
    assert interface.initial_theta.tolist() == [1] * 7 + [10] + [1] * 7
    env = gymnasium.make("ebrl/BairdStar-v0").unwrapped
    env.reset(seed=0)
    for action in (0, 1):
        steps = [env.step(action) for _ in range(1500)]
        assert_follows([step[0] for step in steps], p[0, action])
        assert {step[1:4] for step in steps} == {(0, False, False)}


@pytest.mark.parametrize(("variant", "best", "independent"), [(1, 5, 1.25), (2, 10 / 3, 0.2195), (3, 10 / 3, 0.1094)])
def test_stochastic_optima(variant, best, independent):
    name = f"stochastic_{variant}"
    assert ebrl.exact.optimum(name)["reward_per_step"] == pytest.approx(best)
    restricted = make_task(name, {}).restricted_optima()
    assert restricted["independent bits"]["reward_per_step"] == pytest.approx(independent, abs=5e-5)


def test_grid_optimum_is_the_one_that_the_paper_draws():
    best = ebrl.exact.optimum("gridworld")
    assert (best["episode_length"], best["reward_per_step"]) == pytest.approx((66 / 18, -2 / 11))


def test_grid_optimum_when_the_limit_cuts_episodes():
    """The starts are 1, 2 and 3 steps from the goal, so the returns are 2, 1 and -2."""
    best = ebrl.exact.optimum("gridworld", layout=["G..."], step_limit=2)
    assert (best["reward_per_step"], best["termination_rate"]) == pytest.approx((1 / 5, 2 / 3))


def test_blocker_states_and_the_need_to_cooperate():
    graph = episodic.explore(make_task("blocker", {}))
    assert (len(graph.states), graph.starts) == (20_538, 630)
    winning = graph.states[(graph.successors == len(graph.states)).any(axis=1)]
    assert np.sort(winning[:, :3]).tolist() == [[14, 17, 20]] * 18


@pytest.mark.parametrize("start_order", ["any", "sorted"])
def test_blocker_optimum(start_order):
    best = ebrl.exact.optimum("blocker", start_order=start_order)
    assert (best["episode_length"], best["reward_per_step"]) == pytest.approx((3096 / 630, 2 * 630 / 3096 - 1))
    assert best["mean_episode_reward_per_step"] == pytest.approx(-0.5789, abs=5e-5)


def test_blocker_fixed_roles_and_uniform_play():
    task = make_task("blocker", {})
    fixed = task.restricted_optima()["fixed roles"]
    assert fixed["episode_length"] == pytest.approx(7.162, abs=5e-4)
    assert fixed["reward_per_step"] == pytest.approx(-0.7207, abs=5e-5)
    values = task.policy_values([SimpleNamespace(probabilities=lambda state: np.full(64, 1 / 64))])
    uniform = {name: value.item() for name, value in values.items()}
    assert (uniform["reward_per_step"], uniform["termination_rate"]) == pytest.approx((-0.9997, 0.0058), abs=5e-5)


@pytest.mark.parametrize(
    ("task", "algorithm", "given"),
    [
        ("gridworld", "enatdac", {"steps": 3000, "alpha": 0.13, "beta": 0.001, "init_scale": 0.1}),
        ("gridworld", "nn", {"steps": 1, "init_scale": 0.4}),
        ("gridworld", "sarsa", {"steps": 1500, "alpha": 0.1}),
        ("blocker", "enatdac", {"steps": 150_000, "alpha": 0.008, "beta": 0.002, "init_scale": 0.03}),
    ],
)
def test_exact_values_agree_with_monte_carlo(task, algorithm, given):
    episodes, limit = 20_000, make_task(task, {}).step_limit
    runs = ebrl.train(task, algorithm, evaluations=1, evaluation={"episodes": episodes}, **given)
    exact = ebrl.exact.exact_value(runs.policies[0])
    assert exact["termination_rate"] > 0.003
    # No standard deviation exceeds half the range, so these are at least five standard errors.
    ranges = {"termination_rate": 1, "episode_length": limit, "episode_return": limit + 2}
    for metric, span in (ranges | {"reward_per_step": 1, "mean_episode_reward_per_step": 3}).items():
        assert final(runs, metric)[0] == pytest.approx(exact[metric], abs=2.5 * span / np.sqrt(episodes))


@pytest.mark.parametrize("options", [{}, {"good_actions": ["110", "001", "010"]}, {"random_good_actions": True}])
def test_the_stochastic_tasks_exact_value_agrees_with_monte_carlo(options):
    steps = 300_000
    runs = ebrl.train(
        "stochastic_1", "eqnac", steps=1, evaluations=1, init_scale=0.5, task_options=options,
        evaluation={"step_limit": steps},
    )  # fmt: skip
    exact = ebrl.exact.exact_value(runs.policies[0])["reward_per_step"]
    assert final(runs, "exact_reward_per_step")[0] == pytest.approx(exact)
    assert final(runs, "reward_per_step")[0] == pytest.approx(exact, abs=5.5 * np.sqrt(10 * exact / steps))


@pytest.mark.parametrize("state", [[0, 1, 2, 99], [40, 1, 2, 0], [0, -5, 2, 0]])
def test_the_blocker_refuses_a_saved_state_off_its_board(state):
    simulator = make_task("blocker", {}).simulator([0])
    simulator.reset(0)
    simulator.keep(0, kept := State())
    with pytest.raises(ValueError, match="not one of this task's"):
        simulator.keep(0, State(kept.arrays | {"state": np.array(state, float)}))
