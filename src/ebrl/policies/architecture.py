"""Everything about a policy except its arrays. It is saved with the policy and checked again on loading."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ebrl.checks import limits
from ebrl.checks.model import Count, Model, NonNegative, Positive, Real, Share, Whole

Hidden = Annotated[Whole, Field(ge=1, le=limits.HIDDEN_UNITS)]
Samples = Annotated[Whole, Field(ge=1, le=limits.SAMPLES)]
SamplerName = Literal["auto", "exact", "gibbs"]
AUTO_EXACT_ACTIONS = 1024  # `auto` enumerates up to this many joint actions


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


class NetworkArchitecture(Model):
    hidden: Hidden
    scale_inputs: bool = False


class RBMArchitecture(NetworkArchitecture):
    sampler: SamplerName = "auto"
    gibbs_sweeps: Samples = 10
    temperature: Positive = 1.0


class LinearArchitecture(Model):
    grid: Grid | None = None
    temperature: NonNegative = 0.0  # 0 is greedy
    epsilon: Share = 0.0
