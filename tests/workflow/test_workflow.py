"""The real workflow on a tiny project: what reruns when, and what survives an interruption."""

import fcntl
import json
import os
import resource
import shlex
import shutil
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from miniature_project import Project, files_made, rules_in, snakemake_command

import ebrl

# Has a figure of its own in the paper.
GRIDWORLD = """
task: gridworld
steps: 400
evaluations: 2
score: exact_reward_per_step
algorithms:
  enatdac: {alpha: [0.001, 0.1]}
"""
# A user's experiment and algorithm, which no rule names.
MINE = """
task: stochastic_1
steps: 200
evaluations: 2
score: exact_reward_per_step
algorithms:
  my learner: {file: mine.py, rate: [0.01, 0.1]}
  esarsa:
"""
LEARNER = """
import fcntl, os, time
import ebrl

class Mine(ebrl.Learner):
    class Settings(ebrl.Settings):
        rate: float = 0.1

    def setup(self):
        self.policy = self.rbm(4, 0.1)

    def update(self, state, action, reward, next_state):
        if self.settings.rate == 0.1 and os.path.exists("hold"):  # lets a test catch a job half way
            with open("hold") as file:
                fcntl.flock(file, fcntl.LOCK_EX)
                open("held", "w").close()
                time.sleep(600)
        if os.path.exists("fail"):
            int("the user's own mistake")
        self.policy.theta = self.policy.theta + self.settings.rate * reward * self.policy.features(state, action)
"""
NOTEBOOK = """
# %%
import pandas as pd
pd.read_csv("../paper_tables/final_performance.csv")
"""
GRID_FILE, GRID_RESULTS = "config/experiments/gridworld.yaml", "results/experiments/gridworld/enatdac"
GRID_FIGURE, TABLE = "figures/heess_b_2.png", "paper_tables/final_performance.csv"
NOTHING = "Nothing to be done"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """After one undisturbed run on two cores, without a display. Tests that change anything take a copy."""
    folder = tmp_path_factory.mktemp("workflow") / "l'été à Zürich"
    project = Project.with_experiments(folder, {"gridworld": GRIDWORLD, "2024 trial": MINE})
    project.add_workflow()
    project.write("config/experiments/mine.py", LEARNER)
    project.write("workflow/notebooks/summary.py", NOTEBOOK)
    project.snakemake()
    return project


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "une copie accentuée")


def wait_for(condition):
    deadline = time.monotonic() + 300  # only so that a fault cannot hang the suite
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_new_experiment_and_a_python_algorithm_need_no_rule(finished):
    for name in ("best_settings", "sweep_scores", "final_performance", "figure_data/2024 trial_curves"):
        assert "my learner" in set(finished.table(name).query("experiment == '2024 trial'").algorithm), name
    assert {"figures/extra/2024 trial_curves.png", GRID_FIGURE, "notebooks/summary.ipynb"} <= finished.outputs().keys()
    assert set(finished.table("sweep_scores").seed) == {1000, 1001}
    runs = ebrl.load(finished / GRID_RESULTS / "final.ebrl")
    best = finished.table("best_settings").query("experiment == 'gridworld'")
    assert (runs.seeds, runs.settings["alpha"]) == ([0, 1, 2], best.value.item())


def test_a_second_run_does_nothing(finished):
    other_spelling = Path(sys.executable).with_name("python3" if sys.executable.endswith("python") else "python")
    assert NOTHING in finished.run(other_spelling, *snakemake_command()[1:])


def test_dates_comments_spellings_and_snakemakes_records_do_not_matter(project):
    for file in [*(project / "src").rglob("*.py*"), *(project / "config/experiments").iterdir(), project / "Snakefile"]:
        file.touch()
    for name in ("config/config.yaml", "config/experiments/mine.py", "src/ebrl/training/batches.py"):
        project.append(name)
    project.edit("src/ebrl/report/tables.py", "The tables of", "Tables of")
    retyped = GRIDWORLD.replace("0.001", "1e-3").replace("enatdac", "ENATDAC").replace("400", "4e2  # short")
    project.write(GRID_FILE, "\ufeff" + retyped.replace("\n", "\r\n"))
    assert NOTHING in project.snakemake()


