"""Picks a sweep's best setting, and says how far that choice can be trusted."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ebrl.kernels.interface import Array

RESAMPLES = 2000


class Selection(NamedTuple):
    winner: int
    score: float  # its mean, which flatters it: it was chosen for that
    cross_validated_score: float  # choose without one seed, score on that seed, and average over seeds
    win_share: float  # of the choices made on resampled seeds


def select(scores: Array, diverged: Array, lower_is_better: bool) -> Selection:
    """`scores[setting, seed]` holds a diverged run's worst value, which may be infinite."""
    sign = -1 if lower_is_better else 1
    gains = np.where(np.isfinite(scores), sign * scores, -np.inf)
    seeds = np.arange(scores.shape[1])

    def best(among: Array) -> int:
        # The last key leads. Among equal means, fewer diverged runs win, and then the earlier setting.
        return int(np.lexsort((diverged[:, among].sum(axis=1), -gains[:, among].mean(axis=1)))[0])

    winner = best(seeds)
    held_out = [gains[best(np.delete(seeds, seed)), seed] for seed in seeds] if len(seeds) > 1 else [math.nan]
    resampled = np.random.default_rng(0).choice(seeds, (RESAMPLES, len(seeds)))
    return Selection(
        winner,
        float(sign * gains[winner].mean()),
        float(sign * np.mean(held_out)),
        float(np.mean([best(among) == winner for among in resampled])),
    )


def on_edge(value: Any, tried: Sequence[Any]) -> bool:
    """Whether a better value might lie beyond the grid. None (no decay) and 0 are ends of the scale itself."""
    numbers = {math.inf if each is None else each for each in tried if not isinstance(each, str | bool | dict)}
    return len(numbers) > 1 and value not in (None, 0) and value in (min(numbers), max(numbers))
