"""ESARSA's settings."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from ebrl.config.model import Count, NonNegative, Real
from ebrl.learners.heess.layered_settings import LayeredSettings, SamplerSettings


class ESARSASettings(LayeredSettings, SamplerSettings):
    beta: NonNegative = 0.016
    init_scale: NonNegative = 0.3
    final_temperature: Annotated[Real, Field(ge=1e-12, le=1e12)] = 0.01
    anneal_steps: Count | None = None  # None stands for the length of the run

    _defaults: ClassVar[dict[str, dict[str, Any]]] = {"foreign": {"scale_inputs": True}, "unobserved": {"gamma": 0}}
