"""From sweep to tables, by the workflow's own jobs, with runs that diverge and files that are damaged."""

import contextlib
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from miniature_project import Project, train

import ebrl
from ebrl.pipeline import jobs, result_files
from ebrl.pipeline.plan import load_plan
from ebrl.pipeline.spec import Spec
from ebrl.report import jobs as report_jobs
from ebrl.report.figure_data.curves import curves
from ebrl.report.figure_data.job import joined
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
# Its name and its settings' names are also those of a module, and of the tables' columns.
SCRIPTED = """
import enum, random
import numpy as np
import ebrl

class Habit(enum.Enum):
    steady, stalls = "steady", "stalls"

class Scripted(ebrl.Learner):
    class Settings(ebrl.Settings):
        score: Habit = Habit.steady
        seed: dict[int, float] | None = None

    def setup(self):
        assert random.Random(0)
        self.policy, self.steps = self.linear(), 0

    def update(self, state, action, reward, next_state):
        self.steps += 1

    def act(self, state):  # east reaches the goal
        return np.eye(4)[2 * (self.steps < 20 if self.settings.score is Habit.stalls else self.steps % 2)]
"""
CAR = "task: mountain_car\nepisodes: 30\nevaluations: {}\ntask_options: {{step_limit: 2000}}\nalgorithms: [q_max]"
EXPERIMENTS = {
    "stalling": """
task: gridworld
task_options: {layout: [.G], step_limit: 1000}
steps: 200
evaluation: {episodes: 0, exact: false}
algorithms:
  random: {file: scripted.py, score: [stalls, steady], seed: [null, {1: 2.5}]}
""",
    **{f"seen{count}": CAR.format(count) for count in (1, 7, 10)},
    "brief": "task: gridworld\ntask_options: {layout: [G...]}\nsteps: 9\nevaluations: 1\nevaluation: {step_limit: 2}\n"
    "algorithms: [sarsa]",
    "raced": """
task: gridworld
steps: 300
evaluations: 2
evaluation: {episodes: 1}
score: exact_reward_per_step
race: {seeds: [1, 2], keep: [2], held_out: 2}
algorithms:
  sarsa: {alpha: [0, 0.001, 0.1, 0.5]}
""",
    "ablated": "based_on: raced\nfinalist_runs: 5\nalgorithms: {sarsa: {epsilon: 0.3}}",
    "gridded": "based_on: raced\nalgorithms: {sarsa: {epsilon: [0.2, 0.3]}}",
    "widened": "based_on: raced\nrace: {seeds: [2], keep: [], held_out: 1, widen: 1}\n"
    "algorithms: {sarsa: {alpha: [0.0001, 0.001], gamma: [0.5, 1.0]}}",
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
FILES = ["spec.json", "sweep.ebrl", "best.ebrl", "final.ebrl"]
TABLES = ["best_settings", "sweep_scores", "final_performance", "finalists"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project.with_experiments(tmp_path_factory.mktemp("tables"), EXPERIMENTS)
    project.write("config/experiments/fragile.py", FRAGILE)
    project.write("config/experiments/scripted.py", SCRIPTED)
    with contextlib.chdir(project.folder):
        plan = load_plan(Path())
        for pair in plan.pairs:
            train(plan, pair)
        tables = (f"paper_tables/{name}.csv" for name in TABLES)
        report_jobs.main("tables", *tables, "--from", *plan.results_of(*plan.names()))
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
    curves = ebrl.load(project / "results/experiments/bounded/one/final.ebrl").curves
    healthy = curves.query("metric == 'exact_reward_per_step' and step == 40 and seed != 1").value.tolist()
    assert min(healthy) > -1
    found = row(project, "final_performance", "one", "exact_reward_per_step")
    assert (found.runs, found.diverged) == (3, 1)
    values = [*healthy, -1]
    expected = [np.mean(values), np.std(values, ddof=1), min(healthy)]
    assert found[["mean", "sd", "median"]].tolist() == pytest.approx(expected, rel=1e-5)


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
def test_a_figures_data_counts_diverged_runs(project, name, counts):
    results = Results(path for each in counts for path in (project / "results/experiments" / name / each).iterdir())
    table = joined(curves(results)).query("series == 'final'")
    assert table.groupby("algorithm").diverged.sum().to_dict() == counts


def test_the_last_tenth_does_not_depend_on_the_evaluations(project):
    runs = ebrl.train("mountain_car", "q_max", seeds=range(3), episodes=30, evaluations=30, alpha=0.1,
                      task_options={"step_limit": 2000})  # fmt: skip
    expected = runs.curves.query("metric == 'episode_length' and episode > 27").value.mean()
    table = project.table("final_performance").query("task == 'mountain_car' and metric == 'episode_length'")
    assert table["mean"].tolist() == pytest.approx([expected] * 3, rel=1e-5)


def test_a_setting_that_has_stalled_has_no_score_and_loses(project):
    scores = project.table("sweep_scores").query("experiment == 'stalling'")
    assert scores.score.isna().tolist() == [True] * 4 + [False] * 4
    assert scores.setting.unique()[:2].tolist() == ["score=stalls seed=null", "score=stalls seed={1: 2.5}"]
    assert set(scores.seed) == {1000, 1001}
    assert ebrl.load(project / "results/experiments/stalling/random/final.ebrl").settings["score"] == "steady"


def test_the_optimum_is_that_of_the_episodes_measured(project):
    """The starts are 1, 2 and 3 steps from the goal: the returns are 2, 1 and 0, or -2 when cut after two steps."""
    best = project.table("final_performance").query("experiment == 'brief'").set_index("metric").optimum
    assert (best.episode_return, best.exact_reward_per_step) == pytest.approx((1 / 3, 3 / 6), rel=1e-5)


def test_a_race_lists_the_runs_that_it_made_and_scores_its_winner_on_held_out_seeds(project):
    scores = project.table("sweep_scores").query("experiment == 'raced'")
    assert scores.groupby("seed").size().to_dict() == {1000: 4, 1001: 2, 1002: 2, 1003: 1, 1004: 1}
    [best] = project.table("best_settings").query("experiment == 'raced'").itertuples()
    own = scores[scores.setting == f"alpha={best.value}"].score
    assert (best.score, best.cross_validated_score) == pytest.approx((own[:3].mean(), own[3:].mean()), rel=1e-5)


def test_an_ablation_runs_at_each_finalist_on_seeds_of_its_own(project):
    folder = project / "results/experiments/ablated/sarsa"
    with contextlib.chdir(project.folder):
        train(load_plan(Path()), ("ablated", "sarsa"), "finalists")
    winner, second = (each.runs for each in Results(folder.iterdir()).finalists("ablated", "sarsa"))
    raced = project.table("finalists").query("experiment == 'raced'").settings.tolist()
    assert [f'{{"alpha": {runs.settings["alpha"]}}}' for runs in (winner, second)] == raced
    assert winner.settings["epsilon"] == second.settings["epsilon"] == 0.3
    assert winner.seeds[:3] == [0, 1, 2] and len({*winner.seeds, *second.seeds}) == 10
    final = ebrl.load(folder / "final.ebrl").curves.query("metric == 'exact_reward_per_step'")
    assert [point.value for each in winner.outcomes[:3] for point in each.points] == final.value.tolist()


def test_an_experiment_does_not_inherit_a_race(project):
    assert project.table("sweep_scores").query("experiment == 'gridded'").seed.tolist() == [1000, 1001] * 2


def test_a_widened_race_steps_past_its_leaders_edge_but_not_past_a_settings_range(project):
    tried = set(project.table("sweep_scores").query("experiment == 'widened'").setting)
    [extra] = {each for each in tried if "alpha=0.01 " in each}
    best = project.table("best_settings").query("experiment == 'widened'")
    assert " ".join(best.parameter + "=" + best.value) == extra and best.on_grid_edge.iloc[0]
    assert not any("gamma=2" in each for each in tried)


def test_an_unknown_metric_is_refused(project):
    results = Results((project / "results/experiments/raced/sarsa").iterdir())
    for metric in ("reward_per_stpe", "mspbe"):
        with pytest.raises(ValueError, match=f"no metric '{metric}'"):
            results.curves("raced", "sarsa", metric)


@pytest.mark.parametrize("kind", ["sweep", "best", "final"])
@pytest.mark.parametrize("damage", ["truncated", "empty", "another algorithm's", "another step's"])
def test_a_damaged_or_foreign_result_is_refused_by_name(project, tmp_path, kind, damage):
    source = project / "results/experiments/unbounded"
    path = Path(shutil.copy(source / f"gq/{kind}.ebrl", tmp_path))
    contents = {
        "truncated": path.read_bytes()[:-30],
        "empty": b"",
        "another algorithm's": (source / "q_max" / path.name).read_bytes(),
        "another step's": (source / "gq" / ("sweep.ebrl" if kind == "best" else "best.ebrl")).read_bytes(),
    }
    path.write_bytes(contents[damage])
    with pytest.raises(ValueError, match=f"{kind}.ebrl .*Delete it"):
        getattr(result_files, f"read_{kind}")(path, Spec.read(source / "gq/spec.json").digest)


def test_a_foreign_file_in_the_cache_is_trained_again(project, tmp_path, monkeypatch):
    monkeypatch.chdir(project.copy(tmp_path / "copy").folder)
    for file in Path("results/cache").glob("*/*"):
        shutil.copyfile("results/experiments/unbounded/q_max/final.ebrl", file)
    spec, _, best, final = (Path("results/experiments/unbounded/gq", name) for name in FILES)
    jobs.main("final", str(spec), str(final), str(best))
    assert final.read_bytes() == (project / final).read_bytes()


def test_a_report_refuses_a_spec_that_changed_under_it(project, tmp_path):
    copy = project.copy(tmp_path / "copy")
    copy.edit("results/experiments/unbounded/gq/spec.json", "0.001", "0.002")
    with pytest.raises(ValueError, match="other code or settings made it"):
        Results((copy / "results/experiments/unbounded/gq").iterdir()).runs("unbounded", "gq")
