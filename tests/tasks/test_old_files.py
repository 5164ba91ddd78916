"""Releases 1 and 2 had another map, another third set of good actions, and another target and starts for the arm."""

import json

import pytest

import ebrl
from ebrl.tasks.old_files import with_every_option
from ebrl.training.evaluation import playing

OLD_MAP = ["...#G", ".#.#.", ".#...", ".###.", "....."]
FILES = ["octopus", "stochastic_3", "octopus_by_id", "stochastic_3_by_id", "gridworld_by_id"]


def expected(data, name):
    return json.loads((data / "format_2/old_tasks.json").read_text())[name]


@pytest.mark.parametrize("name", FILES)
def test_an_old_policy_earns_what_it_earned_in_its_own_release_also_once_saved_again(data, tmp_path, name, monkeypatch):
    # That release drew all the episodes from one stream.
    monkeypatch.setattr("ebrl.training.playing.playing", lambda *given, separate: playing(*given, separate=False))
    ebrl.load(data / f"format_2/{name}.zip").save(tmp_path / "again")
    returns = expected(data, name)["returns"]
    steps = 2 if name.startswith("octopus") else 200  # the arm soon amplifies a difference in rounding
    for path in (data / f"format_2/{name}.zip", tmp_path / "again"):
        played = ebrl.evaluate(ebrl.load(path).policies[0], episodes=len(returns), step_limit=steps)
        assert played.episode_return.tolist() == returns


@pytest.mark.parametrize(("name", "steps"), [("enatdac", 200), ("stochastic_3", 2000)])
def test_old_runs_go_on_as_they_did_in_their_own_release(data, name, steps):
    runs = ebrl.load(data / f"format_2/{name}.zip")
    policy = ebrl.train(runs.task, "enatdac", steps=steps, resume=runs).policies[0]
    size = sum(float(abs(array).sum()) for array in policy.weights.values())
    assert size == pytest.approx(expected(data, name)["resumed_weights"], rel=1e-5)


def test_old_runs_go_on_with_the_old_target(data):
    runs = ebrl.train("octopus", "enatdac", steps=2000, resume=ebrl.load(data / "format_2/octopus.zip"))
    assert list(runs.task_options["target"]) == [-3, 0]


def test_old_runs_refuse_to_go_on_with_the_new_target(data):
    runs = ebrl.load(data / "format_2/octopus.zip")
    with pytest.raises(ValueError, match=r"resume.*3\.75"):
        ebrl.train("octopus", "enatdac", steps=2000, resume=runs, task_options={"target": (0, 3.75)})


def test_runs_and_policies_of_format_1_keep_their_map(data):
    runs, policy = ebrl.load(data / "format_1/rbm.zip"), ebrl.load(data / "format_1/rbm_policy.zip")
    for options in (runs.task_options, runs.policies[1].origin["task_options"], policy.origin["task_options"]):
        assert options == {"layout": OLD_MAP, "step_limit": 20}


@pytest.mark.parametrize(
    ("file_format", "task", "given", "option", "value"),
    [
        (1, "octopus", {}, "precision", "double"),
        (2, "octopus", {}, "precision", "single"),
        (2, "ebrl:ebrl/OctopusArm", {}, "precision", "double"),
        (2, "ebrl:ebrl/OctopusArm", {}, "target", [-3, 0]),
        (2, "octopus", {"target": [1, 2]}, "target", [1, 2]),
        (2, "stochastic_3", {"variant": 1}, "good_actions", ["11010", "10100"]),
        (2, "stochastic_1", {"variant": 3, "good_actions": None}, "good_actions", ["11100010", "00111001", "10001101"]),
        (2, "NotInstalled-v0", {"size": 3}, "size", 3),
    ],
)
def test_an_old_header_gets_the_defaults_of_its_release(file_format, task, given, option, value):
    header = {"format": file_format, "kind": "policy", "origin": {"task": task, "task_options": given}}
    assert with_every_option(header)["origin"]["task_options"][option] == value


@pytest.mark.parametrize(
    ("task", "options"),
    [
        ("blocker", {"step_limit": 40, "rule": "nearest", "start_order": "any"}),
        ("ebrl/Blocker-v0", {"rule": "nearest", "start_order": "any"}),
        ("ebrl/GridWorld-v0", {"layout": [".....", ".###.", "..G..", ".###.", "....."]}),
        (
            "stochastic_1",
            {"step_limit": None, "variant": 1, "good_actions": ["11010", "10100"], "random_good_actions": False},
        ),
    ],
)
def test_a_new_file_records_the_options_that_were_not_given(tmp_path, task, options):
    ebrl.train(task, "nn", steps=2, evaluations=0).save(tmp_path / "runs")
    assert ebrl.load(tmp_path / "runs").task_options == options
