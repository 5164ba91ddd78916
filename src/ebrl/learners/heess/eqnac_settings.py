"""EQNAC's settings."""

from typing import Any, ClassVar

from ebrl.learners.heess.layered_settings import DISCOUNTED, ActorCriticSettings, SamplerSettings


class EQNACSettings(ActorCriticSettings, SamplerSettings):
    _defaults: ClassVar[dict[str, dict[str, Any]]] = {"foreign": DISCOUNTED | {"beta": 0.0002}}
