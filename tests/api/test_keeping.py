"""Whatever ends `train` or `tune`, the work that is done is kept, and never passes for finished."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
from support import assert_same_runs
from toys import Idle, Toy

import ebrl
from ebrl.cli import main
from ebrl.training import keeping, workers

pytestmark = pytest.mark.usefixtures("keyboard", "in_empty_folder")

# Seed 1 meets the accident that the environment names, at its 250th step.
FRAGILE = """
import os, signal, time
import ebrl

class Fragile(ebrl.Learner):
    class Settings(ebrl.Settings):
        alpha: float = 0.1

    def setup(self):
        self.policy, self.steps = self.linear(epsilon=1.0), 0

    def update(self, state, action, reward, next_state):
        self.steps += 1
        self.policy.theta += self.rng.random() * self.policy.features(state, action)
        if self.steps == 250 and self._seed in (1, 1001):
            exec(os.environ.get("ACCIDENT", ""))
"""
ACCIDENTS = {
    KeyboardInterrupt: "os.kill({process}, signal.SIGINT); time.sleep(0.3)",
    SystemExit: "os.kill({process}, signal.SIGTERM); time.sleep(0.3)",
    ZeroDivisionError: "1 / 0",
}
PLAN = {"seeds": range(3), "steps": 400, "evaluations": 4, "evaluation": {"episodes": 1}}
COMMAND = ["train", "gridworld", "fragile.py", "--seeds", "3", "--steps", "400", "--evaluations", "4"]
EBRL = Path(sys.executable).with_name("ebrl")


@pytest.fixture(autouse=True)
def fragile(in_empty_folder):
    Path("fragile.py").write_text(FRAGILE)


def raised_by(call, kind, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(kind) as raised:
        patch.setenv("ACCIDENT", ACCIDENTS[kind].format(process=os.getpid()))
        call()
    return raised.value


def file_named_by(error):
    return error.__notes__[-1].partition(", and in ")[2]


@pytest.mark.parametrize("cores", [1, 2])
@pytest.mark.parametrize("kind", ACCIDENTS)
def test_the_exception_and_a_file_hold_runs_that_resume_finishes(kind, cores, monkeypatch):
    error = raised_by(lambda: ebrl.train("gridworld", "fragile.py", cores=cores, **PLAN), kind, monkeypatch)
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    if cores == 1:
        assert error.runs.unfinished == [1, 2] and error.runs.finished().seeds == [0]
        assert repr(error.runs) == "Runs('gridworld', 'fragile', 3 seeds, 0 diverged, 2 unfinished)"
    assert_same_runs(ebrl.load(file_named_by(error)), error.runs)
    finished = ebrl.train("gridworld", Path("fragile.py"), resume=file_named_by(error))
    assert_same_runs(finished, ebrl.train("gridworld", "fragile.py", **PLAN))
    assert finished.unfinished == []


@pytest.mark.parametrize("algorithm", ["eppo", "enatdac", "sarsa"])
def test_a_nan_in_the_last_run_leaves_the_others(algorithm):
    late_steps = []

    def make():
        steps = iter(range(1000))

        def pay(*_):
            if next(steps) == 290:
                late_steps.append(True)
                return np.nan if len(late_steps) == 3 else 1.0
            return 1.0

        return Toy(pay=pay)

    with pytest.raises(ValueError, match="reward") as raised:
        ebrl.train(make, algorithm, seeds=range(3), steps=300, evaluations=1)
    assert raised.value.runs.finished().seeds == [0, 1]


def test_an_interrupted_resume_keeps_the_runs_that_it_did_not_reach(monkeypatch):
    first = ebrl.train("gridworld", "fragile.py", **PLAN | {"steps": 200, "evaluations": 2})
    error = raised_by(
        lambda: ebrl.train("gridworld", "fragile.py", steps=400, resume=first), ZeroDivisionError, monkeypatch
    )
    assert (error.runs.seeds, error.runs.unfinished) == ([0, 1, 2], [1, 2])
    finished = ebrl.train("gridworld", "fragile.py", resume=error.runs)
    assert_same_runs(finished, ebrl.train("gridworld", "fragile.py", **PLAN))
    assert [part["done"] for part in finished.history] == [{0: 200, 1: 200, 2: 200}, {0: 400, 1: 200, 2: 200}]


def test_after_a_kill_the_same_command_goes_on_from_its_last_evaluation(capsys):
    command = [*COMMAND, "--checkpoint", "so far"]
    killed = subprocess.run([EBRL, *command], env=os.environ | {"ACCIDENT": "os.kill(os.getpid(), 9)"})
    assert killed.returncode == -9
    assert ebrl.load("so far").curves.groupby("seed").step.max().to_dict() == {0: 400, 1: 200}
    assert main(command) == 0
    whole = ebrl.train("gridworld", "fragile.py", seeds=range(3), steps=400, evaluations=4)
    for file in ("so far", "runs/gridworld_fragile.ebrl"):
        assert_same_runs(ebrl.load(file), whole)


@pytest.mark.parametrize("cores", [1, 2])
@pytest.mark.parametrize(
    ("task", "algorithm"), [("blocker", "enatdac"), ("CartPole-v1", "eppo"), ("mountain_car", "pgq")]
)
def test_a_checkpoint_changes_no_result_and_a_finished_one_is_not_trained_again(task, algorithm, cores):
    runs = ebrl.train(task, algorithm, checkpoint="kept", cores=cores, **PLAN)
    assert_same_runs(runs, ebrl.train(task, algorithm, **PLAN))
    before = Path("kept").read_bytes()
    assert_same_runs(ebrl.train(task, algorithm, checkpoint="kept", progress=pytest.fail, **PLAN), runs)
    assert Path("kept").read_bytes() == before


def test_a_longer_call_goes_on_from_a_checkpoint():
    ebrl.train("gridworld", "sarsa", steps=100, evaluations=1, checkpoint="kept")
    longer = ebrl.train("gridworld", "sarsa", steps=300, evaluations=3, checkpoint="kept")
    assert_same_runs(longer, ebrl.train("gridworld", "sarsa", steps=300, evaluations=3))
    assert len(ebrl.load("kept").history) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"alpha": 0.1}, "alpha 0.2, not 0.1"),
        ({"seeds": [1]}, "seeds"),
        ({"steps": 10}, "at least 20"),
        ({"task": "blocker"}, "task"),
        ({"checkpoint": "fragile.py"}, "damaged or not a file"),
        ({"checkpoint": "."}, "is a folder"),
        ({"checkpoint": "fragile.py/kept"}, "cannot be written"),
        ({"checkpoint": True}, "expected a path"),
    ],
)
def test_a_checkpoint_of_another_call_is_refused_and_left_alone(change, cause):
    call = {"task": "gridworld", "algorithm": "sarsa", "steps": 20, "alpha": 0.2, "checkpoint": "kept"}
    ebrl.train(**call)
    before = {file: file.read_bytes() for file in Path().iterdir()}
    with pytest.raises(ValueError, match=f"checkpoint: .*{cause}"):
        ebrl.train(**call | change)
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_a_checkpoint_does_not_answer_for_an_edited_learner():
    first = ebrl.train("gridworld", "fragile.py", steps=20, checkpoint="kept")
    Path("fragile.py").write_text(FRAGILE.replace("+= self.rng", "-= self.rng"))
    with pytest.raises(ValueError, match="code has changed"):
        ebrl.train("gridworld", "fragile.py", steps=20, checkpoint="kept")
    more = ebrl.train("gridworld", "fragile.py", steps=40, resume="kept")
    assert more.history[0]["digest"] == first.digest != more.digest


def test_without_a_checkpoint_a_kill_leaves_the_finished_runs():
    # Seed 0 ends after more than a second, which is when saving begins.
    accident = "time.sleep(1.1) if self._seed == 0 else os.kill(os.getpid(), 9)"
    Path("fragile.py").write_text(FRAGILE.replace("in (1, 1001)", "in (0, 1)"))
    assert subprocess.run([EBRL, *COMMAND], env=os.environ | {"ACCIDENT": accident}).returncode == -9
    [file] = Path("runs").iterdir()
    assert "unfinished" in file.name and ebrl.load(file).finished().seeds == [0]


def test_a_call_that_succeeds_leaves_no_rescue_file(monkeypatch):
    monkeypatch.setenv("ACCIDENT", "time.sleep(1.1)")
    assert main(COMMAND) == 0
    assert sorted(file.suffix for file in Path("runs").iterdir()) == [".ebrl", ".png"]


@pytest.mark.parametrize(("kind", "status"), [(KeyboardInterrupt, 130), (SystemExit, 143), (ZeroDivisionError, 1)])
def test_a_fragment_never_replaces_finished_runs(kind, status, monkeypatch, capsys):
    ebrl.train("gridworld", "sarsa", steps=9).save("mine.ebrl")
    before = Path("mine.ebrl").read_bytes()
    monkeypatch.setenv("ACCIDENT", ACCIDENTS[kind].format(process=os.getpid()))
    assert main([*COMMAND, "--out", "mine", "--overwrite"]) == status
    assert "--resume mine_2.ebrl" in capsys.readouterr().err
    assert Path("mine.ebrl").read_bytes() == before and ebrl.load("mine_2.ebrl").unfinished == [1, 2]
    assert main(["evaluate", "mine_2.ebrl", "--episodes", "1"]) == 0
    assert "these seeds is unfinished: 1, 2" in capsys.readouterr().out


def test_a_step_that_never_returns_does_not_outlast_sigterm():
    script = "import ebrl.training.keeping; ebrl.training.keeping.SECONDS_TO_STOP = 0.1\n"
    script += "ebrl.train('gridworld', 'fragile.py', seeds=[1])"
    accident = "os.kill(os.getpid(), signal.SIGTERM); time.sleep(600)"
    ended = subprocess.run([sys.executable, "-c", script], env=os.environ | {"ACCIDENT": accident}, timeout=120)
    assert ended.returncode == -signal.SIGTERM


def test_a_programs_own_handler_stays_and_other_threads_can_train():
    before = signal.signal(signal.SIGTERM, own := lambda *_: None)
    try:
        with keeping.deferring_signals():
            assert signal.getsignal(signal.SIGTERM) is own
    finally:
        signal.signal(signal.SIGTERM, before)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(ebrl.train, "gridworld", "sarsa", steps=9).result().seeds == [0]


@pytest.mark.parametrize("kind", [KeyboardInterrupt, SystemExit])
def test_an_interrupted_race_keeps_its_finished_trials(kind, monkeypatch):
    def tune():
        return ebrl.tune("gridworld", "fragile.py", steps=300, budget=8)

    error = raised_by(tune, kind, monkeypatch)
    pd.testing.assert_frame_equal(error.trials, tune().trials[:3])
    assert pd.read_csv(file_named_by(error)).score.tolist() == pytest.approx(error.trials.score.tolist())


def test_the_command_keeps_its_finished_trials(monkeypatch, capsys):
    monkeypatch.setenv("ACCIDENT", ACCIDENTS[KeyboardInterrupt].format(process=os.getpid()))
    assert main(["tune", "gridworld", "fragile.py", "--steps", "300", "--budget", "8"]) == 130
    [file] = Path("config/experiments").iterdir()
    assert file.name in capsys.readouterr().err and len(pd.read_csv(file)) == 3


@pytest.mark.parametrize(("cores", "failure"), [(1, "1 / 0"), (2, "1 / 0"), (1, "sys.exit()"), (2, "os._exit(1)")])
def test_one_bad_trial_fails_alone(cores, failure):
    class Touchy(Idle):
        class Settings(ebrl.Settings):
            rate: int = 1

        def update(self, *_):
            if self.settings.rate == 2:
                eval(failure)

    with pytest.warns(UserWarning, match="1 of 12 trials raised an error"):
        tuned = ebrl.tune("gridworld", Touchy, steps=5, budget=12, space={"rate": [1, 2, 3, 4]}, cores=cores)
    assert tuned.trials.error.notna().tolist() == (tuned.trials.rate == 2).tolist()
    with pytest.raises((ZeroDivisionError, RuntimeError)):
        ebrl.tune("gridworld", Touchy, steps=5, budget=8, space={"bootstrap_reset": [False, True]}, rate=2, cores=cores)


def test_a_programs_own_exit_on_a_signal_ends_a_race(monkeypatch):
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(7))
    try:
        error = raised_by(lambda: ebrl.tune("gridworld", "fragile.py", steps=300, budget=8), SystemExit, monkeypatch)
    finally:
        signal.signal(signal.SIGTERM, before)
    assert (error.code, len(error.trials)) == (7, 3)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells what a process waits for")
def test_workers_that_wait_for_a_thread_of_the_parent_hand_their_runs_back(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_STUCK", 0.3)
    with ThreadPoolExecutor(1) as pool:

        def make():
            return Toy(pay=lambda _, action: pool.submit(float, action).result())

        alone = ebrl.train(make, "sarsa", seeds=[0, 1], steps=20, evaluations=1)
        with pytest.warns(UserWarning, match="thread"):
            assert_same_runs(ebrl.train(make, "sarsa", seeds=[0, 1], steps=20, evaluations=1, cores=2), alone)


def test_workers_end_with_a_parent_that_is_killed():
    accident = "print(os.getpid(), flush=True); time.sleep(600)"
    command, variables = [EBRL, *COMMAND, "--cores", "2"], os.environ | {"ACCIDENT": accident}
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        deadline = threading.Timer(60, worker.kill)
        deadline.start()
        parent.stdout.read()  # ends once no worker holds the pipe
        assert deadline.is_alive()
        deadline.cancel()
