"""What a NumPy or pathlib user passes works wherever its plain twin does."""

from pathlib import Path
from types import MappingProxyType

import numpy as np
import pandas as pd
import pytest
from support import ROOT, assert_same_runs

import ebrl
from ebrl.cli import main

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@pytest.fixture
def home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("HOME", str(folder := tmp_path_factory.mktemp("home")))
    (folder / "mine.py").write_bytes((ROOT / "examples/vanilla_actor_critic.py").read_bytes())
    return folder


@pytest.mark.parametrize("kind", [str, Path])
def test_a_tilde_is_the_home_folder(home, kind):
    runs = ebrl.train("gridworld", kind("~/mine.py"), steps=9, checkpoint=kind("~/kept"))
    runs.save(kind("~/runs/all"))
    runs.policies[0].save(kind("~/one"))
    assert_same_runs(ebrl.load(kind("~/runs/all")), runs)
    assert ebrl.train("gridworld", kind("~/mine.py"), steps=18, resume=kind("~/kept")).history
    assert {"kept", "runs", "one"} < {file.name for file in home.iterdir()} and not list(Path().iterdir())


def test_the_commands_take_a_tilde_that_the_shell_left(home):
    assert main(["train", "gridworld", "~/mine.py", "--steps", "9", "--set", "hidden=2", "--out=~/first"]) == 0
    assert main(["tune", "gridworld", "~/mine.py", "--steps", "9", "--budget", "4", "--out=~/tuned"]) == 0
    assert (home / "first.png").exists() and "file: mine.py" in (home / "tuned.yaml").read_text()
    assert not list(Path().iterdir())


def test_numpys_values_train_what_pythons_do():
    plain = ebrl.train(
        "octopus", "enatdac", seeds=[3, 4], steps=10, evaluations=2, hidden=3, alpha=0.5, bootstrap_reset=True,
        task_options={"target": (1.0, 2.0), "compartments": 2}, evaluation={"episodes": 1, "step_limit": 3},
    )  # fmt: skip
    boxed = ebrl.train(
        np.str_("octopus"), np.str_("enatdac"), seeds=np.arange(3, 5, dtype=np.uint8), steps=np.float32(10),
        evaluations=np.array(2), hidden=np.int16(3), alpha=np.float32(0.5), bootstrap_reset=np.True_, cores=np.int8(1),
        task_options={"target": np.array([1, 2]), "compartments": np.int64(2)},
        evaluation=MappingProxyType({"episodes": np.int32(1), "step_limit": np.uint8(3)}),
    )  # fmt: skip
    plain.save("plain")
    boxed.save("boxed")
    assert Path("plain").read_bytes() == Path("boxed").read_bytes()
    more = ebrl.train("octopus", "enatdac", steps=np.int64(20), resume=boxed)
    assert more.curves.step.unique().tolist() == [5, 10, 15, 20]


def test_generators_give_seeds():
    def seeds(entropy):
        generators = np.random.default_rng(entropy).spawn(2)
        return ebrl.train("gridworld", "sarsa", seeds=generators, steps=1, evaluations=0).seeds

    assert seeds(0) == seeds(0) and len({*seeds(0), *seeds(1)}) == 4


def test_numpys_values_tune_what_pythons_do():
    def tuned(alpha, epsilon, **given):
        return ebrl.tune("gridworld", "sarsa", space={"alpha": alpha, "glie_visits": epsilon}, **given)

    plain = tuned([0.25, 0.5], {"low": 1, "high": 9}, steps=9, budget=8, first_seed=7)
    for alpha in np.array([0.25, 0.5]), list(np.float32([0.25, 0.5])), pd.Series([0.25, 0.5]):
        bounds = {"low": np.int64(1), "high": np.int8(9)}
        boxed = tuned(alpha, bounds, steps=np.int64(9), budget=np.int64(8), first_seed=np.uint8(7))
        assert repr(boxed) == repr(plain) and boxed.trials.equals(plain.trials)
