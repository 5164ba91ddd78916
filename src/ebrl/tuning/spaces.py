"""Search spaces: for each setting, a list of values or a range."""

import math
from collections.abc import Mapping
from itertools import product
from typing import Any, Self

import numpy as np
from pydantic import model_validator
from scipy.stats import qmc

from ebrl.config.model import Model, Real, plain

# How far below and above its default a setting of this name is searched
FACTORS = {
    "alpha": (1 / 10, 3),
    "beta": (1 / 10, 10),
    "learning_rate": (1 / 5, 3),
    "init_scale": (1 / 3, 3),
    "final_temperature": (1 / 10, 10),
    "entropy_bonus": (1 / 10, 3),
    "barrier": (1 / 10, 3),
}
DISCOUNTS = [0.5, 0.8, 0.9, 0.95, 0.99]


class Range(Model):
    """Even in the logarithm if it is positive, and of whole numbers if both its ends are given so."""

    low: int | Real
    high: int | Real

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.low >= self.high:
            raise ValueError("low must be below high")
        return self

    def at(self, share: float) -> float:
        is_whole = isinstance(self.low, int) and isinstance(self.high, int) and self.high > 1
        low, high = self.low, self.high + is_whole
        value = low * (high / low) ** share if low > 0 else low + share * (high - low)
        digits = 2 - math.floor(math.log10(min(abs(value) or 1, high - low)))
        return math.floor(value) if is_whole else min(max(round(value, digits), low), high)


Space = dict[str, Range | list[Any]]


def default_space(defaults: Mapping[str, Any]) -> Space:
    """One rule for all algorithms, a user's too: the rates and scales around their defaults, and any discount."""
    space: Space = {
        name: Range(low=low * defaults[name], high=high * defaults[name])
        for name, (low, high) in FACTORS.items()
        if isinstance(defaults.get(name), float) and defaults[name] > 0
    }
    return space | ({"gamma": DISCOUNTS} if 0 < (defaults.get("gamma") or 0) < 1 else {})


def parse_space(given: Mapping[str, Any]) -> Space:
    space: Space = {}
    for name, axis in given.items():
        if isinstance(axis, Mapping) and not isinstance(axis.get("low"), list | tuple):  # a `grid` has lists there
            space[name] = Range.parse(axis, f"space: {name}")
        elif _is_listing(axis):
            space[name] = plain(axis.tolist() if isinstance(axis, np.ndarray) else list(axis))
        else:
            raise ValueError(f"space: {name}: give a list of values, or a mapping of low and high (got {axis!r:.80})")
    return space


def _is_listing(axis: Any) -> bool:
    """Returns whether it is a list, a tuple, a range, an array or a pandas series, and not empty."""
    is_array = getattr(axis, "ndim", 0) > 0
    return (is_array or isinstance(axis, list | tuple | range)) and len(axis) > 0


def size_of(space: Space) -> int | None:
    lists = [axis for axis in space.values() if isinstance(axis, list)]
    return math.prod(map(len, lists)) if len(lists) == len(space) else None


def spread_over(space: Space, count: int) -> list[dict[str, Any]]:
    """The whole grid if it is no larger. Otherwise a Latin hypercube, which covers each axis evenly."""
    lists = [axis for axis in space.values() if isinstance(axis, list)]
    if (size_of(space) or math.inf) <= count:
        return [dict(zip(space, values, strict=True)) for values in product(*lists)]
    return [
        {
            name: axis.at(share) if isinstance(axis, Range) else axis[int(share * len(axis))]
            for (name, axis), share in zip(space.items(), shares, strict=True)
        }
        for shares in qmc.LatinHypercube(len(space), rng=0).random(count).tolist()
    ]
