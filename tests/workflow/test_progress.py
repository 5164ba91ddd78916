"""The workflow's progress display: Snakemake's logger `ebrl`, and the estimates by which it weighs jobs."""

import io
import os
import pty
import re
import subprocess
import sys
import termios
import time
from contextlib import suppress

import pytest
from miniature_project import ROOT

from ebrl.config.yaml_files import read_yaml
from ebrl.pipeline.plan import load_plan
from ebrl.pipeline.work import Costs, training_seconds
from ebrl.tasks.catalogue import TASKS
from snakemake_logger_plugin_ebrl import display
from snakemake_logger_plugin_ebrl.tally import Tally

SNAKEFILE = """
from snakemake.logging import logger

onstart:
    work = {job.jobid: {"large": 90, "small": 9, "all": 1}[job.name] for job in workflow.dag.needrun_jobs()}
    logger.info("", extra={"work": work})

rule all:
    input: "small"

rule large:
    output: "large"
    shell: "touch {output}"

rule small:
    input: "large"
    output: "small"
    log: "small.log"
    shell: "echo the reason > {log}; test ! -e broken && touch {output}"
"""
SNAKEMAKE = [sys.executable, "-m", "snakemake", "--cores", "1", "--show-failed-logs"]
OURS = ["--workflow-profile", ROOT / "profiles/default"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    return tmp_path


def snakemake(folder, *arguments):
    return subprocess.run([*SNAKEMAKE, *arguments], cwd=folder, capture_output=True, text=True)


def test_a_failure_shows_with_its_log_and_the_share_is_of_the_work(folder):
    (folder / "broken").touch()
    done = snakemake(folder, *OURS)
    assert done.returncode == 1
    assert "Error in rule small:" in done.stderr and "\nthe reason\n" in done.stderr
    assert re.search(r"^90% of the work done, .* left, 1 of 3 jobs$", done.stderr, re.MULTILINE)
    assert "rule large:" not in done.stderr and "\r" not in done.stderr
    assert "rule large:" in next((folder / ".snakemake/log").iterdir()).read_text()


def test_a_terminal_gets_a_bar_and_nothing_about_single_jobs(folder):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    shown = b""
    with subprocess.Popen([*SNAKEMAKE, *OURS], cwd=folder, stderr=terminal):
        os.close(terminal)
        with suppress(OSError):  # how Linux tells that the other end is closed
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert re.search(rb"\r100%\|[^\r\n]* 3 of 3 jobs *\r\n$", shown)
    assert not re.search(rb"jobid|Select jobs|Execute|steps \(", shown)


def test_a_dry_run_prints_what_snakemake_prints(folder):
    def printed(*arguments):
        done = snakemake(folder, "--dry-run", "--quiet", "host", *arguments)
        return re.sub(r"\[.*\]", "", done.stdout), done.stderr

    usual = printed()
    assert "rule large:" in usual[0]
    assert printed("--logger", "ebrl") == usual


def test_running_jobs_count_at_the_speed_of_finished_ones_but_never_in_full():
    tally = Tally({1: 100, 2: 300})
    tally.start(1, "select", threads=1, now=0)
    tally.finish(1, now=230)  # with the prior, the machine has half the expected speed
    tally.start(2, "sweep blocker", threads=2, now=230)
    assert tally.share(now=230) == 0.25
    assert tally.share(now=330) == 0.5
    assert tally.share(now=10**6) == pytest.approx(0.925)
    assert tally.summary() == "1 of 2 jobs, sweep blocker"


def test_a_file_gets_lines_while_no_job_ends(monkeypatch):
    monkeypatch.setattr(display, "LINE_SECONDS", 0.001)
    shown = display.Display(Tally({1: 5}), file := io.StringIO())
    while shown.thread.is_alive() and file.getvalue().count("\n") < 2:
        time.sleep(0.001)
    assert file.getvalue().count("0% of the work done") >= 2
    shown.close()


def test_a_jobs_work_is_its_runs_times_their_cost(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config/experiments").mkdir(parents=True)
    (tmp_path / "config/config.yaml").write_text(
        "{tuning_runs: 2, first_tuning_seed: 99, final_runs: 5, first_final_seed: 0}"
    )
    (tmp_path / "config/experiments/car.yaml").write_text(
        "{task: mountain_car, episodes: 100, score: episode_length, algorithms: {gq: {alpha: [0.1, 0.2, 0.3]}}}"
    )
    costs = Costs(
        output_seconds={"other": 1},
        step_microseconds={"mountain_car": 3, "other": 50},
        algorithm_microseconds={"other": 1},
        episode_steps={"other": 2500},
    )  # so a run takes a second
    spec = load_plan(tmp_path).spec("car", "gq")
    assert [training_seconds(output, spec, costs) for output in ("sweep.ebrl", "final.ebrl")] == [6, 5]


def test_every_task_has_a_cost():
    assert read_yaml(ROOT / "workflow/costs.yaml")["step_microseconds"].keys() == {*TASKS, "other"}
