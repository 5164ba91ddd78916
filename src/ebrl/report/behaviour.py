"""The rule by which a figure and a claim tell that an octopus run is trapped."""

import pandas as pd

ONE_WAY_SHARE = 0.95  # of the last evaluation's episodes


def turns_one_way(counterclockwise_share: pd.Series) -> pd.Series:
    return (counterclockwise_share >= ONE_WAY_SHARE) | (1 - counterclockwise_share >= ONE_WAY_SHARE)
