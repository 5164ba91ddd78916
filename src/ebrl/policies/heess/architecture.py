"""Everything about an RBM or a network except its arrays. It is saved with the policy and checked again on loading."""

from typing import Annotated, Literal

from pydantic import Field

from ebrl.config import limits
from ebrl.config.model import Model, Positive, Samples, Whole

Hidden = Annotated[Whole, Field(ge=1, le=limits.HIDDEN_UNITS)]
SamplerName = Literal["auto", "exact", "gibbs"]
AUTO_EXACT_ACTIONS = 1024  # `auto` enumerates up to this many joint actions


class NetworkArchitecture(Model):
    hidden: Hidden
    scale_inputs: bool = False


class RBMArchitecture(NetworkArchitecture):
    sampler: SamplerName = "auto"
    gibbs_sweeps: Samples = 10
    temperature: Positive = 1.0
