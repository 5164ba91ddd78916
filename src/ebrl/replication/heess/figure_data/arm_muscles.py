"""The weight between each hidden unit and each action bit of a learned octopus policy."""

from collections.abc import Iterator

import pandas as pd

from ebrl.replication.heess.figure_data.arm_policy import chosen_policy
from ebrl.report.figure_data.curves import setups
from ebrl.report.figure_data.job import main
from ebrl.report.results import Results

BASE, MUSCLES = ("base, counterclockwise", "base, clockwise"), ("dorsal", "transverse", "ventral")


def arm_muscles(results: Results) -> Iterator[pd.DataFrame]:
    policy, runs = chosen_policy(results)
    yield from (runs, setups(results))
    if policy is not None:
        weights = policy.weights["action_weights"]
        compartments = (len(weights) - len(BASE)) // len(MUSCLES)
        names = [*BASE, *(f"{muscle} {number + 1}" for number in range(compartments) for muscle in MUSCLES)]
        table = pd.DataFrame(weights).assign(action=names).melt("action", var_name="hidden_unit", value_name="weight")
        yield table.astype({"hidden_unit": int}).assign(series="weight")


if __name__ == "__main__":
    main(arm_muscles)
