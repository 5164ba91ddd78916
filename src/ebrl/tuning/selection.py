"""Picks a sweep's best setting, and says how far that choice can be trusted."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ebrl.checks.interface import Array

RESAMPLES = 2000


class Selection(NamedTuple):
    winner: int
    score: float  # its mean, which flatters it: it was chosen for that
    cross_validated_score: float  # choose without one seed, score on that seed, and average over seeds
    win_share: float  # of the choices made on resampled seeds, with ties shared out


def select(scores: Array, diverged: Array, lower_is_better: bool) -> Selection:
    """`scores[setting, seed]` holds a diverged run's worst value, which may be infinite."""
    sign = -1 if lower_is_better else 1
    gains = np.where(np.isfinite(scores), sign * scores, -np.inf)
    failed = diverged | np.isinf(gains)
    seeds = np.arange(scores.shape[1])

    def best(among: Array) -> Array:
        """The settings that tie for first place: by mean, then by fewer failed runs, then by the other runs."""
        tied, losses = np.arange(len(gains)), failed[:, among]
        for merit in (gains[:, among], -1.0 * losses, np.where(losses, 0, gains[:, among])):
            means = merit[tied].mean(axis=1)
            tied = tied[means == means.max()]
        return tied

    winner = int(best(seeds)[0])
    score = float(sign * gains[winner].mean())
    if len(seeds) == 1:
        return Selection(winner, score, math.nan, math.nan)
    held_out = [gains[best(np.delete(seeds, seed))[0], seed] for seed in seeds]
    resampled = np.random.default_rng(0).choice(seeds, (RESAMPLES, len(seeds)))
    wins = [np.mean(best(among) == winner) for among in resampled]
    return Selection(winner, score, float(sign * np.mean(held_out)), float(np.mean(wins)))


def on_edge(value: Any, tried: Sequence[Any]) -> bool:
    """Whether a better value might lie beyond the grid. None (no decay) and 0 are ends of the scale itself."""
    numbers = {math.inf if each is None else each for each in tried if each is None or type(each) in (int, float)}
    return len(numbers) > 1 and value not in (None, 0) and value in (min(numbers), max(numbers))
