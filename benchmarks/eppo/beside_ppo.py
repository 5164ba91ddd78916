"""Measures `eppo` beside Stable-Baselines3, and writes a row for each task, learner, seed and length.

The file is written after every run, and the runs that it already has are skipped: delete it to measure afresh.
"""

import argparse
import time
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import baselines
import pandas as pd
from environments import BESIDE_PPO, CASES, FIRST_SEED, Case, Trained

import ebrl

COPIES = 10  # that play side by side, since PyTorch takes as long over one observation as over ten
COLUMNS = ["task", "learner", "seed", "length", "steps", "cpu_seconds", "episode_return"]


def train_eppo(name: str, lengths: list[int], seed: int) -> Iterator[Trained]:
    """A run for each length, since eppo plans for it."""
    for length in lengths:
        started = time.process_time()
        (policy,) = ebrl.train(CASES[name].make, "eppo", seeds=[seed], steps=length, evaluations=0).policies
        yield Trained(partial(act_on_each, policy), length, time.process_time() - started)


def act_on_each(policy, observations, masks):
    return [policy.act(observation, mask=mask) for observation, mask in zip(observations, masks, strict=True)]


def mean_return(case: Case, trained: Trained, seed: int) -> float:
    copies, total = [case.make() for _ in range(COPIES)], 0.0
    for index, copy in enumerate(copies):
        copy.reset(seed=100_000 + seed * COPIES + index)  # apart from the seeds that train
    for _ in range(case.episodes // COPIES):
        playing = [(copy, *copy.reset()) for copy in copies]
        while playing:
            unfinished, observations, infos = zip(*playing, strict=True)
            actions, playing = trained.act(observations, [info.get("action_mask") for info in infos]), []
            for copy, action in zip(unfinished, actions, strict=True):
                observation, reward, terminated, truncated, info = copy.step(action)
                total += float(reward)
                if not (terminated or truncated):
                    playing.append((copy, observation, info))
    return total / case.episodes


LEARNERS = {
    "eppo": train_eppo,
    "ppo": partial(baselines.train, tuned=False),
    "zoo": partial(baselines.train, tuned=True),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", nargs="+", choices=CASES, default=list(BESIDE_PPO))
    parser.add_argument("--steps", type=int, default=100_000, help="the longest run, unless a task's own is shorter")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--csv", type=Path, default=Path("paper_tables/beside_ppo.csv"))
    given = parser.parse_args()

    rows = list(pd.read_csv(given.csv).itertuples(index=False, name=None)) if given.csv.exists() else []
    next(train_eppo("CartPole-v1", [1], 0))  # so that no run is charged for imports
    for seed, name, learner in product(range(FIRST_SEED, FIRST_SEED + given.seeds), given.tasks, LEARNERS):
        if (name, learner, seed) in {row[:3] for row in rows} or (learner == "zoo" and name not in baselines.ZOO):
            continue
        lengths = [min(given.steps, CASES[name].steps) // share for share in (8, 4, 2, 1)]
        for length, trained in zip(lengths, LEARNERS[learner](name, lengths, seed), strict=True):
            score = mean_return(CASES[name], trained, seed)
            rows.append((name, learner, seed, length, trained.steps, round(trained.cpu_seconds, 3), round(score, 4)))
        print(*rows[-1], flush=True)
        pd.DataFrame(rows, columns=COLUMNS).to_csv(given.csv, index=False)


if __name__ == "__main__":
    main()