def test_editing_a_plot_redraws_only_its_figure(project):
    project.append("workflow/scripts/heess_b_2.py")
    assert rules_in(project.snakemake("--dry-run")) == {"heess_b_2"}


def test_editing_a_task_retrains_only_its_experiments(project):
    project.append("src/ebrl/tasks/heess/gridworld.py", "EDITED = True\n")
    before = project.cached()
    made = files_made(project.snakemake(TABLE))
    assert "gridworld/enatdac/sweep.ebrl" in made and "2024 trial" not in made
    assert len(project.cached() - before) == 3  # two settings, and the final runs


def test_editing_the_selection_chooses_again_without_a_new_sweep(project):
    old, before = ebrl.load(project / GRID_RESULTS / "final.ebrl"), project.cached()
    project.edit("src/ebrl/tuning/selection.py", "-1 if lower_is_better else 1", "1 if lower_is_better else -1")
    project.snakemake(f"{GRID_RESULTS}/final.ebrl")
    assert ebrl.load(project / GRID_RESULTS / "final.ebrl").settings["alpha"] != old.settings["alpha"]
    assert len(project.cached() - before) == 1


def test_a_new_grid_value_trains_alone_and_taking_it_out_restores_every_byte(project, finished):
    before = project.cached()
    project.edit(GRID_FILE, "[0.001, 0.1]", "[0.1, 0, 0.001]")  # in another order, too
    project.snakemake(TABLE)
    assert [ebrl.load(project / "results/cache" / name).settings["alpha"] for name, _ in project.cached() - before] == [
        0
    ]
    assert "alpha=0.0" in set(project.table("sweep_scores").setting)

    before = project.cached()
    shutil.rmtree(project / ".snakemake")
    project.write(GRID_FILE, GRIDWORLD)
    os.utime(project / GRID_FILE, (0, 0))
    project.snakemake(TABLE)
    assert (project.outputs(), project.cached()) == (finished.outputs(), before)


def test_an_edited_pyx_stops_snakemake_and_make_rebuilds_whatever_its_date(project):
    # This Python only records the call that would compile.
    project.write(".venv/bin/python", f'#!/bin/sh\n[ "$2" = pip ] && echo pip ran || exec "{sys.executable}" "$@"\n')
    (project / ".venv/bin/python").chmod(0o755)
    for name in ("requirements.txt", "CMakeLists.txt", "pyproject.toml", ".venv/installed", ".venv/compiled"):
        project.write(name, "")
    assert "pip ran" not in project.run("make", "setup")

    project.append("src/ebrl/learners/heess/enatdac.pyx")
    os.utime(project / "src/ebrl/learners/heess/enatdac.pyx", (0, 0))
    assert "`make setup`" in only_error(project.snakemake(succeeds=False))
    assert "pip ran" in project.run("make", "setup")


def test_more_seeds_train_only_the_new_ones_and_give_the_bytes_of_a_single_run(project):
    final, before = project / GRID_RESULTS / "final.ebrl", project.cached()
    project.write(GRID_FILE, GRIDWORLD + "final_runs: 5")
    project.snakemake(f"{GRID_RESULTS}/final.ebrl")
    assert [ebrl.load(project / "results/cache" / name).seeds for name, _ in project.cached() - before] == [[3, 4]]
    joined, before = final.read_bytes(), project.cached()
    project.snakemake(f"{GRID_RESULTS}/final.ebrl", "--forceall")
    trained = [ebrl.load(project / "results/cache" / name).seeds for name, _ in project.cached() - before]
    assert sorted(trained) == [[0, 1, 2, 3, 4], [1000, 1001], [1000, 1001]]
    assert final.read_bytes() == joined


