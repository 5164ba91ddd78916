"""The `ebrl` command. test_packaging.py runs it from real installations."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import ROOT

import ebrl
from ebrl.cli import main
from ebrl.cli.reproduce import snakemake_command, workflow_home
from ebrl.learners.catalogue import COMPILED
from ebrl.tasks.catalogue import TASKS

SHORT = ["train", "gridworld", "enatdac", "--steps", "200", "--evaluations", "2"]
pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_help_imports_nothing_slow():
    script = "import sys; from ebrl.cli import main; main([]); print(*sys.modules)"
    words = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "reproduce" in words
    assert not {"pandas", "matplotlib", "scipy", "pydantic", "snakemake", "ebrl.tasks"} & set(words)


def test_train_prints_the_optimum_and_saves_what_the_library_gives(capsys):
    more = ["--seeds", "2", "--first-seed", "5", "--set", "alpha=1e-3", "--task-option", "layout=[..G]"]
    assert main(SHORT + more) == 0
    row = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("episode_return"))
    assert row.split()[-1] == "1.5"
    expected = ebrl.train(
        "gridworld", "enatdac", seeds=[5, 6], steps=200, evaluations=2, alpha=0.001,
        task_options={"layout": ["..G"]},
    )  # fmt: skip
    assert ebrl.load("runs/gridworld_enatdac.ebrl").curves.equals(expected.curves)
    assert Image.open("runs/gridworld_enatdac.png").format == "PNG"


@pytest.mark.parametrize("false", ["false", "False", "no", "No"])
def test_values_are_read_as_in_an_experiments_file(false):
    assert main(["train", "FrozenLake-v1", "nn", "--steps", "5", "--task-option", f"is_slippery={false}"]) == 0
    assert ebrl.load("runs/frozenlake-v1_nn.ebrl").task_options == {"is_slippery": False}


def test_train_never_overwrites_unasked(capsys):
    kept = Path("runs/gridworld_enatdac.png")
    kept.parent.mkdir()
    kept.write_text("mine")
    assert main(SHORT) == 0
    assert Path("runs/gridworld_enatdac_2.ebrl").exists()
    assert main([*SHORT, "--out", "runs/gridworld_enatdac.ebrl"]) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert kept.read_text() == "mine"
    assert main([*SHORT, "--out", "runs/gridworld_enatdac.ebrl", "--overwrite"]) == 0
    assert Image.open(kept).format == "PNG"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("baird q_max --set alpha=1e30 --steps 30", "1 diverged"),
        ("mountain_car sarsa --episodes 2", "episode_length"),
        ("mountain_car sarsa --steps 2", "theta_l1"),
    ],
)
def test_train_reports_other_kinds_of_run(arguments, said, capsys):
    assert main(["train", *arguments.split()]) == 0
    assert said in capsys.readouterr().out


def test_list(capsys):
    assert main(["list"]) == 0
    assert {*TASKS, *COMPILED} <= set(capsys.readouterr().out.split())
    assert main(["list", "stochastic_2", "enatdac"]) == 0
    assert ["hidden", "2"] in map(str.split, capsys.readouterr().out.splitlines())


@pytest.mark.parametrize(
    ("task", "options"),
    [(task, {}) for task in TASKS] + [("stochastic_3", {"random_good_actions": True}), ("ebrl/Blocker-v0", {})],
)
def test_play_draws_every_task(task, options):
    algorithm = "q_max" if task == "baird" else "enatdac"
    ebrl.train(task, algorithm, steps=1, evaluations=0, task_options=options).save("saved.ebrl")
    assert main(["play", "saved.ebrl", "--frames", "2"]) == 0
    assert Image.open("saved.gif").size == (320, 320)


def test_play_shows_the_chosen_run_as_it_shows_its_policy():
    runs = ebrl.train("blocker", "enatdac", seeds=[3, 4], steps=1, evaluations=0)
    runs.save("runs.ebrl")
    runs.policies[1].save("policy.ebrl")
    for arguments in (["runs.ebrl", "--seed", "4"], ["policy.ebrl"], ["runs.ebrl"]):
        assert main(["play", *arguments, "--frames", "3"]) == 0
    assert Path("runs.gif").read_bytes() == Path("policy.gif").read_bytes() != Path("runs_2.gif").read_bytes()
    assert np.ptp(Image.open("runs.gif").convert("L")) > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("trian", "No such command"),
        ("train blocker", "Missing argument"),
        ("train bloker enatdac", "unknown task 'bloker'"),
        ("train blocker natdac", "unknown algorithm"),
        ("train blocker enatdac --seeds 0", "--seeds"),
        ("train blocker enatdac --set alpha", "KEY=VALUE"),
        ("train blocker enatdac --set alpha=[", "cannot read"),
        ("train blocker enatdac --set alpha=[0,001]", "starts with a zero"),
        ("train blocker enatdac --set alpha=1 --set alpha=2", "twice"),
        ("train blocker enatdac --set alpah=1", "alpah: unknown key"),
        ("train blocker enatdac --set steps=1", "steps is not a setting"),
        ("train blocker enatdac --task-option rule=x", "rule"),
        ("train Pendulum-v1 enatdac", "not discrete"),
        ("train CartPole-v1 enatdac --task-option x=1", "unexpected keyword"),
        ("train absent:Task-v0 enatdac", "No module named 'absent'"),
        ("list enatdac", "depend on the task"),
        ("play absent.ebrl", "absent.ebrl"),
        ("reproduce --cores 0", "--cores"),
    ],
)
def test_an_error_is_one_line(arguments, cause, capsys):
    assert main(arguments.split()) != 0
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("Error: ") and cause in line
    assert not list(Path().iterdir())


def test_reproduce_prefers_the_current_folders_workflow_only_if_it_is_ours():
    Path("workflow/rules").mkdir(parents=True)
    Path("Snakefile").touch()
    Path("workflow/rules/common.smk").touch()
    assert workflow_home() != Path.cwd()
    Path("workflow/rules/common.smk").write_bytes((ROOT / "workflow/rules/common.smk").read_bytes())
    assert workflow_home() == Path.cwd()


@pytest.mark.parametrize("own", [["--configfile", "own.yaml"], ["--configfile=own.yaml"]])
def test_quick_goes_with_a_config_file_of_ones_own(own):
    quick = str(workflow_home() / "config/quick.yaml")
    assert snakemake_command(["paper", *own], True, "1", False)[-4:] == [
        "paper",
        "--configfile",
        quick,
        "own.yaml",
    ]
