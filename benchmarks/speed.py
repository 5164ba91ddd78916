"""`make bench`: ebrl beside its peers, on one Linux core. Writes paper_tables/speed.csv, scaling.csv and a figure."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd
import seaborn as sns

from ebrl.kernels.build import available_levels
from ebrl.report.tables import write_csv

# With JAX 0.10.2 these make the blocker's ENATDAC about 1.8 times as fast as the default flags do.
XLA_FLAGS = (
    "--xla_cpu_prefer_vector_width=512 --xla_cpu_multi_thread_eigen=false "
    "--xla_cpu_experimental_ynn_fusion_type= --xla_cpu_enable_fast_math=true"
)
BLOCKER_STEPS = 400_000
# The same settings for ebrl and for the peers, under each one's names.
ACTOR_CRITIC = {"alpha": 0.008, "beta": 0.002, "init_scale": 0.03, "decay_steps": None}, {}
ESARSA = (
    {"beta": 0.016, "init_scale": 0.3, "final_temperature": 0.01, "decay_steps": None},
    {"beta": 0.016, "scale": 0.3},
)
OCTOPUS = {"alpha": 0.001, "beta": 0.0004, "init_scale": 0.1, "decay_steps": None}
PGQ = {"alpha": 0.1, "beta": 0.005}

Row = dict[str, Any]
Timing = Callable[..., Row]


def measure(measurement: str, level: str = "", **arguments: Any) -> Row:
    environment = os.environ | {"EBRL_SIMD": level, "XLA_FLAGS": XLA_FLAGS, "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, str(Path(__file__).with_name("measurements.py")), measurement, json.dumps(arguments)]
    output = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
    result: Row = json.loads(output.splitlines()[-1])
    print(measurement, level, arguments, result, flush=True)
    return result


def against(
    work: str, ours: Timing, peers: dict[str, Timing], rounds: int = 1, same_task: bool = False
) -> Iterator[Row]:
    """A shared machine's speed drifts, so short timings take turns for several rounds, and are averaged."""
    timings = peers | {level: partial(ours, level=level) for level in reversed(available_levels())}
    results = pd.DataFrame({"name": name} | timing() for _ in range(rounds) for name, timing in timings.items())
    means = results.groupby("name").mean().reindex(columns=["microseconds", "reward"])
    for level, peer in product(available_levels(), reversed(peers)):
        (microseconds, reward), (peer_microseconds, peer_reward) = means.loc[level], means.loc[peer]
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


def learner_peers(**run: Any) -> dict[str, Timing]:
    """JAX comes last, so that it runs right before our widest level."""
    return {
        "NumPy": partial(measure, "learner_peer", library="numpy", seeds=1, **run),
        "JAX": partial(measure, "learner_peer", library="jax", seeds=20, **run),
    }


def comparisons() -> Iterator[Row]:
    for algorithm, (own, theirs) in {"enatdac": ACTOR_CRITIC, "eqnac": ACTOR_CRITIC, "esarsa": ESARSA}.items():
        run = {"task": "blocker", "algorithm": algorithm, "steps": BLOCKER_STEPS}
        ours = partial(measure, "product", seeds=20, **run, **own)
        yield from against(f"blocker, {algorithm}", ours, learner_peers(**run, **theirs), same_task=True)

    # The peers have the octopus's sizes but no physics, so their rewards are not comparable.
    ours = partial(measure, "product", task="octopus", algorithm="enatdac", steps=300_000, seeds=8, **OCTOPUS)
    peers = learner_peers(task="synthetic", algorithm="enatdac", steps=5000)
    yield from against("octopus, enatdac", ours, peers, rounds=2)

    ours = partial(measure, "batched_physics", steps=15_000)
    peers = {"scalar C": partial(measure, "scalar_physics", episodes=150)}
    yield from against("octopus physics", ours, peers, rounds=6)

    for task, name, episodes in (("mountain_car", "MountainCar-v0", 500), ("acrobot", "Acrobot-v1", 1000)):
        ours = partial(measure, "product", task=task, algorithm="pgq", episodes=episodes, seeds=3, **PGQ)
        peers = {"Gymnasium": partial(measure, "gymnasium_step", name=name, steps=40_000)}
        yield from against(f"{task}, pgq", ours, peers, rounds=3)


def scaling() -> Iterator[Row]:
    base = {"task": "blocker", "algorithm": "enatdac", "steps": 200_000, "seeds": 2, "hidden": 16} | ACTOR_CRITIC[0]
    base |= {"alpha": 0.001, "beta": 0.0005}  # so that 160 hidden units do not diverge and stop early
    sizes = [("product", base, name) for name in ("steps", "seeds", "hidden")]
    for measurement, arguments, name in [*sizes, ("grid_sweep", {"settings": 2, "steps": 50_000}, "settings")]:
        small, large = (measure(measurement, **arguments | {name: factor * arguments[name]}) for factor in (1, 10))
        yield {
            "ten_times_the": name,
            "time_ratio": large["seconds"] / small["seconds"],
            "megabytes_before": small["megabytes"],
            "megabytes_after": large["megabytes"],
        }


def draw(speed: pd.DataFrame, path: Path) -> None:
    speed = speed[speed.peer != "NumPy"]
    data = speed.assign(work=speed.work + " against " + speed.peer)
    grid = sns.catplot(data, kind="bar", x="ratio", y="work", hue="level", palette="Blues", height=4.5, aspect=1.8)
    grid.set(xscale="log", xlim=(1, None), ylabel="", xlabel="times as fast as the peer (one core, CPU time)")
    for bars in grid.ax.containers:
        grid.ax.bar_label(bars, fmt="%.1f", padding=2, fontsize=7)
    grid.savefig(path, dpi=130)


if __name__ == "__main__":
    table = pd.DataFrame(comparisons())
    write_csv(table, Path("paper_tables/speed.csv"))
    write_csv(pd.DataFrame(scaling()), Path("paper_tables/scaling.csv"))
    Path("figures/extra").mkdir(parents=True, exist_ok=True)
    draw(table, Path("figures/extra/speed.png"))
    print(table.to_string(index=False, float_format="%.3g"))
