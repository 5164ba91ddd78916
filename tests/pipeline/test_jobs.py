"""The training jobs and their cache, in this process."""

import itertools
import sys
from pathlib import Path

import pytest
from miniature_project import Project, train

import ebrl
from ebrl.pipeline import cache, folders, jobs
from ebrl.pipeline.plan import load_plan
from ebrl.pipeline.processes import run_job
from ebrl.pipeline.result_files import read_finalists, read_sweep
from ebrl.pipeline.threads import Threads

FILE, PAIR = "config/experiments/trial.yaml", ("trial", "enatdac")
TRIAL = """
task: gridworld
steps: 400
evaluations: 2
score: exact_reward_per_step
algorithms:
  enatdac: {alpha: [0.001, 0.1]}
"""
RACE = "race: {seeds: [2, 2], keep: [2], held_out: 1, finalists: 2}\nfinalist_runs: 5\n"
FOLDER = Path("results/experiments/trial/enatdac")


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project.with_experiments(tmp_path, {"trial": TRIAL})


@pytest.fixture
def calls(monkeypatch):
    """The (alpha, seed) of the runs of each call to training that has any."""
    found, real = [], cache.train_on_cores

    def noting(protocol, runs, *rest, **options):
        if runs:
            found.append([(run.settings.alpha, run.seed) for run in runs])
        return real(protocol, runs, *rest, **options)

    monkeypatch.setattr(cache, "train_on_cores", noting)
    return found


def trained(project, text, last="final"):
    project.write(FILE, text)
    train(load_plan(Path()), PAIR, last)
    return {file.name: file.read_bytes() for file in FOLDER.iterdir()}


def test_a_new_grid_value_trains_alone_and_taking_it_out_restores_every_byte(project, calls):
    first = trained(project, TRIAL)
    calls.clear()
    trained(project, TRIAL.replace("[0.001, 0.1]", "[0.1, 0, 0.001]"))
    assert calls == [[(0, 1000), (0, 1001)]]
    assert trained(project, TRIAL) == first and len(calls) == 1


def test_more_seeds_train_only_the_new_ones_and_give_the_bytes_of_a_single_run(project, calls):
    trained(project, TRIAL)
    joined = trained(project, TRIAL + "final_runs: 5")
    assert [seed for _, seed in calls[-1]] == [3, 4]
    Path("results/cache").rename("results/old")
    assert trained(project, TRIAL + "final_runs: 5") == joined


def test_a_round_and_the_finalists_each_train_in_one_call_and_measure_only_the_score(project, calls):
    trained(project, TRIAL + RACE, "finalists")
    assert list(map(len, calls)) == [4, 4, 1, 3, 2 + 5]
    final, spec = ebrl.load(FOLDER / "final.ebrl"), load_plan(Path()).spec(*PAIR)
    winner, second = read_finalists(FOLDER / "finalists.ebrl", spec.digest)
    assert (winner.seeds, second.seeds) == (spec.finalist_seeds(0), spec.finalist_seeds(1))
    assert list(winner.curves.metrics) == list(second.curves.metrics) == [spec.score]
    curves = final.curves.query("metric == @spec.score and step == 400")
    assert winner.scores(spec.score)[:3] == curves.value.tolist()

    request = cache.Request(spec.scored.settings({"alpha": 0.001}), spec.tuning_seeds[:2])
    [fully_measured] = cache.Cache(Path("other"), FOLDER).runs(spec.scored, [request])
    assert read_sweep(FOLDER / "sweep.ebrl", spec.digest).scores[0, :2].tolist() == fully_measured.scores(spec.score)


def test_two_threads_give_the_bytes_of_one(project):
    alone = trained(project, TRIAL + RACE)
    Path("results/cache").rename("results/old")
    spec, best = str(FOLDER / "spec.json"), str(FOLDER / "best.ebrl")
    jobs.main("sweep", spec, "sweep.ebrl", "--cores", "2")
    jobs.main("final", spec, "final.ebrl", best, "--cores", "2")
    assert all(Path(name).read_bytes() == alone[name] for name in ("sweep.ebrl", "final.ebrl"))


def test_runs_are_saved_as_they_end(project, monkeypatch):
    real, saved = cache.train_on_cores, []

    def watching(*arguments, **options):
        for each in real(*arguments, **options):
            yield each
            saved.append(len(project.cached()))

    monkeypatch.setattr(cache, "train_on_cores", watching)
    monkeypatch.setattr(cache.time, "monotonic", itertools.count(step=2).__next__)
    trained(project, TRIAL)
    assert saved[:4] == [1, 2, 3, 4]


FRAGILE = """
import ebrl

class Fragile(ebrl.Learner):
    class Settings(ebrl.Settings):
        fails_on: int = -1

    def setup(self):
        self.policy = self.rbm(2, 0.1)

    def update(self, *_):
        if self._seed == self.settings.fails_on:
            raise ArithmeticError("slip")
"""


def train_fragile(project, fails_on):
    project.write("config/experiments/fragile.py", FRAGILE)
    algorithm = f"fragile: {{file: fragile.py, fails_on: {fails_on}}}"
    project.write(FILE, TRIAL.replace("enatdac: {alpha: [0.001, 0.1]}", algorithm))
    train(load_plan(Path()), ("trial", "fragile"))


def test_a_tuning_run_that_raises_fails_alone_and_ranks_last(project, capsys):
    train_fragile(project, [1000, 5])
    assert ebrl.load("results/experiments/trial/fragile/final.ebrl").settings["fails_on"] == 5
    assert "The run of seed 1000 failed: ArithmeticError('slip')" in capsys.readouterr().out


def test_a_final_run_that_raises_stops_the_job_once_the_others_are_saved(project):
    with pytest.raises(ArithmeticError):
        train_fragile(project, 0)
    assert sorted(seed for name, _ in project.cached() for seed in ebrl.load(f"results/cache/{name}").seeds) == [1, 2]


def test_settings_that_can_share_lanes_are_neighbours(project, calls):
    trained(project, TRIAL.replace("0.1]}", "0.1], hidden: [2, 4]}"))
    assert [alpha for alpha, _ in calls[0]] == [0.001, 0.001, 0.1, 0.1] * 2


def test_only_a_job_that_would_bound_the_run_gets_threads(project):
    project.write("workflow/costs.yaml", Path(__file__).parents[2].joinpath("workflow/costs.yaml").read_text())
    project.write("config/experiments/long.yaml", TRIAL.replace("400", "1e9"))
    threads = Threads(load_plan(Path()), 8)
    assert threads("sweep.ebrl", "long", "enatdac") >= 8 and threads("sweep.ebrl", *PAIR) == 1


def test_an_error_in_a_users_code_keeps_its_traceback_and_one_of_the_system_is_a_line(project, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    monkeypatch.setattr("gc.freeze", lambda: None)
    with pytest.raises(ValueError, match="invalid literal"):
        run_job(lambda: int("the user's own mistake"), [])
    with pytest.raises(SystemExit, match=r"^Error: \[Errno 2\]"):
        run_job(jobs.main, ["sweep", "absent.json", "out"])


@pytest.mark.parametrize("name", ["config.json", "paper_tables/final_scores.csv"])
def test_out_never_replaces_a_users_file(project, name):
    project.write(f"thesis/{name}", "{}")
    plan = load_plan(Path(), [], ["out=thesis"])
    with pytest.raises(ValueError, match=f"thesis/{name} is not from an earlier run"):
        folders.protect_users_files(plan, ["thesis/paper_tables/final_scores.csv"])
