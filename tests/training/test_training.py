"""`ebrl.train`: its curves, divergence as an outcome, and Ctrl-C."""

import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from support import LAYERED, LINEAR, final

import ebrl
from ebrl.tasks.catalogue import TASKS


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("algorithm", LAYERED + LINEAR)
def test_every_algorithm_runs_on_every_task(task, algorithm):
    options = {"step_limit": 4} | {"baird": {"mode": "sampled"}, "octopus": {"compartments": 2}}.get(task, {})
    evaluation = {} if task == "baird" else {"episodes": 2, "step_limit": 4}
    runs = ebrl.train(task, algorithm, steps=12, evaluations=1, task_options=options, evaluation=evaluation)
    assert (runs.task, runs.algorithm, runs.diverged) == (task, algorithm, [])
    assert len(runs.curves) and np.isfinite(runs.curves.value).all()
    (policy,) = runs.policies
    assert policy.act(policy.observation_space.sample()) in policy.action_space


def test_evaluations_are_evenly_spaced_and_end_at_the_last_step():
    runs = ebrl.train("GridWorld", "ENATDAC", seeds=[5, 2], steps=100, evaluations=3, alpha=0.07)
    assert list(runs.curves) == ["seed", "step", "episode", "metric", "value"]
    points = runs.curves.query("metric == 'reward_per_step'")
    assert points[["seed", "step"]].values.tolist() == [[s, t] for s in (5, 2) for t in (33, 66, 100)]
    assert [policy.origin["seed"] for policy in runs.policies] == runs.seeds == [5, 2]
    assert (runs.task, runs.algorithm, runs.settings["alpha"]) == ("gridworld", "enatdac", 0.07)


def test_a_run_in_episodes_reports_those_since_the_last_evaluation():
    runs = ebrl.train("acrobot", "q_rho", episodes=12, evaluations=4)
    table = runs.curves.pivot(index=["episode", "step"], columns="metric", values="value").reset_index()
    assert table.episode.tolist() == [3, 6, 9, 12]
    np.testing.assert_allclose(3 * table.episode_length.cumsum(), table.step)
    np.testing.assert_allclose(table.episode_return, table.termination_rate - table.episode_length)
    theta = np.abs(runs.policies[0].weights["theta"])
    assert (*final(runs, "theta_l1"), *final(runs, "max_abs_q")) == pytest.approx((theta.sum(), theta.max()))


def test_no_evaluations_give_a_policy_and_no_curves():
    runs = ebrl.train("gridworld", "nn", steps=10, evaluations=0)
    assert (len(runs.curves), len(runs.policies)) == (0, 1)


def test_progress_rises_to_one():
    shares = []
    ebrl.train("gridworld", "nn", seeds=range(3), steps=500, evaluations=2, progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] < 0.5 < shares[-1] == 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("algorithm", "given"),
    [
        *((name, {"beta" if name == "esarsa" else "alpha": 1e9}) for name in LAYERED),
        *((name, {"alpha": 1e308}) for name in LINEAR),  # a mere 1e9 can lock a run in one finite loop
        ("enatdac", {"alpha": 1e9, "sampler": "gibbs"}),
        ("enatdac", {"alpha": 1e9, "entropy_bonus": 0.1, "trace_decay": 0.5}),
    ],
)
def test_a_diverged_run_scores_the_worst_values(algorithm, given):
    runs = ebrl.train("gridworld", algorithm, seeds=[3, 4], steps=4000, evaluations=2, **given)
    assert runs.diverged == [3, 4]
    assert not runs.curves.value.isna().any()
    worst = {"reward_per_step": -1, "exact_reward_per_step": -1, "episode_return": -20, "episode_length": 20}
    for metric, value in worst.items():
        assert final(runs, metric).tolist() == [value, value]
    healthy = ebrl.train("gridworld", algorithm, seeds=[3, 4], steps=4, evaluations=2)
    assert runs.curves.metric.tolist() == healthy.curves.metric.tolist()


def test_divergence_is_noticed_without_evaluations_and_saved(tmp_path):
    given = {"alpha": 1e9, "initial_average_reward": 0}
    ebrl.train("blocker", "eqnac", steps=1000, evaluations=0, **given).save(tmp_path / "runs")
    runs = ebrl.load(tmp_path / "runs")
    assert runs.diverged == [0]
    with pytest.raises(ValueError, match="diverged"):
        runs.policies[0].act([0, 1, 2, 0, 0])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mode", ["sweep", "sampled"])
def test_a_metric_without_a_worst_value_becomes_infinite(mode):
    runs = ebrl.train("baird", "q_max", steps=2000, evaluations=20, alpha=100, task_options={"mode": mode})
    assert runs.diverged == [0]
    assert not runs.curves.value.isna().any()
    assert final(runs, "mspbe") == final(runs, "max_abs_q") == np.inf


ENDLESS = """
import signal
import ebrl

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
for task, algorithm, given in [
    ("blocker", "enatdac", {"steps": 10**12, "beta": 0}),
    ("gridworld", "nn", {"steps": 1, "evaluation": {"episodes": 10**12}}),
    ("baird", "pgq", {"steps": 10**12}),
]:
    ebrl.train(task, algorithm, steps=1, evaluations=0)  # gets the imports done
    try:
        print("training", flush=True)
        ebrl.train(task, algorithm, evaluations=1, **given)
    except KeyboardInterrupt:
        print("interrupted", flush=True)
"""


def test_ctrl_c_stops_training_evaluating_and_sweeping():
    watchdog = "import signal; signal.alarm(120)"
    with subprocess.Popen([sys.executable, "-c", watchdog + ENDLESS], stdout=subprocess.PIPE, text=True) as child:
        try:
            for _ in range(3):
                assert child.stdout.readline() == "training\n"
                time.sleep(0.3)  # lets it get into the compiled loop
                child.send_signal(signal.SIGINT)
                assert child.stdout.readline() == "interrupted\n"
        finally:
            child.kill()
