"""Measures `eppo`'s defaults, for a table in docs/eppo.md."""

import argparse

import numpy as np
from environments import CASES, FIRST_SEED, Case

import ebrl


def final_return(case: Case, seed: int) -> float:
    (policy,) = ebrl.train(case.make, "eppo", seeds=[seed], steps=case.steps, evaluations=0).policies
    environment, total = case.make(), 0.0
    environment.reset(seed=seed + 10**6)  # apart from the seeds that train
    for _ in range(case.episodes):
        observation, info = environment.reset()
        ended = False
        while not ended:
            action = policy.act(observation, mask=info.get("action_mask"))
            observation, reward, terminated, truncated, info = environment.step(action)
            total += float(reward)
            ended = terminated or truncated
    return total / case.episodes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--seeds", type=int, default=10)
    given = parser.parse_args()

    print("| task | median | worst | best |\n" + "|---" * 4 + "|")
    for name in given.tasks:
        returns = [final_return(CASES[name], seed) for seed in range(FIRST_SEED, FIRST_SEED + given.seeds)]
        print(f"| {name} | {np.median(returns):.4g} | {min(returns):.4g} | {max(returns):.4g} |", flush=True)


if __name__ == "__main__":
    main()
