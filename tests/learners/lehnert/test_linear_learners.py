"""The thesis's algorithms against a twin, the MSPBE's gradient, and recorded runs on Baird's star."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from ebrl.learners.lehnert.given_transitions import replay
from gymnasium.spaces import Box, Discrete, MultiBinary
from scipy.special import softmax
from support import LINEAR, assert_close, assert_follows, final, make_agent
from twins import linear as twin

import ebrl
from ebrl.learners.catalogue import find_algorithm
from ebrl.spaces.interface import Interface
from ebrl.tasks.catalogue import make_task

GRID = {"low": [-1, 0], "high": [1, 3], "bins": [3, 2]}
PLANE = Box(-4, 4, (2,), np.float64)
EXPLORATIONS = {
    "boltzmann": {"behaviour_temperature": 1.3},
    "epsilon_greedy": {"exploration": "epsilon_greedy", "epsilon": 0.7},
    "glie_boltzmann": {"behaviour_temperature": 1.3, "glie_visits": 4},
    "glie_epsilon": {"exploration": "epsilon_greedy", "epsilon": 0.9, "glie_visits": 20},
}
BAIRD = {"gamma": 0.99, "target_temperature": 0.2, "behaviour_temperature": 10}


def known_to(algorithm, **values):
    return {key: value for key, value in values.items() if key in find_algorithm(algorithm).settings.model_fields}


def baird_settings(algorithm):
    return known_to(algorithm, **BAIRD, alpha=0.01 if algorithm.startswith("q_") else 0.1, beta=0.1)


def problem(kind, rng):
    """An interface, its grid, a source of states, and psi(s, .)."""
    if kind == "dense":
        return (
            Interface(PLANE, Discrete(3)), None, lambda: rng.uniform(-1, 1, 2),
            lambda s: twin.per_action(np.append(s, 1), 3),
        )  # fmt: skip
    if kind == "grid":
        return (
            Interface(PLANE, Discrete(3)), GRID, lambda: rng.uniform(-2, 4, 2),
            lambda s: twin.per_action(np.eye(6)[twin.cell(s, **GRID)], 3),
        )  # fmt: skip
    if kind == "one_hot":
        interface = Interface(Discrete(4), Discrete(3))
        return interface, None, lambda: rng.choice(np.eye(4)), lambda s: twin.per_action(s, 3)
    table = rng.normal(0, 0.4, (4, 3, 5))
    interface = Interface(Discrete(4), Discrete(3), feature_table=table, initial_theta=rng.normal(size=5))
    return interface, None, lambda: rng.choice(np.eye(4)), lambda s: table[s.argmax()]


@pytest.mark.parametrize("algorithm", LINEAR)
@pytest.mark.parametrize("exploration", EXPLORATIONS)
@pytest.mark.parametrize("kind", ["dense", "grid", "one_hot", "table"])
def test_updates_equal_the_twin(rng, algorithm, kind, exploration):
    interface, grid, new_state, psi = problem(kind, rng)
    rates = known_to(algorithm, alpha=0.05, beta=0.08, gamma=0.9, target_temperature=0.6)
    agent, settings = make_agent(algorithm, interface, grid=grid, **rates, **EXPLORATIONS[exploration])
    theta = agent.policy().theta
    w, visits = 0 * theta, Counter()

    def place(features):
        """GLIE counts visits per cell. Features without cells share one count."""
        return features.tobytes() if kind in {"grid", "one_hot"} else None

    for length, bootstraps in [(20, False), (1, False), (15, True), (25, False)]:
        s = new_state()
        a, here = agent.begin(s).argmax(), psi(s)
        for t in range(1, length + 1):
            b = twin.behaviour(here @ theta, settings, visits[place(here)])
            visits[place(here)] += 1
            s, reward = new_state() if t < length or bootstraps else None, rng.normal()
            there = 0 * here if s is None else psi(s)
            b_next = twin.behaviour(there @ theta, settings, visits[place(there)])
            a_next = np.argmax(agent.step(reward, s))
            theta, w = twin.update(algorithm, settings, theta, w, here, a, b, reward, there, b_next, a_next)
            a, here = a_next, there
        visits[place(here)] += bootstraps  # the state at the cap was visited too
        assert_close(agent.policy().theta, theta, 1e-10)
        if "beta" in rates:
            assert_close(agent.auxiliary_weights, w, 1e-10)


@pytest.mark.parametrize("algorithm", ["pgq", "q_max", "sarsa"])
@pytest.mark.parametrize("exploration", EXPLORATIONS)
def test_actions_follow_the_behaviour_policy(algorithm, exploration):
    q, s, count = np.array([0.5, -1, 0.5, 0.2]), np.ones(1), 4000
    interface = Interface(Discrete(1), MultiBinary(2), initial_theta=q)
    given = EXPLORATIONS[exploration] | ({"glie_visits": 300} if "glie" in exploration else {})
    agent, settings = make_agent(algorithm, interface, alpha=0, **given)
    actions = np.array([agent.begin(s)] + [agent.step(0, s) for _ in range(count - 1)])
    expected = np.mean([twin.behaviour(q, settings, n) for n in range(5, count, 10)], axis=0)
    assert_follows((actions @ [2, 1]).astype(int), expected)


@pytest.mark.parametrize("algorithm", LINEAR)
def test_the_learned_policy_is_the_target(algorithm):
    q = np.array([0.5, -1, 0.2])
    given = known_to(algorithm, target_temperature=0.4, behaviour_temperature=2)
    agent, _ = make_agent(algorithm, Interface(Discrete(1), Discrete(3), initial_theta=q), **given)
    if "sarsa" in algorithm:
        expected = softmax(q / 2)
    else:
        expected = twin.greedy(q) if algorithm in {"q_max", "greedy_gq"} else softmax(q / 0.4)
    np.testing.assert_allclose(agent.policy().probabilities([1]), expected)


@pytest.mark.parametrize(
    ("task", "variant", "low", "high", "bins"),
    [
        ("mountain_car", "textbook", [-1.2, -0.07], [0.6, 0.07], [18, 18]),
        ("mountain_car", "author", [-1.2, -0.07], [0.6, 0.07], [18, 18]),
        ("acrobot", "textbook", [-1, -1, -4, -9], [1, 1, 4, 9], [12, 12, 14, 14]),
        ("acrobot", "author", [0, 0, -4, -9], [2, 2, 4, 9], [12, 14, 12, 14]),
    ],
)
def test_the_control_tasks_grids(rng, task, variant, low, high, bins):
    definition = make_task(task, {"variant": variant})
    low, high = np.array([low, high]) * (np.pi if task == "acrobot" else 1)
    policy = make_agent("q_max", definition.interface(), grid=definition.settings()["grid"])[0].policy()
    start = np.zeros(4) if task == "acrobot" else np.array([-0.5, 0])  # both lie on bin edges
    for s in [start, low, high, *rng.uniform(*definition.bounds(), (50, len(bins)))]:
        assert np.flatnonzero(policy.features(s, [0, 0, 1])) == [3 * twin.cell(s, low, high, bins) + 2]


def mean_update_errors(rng, algorithm, behaviour_temperature):
    """How far the mean update is from minus half the gradient, on random MDPs with w at its fixed point."""
    for _ in range(15):
        mdp, psi = ebrl.exact.random_mdp(rng, 5, 3, 0.9), rng.normal(size=(5, 3, 6))
        theta, d = rng.normal(0, 0.3, 6), rng.dirichlet(np.ones(5))
        agent, _ = make_agent(
            algorithm, Interface(Discrete(5), Discrete(3), feature_table=psi, initial_theta=theta),
            alpha=1, beta=1, gamma=0.9, target_temperature=0.5, behaviour_temperature=behaviour_temperature,
        )  # fmt: skip
        agent.auxiliary_weights = w = ebrl.exact.auxiliary_weights(mdp, psi, theta, d, 0.5)
        agent.mean_update(mdp.transitions, mdp.rewards, d)
        assert_close(agent.auxiliary_weights, w, 1e-9)
        descent = -ebrl.exact.mspbe_gradient(mdp, psi, theta, d, 0.5) / 2
        yield np.linalg.norm(agent.policy().theta - theta - descent) / np.linalg.norm(descent)


@pytest.mark.parametrize(("algorithm", "temperature"), [("pgq", 1.1), ("pgq", 10), ("pgq_printed", 0.5)])
def test_mean_update_is_minus_half_the_gradient(rng, algorithm, temperature):
    """The printed rule is right only on policy, where the ratio that it lacks is 1."""
    assert max(mean_update_errors(rng, algorithm, temperature)) < 1e-9


@pytest.mark.parametrize("algorithm", ["pgq_printed", "gq"])
def test_mean_update_is_not_the_gradient(rng, algorithm):
    assert np.median(list(mean_update_errors(rng, algorithm, 1.1))) > 0.01


@pytest.mark.parametrize("algorithm", ["q_max", "q_rho", "gq", "pgq_printed", "pgq"])
def test_bairds_sweeps_match_the_reference(data, algorithm):
    reference = pd.read_csv(data / "baird_reference.csv").set_index(["algorithm", "sweep"]).loc[algorithm]
    rates = known_to(algorithm, alpha=0.01 if algorithm.startswith("q_") else 0.1, beta=0.1)
    measured = pd.concat(
        ebrl.train("baird", algorithm, steps=steps, evaluations=evaluations, **rates).curves
        for steps, evaluations in [(5, 5), (1000, 20)]
    ).pivot(index="step", columns="metric", values="value")
    assert len(reference) == 25
    np.testing.assert_allclose(measured.loc[reference.index, reference.columns], reference, rtol=1e-9)


@pytest.mark.parametrize("algorithm", ["q_rho", "gq", "pgq"])
def test_the_authors_logged_runs_replay(outside_reference, algorithm):
    logs = pd.read_csv(outside_reference("baird_author_replay.csv")).query("algorithm == @algorithm")
    (psi, p), one_hot = twin.baird(), np.eye(7)
    assert len(logs) == 750
    for _, log in logs.groupby("run"):
        agent, _ = make_agent(algorithm, make_task("baird", {}).interface(), **baird_settings(algorithm))
        values = []
        for row in log.itertuples():
            replay(agent, one_hot[row.state - 1], row.action == "dashed", 0, one_hot[row.next_state - 1])
            values.append(psi @ agent.policy().theta)
        q = np.array(values)
        squares = (0.99 * q[:, None, None] - q[..., None, None]) ** 2
        mstde = np.einsum("sat,ntb,nsatb->n", p, softmax(q / 0.2, axis=2), squares) / 14
        np.testing.assert_allclose(mstde, log.logged_mstde, rtol=1e-9)
        np.testing.assert_allclose(np.abs(q).max(axis=(1, 2)), log.logged_max_abs_q, rtol=1e-9)


def test_a_sampled_update_on_baird_is_the_sweep_on_average():
    def step(mode, seeds):
        options = {"seeds": seeds, "steps": 1, "evaluations": 0, "task_options": {"mode": mode}}
        runs = ebrl.train("baird", "q_max", **options, **baird_settings("q_max"))
        return np.array([policy.weights["theta"] for policy in runs.policies])

    sampled = step("sampled", range(800))
    error = np.abs(sampled.mean(axis=0) - step("sweep", [0])[0])
    assert np.all(error < 5.5 * sampled.std(axis=0) / np.sqrt(len(sampled)))


@pytest.mark.parametrize("mode", ["sweep", "sampled"])
@pytest.mark.parametrize("algorithm", ["q_max", "q_rho"])
def test_diverging_q_learning_gives_no_nan(algorithm, mode):
    """Far past the values at which exp(Q / tau) overflows and pi / b becomes 0 / 0."""
    options = {"steps": 4000, "evaluations": 20, "task_options": {"mode": mode}}
    runs = ebrl.train("baird", algorithm, **options, alpha=0.1)
    assert not runs.curves.value.isna().any()
    assert runs.curves.query("metric == 'max_abs_q'").value.is_monotonic_increasing
    assert final(runs, "max_abs_q") > 1e5