def test_a_dry_run_shows_what_is_stale_and_changes_nothing(project):
    def dates():
        return {file: file.stat().st_mtime_ns for file in (project / "results").rglob("*")}

    before = dates()
    project.edit(GRID_FILE, "steps: 400", "steps: 800")
    assert {"sweep", "final_runs", "heess_b_2", "tables"} <= rules_in(project.snakemake("--dry-run"))
    assert dates() == before


def test_dropping_an_algorithm_reaches_the_figures_without_snakemakes_records(project):
    project.edit("config/experiments/2024 trial.yaml", "  esarsa:\n", "")
    assert {"learning_curves", "tables"} <= rules_in(project.snakemake("--dry-run"))


def test_a_typo_in_a_rule_is_named(project):
    project.edit("workflow/rules/figure_data.smk", 'results_of("gridworld"', 'results_of("gridwrold"')
    assert "unknown experiment 'gridwrold'" in project.snakemake("--dry-run", succeeds=False)


@pytest.mark.parametrize("name", ["config.json", TABLE])
def test_out_never_replaces_a_users_file(project, name):
    project.write(f"thesis/{name}", "{}")
    assert f"thesis/{name} is not from an earlier run" in project.snakemake("--config", "out=thesis", succeeds=False)
    assert (project / "thesis" / name).read_text() == "{}"


def test_what_a_users_code_prints_stays_out_of_the_graph(project):
    project.append("config/experiments/mine.py", "print('ready')\n")
    command = shlex.join(snakemake_command("--dag", "dot"))
    assert project.run("sh", "-c", f"{command} 2>/dev/null").startswith("digraph")


def test_it_runs_where_files_cannot_be_locked_and_beside_a_module_named_like_pythons(project):
    project.append("src/sitecustomize.py", "import fcntl\ndef flock(*_): raise OSError(38, 'no')\nfcntl.flock = flock")
    project.write("random.py", "raise SystemExit('not the standard module')")
    (project / GRID_RESULTS / "best.ebrl").unlink()
    command = sys.executable, "-P", *snakemake_command(f"{GRID_RESULTS}/best.ebrl")[1:]
    assert "cannot lock results/.lock" in project.run(*command)


def only_error(output):
    lines = [line for line in output.splitlines() if not line.startswith(("Using ", "Config file"))]
    assert len(lines) == 1 and lines[0].startswith("Error: "), output
    return lines[0]


def test_a_fault_in_a_config_file_stops_everything_with_one_line(project, finished):
    project.write("mine.yaml", "\ufefffinal_runs: 2\r\nfinal_runs: 4\r\n")  # Snakemake itself accepts this
    output = project.snakemake("--configfile", "mine.yaml", succeeds=False)
    assert only_error(output) == "Error: mine.yaml, line 2: final_runs is given twice"
    assert project.outputs() == finished.outputs()


def test_a_custom_run_leaves_the_published_outputs_alone(project, finished):
    changes = "changes={2024 trial: {algorithms: {ESARSA: {beta: 1e-3, bootstrap_reset: false}}}}"
    project.snakemake("--config", "algorithms=ESARSA", "final_runs=2", "out=figures/..", changes)
    performance = project.table("final_performance", "results/custom")
    assert (set(performance.algorithm), set(performance.runs)) == ({"esarsa"}, {2})
    saved = json.loads((project / "results/custom/config.json").read_bytes())
    assert saved["config"]["final_runs"] == 2
    assert saved["experiments"]["2024 trial"]["algorithms"]["esarsa"] == {"beta": 0.001, "bootstrap_reset": False}
    assert project.outputs() == finished.outputs()
    assert NOTHING in project.snakemake()


def test_a_quick_run_has_the_same_jobs_and_writes_only_its_own_folder(project):
    made = files_made(project.snakemake("--dry-run", "--configfile", "config/quick.yaml")).split(", ")
    assert all(name.startswith("results/quick/") for name in made)
    assert project.outputs().keys() <= {name.removeprefix("results/quick/") for name in made}


