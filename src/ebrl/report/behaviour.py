"""The rules by which figures and claims tell that a run is trapped."""

import pandas as pd

from ebrl.checks.interface import Array

ONE_WAY_SHARE = 0.95  # of the last evaluation's episodes


def turns_one_way(counterclockwise_share: Array | pd.Series) -> Array | pd.Series:
    return (counterclockwise_share >= ONE_WAY_SHARE) | (1 - counterclockwise_share >= ONE_WAY_SHARE)


def locks_up(final_episode_length: pd.Series, step_limit: int | None) -> pd.Series:
    """Whether every episode of a run's last tenth ended at the limit."""
    return final_episode_length >= (step_limit or float("inf"))
