"""Measures learners and rules of thumb on the examples patrol, dispatch and inventory, for a table in docs/eppo.md.

All players meet the same episodes. A player's rows in the file are replaced when it is measured again.
"""

import argparse
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import pandas as pd
from environments import EXAMPLES, FIRST_SEED

import ebrl

STEPS, EPISODES, EPISODES_SEED = 200_000, 200, 1_000_000
TASKS = {"patrol": "Patrol-v0", "dispatch": "Dispatch-v0", "inventory": "Inventory-v0"}
RULES = ["random", "heuristic", "better"]
Row = dict[str, Any]


def maker(task: str, constrained: bool) -> partial[gymnasium.Env]:
    options = {} if task == "inventory" else {"constrained": constrained}
    return partial(gymnasium.make, TASKS[task], **options)


def score(player: Any, make: partial[gymnasium.Env], greedy: bool = False) -> float:
    return ebrl.evaluate(player, make, EPISODES, greedy, EPISODES_SEED).episode_return.mean()


def eppo(make: partial[gymnasium.Env], seed: int) -> Row:
    started = time.process_time()
    (policy,) = ebrl.train(make, "eppo", seeds=[seed], steps=STEPS, evaluations=0).policies
    seconds = time.process_time() - started
    return {"sampled": score(policy, make), "greedy": score(policy, make, greedy=True), "cpu_seconds": seconds}


def ppo(make: partial[gymnasium.Env], seed: int) -> Row:
    """With its defaults, and with observations and rewards normalised, as is advised for values of this size."""
    import baselines  # only this player needs PyTorch

    started = time.process_time()
    act = baselines.train_normalised(make, STEPS, seed)
    seconds = time.process_time() - started
    sampled, greedy = (score(partial(act, greedy=greedy), make) for greedy in (False, True))
    return {"sampled": sampled, "greedy": greedy, "cpu_seconds": seconds}


# A mask cannot state the constraints, so PPO learns them from fines.
LEARNERS = {"eppo": (eppo, True), "eppo_fined": (eppo, False), "ppo_fined": (ppo, False)}


def measure(player: str, task: str, seeds: range) -> Iterator[Row]:
    if player in RULES:
        rule = player if player == "random" else EXAMPLES[task][player]
        yield {"sampled": score(rule, maker(task, constrained=True))}
    else:
        train, constrained = LEARNERS[player]
        for seed in seeds:
            yield {"seed": seed} | train(maker(task, constrained), seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", nargs="+", choices=[*RULES, *LEARNERS], default=[*RULES, *LEARNERS])
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS))
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--csv", type=Path, default=Path("paper_tables/rules_of_thumb.csv"))
    given = parser.parse_args()

    table = pd.DataFrame(columns=["task", "player", "seed", "sampled", "greedy", "cpu_seconds"])
    rows = (pd.read_csv(given.csv) if given.csv.exists() else table).to_dict("records")
    ebrl.train("CartPole-v1", "eppo", steps=1, evaluations=0)  # so that no run is charged for imports
    for player in given.players:
        for task in given.tasks:
            rows = [row for row in rows if (row["task"], row["player"]) != (task, player)]
            for row in measure(player, task, range(FIRST_SEED, FIRST_SEED + given.seeds)):
                rows.append({"task": task, "player": player} | row)
            table = pd.DataFrame(rows, columns=table.columns).astype({"seed": "Int64"})
            table.round(2).to_csv(given.csv, index=False)
    print(table.drop(columns="seed").groupby(["task", "player"]).median().round(1).to_string())


if __name__ == "__main__":
    main()
