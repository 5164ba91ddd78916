"""The real workflow on a tiny project: what reruns when, and what survives an interruption."""

import fcntl
import json
import os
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
        self.policy.theta = self.policy.theta + self.settings.rate * reward * self.policy.features(state, action)
"""
# A user's environment, in folders without __init__.py, that reads a file which no option names.
PRIZE = """
import os
from pathlib import Path
import gymnasium
from .rewards import FACTOR

class Prize(gymnasium.Env):
    observation_space, action_space = gymnasium.spaces.Discrete(1), gymnasium.spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        return 0, {}

    def step(self, action):
        prize = float(Path(__file__).with_name("prize.txt").read_text())
        return 0, FACTOR * prize + os.path.exists("bonus"), True, False, {}  # the bonus cannot be observed

gymnasium.register("Prize-v0", Prize)
"""
PRIZE_FILE = "config/experiments/prize.yaml"
PRIZES = "task: lab.envs.prize:Prize-v0\nstudy: true\nsteps: 20\nevaluations: 1\nalgorithms: {sarsa: {alpha: 0.1}}"
PRIZE_TABLE = "paper_tables/extra/final_performance.csv"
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
    project = Project.with_experiments(folder, {"gridworld": GRIDWORLD, "2024 trial": MINE, "prize": PRIZES})
    project.add_workflow()
    project.write("config/experiments/mine.py", LEARNER)
    for name, text in {"prize.py": PRIZE, "rewards.py": "FACTOR = 1", "prize.txt": "1"}.items():
        project.write(f"lab/envs/{name}", text)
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


def test_dates_comments_spellings_and_snakemakes_records_do_not_matter(project):
    for file in [*(project / "src").rglob("*.py*"), *(project / "config/experiments").iterdir(), project / "Snakefile"]:
        file.touch()
    for name in ("config/config.yaml", "config/experiments/mine.py", "src/ebrl/training/batches.py"):
        project.append(name)
    project.edit("src/ebrl/pipeline/cache.py", "Finished runs, in", "Runs, in")
    retyped = GRIDWORLD.replace("0.001", "1e-3").replace("enatdac", "ENATDAC").replace("400", "4e2  # short")
    project.write(GRID_FILE, "\ufeff" + retyped.replace("\n", "\r\n"))
    os.utime(project / "config/figures.yaml", (time.time() + 1200,) * 2)
    other_spelling = Path(sys.executable).with_name("python3" if sys.executable.endswith("python") else "python")
    assert NOTHING in project.run(other_spelling, *snakemake_command()[1:])


def test_a_dry_run_shows_just_what_is_stale_and_changes_nothing(project):
    def dates():
        return {file: file.stat().st_mtime_ns for file in (project / "results").rglob("*")}

    before = dates()
    project.append("src/ebrl/tasks/heess/gridworld.py", "EDITED = True\n")
    project.edit("config/experiments/2024 trial.yaml", "  esarsa:\n", "")
    project.append("workflow/scripts/learning_curves.py")
    made = files_made(project.snakemake("--dry-run"))
    for name in (f"{GRID_RESULTS}/sweep.ebrl", GRID_FIGURE, TABLE, "2024 trial_curves.csv", "prize_curves.png"):
        assert name in made
    assert "my learner" not in made and "prize_curves.csv" not in made
    assert dates() == before


def prize(project):
    return project.table("extra/final_performance").set_index("metric").loc["episode_return", "mean"]


def test_a_data_file_that_an_environment_reads_and_a_restored_table_are_noticed(project):
    committed = (project / PRIZE_TABLE).read_text()
    project.write("lab/envs/prize.txt", "5")
    os.utime(project / "lab/envs/prize.txt", (0, 0))
    assert "gridworld" not in files_made(project.snakemake(PRIZE_TABLE, "--rerun-triggers", "mtime"))
    assert prize(project) == 5
    project.write(PRIZE_TABLE, committed)
    assert rules_in(project.snakemake(PRIZE_TABLE)) == {"study_tables"}
    assert prize(project) == 5


def test_what_forceall_distrusted_stays_out(project):
    project.write("bonus", "")
    project.write(PRIZE_FILE, PRIZES.replace("0.1", "0.2"))
    project.snakemake("results/experiments/prize/sarsa/final.ebrl", "--forceall")
    project.write(PRIZE_FILE, PRIZES)
    project.snakemake(PRIZE_TABLE)
    assert prize(project) == 2


def test_touch_is_refused_by_name(project):
    project.write("lab/envs/rewards.py", "FACTOR = 20")
    assert "Error: --touch would pass stale results" in project.snakemake("--touch", succeeds=False)


def test_a_subset_writes_its_own_folder_and_leaves_no_earlier_subsets_files(project, finished):
    project.snakemake(f"results/custom/{PRIZE_TABLE}", "--config", "experiments=prize")
    project.write("results/custom/paper_tables/notes.csv", "the user's own")
    changes = "changes={2024 trial: {algorithms: {ESARSA: {beta: 1e-3, bootstrap_reset: false}}}}"
    subset = "--config", "algorithms=ESARSA", "final_runs=2", "out=figures/..", changes
    project.snakemake(f"results/custom/{TABLE}", *subset)
    performance = project.table("final_performance", "results/custom")
    assert (set(performance.algorithm), set(performance.runs)) == ({"esarsa"}, {2})
    saved = json.loads((project / "results/custom/config.json").read_bytes())
    assert saved["experiments"]["2024 trial"]["algorithms"]["esarsa"] == {"beta": 0.001, "bootstrap_reset": False}
    assert PRIZE_TABLE not in project.outputs("results/custom")

    project.write(f"results/custom/{TABLE}", "typed in by hand")
    project.snakemake("--delete-all-output", *subset)
    assert project.outputs("results/custom").keys() == {TABLE, "paper_tables/notes.csv"}
    assert project.outputs() == finished.outputs()


def test_a_drawing_that_fails_leaves_the_old_figure_and_dates_ahead_do_no_harm(project, finished):
    project.append("workflow/scripts/heess_b_2.py", "\nslip\n")
    project.append("config/figures.yaml")
    os.utime(project / "config/figures.yaml", (time.time() + 1200,) * 2)
    (project / "figures/extra/prize_curves.png").unlink()
    output = project.snakemake(GRID_FIGURE, "figures/extra/prize_curves.png", "--keep-going", succeeds=False)
    assert "name 'slip' is not defined" in output
    assert project.outputs() == finished.outputs()


def test_the_rule_graph_is_laid_out_for_a_screen_and_free_of_what_a_users_code_prints(project):
    project.append("config/experiments/mine.py", "print('ready')\n")
    graph = project.run("sh", "-c", f"{shlex.join(snakemake_command('--rulegraph', 'dot'))} 2>/dev/null")
    assert graph.startswith("digraph") and "rankdir=LR" in graph


def test_snakemakes_report_has_the_captions_in_a_fresh_clone(project):
    shutil.rmtree(project / "results")
    project.snakemake("--report", "report.html")
    report = (project / "report.html").read_text(encoding="utf-8")
    assert "System Message" not in report
    assert " ".join((project / "figures/heess_b_2.txt").read_text("utf-8").split()[:2]) in report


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


def test_a_typo_in_a_rule_is_named(project):
    project.edit("workflow/rules/figure_data.smk", 'figure="heess_b_2"', 'figure="heess_b2"')
    assert "needs a rule heess_b_2_data that makes" in project.snakemake("--dry-run", succeeds=False)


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


def test_a_foreign_result_and_a_damaged_cache_are_made_again(project, finished):
    final = project / GRID_RESULTS / "final.ebrl"
    shutil.copyfile(project / "results/experiments/2024 trial/esarsa/final.ebrl", final)
    for file in (project / "results/cache").glob("*/*"):
        os.truncate(file, file.stat().st_size // 2)
    project.snakemake(TABLE)
    assert final.read_bytes() == (finished / GRID_RESULTS / "final.ebrl").read_bytes()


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
