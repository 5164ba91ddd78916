"""One timing, in a process of its own: `python measurements.py NAME JSON_ARGUMENTS` prints it for each line of input.

Times are CPU microseconds per step of one run. `reward` is the mean over the last quarter of training. Release 2 runs
`product` too, so this file imports ebrl's inner modules only where it needs them.
"""

import ctypes
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

import ebrl

Result = dict[str, float]

CORES = os.sched_getaffinity(0)
IDLE_SPACES = {  # of observations, then of actions
    "Box": (spaces.Box(-1, 1, (4,)), spaces.Discrete(2)),
    "Discrete": (spaces.Discrete(16), spaces.Discrete(4)),
    "MultiDiscrete": (spaces.MultiDiscrete([4] * 6), spaces.MultiDiscrete([3, 3])),
    "Dict": (spaces.Dict(place=spaces.Box(-1, 1, (4,)), mode=spaces.Discrete(3)), spaces.Discrete(2)),
}


def peak_megabytes() -> float:
    """Linux only. `getrusage` would report the parent's peak, which a new process inherits."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def product(task: str, algorithm: str, seeds: int, steps: int, evaluations: int = 4, **settings: Any) -> Result:
    ebrl.train(task, algorithm, steps=1, evaluations=0)  # imports
    evaluation = {"episodes": 0, "exact": False}
    started = time.process_time()
    runs = ebrl.train(
        task, algorithm, seeds=range(seeds), steps=steps, evaluations=evaluations, evaluation=evaluation, **settings
    )
    seconds = time.process_time() - started
    megabytes = peak_megabytes()  # before pandas is imported
    assert not runs.diverged  # such a run would stop early
    last = runs.curves[runs.curves.metric == "reward_per_step"].groupby("seed").last()
    microseconds = 1e6 * seconds / (seeds * steps)
    return {"microseconds": microseconds, "reward": last.value.median(), "seconds": seconds, "megabytes": megabytes}


def jax_learner(task: str, algorithm: str, steps: int, seeds: int, **settings: Any) -> Result:
    from peers.jax_learners import timed

    seconds, rewards = timed(task, algorithm, steps, seeds, **settings)
    return {"microseconds": 1e6 * seconds / steps / seeds, "reward": float(np.median(rewards))}


@cache
def compiled_peer(name: str, flags: str) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, binary = Path(__file__).parent / "peers" / name, Path(folder, "peer.so")
        command = [os.environ.get("CC", "cc"), *flags.split(), "-shared", "-fPIC", source, "-o", binary, "-lm"]
        subprocess.run(command, check=True)
        return ctypes.CDLL(str(binary))


def plain_blocker(flags: str, steps: int, seeds: int, alpha: float, beta: float, init_scale: float) -> Result:
    train = compiled_peer("plain_blocker.c", flags).train
    train.argtypes, train.restype = [ctypes.c_int] * 2 + [ctypes.c_float] * 3, ctypes.c_float
    started = time.process_time()
    rewards = [train(steps, seed, alpha, beta, init_scale) for seed in range(seeds)]
    return {"microseconds": 1e6 * (time.process_time() - started) / steps / seeds, "reward": float(np.median(rewards))}


def gymnax_pgq(task: str, name: str, steps: int, seeds: int, alpha: float, beta: float) -> Result:
    from peers.gymnax_pgq import timed

    from ebrl.tasks.catalogue import make_task

    ours = make_task(task, {})
    grid = ours.settings()["grid"]
    seconds = timed(seeds, name=name, grid=grid, step_limit=ours.step_limit, alpha=alpha, beta=beta, steps=steps)
    return {"microseconds": 1e6 * seconds / steps / seeds}


def batched_physics(steps: int) -> Result:
    """Under a uniformly random policy, whose cost is included, as are the hit test and the reward."""
    from ebrl.learners.players import Player
    from ebrl.policies.heess.architecture import NetworkArchitecture
    from ebrl.policies.heess.network import Network
    from ebrl.tasks.heess.octopus import OctopusArm
    from ebrl.training.loop import Loop

    task = OctopusArm()
    keys = list(range(task.batch))
    players = [Player(Network(task.interface(), NetworkArchitecture(hidden=1)), key) for key in keys]
    loop = Loop(task.simulator(keys), players)
    started = time.process_time()
    loop.run_until(steps=steps)
    return {"microseconds": 1e6 * (time.process_time() - started) / steps / len(keys)}


def scalar_physics(episodes: int) -> Result:
    from ebrl.tasks.heess.octopus import OctopusArm

    task = OctopusArm(precision="double")
    library = compiled_peer("scalar_octopus.c", "-O3 -march=native -fno-math-errno")
    shape = task.reference_shape()

    def simulate(actions: np.ndarray) -> np.ndarray:
        state = task.starts()[0]
        library.simulate(task.compartments, *(each.ctypes for each in (*shape, state, actions)), len(actions))
        return np.asarray(state)

    actions = np.random.default_rng(0).integers(2, size=(episodes, task.step_limit, 14)).astype(float)
    ours = task.simulator([0])
    ours.reset(0, state=task.starts()[0])
    ours.step({0: actions[0, 0]})
    np.testing.assert_allclose(simulate(actions[0, :1]), ours.state(0), atol=1e-4)  # it is the same physics

    started = time.process_time()
    for episode in actions:
        simulate(episode)
    return {"microseconds": 1e6 * (time.process_time() - started) / episodes / task.step_limit}


class Idle(gymnasium.Env[Any, Any]):
    """Its steps cost next to nothing, so that ours are not lost in their noise."""

    def __init__(self, observations: str) -> None:
        self.observation_space, self.action_space = IDLE_SPACES[observations]
        self.observation_space.seed(0)
        self.observation = self.observation_space.sample()

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        return self.observation, {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        return self.observation, 0.0, False, False, {}


def foreign_overhead(observations: str, steps: int) -> Result:
    """Q-learning's own step, the cheapest that we have, is left in."""

    def make() -> gymnasium.Env[Any, Any]:
        return gymnasium.wrappers.TimeLimit(Idle(observations), 200)

    ebrl.train(make, "q_max", steps=1, evaluations=0)  # imports
    env, started = make(), time.process_time()
    env.reset()
    for _ in range(steps):
        if env.step(0)[3]:
            env.reset()
    between = time.process_time()
    ebrl.train(make, "q_max", steps=steps, evaluations=0)
    return {"microseconds": 1e6 * ((time.process_time() - between) - (between - started)) / steps}


