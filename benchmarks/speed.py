"""`make bench`: ebrl beside its peers, on Linux. speed_report.py writes what it finds into the tables and the docs.

`python benchmarks/speed.py 0.1` is a trial, with runs of a tenth of the length.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from subprocess import PIPE
from typing import Any

import pandas as pd
import release_2
from speed_report import describe_machine, report

from ebrl.kernels.build import available_levels

SHARE = float(sys.argv[1]) if sys.argv[1:] else 1.0
SEEDS = 16

# With JAX 0.10.2 these make the blocker's ENATDAC about 1.8 times as fast as the default flags do.
XLA_FLAGS = (
    "--xla_cpu_prefer_vector_width=512 --xla_cpu_multi_thread_eigen=false "
    "--xla_cpu_experimental_ynn_fusion_type= --xla_cpu_enable_fast_math=true"
)
# At -O3, GCC 12 unrolls the loops over hidden units before it can vectorise them.
C_FLAGS = {
    "plain C": "-O3 -march=native -ffast-math",
    "plain C, tuned": "-O2 -ftree-vectorize -funroll-loops -march=native -ffast-math -mprefer-vector-width=512",
}

# The same for ebrl and for its peers, whose rates do not decay.
ACTOR_CRITIC = {"alpha": 0.008, "beta": 0.002, "init_scale": 0.03}
BLOCKER = {
    "enatdac": ACTOR_CRITIC,
    "eqnac": ACTOR_CRITIC,
    "esarsa": {"beta": 0.016, "init_scale": 0.3, "final_temperature": 0.01},
}
OCTOPUS = {"alpha": 0.001, "beta": 0.0001, "init_scale": 0.1}
ARM = {"target": [0, 3.75], "start_angles": [-45, -180, -135, 0]}  # the paper's, which release 2 must be told
PGQ = {"alpha": 0.1, "beta": 0.005}

Row = dict[str, Any]
Timing = Callable[[], Row]
Starter = Callable[..., AbstractContextManager[Timing]]


def length(full: int) -> int:
    return max(1, round(SHARE * full))


@contextmanager
def started(measurement: str, level: str = "", python: str = sys.executable, **arguments: Any) -> Iterator[Timing]:
    """Starts a process, and yields a function that has it make the measurement once more."""
    environment = os.environ | {"EBRL_SIMD": level, "XLA_FLAGS": XLA_FLAGS, "OPENBLAS_NUM_THREADS": "1"}
    command = [python, str(Path(__file__).with_name("measurements.py")), measurement, json.dumps(arguments)]
    with subprocess.Popen(command, env=environment, stdin=PIPE, stdout=PIPE, text=True) as process:

        def repeat() -> Row:
            print(file=process.stdin, flush=True)
            result: Row = json.loads(process.stdout.readline())
            print(measurement, level, arguments, result, flush=True)
            return result

        yield repeat


def measure(measurement: str, **arguments: Any) -> Row:
    with started(measurement, **arguments) as repeat:
        return repeat()


def best_of_turns(rivals: dict[str, Starter], rounds: int) -> pd.DataFrame:
    """Returns each rival's quickest result. They take turns, because other load on a host slows it in spells."""
    with ExitStack() as stack:
        timings = {name: stack.enter_context(start()) for name, start in rivals.items()}
        results = [{"name": name} | timing() for _ in range(length(rounds)) for name, timing in timings.items()]
    best = pd.DataFrame(results).sort_values("microseconds").groupby("name").first()
    return best.reindex(columns=["microseconds", "reward"])


def against(work: str, ours: Starter, peers: dict[str, Starter], same_task: bool = False) -> Iterator[Row]:
    best = best_of_turns(peers | {level: partial(ours, level=level) for level in reversed(available_levels())}, 5)
    for level, peer in product(available_levels(), peers):
        (microseconds, reward), (peer_microseconds, peer_reward) = best.loc[level], best.loc[peer]
        yield {
            "work": work,
            "level": level,
            "peer": peer,
            "microseconds": microseconds,
            "peer_microseconds": peer_microseconds,
            "ratio": peer_microseconds / microseconds,
            "reward": reward if same_task else None,
            "peer_reward": peer_reward if same_task else None,
        }


def on_the_blocker() -> Iterator[Row]:
    for algorithm, settings in BLOCKER.items():
        run = {"task": "blocker", "algorithm": algorithm, "steps": length(40_000), "seeds": SEEDS} | settings
        peers = {"JAX, tuned": partial(started, "jax_learner", noise="hashed", **run)}
        for name, flags in C_FLAGS.items() if algorithm == "enatdac" else ():
            peers[name] = partial(started, "plain_blocker", flags=flags, steps=run["steps"], seeds=5, **settings)
        ours = partial(started, "product", decay_steps=None, **run)
        yield from against(f"blocker, {algorithm}", ours, peers, same_task=True)


