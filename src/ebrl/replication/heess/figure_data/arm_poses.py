"""The arm's nodes at each step, as a learned policy swings it from every start."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ebrl.policies.policy import Policy
from ebrl.replication.heess.figure_data.arm_policy import chosen_policy
from ebrl.replication.heess.figure_data.playing import play
from ebrl.report.figure_data.curves import setups
from ebrl.report.figure_data.job import main
from ebrl.report.results import Results
from ebrl.tasks.heess.octopus import OctopusArm


def arm_poses(results: Results) -> Iterator[pd.DataFrame]:
    policy, runs = chosen_policy(results)
    yield from (runs, setups(results))
    if policy is not None:
        yield from poses_of(policy, results)


def poses_of(policy: Policy, results: Results) -> Iterator[pd.DataFrame]:
    """A pose lists the upper side's nodes from the base outwards, and then the lower side's."""
    task = results.spec(*results.pairs[0]).scored.definition
    assert isinstance(task, OctopusArm)
    yield pd.DataFrame([task.target], columns=["x", "y"]).assign(series="target")
    for angle, start in zip(task.start_angles, task.starts(), strict=True):
        episode = play(policy, start)
        nodes = np.array([np.concatenate(task.outline(state)) for state in episode.states])
        steps, numbers = np.indices(nodes.shape[:2]).reshape(2, -1)
        poses = pd.DataFrame({"start_angle": angle, "step": steps, "node": numbers, "hit": episode.succeeded})
        yield poses.assign(series="pose", x=nodes[..., 0].ravel(), y=nodes[..., 1].ravel())


if __name__ == "__main__":
    main(arm_poses)
