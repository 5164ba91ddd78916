"""Picks a sweep's best setting, and says how far that choice can be trusted."""

import math
from typing import NamedTuple

import numpy as np

from ebrl.spaces.interface import Array

RESAMPLES = 2000
ROUNDING = 1e-12  # means this close, relative to the scores, are one number summed in two orders


class Selection(NamedTuple):
    winner: int
    score: float  # its mean, which flatters it: it was chosen for that
    cross_validated_score: float  # from seeds that did not choose
    win_share: float  # of the choices made on resampled seeds, with ties shared out


class Merits:
    """`scores[setting, seed]` holds a diverged run's worst value, which may be infinite. NaN ranks as that does."""

    def __init__(self, scores: Array, diverged: Array, lower_is_better: bool) -> None:
        self.sign = -1 if lower_is_better else 1
        self.gains = np.where(np.isfinite(scores), self.sign * scores, -np.inf)
        self.failed = diverged | np.isinf(self.gains)

    def best(self, seeds: Array, settings: Array | None = None) -> Array:
        """The settings that tie for first place: by mean, then by fewer failed runs, then by the other runs."""
        tied = np.arange(len(self.gains)) if settings is None else settings
        gains, losses = self.gains[:, seeds], self.failed[:, seeds]
        for merit in (gains, -1.0 * losses, np.where(losses, 0, gains)):
            means = merit[tied].mean(axis=1)
            rounding = ROUNDING * np.abs(np.nan_to_num(merit[tied[means.argmax()]], neginf=0)).max()
            tied = tied[means >= means.max() - rounding]
            if len(tied) == 1:
                break
        return tied

    def win_share(self, winner: int) -> float:
        """Of the choices made on resampled seeds, with ties shared out."""
        seeds = self.gains.shape[1]
        resampled = np.random.default_rng(0).choice(seeds, (RESAMPLES, seeds))
        if seeds == 1:
            return math.nan
        # Most resamples have a clear leader, which one product finds. Only the others need the rules for ties.
        counts = np.zeros(resampled.shape)
        np.add.at(counts, (np.arange(RESAMPLES)[:, None], resampled), 1)
        finite = np.nan_to_num(self.gains, neginf=0)
        means = np.where(counts @ np.isinf(self.gains).T, -np.inf, counts @ finite.T / seeds)
        is_near = means >= means.max(axis=1, keepdims=True) - 4 * ROUNDING * np.abs(finite).max()
        shares = is_near[:, winner].astype(float)
        for row in np.flatnonzero(is_near[:, winner] & (is_near.sum(axis=1) > 1)):
            shares[row] = np.mean(self.best(resampled[row]) == winner)
        return float(shares.mean())


def select(scores: Array, diverged: Array, lower_is_better: bool) -> Selection:
    """For a full grid, in which every setting has every seed."""
    merits = Merits(scores, diverged, lower_is_better)
    best, sign, gains, seeds = merits.best, merits.sign, merits.gains, np.arange(scores.shape[1])
    winner = int(best(seeds)[0])
    score = float(sign * gains[winner].mean())
    if len(seeds) == 1:
        return Selection(winner, score, math.nan, math.nan)
    held_out = [gains[best(np.delete(seeds, seed))[0], seed] for seed in seeds]
    return Selection(winner, score, float(sign * np.mean(held_out)), merits.win_share(winner))
