from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ebrl.exact.mdp import FiniteMDP, boltzmann, epsilon_greedy, random_mdp
from ebrl.exact.policy_iteration import (
    approximate_policy_iteration,
    iterative_policy_evaluation,
    policy_iteration,
    policy_values,
)

GRID = ["...#G", ".#.#.", ".#...", ".###.", "....."]


def grid_world(step_reward, goal_reward):
    cells = [(row, column) for row, column in product(range(5), repeat=2) if GRID[row][column] != "#"]
    terminal = np.array([GRID[row][column] == "G" for row, column in cells])
    transitions = np.zeros((len(cells), 4, len(cells)))
    for s, (row, column) in enumerate(cells):
        for a, target in enumerate([(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]):
            transitions[s, a, cells.index(target) if target in cells else s] = 1
    rewards = np.broadcast_to(np.where(terminal, goal_reward, step_reward), transitions.shape)
    return FiniteMDP(transitions, rewards, 1, terminal=terminal)


def walk_lengths(mdp, policy):
    """Steps to the goal from each start of a deterministic MDP."""
    lengths = []
    for s in np.flatnonzero(mdp.start):
        steps = 0
        while not mdp.terminal[s]:
            s, steps = mdp.transitions[s, policy[s].argmax()].argmax(), steps + 1
            assert steps < mdp.states, "the policy loops"
        lengths.append(steps)
    return lengths


def solved_values(mdp, policy):
    joint = policy[:, :, None] * mdp.transitions
    rewards = (joint * mdp.rewards).sum(axis=(1, 2))
    return np.linalg.solve(np.eye(mdp.states) - mdp.gamma * joint.sum(axis=1), rewards)


def table(mdp):
    return np.eye(mdp.states * mdp.actions).reshape(mdp.states, mdp.actions, -1)


@pytest.mark.parametrize("evaluate", [iterative_policy_evaluation, policy_values])
def test_evaluation_matches_linear_algebra(evaluate):
    rng = np.random.default_rng(0)
    mdp, policy = random_mdp(rng, 6, 3, 0.9), rng.dirichlet(np.ones(3), size=6)
    assert_allclose(evaluate(mdp, policy), solved_values(mdp, policy), atol=1e-8)


def test_evaluation_says_when_it_cannot_finish():
    mdp = grid_world(-1, -1)
    with pytest.raises(ValueError, match="never ends an episode"):
        iterative_policy_evaluation(mdp, np.tile([1, 0, 0, 0], (mdp.states, 1)))
    with pytest.raises(RuntimeError, match="after 3 sweeps"):
        iterative_policy_evaluation(mdp, np.full((mdp.states, 4), 0.25), max_sweeps=3)


@pytest.mark.parametrize("seed", range(5))
def test_policy_iteration_matches_brute_force(seed):
    mdp = random_mdp(np.random.default_rng(seed), 4, 3, 0.95)
    every = [solved_values(mdp, np.eye(3)[list(actions)]) for actions in product(range(3), repeat=4)]
    solution = policy_iteration(mdp)
    assert_allclose(solution.values, np.max(every, axis=0))
    assert_allclose(solved_values(mdp, solution.policy), solution.values)


def test_policy_iteration_finds_the_grid_worlds_optimum():
    mdp = grid_world(-1, -1)
    solution = policy_iteration(mdp)
    lengths = walk_lengths(mdp, solution.policy)
    assert (len(lengths), sum(lengths)) == (17, 97)
    assert solution.values.sum() == pytest.approx(-97)
    assert_allclose(iterative_policy_evaluation(mdp, solution.policy), solution.values)


def test_undiscounted_policy_iteration_takes_a_cheaper_detour():
    transitions = np.eye(3)[[[2, 1], [2, 0], [2, 2]]]
    rewards = np.array([[-10, -1], [-1, -1], [0, 0]])[..., None] * np.ones(3)
    solution = policy_iteration(FiniteMDP(transitions, rewards, 1, terminal=[False, False, True]))
    assert_allclose(solution.values, [-2, -1, 0])


def test_a_free_loop_does_not_displace_the_way_out():
    mdp = grid_world(0, 1)  # every action ties, walking into a wall included
    solution = policy_iteration(mdp)
    assert len(walk_lengths(mdp, solution.policy)) == 17
    assert_allclose(solution.values[~mdp.terminal], 1)


def test_values_that_tie_up_to_rounding_end_the_search():
    base = random_mdp(np.random.default_rng(0), 20, 5, 0.99)
    solution = policy_iteration(replace(base, rewards=np.full_like(base.rewards, 0.1)))
    assert solution.iterations == 1
    assert_allclose(solution.values, 10)


def test_undiscounted_problems_without_an_optimum_are_refused():
    with pytest.raises(ValueError, match="no terminal state can be reached"):
        policy_iteration(random_mdp(np.random.default_rng(0), 3, 2, 1))
    with pytest.raises(ValueError, match="unbounded"):
        policy_iteration(grid_world(1, 1))


def test_approximate_policy_iteration_finds_the_best_soft_policy():
    rng = np.random.default_rng(0)
    # In a corridor, a small reward at the near end hides a larger one at the far end.
    transitions = np.eye(4)[[[3, 1], [0, 2], [1, 3], [3, 3]]]
    rewards = np.array([[1, 0], [0, 0], [0, 2], [0, 0]])[..., None] * np.ones(4)
    mdp = FiniteMDP(transitions, rewards, 0.9, terminal=np.arange(4) == 3)
    improve = partial(epsilon_greedy, epsilon=0.2)
    leftwards = np.tile([0.95, 0.05], (4, 1))
    result = approximate_policy_iteration(mdp, table(mdp), improve, rng, alpha=0.02, policy=leftwards, max_steps=10_000)

    assert result.converged
    assert result.iterations > 2
    assert_allclose(result.policy[:3], [[0.1, 0.9]] * 3)
    q = mdp.action_values(policy_values(mdp, result.policy))
    assert_allclose(table(mdp) @ result.theta, q, atol=0.1)


def test_an_evaluation_stops_at_its_tolerance():
    mdp = FiniteMDP(np.ones((1, 1, 1)), np.ones((1, 1, 1)), 0.5)
    steps = []

    def alpha(t):
        steps.append(t)
        return 0.1

    result = approximate_policy_iteration(mdp, table(mdp), np.ones_like, np.random.default_rng(0), alpha=alpha)
    assert result.theta == pytest.approx([2])
    assert steps == list(range(1, 2001))  # one block to get there, and one to see that it stays


@pytest.mark.parametrize(("alpha", "iterations"), [(0.1, 3), (50, 1)], ids=["cap", "divergence"])
def test_approximate_policy_iteration_reports_not_converging(alpha, iterations):
    rng = np.random.default_rng(0)
    mdp, improve = random_mdp(rng, 3, 2, 0.9), partial(boltzmann, temperature=1)
    result = approximate_policy_iteration(mdp, table(mdp), improve, rng, alpha=alpha, max_steps=2000, max_iterations=3)
    assert (result.converged, result.iterations) == (False, iterations)
