"""The rules by which a figure's data marks the ways in which a run can go wrong."""

from typing import TYPE_CHECKING

from ebrl.spaces.interface import Array

if TYPE_CHECKING:
    import pandas as pd

ONE_WAY_SHARE = 0.95  # of the last evaluation's episodes
LOCKED_SHARE = 0.9  # of the step limit


def goes_one_way(share: "Array | pd.Series") -> "Array | pd.Series":
    """Returns whether nearly all of a run's episodes have the task's trait, or nearly none."""
    return (share >= ONE_WAY_SHARE) | (1 - share >= ONE_WAY_SHARE)


def locks_up(final_episode_length: "pd.Series", step_limit: int | None) -> "pd.Series":
    """Returns whether the episodes of a run's last tenth ended at the limit, or nearly so."""
    return final_episode_length >= LOCKED_SHARE * (step_limit or float("inf"))
