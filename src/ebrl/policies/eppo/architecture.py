"""The sizes of a neural RBM. They are saved with the policy and checked again on loading."""

from typing import Annotated

from pydantic import Field

from ebrl.config import limits
from ebrl.config.model import Model, Whole

Spins = Annotated[Whole, Field(ge=0, le=8)]  # the cost doubles with each spin past the fourth
Layers = Annotated[Whole, Field(ge=0, le=8)]
Width = Annotated[Whole, Field(ge=1, le=limits.HIDDEN_UNITS)]


class NeuralArchitecture(Model):
    hidden: Spins
    layers: Layers
    width: Width
