"""One timing, in a process of its own: `python measurements.py NAME JSON_ARGUMENTS` prints its result as JSON.

Times are CPU microseconds per step of one run. `reward` is the mean over the last quarter of training.
"""

import ctypes
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import ebrl
from ebrl.checks.interface import Array
from ebrl.learners.players import Player
from ebrl.policies.architecture import NetworkArchitecture
from ebrl.policies.network import Network
from ebrl.tasks.octopus import OctopusArm
from ebrl.training.loop import Loop

Result = dict[str, float]


def peak_megabytes() -> float:
    """Linux only. `getrusage` would report the parent's peak, which a new process inherits."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def product(task: str, algorithm: str, seeds: int, **arguments: Any) -> Result:
    """Whole runs, since large weights can be slower than small ones."""
    ebrl.train(task, algorithm, steps=1, evaluations=0)  # imports
    started = time.process_time()
    runs = ebrl.train(task, algorithm, seeds=range(seeds), evaluations=4, evaluation={"episodes": 0}, **arguments)
    seconds = time.process_time() - started
    megabytes = peak_megabytes()  # before pandas is imported
    last = runs.curves[runs.curves.metric == "reward_per_step"].groupby("seed").last()
    microseconds = 1e6 * seconds / last.step.sum()
    return {"microseconds": microseconds, "reward": last.value.median(), "seconds": seconds, "megabytes": megabytes}


def learner_peer(library: str, task: str, algorithm: str, steps: int, seeds: int, **settings: float) -> Result:
    seconds, rewards = import_module(f"peers.{library}_learners").timed(task, algorithm, steps, seeds, **settings)
    return {"microseconds": 1e6 * seconds / steps / seeds, "reward": float(np.median(rewards))}


def gymnasium_step(name: str, steps: int) -> Result:
    """The environment alone: no wrapper, no policy and no learning."""
    env = gymnasium.make(name).unwrapped
    env.reset(seed=0)
    actions = np.random.default_rng(0).integers(3, size=steps).tolist()
    started = time.process_time()
    for action in actions:
        env.step(action)
    return {"microseconds": 1e6 * (time.process_time() - started) / steps}


def batched_physics(steps: int) -> Result:
    """Under a uniformly random policy, whose cost is included, as are the hit test and the reward."""
    task = OctopusArm()
    keys = list(range(task.batch))
    players = [Player(Network(task.interface(), NetworkArchitecture(hidden=1)), key) for key in keys]
    loop = Loop(task.simulator(keys), players)
    started = time.process_time()
    loop.run_until(steps=steps)
    return {"microseconds": 1e6 * (time.process_time() - started) / steps / len(keys)}


def scalar_physics(episodes: int) -> Result:
    task = OctopusArm()
    with tempfile.TemporaryDirectory() as folder:
        source, binary = Path(__file__).parent / "peers/scalar_octopus.c", Path(folder, "scalar.so")
        flags = ["-O3", "-march=native", "-fno-math-errno", "-shared", "-fPIC"]
        subprocess.run([os.environ.get("CC", "cc"), *flags, source, "-o", binary, "-lm"], check=True)
        library = ctypes.CDLL(str(binary))
    shape = task.reference_shape()

    def simulate(actions: Array) -> Array:
        state = task.starts()[0]
        library.simulate(task.compartments, *(each.ctypes for each in (*shape, state, actions)), len(actions))
        return np.asarray(state)

    actions = np.random.default_rng(0).integers(2, size=(episodes, task.step_limit, 14)).astype(float)
    ours = task.as_environment().simulator([0])
    ours.reset(0, state=task.starts()[0])
    ours.step({0: actions[0, 0]})
    np.testing.assert_allclose(simulate(actions[0, :1]), ours.state(0), atol=1e-4)  # it is the same physics

    started = time.process_time()
    for episode in actions:
        simulate(episode)
    return {"microseconds": 1e6 * (time.process_time() - started) / episodes / task.step_limit}


def grid_sweep(settings: int, steps: int) -> Result:
    """A sweep job's work, files included."""
    from ebrl.pipeline.cache import cached_runs
    from ebrl.training.protocol import Protocol

    protocol = Protocol(task="blocker", algorithm="enatdac", steps=steps, evaluations=1)
    grid = [protocol.settings({"alpha": alpha}) for alpha in np.linspace(0.004, 0.012, settings)]
    started = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        list(cached_runs(Path(folder), protocol, grid, range(4), keep_policies=False))
    seconds = time.process_time() - started
    return {"seconds": seconds, "megabytes": peak_megabytes()}


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print(json.dumps(globals()[sys.argv[1]](**json.loads(sys.argv[2]))))
