"""The examples in the docs. test_packaging.py runs the workflow that extending.md shows."""

import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest
from doc_examples import DOCS, follow

import ebrl
from ebrl.cli import main
from ebrl.learners.heess.layered_settings import DISCOUNTED


@pytest.mark.parametrize("page", ["api.md", "extending.md", "research.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    scripts, commands = follow(page, tmp_path)
    assert scripts and commands
    for script in scripts:
        exec(script, {})
    for program, *arguments in commands:
        if arguments[0] == "reproduce":
            subprocess.run([Path(sys.executable).with_name(program), *arguments, "--dry-run"], check=True)
        else:
            assert main(arguments) == 0


def test_the_reference_has_every_public_name():
    runs = ebrl.train("gridworld", "q_max", steps=1, evaluations=0)
    names = [*ebrl.__all__, *dir(runs), *dir(ebrl.Policy), *vars(ebrl.Learner), *ebrl.Settings.model_fields]
    names += [name for name in gymnasium.registry if name.startswith("ebrl/")]
    text = (DOCS / "api.md").read_text("utf-8")
    assert not [name for name in names if name[0] != "_" and not re.search(rf"[`.]{name}[`(]", text)]


def test_the_stated_defaults_are_the_real_ones():
    stated = {}
    for names, values in re.findall(r"^\| (`.*?) \| (.*?) \|", (DOCS / "extending.md").read_text("utf-8"), re.M):
        stated |= zip(names.replace("`", "").split(", "), values.split(", "), strict=True)
    settings = ebrl.train("CartPole-v1", "enatdac", steps=1, evaluations=0).settings
    assert stated.keys() >= DISCOUNTED.keys()
    assert stated == {name: str(settings[name]).lower() for name in stated}
