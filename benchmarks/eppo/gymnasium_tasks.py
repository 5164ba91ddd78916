"""Measures `eppo`'s defaults, and Stable-Baselines3 beside them, for the tables in docs/eppo.md.

Each length is a run of its own, since schedules depend on it. Several give return against steps and CPU seconds.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from itertools import product

import pandas as pd
from environments import CASES, TUNED_ON, Act, mean_return

import ebrl

FIRST_SEED = 500  # the defaults were tuned on seeds from 5000
Trainer = Callable[[str, int, int], tuple[Act, int]]


def train_eppo(name: str, steps: int, seed: int) -> tuple[Act, int]:
    (policy,) = ebrl.train(CASES[name].make, "eppo", seeds=[seed], steps=steps, evaluations=0).policies
    return lambda observation, mask: policy.act(observation, mask=mask), steps


def trainer(learner: str, name: str) -> Trainer | None:
    """With its imports done, so that they are not timed. None where the Zoo has no settings."""
    if learner == "eppo":
        train_eppo(name, 1, 0)
        return train_eppo
    import baselines

    return partial(baselines.train, tuned=learner == "zoo") if learner == "ppo" or name in baselines.ZOO else None


def measure(train: Trainer, name: str, steps: int, seed: int) -> dict[str, float]:
    started = time.process_time()
    act, taken = train(name, steps, seed)
    seconds = time.process_time() - started
    return {"seconds": seconds, "speed": taken / seconds, "episode_return": mean_return(CASES[name], act, seed)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", nargs="+", choices=CASES, default=list(TUNED_ON))
    parser.add_argument("--learners", nargs="+", choices=["eppo", "ppo", "zoo"], default=["eppo"])
    parser.add_argument("--steps", nargs="+", type=int, default=[None], help="by default, each task's own")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--csv", help="a file for a row per run")
    given = parser.parse_args()

    print("| task | steps | learner | median return | worst | best | CPU s | steps per CPU s |\n" + "|---" * 8 + "|")
    rows = []
    for name, steps, learner in product(given.tasks, given.steps, given.learners):
        if (train := trainer(learner, name)) is None:
            continue
        steps = steps or CASES[name].steps
        for seed in range(FIRST_SEED, FIRST_SEED + given.seeds):
            rows.append(dict(task=name, steps=steps, learner=learner, seed=seed, **measure(train, name, steps, seed)))
        runs = pd.DataFrame(rows[-given.seeds :])
        returns = " | ".join(f"{value:.4g}" for value in runs.episode_return.agg(["median", "min", "max"]))
        costs = f"{runs.seconds.median():.1f} | {runs.speed.median():,.0f}"
        print(f"| {name} | {steps:,} | {learner} | {returns} | {costs} |", flush=True)
        if given.csv:
            pd.DataFrame(rows).to_csv(given.csv, index=False)


if __name__ == "__main__":
    main()
