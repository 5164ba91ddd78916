import runpy

import numpy as np
import pytest
from miniature_project import Project
from support import ROOT, final

import ebrl
from ebrl.api.defaults import published

SCRIPT = ROOT / "scripts/copy_defaults.py"


def test_the_defaults_are_the_published_winners():
    assert published() == runpy.run_path(str(SCRIPT))["published_defaults"](), "run `make defaults`"


@pytest.mark.parametrize("algorithm", ["enatdac", "eqnac"])
@pytest.mark.parametrize(("task", "nearly_optimal"), [("stochastic_3", 3.1), ("gridworld", -0.2)])
def test_the_defaults_solve_the_papers_small_tasks(task, nearly_optimal, algorithm):
    runs = ebrl.train(task, algorithm, seeds=range(9), evaluations=1)
    assert np.median(final(runs, "exact_reward_per_step")) > nearly_optimal


def test_train_uses_them_for_whatever_is_left_out():
    runs = ebrl.train("stochastic_1", "enatdac", evaluations=1, beta=0.00123)
    winner = published()["stochastic_1"]["winners"]["enatdac"] | {"beta": 0.00123}
    assert {name: runs.settings[name] for name in winner} == winner
    assert set(runs.curves.step) == {20_000}


def test_eppo_has_the_length_and_winner_of_its_own_experiment_and_of_no_other(tmp_path, monkeypatch):
    experiments = {
        "blocker": "{task: blocker, steps: 60, evaluations: 2, algorithms: [nn]}",
        "gridworld": "{task: gridworld, steps: 40, evaluations: 1, algorithms: [nn]}",
        "eppo_blocker": "{task: blocker, steps: 90, evaluations: 3, algorithms: [eppo]}",
        "eppo_blocker_independent": "{based_on: eppo_blocker, steps: 30}",
    }
    project, header = Project.with_experiments(tmp_path, experiments), "experiment,algorithm,parameter,value\n"
    project.write("paper_tables/best_settings.csv", header + "blocker,nn,beta,0.004\n")
    studies = "eppo_blocker,eppo,gamma,0.25\neppo_blocker_independent,eppo,hidden,0\n"
    project.write("paper_tables/extra/best_settings.csv", header + studies)
    defaults = runpy.run_path(str(SCRIPT))["published_defaults"](tmp_path)
    monkeypatch.setattr("ebrl.api.defaults.published", lambda: defaults)

    def used(task, algorithm, *names, **given):
        runs = ebrl.train(task, algorithm, evaluation={"episodes": 1}, **given)
        return sorted(set(runs.curves.step)), *(runs.settings[name] for name in names)

    assert used("blocker", "EPPO", "gamma", "hidden") == ([30, 60, 90], 0.25, 4)
    assert used("blocker", "eppo", "gamma", steps=12) == ([4, 8, 12], 0.25)
    assert used("blocker", "nn", "beta") == ([30, 60], 0.004)
    assert used("gridworld", "eppo", "gamma") == ([40], 0.99)
    assert used("CartPole-v1", "eppo", "gamma", steps=10, evaluations=1) == ([10], 0.99)
