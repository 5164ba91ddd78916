"""The jobs that turn results into a figure's rows, on made-up results."""

import numpy as np
import pandas as pd
import pytest

from ebrl.pipeline.spec import Spec
from ebrl.replication.heess.figure_data.arm_policy import chosen_policy
from ebrl.replication.heess.figure_data.arm_sampling import total_variation
from ebrl.report.behaviour import goes_one_way
from ebrl.report.figure_data import job
from ebrl.report.figure_data.curves import curves
from ebrl.report.figure_data.job import joined
from ebrl.report.results import Results
from ebrl.training.outcomes import Point
from ebrl.training.record import Record
from ebrl.training.tables import Table


class MadeUp(Results):
    """One algorithm on one task. Each metric has a row per seed and a column per evaluation."""

    def __init__(self, task="octopus", algorithm="enatdac", diverged=(), **metrics):
        points = [
            Point(seed, 100 * (i + 1), 0, metric, float(value))
            for metric, values in metrics.items()
            for (seed, i), value in np.ndenumerate(values)
        ]
        steps, seeds = max(point.step for point in points), sorted({point.seed for point in points})
        header = {
            "task": task,
            "task_options": {},
            "algorithm": algorithm,
            "settings": {},
            "digest": "",
            "steps": steps,
        }
        self.made_up = Record(header | {"seeds": seeds, "diverged": diverged, "evaluation": {}}, Table.of(points), [])
        protocol = {"task": task, "algorithm": algorithm, "steps": steps, "episodes": None}
        spec = Spec.model_construct(experiment=task, algorithm=algorithm, protocol=protocol, score=next(iter(metrics)))
        self._specs = {(task, algorithm): spec}
        self.miniature = False

    def runs(self, experiment, algorithm):
        return self.made_up

    def policies(self, experiment, algorithm):
        return [f"policy {seed}" for seed in self.made_up.seeds]


def rows(results, series, **options):
    return joined(curves(results, **options)).query("series == @series")


def test_the_first_runs_and_every_other_evaluation():
    results = MadeUp(episode_length=np.arange(12).reshape(3, 4), diverged=[1])
    points = rows(results, "curve", seeds=2, every=2)[["seed", "step", "episode_length"]]
    assert points.to_numpy().tolist() == [[0, 100, 0], [0, 200, 1], [0, 400, 3], [1, 100, 4], [1, 200, 5], [1, 400, 7]]
    assert rows(results, "final", seeds=2)[["episode_length", "diverged"]].to_numpy().tolist() == [[3, 0], [7, 1]]
    assert rows(results, "step limit").episode_length.tolist() == [300]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", {}),
        ("--metrics a b --seeds 3", {"metrics": ["a", "b"], "seeds": 3}),
        ("--whole --every=2 --metrics a", {"metrics": ["a"], "every": 2, "whole": True}),
    ],
)
def test_a_data_job_gets_the_options_that_were_given(tmp_path, monkeypatch, words, expected):
    def parts(results, **options):
        assert ([file.name for file in results], options) == (["x", "y"], expected)
        yield pd.DataFrame([{"seed": 1, "series": "s", "experiment": "e", "algorithm": "a"}])

    monkeypatch.setattr(job, "Results", list)
    job.write_data(parts, str(tmp_path / "data.csv"), "x", "y", *words.split())
    assert (tmp_path / "data.csv").read_text() == "series,experiment,algorithm,seed\ns,e,a,1\n"


@pytest.mark.parametrize("option", ["--seeds=0", "--every=x", "--metric=a"])
def test_a_data_job_names_a_wrong_option(option):
    with pytest.raises(ValueError, match=option.partition("=")[0]):
        job.write_data(curves, "data.csv", option)


def test_an_unknown_metric_is_refused():
    with pytest.raises(ValueError, match=r"'reward'.*episode_length"):
        rows(MadeUp(episode_length=[[1]]), "curve", metrics=["episode_length", "reward"])


def test_the_one_way_rule_includes_its_bounds():
    shares = pd.Series([0, 0.05, 0.06, 0.5, 0.94, 0.95, 1, np.nan])
    assert goes_one_way(shares).tolist() == [True, True, False, False, False, True, True, False]


def test_only_the_final_policy_of_a_healthy_run_counts_as_turning_one_way():
    results = MadeUp(counterclockwise_share=[[0.5, 1], [1, 0.5], [1, 1]], diverged=[2])
    assert rows(results, "final").one_way.tolist() == [True, False, False]


def test_only_a_healthy_run_at_the_limit_locks_up():
    limit = MadeUp("mountain_car", "pgq", episode_length=[[1]]).spec("mountain_car", "pgq").scored.definition.step_limit
    results = MadeUp(
        "mountain_car", "pgq", episode_length=[[1, limit - 1], [limit, 0.8 * limit], [limit] * 2], diverged=[2]
    )
    assert rows(results, "final").locked.tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("shares", "hits", "diverged", "expected"),
    [
        ([1, 0.5, 0.5, 0.5], [1, 1, 1, 1], [1], "policy 2"),
        ([0.5, 1, 0], [0, 1, 1], [], "policy 1"),  # an arm that flails turns both ways too
        ([0.5, 0, 1], [0, 0, 0], [0], "policy 1"),
        ([0.5], [1], [0], None),
    ],
)
def test_the_arm_shown_hits_and_turns_both_ways_if_any_does(shares, hits, diverged, expected):
    results = MadeUp(counterclockwise_share=np.c_[shares], termination_rate=np.c_[hits], diverged=diverged)
    policy, runs = chosen_policy(results)
    assert policy == expected
    assert [f"policy {seed}" for seed in runs.seed[runs.shown]] == ([expected] if expected else [])


def test_total_variation_against_a_sum_over_the_tempered_joint():
    rng, temperature = np.random.default_rng(0), 0.3
    shapes = {"action_weights": (3, 2), "state_weights": (4, 2), "hidden_bias": 2, "action_bias": 3}
    w = {name: rng.normal(size=shape) for name, shape in (shapes | {"input_shift": 4, "input_scale": 4}).items()}
    observation = rng.normal(size=4)
    field = (observation - w["input_shift"]) * w["input_scale"] @ w["state_weights"] + w["hidden_bias"]
    actions, hidden = (np.array(list(np.ndindex(*[2] * bits))) for bits in (3, 2))
    joint = np.exp((actions @ w["action_weights"] + field) @ hidden.T + (actions @ w["action_bias"])[:, None])
    equation_4, target = joint.sum(axis=1) ** (1 / temperature), (joint ** (1 / temperature)).sum(axis=1)
    expected = np.abs(equation_4 / equation_4.sum() - target / target.sum()).sum() / 2
    assert total_variation(w, observation, temperature) == pytest.approx(expected)
    assert total_variation(w, observation, 1) == 0
