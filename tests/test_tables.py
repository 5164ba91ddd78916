"""From sweep to tables and curves, by the workflow's own jobs, with runs that diverge and files that are damaged."""

import contextlib
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from miniature_project import Project

from ebrl.pipeline import jobs
from ebrl.pipeline.plan import Plan
from ebrl.pipeline.result_files import ResultFiles
from ebrl.report import jobs as report_jobs
from ebrl.report.results import Results

# Diverges on the seeds that it is told to. Its weights otherwise stay where they start.
FRAGILE = """
import ebrl

class Fragile(ebrl.Learner):
    class Settings(ebrl.Settings):
        fails_on: list[int] = []

    def setup(self):
        self.policy = self.rbm(4, 0.1)

    def update(self, state, action, reward, next_state):
        if self._seed in self.settings.fails_on:
            self.policy.theta = self.policy.theta * float("nan")
"""
EXPERIMENTS = {
    "bounded": """
task: gridworld
steps: 40
evaluations: 2
score: exact_reward_per_step
algorithms:
  one: {file: fragile.py, fails_on: [[1000], [1]]}
  every: {file: fragile.py, fails_on: [[0, 1, 2, 1000, 1001], [1001, 1000, 2, 1, 0]]}
""",
    "unbounded": """
task: baird
task_options: {mode: sampled}
steps: 2000
evaluations: 2
score: mspbe
algorithms:
  q_max: {alpha: [1e30, 1e40]}
  gq: {alpha: [1e30, 0.001]}
""",
}
TABLES = ["best_settings", "sweep_scores", "final_performance"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project.with_experiments(tmp_path_factory.mktemp("tables"), EXPERIMENTS)
    project.write("config/experiments/fragile.py", FRAGILE)
    with contextlib.chdir(project.folder):
        plan = Plan(Path(), [], [], writes=True)
        for pair in plan.pairs:
            for job in ("sweep", "select", "final"):
                jobs.main(job, plan.file(*pair, "spec.json"), str(plan.cache))
        report_jobs.tables(plan.table_inputs("tables", plan.names())[0], *(f"paper_tables/{t}.csv" for t in TABLES))
        for name in EXPERIMENTS:
            manifest = plan.curve_inputs()[name][0]
            report_jobs.figure("learning_curves", manifest, f"figures/{name}.png", f"paper_tables/{name}.csv")
    return project


def row(project, table, algorithm, metric=None):
    rows = project.table(table).query("algorithm == @algorithm")
    (found,) = (rows[rows.metric == metric] if metric else rows).to_dict("records")
    return pd.Series(found)


def test_a_diverged_tuning_run_is_listed_and_costs_its_setting_the_win(project):
    scores = project.table("sweep_scores").query("algorithm == 'one'")
    assert scores[scores.diverged][["setting", "seed", "score"]].to_numpy().tolist() == [["fails_on=[1000]", 1000, -1]]
    best = row(project, "best_settings", "one")
    assert (best.value, best.settings_tried, best.diverged_tuning_runs) == ("[1]", 2, 0)
    assert best.score == pytest.approx(scores.query("setting == 'fails_on=[1]'").score.mean(), rel=1e-5)


def test_a_diverged_final_run_stays_in_the_mean_at_the_worst_value(project):
    curves = ResultFiles(project / "results/experiments/bounded/one").final().curves
    healthy = curves.query("metric == 'exact_reward_per_step' and step == 40 and seed != 1").value.tolist()
    assert min(healthy) > -1
    found = row(project, "final_performance", "one", "exact_reward_per_step")
    assert (found.runs, found.diverged) == (3, 1)
    values = [*healthy, -1]
    expected = [np.mean(values), np.std(values, ddof=1), min(healthy)]
    assert found[["mean", "sd", "median"]].tolist() == pytest.approx(expected, rel=1e-5)
    assert project.table("bounded").query("algorithm == 'one'").y.iloc[-1] == found["mean"]


def test_every_seed_diverged_on_a_task_with_a_worst_value(project):
    best = row(project, "best_settings", "every")
    assert (best.score, best.diverged_tuning_runs, best.win_share) == (-1, 2, 0.5)
    found = row(project, "final_performance", "every", "exact_reward_per_step")
    assert (found.runs, found.diverged, found["mean"]) == (3, 3, -1)


def test_every_seed_diverged_on_a_task_without_one(project):
    best = row(project, "best_settings", "q_max")
    assert (best.score, best.diverged_tuning_runs) == (np.inf, 2)
    found = row(project, "final_performance", "q_max", "mspbe")
    assert (found.runs, found.diverged, found["median"]) == (3, 3, np.inf)
    assert found[["mean", "sd", "ci_low", "ci_high"]].isna().all()
    assert row(project, "best_settings", "gq").value == "0.001"


@pytest.mark.parametrize(
    ("name", "counts"), [("bounded", {"one": 1, "every": 3}), ("unbounded", {"q_max": 3, "gq": 0})]
)
def test_the_figure_counts_diverged_runs(project, name, counts):
    assert project.table(name).groupby("algorithm").diverged.max().reindex(counts).to_dict() == counts


@pytest.mark.parametrize("kind", ["sweep", "best", "final"])
@pytest.mark.parametrize("damage", ["truncated", "empty", "another algorithm's", "another step's"])
def test_a_damaged_or_foreign_result_is_refused_by_name(project, tmp_path, kind, damage):
    source = project / "results/experiments/unbounded"
    files = ResultFiles(shutil.copytree(source / "gq", tmp_path / "gq"))
    path = files.folder / f"{kind}.ebrl"
    contents = {
        "truncated": path.read_bytes()[:-30],
        "empty": b"",
        "another algorithm's": (source / "q_max" / path.name).read_bytes(),
        "another step's": (source / "gq" / ("sweep.ebrl" if kind == "best" else "best.ebrl")).read_bytes(),
    }
    path.write_bytes(contents[damage])
    with pytest.raises(ValueError, match=f"{kind}.ebrl .*Delete it"):
        getattr(files, kind)()


def test_a_foreign_file_in_the_cache_is_trained_again(project, tmp_path, monkeypatch):
    monkeypatch.chdir(project.copy(tmp_path / "copy").folder)
    for file in Path("results/cache").iterdir():
        shutil.copyfile("results/experiments/unbounded/q_max/final.ebrl", file)
    jobs.main("final", "results/experiments/unbounded/gq/spec.json", "results/cache")
    final = Path("results/experiments/unbounded/gq/final.ebrl")
    assert final.read_bytes() == (project / final).read_bytes()


def test_a_report_refuses_a_spec_that_changed_under_it(project, tmp_path):
    copy = project.copy(tmp_path / "copy")
    copy.edit("results/experiments/unbounded/gq/spec.json", "0.001", "0.002")
    with pytest.raises(ValueError, match="changed after the workflow started"):
        Results(copy / "results/manifests/tables.json")