def gain_from_two_cores(seeds: int, **arguments: Any) -> Result:
    """By the wall clock, at the best of three turns each."""
    os.sched_setaffinity(0, CORES)
    seconds: dict[int, list[float]] = {1: [], 2: []}
    for cores in (1, 2) * 3:
        started = time.perf_counter()
        ebrl.train(seeds=range(seeds), evaluations=0, cores=cores, **arguments)
        seconds[cores].append(time.perf_counter() - started)
    return {"ratio": min(seconds[1]) / min(seconds[2])}


def sweep_job(task: str, settings: int, steps: int) -> Result:
    """A sweep job's work on 8 seeds, files included."""
    from ebrl.pipeline.cache import Cache, Request
    from ebrl.training.protocol import Protocol

    protocol = Protocol(task=task, algorithm="enatdac", steps=steps, evaluations=1, evaluation={"episodes": 1})
    grid = [protocol.settings({"alpha": alpha, "beta": 0.0004}) for alpha in np.linspace(0.0005, 0.001, settings)]
    assert protocol.origin  # reading the code for its digest is no part of the work that grows
    started = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        list(Cache(Path(folder), Path(folder)).runs(protocol, [Request(each, range(8)) for each in grid]))
    return {"seconds": time.process_time() - started, "megabytes": peak_megabytes()}


def save_runs(file: str, seeds: int) -> Result:
    ebrl.train("blocker", "enatdac", seeds=range(seeds), steps=10, evaluations=1, evaluation={"exact": False}).save(
        file
    )
    return {}


def load_runs(file: str) -> Result:
    load = ebrl.load  # imports
    started = time.process_time()
    assert load(file).policies
    return {"seconds": time.process_time() - started, "megabytes": peak_megabytes()}


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(CORES)})
    for _ in sys.stdin:
        with redirect_stdout(sys.stderr):
            result = globals()[sys.argv[1]](**json.loads(sys.argv[2]))
        print(json.dumps(result), flush=True)