def test_a_foreign_result_is_refused_by_name_and_made_again_once_deleted(project, finished):
    final = project / GRID_RESULTS / "final.ebrl"
    shutil.copyfile(project / "results/experiments/2024 trial/esarsa/final.ebrl", final)
    output = project.snakemake(TABLE, succeeds=False)
    assert f"Error: {GRID_RESULTS}/final.ebrl" in output and "Delete it" in output and "Traceback" not in output
    final.unlink()
    for file in (project / "results/cache").glob("*/*"):
        os.truncate(file, file.stat().st_size // 2)
    project.snakemake(TABLE)
    assert project.outputs() == finished.outputs()


def test_an_error_in_a_users_algorithm_keeps_its_traceback(project):
    project.write("fail", "")
    job = (
        "-m",
        "ebrl.pipeline.jobs",
        "sweep",
        "spec=results/experiments/2024 trial/my learner/spec.json",
        "cache=c",
        "out=o",
    )
    assert 'mine.py", line' in project.run(sys.executable, *job, succeeds=False)


def test_a_full_disk_is_one_line_and_the_next_run_carries_on(project, finished):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    (project / GRID_FIGURE).unlink()
    no_bytecode = "env", "PYTHONDONTWRITEBYTECODE=1"  # Python would leave its own files cut short
    output = project.run(*no_bytecode, *snakemake_command(GRID_FIGURE), succeeds=False, preexec_fn=limit_files)
    assert "Error: [Errno 27] File too large" in output and "Traceback" not in output
    assert project.outputs().items() < finished.outputs().items()
    project.snakemake(GRID_FIGURE)
    assert project.outputs() == finished.outputs()


def test_a_fresh_clone_that_is_killed_half_way_ends_with_the_same_bytes_on_one_core(project, finished):
    shutil.rmtree(project / "results")
    for name in project.outputs():
        project.write(name, "committed, and newer than any source")
    project.write("hold", "")
    with project.start(*snakemake_command(), start_new_session=True) as first:
        try:
            wait_for(lambda: (project / "held").exists() or first.poll() is not None)
            assert "another run is using this folder" in only_error(project.snakemake(succeeds=False))
            first.kill()  # Snakemake alone, which leaves its jobs without a parent
            wait_for(lambda: not is_locked(project / "hold"))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(first.pid, signal.SIGKILL)
    (project / "hold").unlink()
    kept = project.cached()
    assert any(ebrl.load(project / "results/cache" / name).settings.get("rate") == 0.01 for name, _ in kept)

    dies_writing = "from ebrl.storage.writing import *\nwith replacing('figures/x.png') as f: f.touch(); os._exit(9)"
    project.run(sys.executable, "-c", dies_writing, succeeds=False)
    assert project.outputs().keys() - finished.outputs().keys()

    project.snakemake(cores=1)
    assert project.outputs() == finished.outputs()
    assert kept <= project.cached()


def is_locked(path):
    with path.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def test_ctrl_c_ends_a_compiled_run_that_would_take_days(project):
    project.edit(GRID_FILE, "steps: 400", "steps: 1e12")
    log = project / GRID_RESULTS / "sweep.log"
    log.unlink()

    def as_in_a_terminal():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with project.start(*snakemake_command(f"{GRID_RESULTS}/sweep.ebrl"), preexec_fn=as_in_a_terminal) as run:
        try:
            wait_for(lambda: log.exists() and "training" in log.read_text())
            os.killpg(run.pid, signal.SIGINT)
            assert "Traceback" not in run.communicate(timeout=300)[0]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)
    assert not (project / GRID_RESULTS / "sweep.ebrl").exists()


def test_snakemakes_report_holds_the_figures(finished, tmp_path):
    finished.snakemake("--report", str(tmp_path / "report.html"))
    assert "heess_b_2.png" in (tmp_path / "report.html").read_text(encoding="utf-8")
