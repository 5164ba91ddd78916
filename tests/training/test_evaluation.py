"""Measuring runs at a checkpoint: exact values for many runs at once, and one metric alone."""

import numpy as np
import pytest

from ebrl import exact
from ebrl.tasks.catalogue import make_task
from ebrl.tasks.lehnert.baird import projected_errors
from ebrl.tasks.task import Evaluation
from ebrl.training import evaluation
from ebrl.training.batches import Batch, train_runs
from ebrl.training.outcomes import Run, Wanted
from ebrl.training.protocol import Protocol


def subjects_of(protocol, settings):
    batch = Batch(protocol, [Run(protocol.settings(each), seed) for seed, each in enumerate(settings)])
    return [
        evaluation.Subject(run.seed, 7, run.settings, {}, {}, agent.measures(), True, agent.policy())
        for run, agent in zip(batch.runs, batch.agents, strict=True)
    ]


def measured(protocol, subjects, **how):
    return evaluation.measure(protocol.definition, protocol.changed(evaluation=how).measurement, subjects)


def test_the_stars_errors_have_the_bits_of_the_general_formula(rng):
    star, runs = make_task("baird", {}), 40
    psi = star.interface().feature_table
    theta = rng.standard_normal((runs, 15)) * 10.0 ** rng.integers(-3, 9, (runs, 1))
    gamma, temperature = rng.random(runs), rng.exponential(size=runs)
    found = projected_errors(theta, gamma, temperature)
    for run in range(runs):
        mdp, target = exact.FiniteMDP(*star.tables(), gamma[run]), exact.boltzmann(psi @ theta[run], temperature[run])
        for name, weights in {"mspbe": target / 7, "mspbe_uniform": np.full((7, 2), 1 / 14)}.items():
            assert found[name][run] == exact.projected_bellman_error(mdp, psi, theta[run], target, weights)


@pytest.mark.parametrize(
    ("task", "algorithm", "setting"),
    [("gridworld", "nn", "init_scale"), ("stochastic_3", "eqnac", "init_scale"), ("baird", "pgq", "gamma")],
)
def test_a_run_measures_the_same_alone_and_in_company(task, algorithm, setting):
    protocol = Protocol(task=task, algorithm=algorithm, steps=10)
    subjects = subjects_of(protocol, [{setting: value} for value in (0.2, 0.5, 0.9)])
    together = measured(protocol, subjects)
    assert together == [measured(protocol, [subject])[0] for subject in subjects]
    name = protocol.definition.exact_metrics()[0]
    assert len({each.metrics[name] for each in together}) == 3


@pytest.mark.parametrize(
    ("only", "plays"), [("exact_reward_per_step", False), ("max_abs_theta", False), ("episode_length", True)]
)
def test_one_metric_alone_has_its_usual_value_and_plays_only_if_it_must(monkeypatch, only, plays):
    protocol = Protocol(task="gridworld", algorithm="enatdac", steps=10)
    subjects = subjects_of(protocol, [{"init_scale": 0.5}])
    [usual] = measured(protocol, subjects)
    calls, play = [], evaluation.play
    monkeypatch.setattr(evaluation, "play", lambda *arguments: calls.append(1) or play(*arguments))
    assert measured(protocol, subjects, only=only) == [({only: usual.metrics[only]}, False)]
    assert bool(calls) == plays


def test_an_exact_value_that_overflows_is_divergence_whatever_is_asked_for(monkeypatch):
    protocol = Protocol(task="baird", algorithm="pgq", steps=10)
    monkeypatch.setattr("ebrl.tasks.lehnert.baird.projected_errors", lambda *_: {"mspbe": np.array([np.inf])})
    assert measured(protocol, subjects_of(protocol, [{}]), only="max_abs_q") == [({"max_abs_q": np.inf}, True)]


def test_an_unknown_metric_is_refused_with_the_known_ones():
    protocol = Protocol(task="baird", algorithm="pgq", steps=10, evaluation={"only": "mspbee"})
    with pytest.raises(ValueError, match=r"no metric 'mspbee' \(known: mspbe, mspbe_uniform, max_abs_q, theta_l1\)"):
        Batch(protocol, [Run(protocol.settings({}), 0)])


@pytest.mark.parametrize(("most_due", "played"), [(256, [9]), (5, [5, 4])])
def test_the_arms_checkpoints_are_played_together_with_the_results_that_they_have_apart(monkeypatch, most_due, played):
    near, how = {"target": (1.5, 2.5), "step_limit": 12}, {"episodes": 3, "at_start": True}
    protocol = Protocol(task="octopus", task_options=near, algorithm="eqnac", steps=90, evaluations=3, evaluation=how)
    runs = [Run(protocol.settings({"alpha": alpha}), seed) for seed, alpha in enumerate((0.001, 1e30, 0.002))]
    apart = list(train_runs(protocol, runs, Wanted(policies=False), snapshot=lambda *_: None))
    sizes, play = [], evaluation.play
    monkeypatch.setattr("ebrl.training.batches.MOST_DUE", most_due)
    monkeypatch.setattr(evaluation, "play", lambda *arguments: sizes.append(len(arguments[2])) or play(*arguments))
    assert list(train_runs(protocol, runs, Wanted(policies=False))) == apart
    assert [outcome.diverged for outcome in apart] == [False, True, False]
    assert sizes == played


def test_files_name_the_one_metric_only_where_there_is_one():
    assert Evaluation().model_dump() == {"episodes": 10, "step_limit": None, "exact": False, "at_start": False}
    assert Evaluation(only="mspbe").model_dump()["only"] == "mspbe"
