"""Everything about a linear policy except its weights. It is saved with the policy and checked again on loading."""

import math
from typing import Self

from pydantic import model_validator

from ebrl.config import limits
from ebrl.config.model import Count, Model, NonNegative, Real, Share


class Grid(Model):
    """Equal bins along each entry of the observation. Values outside the bounds fall in the outer bins."""

    low: tuple[Real, ...]
    high: tuple[Real, ...]
    bins: tuple[Count, ...]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not len(self.low) == len(self.high) == len(self.bins):
            raise ValueError("low, high and bins must have the same length")
        if any(low >= high for low, high in zip(self.low, self.high, strict=True)):
            raise ValueError("each low must be below its high")
        limits.require_at_most(limits.WEIGHTS, math.prod(self.bins), "feature cells")
        return self


class LinearArchitecture(Model):
    grid: Grid | None = None
    temperature: NonNegative = 0.0  # 0 is greedy
    epsilon: Share = 0.0