def on_the_octopus() -> Iterator[Row]:
    for algorithm in ("enatdac", "eqnac"):
        run = {"algorithm": algorithm, "seeds": SEEDS} | OCTOPUS
        jax = partial(started, "jax_learner", task="synthetic", steps=length(1000), **run)
        peers = {"JAX": partial(jax, noise="jax.random")} if algorithm == "enatdac" else {}
        peers["JAX, tuned"] = partial(jax, noise="hashed")
        # An evaluation would add our diagnostics, which are dear on 2^14 actions and which the peer lacks.
        ours = partial(started, "product", task="octopus", steps=length(6000), evaluations=0, decay_steps=None, **run)
        yield from against(f"octopus, {algorithm}", ours, peers)

    ours = partial(started, "batched_physics", steps=length(8000))
    peers = {"scalar C": partial(started, "scalar_physics", episodes=length(30))}
    yield from against("octopus physics", ours, peers)


def on_the_control_tasks() -> Iterator[Row]:
    for task, name in (("mountain_car", "MountainCar-v0"), ("acrobot", "Acrobot-v1")):
        ours = partial(started, "product", task=task, algorithm="pgq", steps=length(300_000), seeds=SEEDS, **PGQ)
        gymnax = partial(started, "gymnax_pgq", task=task, name=name, steps=length(40_000), seeds=SEEDS, **PGQ)
        yield from against(f"{task}, pgq", ours, {"gymnax": gymnax})


def against_release_2() -> Iterator[Row]:
    """Both at the widest level, which is the one that they choose."""
    blocker = {"task": "blocker", "decay_steps": None, "steps": 30_000}
    octopus = {"task": "octopus", "task_options": ARM, "decay_steps": None, "steps": 5000} | OCTOPUS
    runs = [
        *(blocker | {"algorithm": algorithm} | settings for algorithm, settings in BLOCKER.items()),
        blocker | {"algorithm": "nn"} | ACTOR_CRITIC,
        *(octopus | {"algorithm": algorithm} for algorithm in ("enatdac", "eqnac")),
        *({"task": task, "algorithm": "pgq", "steps": 150_000} | PGQ for task in ("mountain_car", "acrobot")),
    ]
    for run, seeds in product(runs, (SEEDS, 1)):
        steps = length(run["steps"] * (1 if seeds > 1 or run["task"] == "octopus" else 5))
        timing = partial(started, "product", **run | {"steps": steps, "seeds": seeds, "evaluations": 0})
        rivals = {"before": partial(timing, python=release_2.python()), "now": timing}
        before, now = best_of_turns(rivals, 9).microseconds[["before", "now"]]
        work = f"{run['task']}, {run['algorithm']}"
        yield {"work": work, "runs": seeds, "microseconds_before": before, "microseconds": now, "ratio": before / now}


def overheads() -> Iterator[Row]:
    for space in ("Box", "Discrete", "MultiDiscrete", "Dict"):
        found = measure("foreign_overhead", observations=space, steps=length(400_000))
        yield {
            "what": f"µs that `ebrl.train` adds to a step, with {space} observations",
            "value": found["microseconds"],
        }
    run = {"task": "blocker", "algorithm": "enatdac", "steps": length(150_000), "seeds": 2 * SEEDS}
    found = measure("gain_from_two_cores", **run, **ACTOR_CRITIC)
    yield {"what": f"times as fast with `cores=2`, for {2 * SEEDS} blocker runs", "value": found["ratio"]}


def loading(seeds: int) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        measure("save_runs", file=f"{folder}/runs.ebrl", seeds=seeds)
        return measure("load_runs", file=f"{folder}/runs.ebrl")


def scaling() -> Iterator[Row]:
    rates = {"alpha": 0.001, "beta": 0.0005}  # so that 160 hidden units do not diverge
    blocker = {"task": "blocker", "algorithm": "enatdac", "steps": length(30_000), "seeds": SEEDS, "hidden": 16}
    training = partial(measure, "product", **blocker, **rates)
    sweep = partial(measure, "sweep_job", task="octopus", steps=length(5000))
    for name, timing, argument, size in (
        ("steps", training, "steps", blocker["steps"]),
        ("seeds", training, "seeds", SEEDS),
        ("hidden units", training, "hidden", 16),
        ("settings of a sweep job", sweep, "settings", 2),
        ("seeds in `ebrl.load`", loading, "seeds", length(100)),
    ):
        small, large = (timing(**{argument: factor * size}) for factor in (1, 10))
        yield {
            "ten_times_the": name,
            "time_ratio": large["seconds"] / small["seconds"],
            "megabytes_before": small["megabytes"],
            "megabytes_after": large["megabytes"],
        }


if __name__ == "__main__":
    machine = describe_machine(SHARE)
    speed = pd.DataFrame([*on_the_blocker(), *on_the_octopus(), *on_the_control_tasks()])
    report(machine, speed, pd.DataFrame(against_release_2()), pd.DataFrame(overheads()), pd.DataFrame(scaling()))
