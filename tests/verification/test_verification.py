"""`make verify`, on a small finished project whose tables are then altered."""

import contextlib
from pathlib import Path

import pandas as pd
import pytest
from miniature_project import Project, train
from support import ROOT

from ebrl.pipeline.plan import load_plan
from ebrl.replication import jobs as replication_jobs
from ebrl.report import jobs as report_jobs
from ebrl.report.figure_data.curves import curves
from ebrl.report.figure_data.job import joined
from ebrl.report.results import Results
from ebrl.report.tables import TABLES, write_csv
from ebrl.verification.__main__ import main
from ebrl.verification.retraining import sample

EXPERIMENTS = {
    "stochastic_1": """
task: stochastic_1
steps: 2000
evaluations: 2
score: exact_reward_per_step
final_runs: 12
race: {seeds: [1, 1], keep: [2], held_out: 1}
algorithms: {nn: {beta: [0.0005, 0.001, 0.002]}}
""",
    "grid": "task: gridworld\nsteps: 200\nevaluations: 1\nalgorithms: {sarsa: {alpha: [0.1, 0.2]}}",
}
CLAIM_FILES = ["claims.csv", "claims.md", "claims.tex", "claim_comparisons.csv", "claim_runs.csv"]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project.with_experiments(tmp_path_factory.mktemp("verified"), EXPERIMENTS)
    with contextlib.chdir(project.folder):
        plan = load_plan(Path())
        for pair in plan.pairs:
            train(plan, pair, "finalists")
        results, judged = plan.results_of(*plan.names()), plan.finalists_of({"c": {"stochastic_1": ["nn"]}})
        report_jobs.main("tables", *(f"paper_tables/{name}.csv" for name in TABLES), "--from", *results)
        replication_jobs.main("claims", *(f"paper_tables/{name}" for name in CLAIM_FILES), "--from", *judged)
        write_csv(joined(curves(Results(results))), Path("paper_tables/figure_data/all.csv"))
    return project


@pytest.fixture
def project(finished, tmp_path, monkeypatch):
    copy = finished.copy(tmp_path / "copy")
    monkeypatch.chdir(copy.folder)
    return copy


def alter(name, change):
    path = Path(f"paper_tables/{name}.csv")
    change(pd.read_csv(path, dtype=str, keep_default_na=False)).to_csv(path, index=False)


def cell(column, value, where="algorithm == 'nn'"):
    def change(table):
        table.loc[table.query(where).index[0], column] = value
        return table

    return change


def test_an_untouched_run_agrees_to_the_bit(project, capsys):
    main()
    assert "to the bit in all 2 pairs" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "change", "named"),
    [
        ("final_performance", cell("mean", "9"), "stochastic_1/nn, reward_per_step: mean is 9"),
        ("final_performance", lambda table: table.iloc[1:], "is missing"),
        ("final_performance", lambda table: pd.concat([table, table.iloc[:1]]), "is listed twice"),
        ("final_scores", cell("exact_reward_per_step", "9", "seed == '5'"), "final_performance.csv: stochastic_1/nn"),
        ("final_scores", cell("max_abs_theta", "9"), "the same weights give another max_abs_theta"),
        ("final_scores", lambda table: table.iloc[:-1], "does not have the configured seeds"),
        ("best_settings", cell("cross_validated_score", "9"), "cross_validated_score is 9"),
        ("best_settings", cell("score", "9", "algorithm == 'sarsa'"), "grid/sarsa: score is 9"),
        ("best_settings", cell("value", "0.5"), "the winner is not"),
        ("finalists", cell("settings", "{beta: 0}"), "stochastic_1/nn, trained again: the median"),
        ("claims", cell("verdict", "depends on tuning", "id == 'heess_nn_ten_eighths'"), "claims.csv, line 2"),
        ("claim_runs", cell("values", " ".join(["1.25"] * 12)), "claim_runs.csv: stochastic_1/nn"),
        ("figure_data/all", cell("exact_reward_per_step", "9", "series == 'final' and algorithm == 'nn'"), "all.csv"),
        ("final_performance", lambda table: table.drop(columns="sd"), "a table is damaged"),
    ],
)
def test_an_altered_table_is_named(project, name, change, named):
    alter(name, change)
    with pytest.raises(SystemExit, match="These do not match") as ended:
        main()
    assert named in ended.value.code


@pytest.mark.parametrize(("old", "new"), [("[0.1, 0.2]", "[0.1, 0.9]"), ("evaluations: 1", "evaluations: 2")])
def test_tables_of_another_configuration_are_named(project, old, new):
    project.edit("config/experiments/grid.yaml", old, new)
    with pytest.raises(SystemExit, match="grid/sarsa was run under another configuration"):
        main()


def test_other_bits_with_the_same_scores_agree_only_statistically(project, capsys):
    alter("final_scores", lambda table: table.assign(weights="w0"))
    main()
    assert "only statistically in 2 of 2" in capsys.readouterr().out


def test_the_published_sample_has_every_task_and_learner(monkeypatch):
    monkeypatch.chdir(ROOT)
    plan = load_plan(Path())
    tasks = {name: experiment.task for name, experiment in plan.experiments.items()}
    covered, every = ({(tasks[name], learner) for name, learner in pairs} for pairs in (sample(plan), plan.pairs))
    assert covered == every and len(sample(plan)) == len(every)
