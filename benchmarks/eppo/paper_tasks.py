"""Measures `eppo` on the paper's tasks, with its hidden spins and without, for the table in docs/eppo.md."""

import argparse
import time

import ebrl

SEEDS = range(500, 510)  # the settings were chosen on seeds from 5000
BLOCKER = {"layers": 1, "gamma": 0.8, "trace_decay": 0, "evaluation": {"exact": True}}
OCTOPUS = {"layers": 1, "gamma": 0.95}
EXACT = ["exact_reward_per_step"]
# The task, the steps, the settings, and the metrics
CASES = {
    "blocker": [("blocker", steps, BLOCKER, EXACT) for steps in (200_000, 400_000, 2_000_000)],
    "octopus": [("octopus", 300_000, OCTOPUS, ["episode_length", "counterclockwise_share"])],
    "stochastic": [(f"stochastic_{variant}", 20_000, {}, EXACT) for variant in (1, 2, 3)],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", nargs="+", choices=CASES, default=list(CASES))
    print("| task | steps | hidden | metric | median | least | greatest | CPU s per run |\n" + "|---" * 8 + "|")
    for task, steps, settings, metrics in (case for name in parser.parse_args().tasks for case in CASES[name]):
        for hidden in (4, 0):
            started = time.process_time()
            curves = ebrl.train(task, "eppo", seeds=SEEDS, steps=steps, evaluations=1, hidden=hidden, **settings).curves
            seconds = (time.process_time() - started) / len(SEEDS)
            for metric in metrics:
                summary = curves.value[curves.metric == metric].agg(["median", "min", "max"])
                values = " | ".join(f"{value:.4g}" for value in summary)
                print(f"| {task} | {steps:,} | {hidden} | {metric} | {values} | {seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
