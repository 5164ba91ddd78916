"""The rules by which figures and claims tell how a run behaves."""

import pandas as pd

from ebrl.spaces.interface import Array

ONE_WAY_SHARE = HIT_SHARE = 0.95  # of the last evaluation's episodes
LOCKED_SHARE = 0.9  # of the step limit


def hits_reliably(termination_rate: Array | pd.Series) -> Array | pd.Series:
    return termination_rate >= HIT_SHARE


def turns_one_way(counterclockwise_share: Array | pd.Series) -> Array | pd.Series:
    return (counterclockwise_share >= ONE_WAY_SHARE) | (1 - counterclockwise_share >= ONE_WAY_SHARE)


def locks_up(final_episode_length: pd.Series, step_limit: int | None) -> pd.Series:
    """Whether the episodes of a run's last tenth ended at the limit, or nearly so."""
    return final_episode_length >= LOCKED_SHARE * (step_limit or float("inf"))
