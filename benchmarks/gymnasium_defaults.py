"""Measures the defaults for other people's environments, and prints the table in docs/extending.md.

python benchmarks/gymnasium_defaults.py [ENVIRONMENT ...]
"""

import statistics
import sys

import ebrl

TUNED_ON = ["CartPole-v1", "FrozenLake-v1"]
OTHERS = ["Acrobot-v1", "MountainCar-v0", "Taxi-v4"]
STEPS = 200_000
EPISODES = 100  # that evaluate each final policy, and random play


def learned_return(name: str, algorithm: str) -> str:
    """The median over seeds of the mean return, and its range."""
    seeds = 10 if name in TUNED_ON and algorithm == "enatdac" else 3  # the rest only has to show a failure
    runs = ebrl.train(
        name,
        algorithm,
        seeds=range(seeds),
        steps=STEPS,
        evaluations=1,
        evaluation={"episodes": EPISODES},
    )
    returns = runs.curves.query("metric == 'episode_return'").value
    diverged = f", {len(runs.diverged)} diverged" if runs.diverged else ""
    return f"{statistics.median(returns):.4g} ({min(returns):.4g} to {max(returns):.4g}; {seeds} seeds{diverged})"


def main(names: list[str]) -> None:
    print("| environment | random play | ENATDAC | EQNAC |\n|---|---|---|---|")
    for name in names:
        learned = " | ".join(learned_return(name, algorithm) for algorithm in ("enatdac", "eqnac"))
        random_return = ebrl.evaluate("random", name, EPISODES).episode_return.mean()
        print(f"| {name} | {random_return:.4g} | {learned} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or TUNED_ON + OTHERS)
