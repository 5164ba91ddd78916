"""ENATDAC's settings."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from ebrl.config import limits
from ebrl.config.model import NonNegative, Positive, Samples, Share, Whole
from ebrl.learners.heess.layered_settings import DISCOUNTED, ActorCriticSettings, SamplerSettings

FeatureCount = Annotated[Whole, Field(ge=1, le=limits.INPUTS)]


class ENATDACSettings(ActorCriticSettings, SamplerSettings):
    samples_k: Samples = 1
    samples_l: Samples = 1
    samples_m: Samples = 1
    reuse_samples: bool = False
    state_features: Literal["energy", "raw", "one_hot", "random"] = "energy"
    feature_count: FeatureCount = 400  # of the random features: D in the paper
    feature_ones: FeatureCount = 20
    feature_view: Share = 1.0
    feature_scale: Positive = 1.0
    # Our extensions
    entropy_bonus: NonNegative = 0.0
    trace_decay: Share = 0.0

    _defaults: ClassVar[dict[str, dict[str, Any]]] = {"foreign": DISCOUNTED, "tabular": {"state_features": "one_hot"}}

    @model_validator(mode="after")
    def _check_features(self) -> Self:
        if self.feature_ones > self.feature_count:
            raise ValueError("feature_ones cannot exceed feature_count")
        return self
