"""The settings that the paper's learners share. docs/parameters.md says which it states, and which we infer."""

from typing import Any, ClassVar, Self

from pydantic import model_validator

from ebrl.config.model import NonNegative, Positive, Real, Samples, Share
from ebrl.learners.settings import Settings
from ebrl.policies.heess.architecture import Hidden, SamplerName

# Ours, for other people's environments (docs/extending.md). The paper's average reward cannot learn most episodic
# tasks: on CartPole every policy earns 1 a step.
DISCOUNTED = {
    "average_reward": False,
    "alpha": 0.5,
    "beta": 0.0007,
    "init_scale": 0.15,
    "forgetting": 0.4,
    "normalise_alpha": True,
    "scale_inputs": True,
    "scale_rewards": True,
}


class LayeredSettings(Settings):
    hidden: Hidden = 16
    init_scale: NonNegative = 0.1
    decay_steps: Positive | None = None  # tau in the rates' decay; None keeps them constant
    gamma: Share = 1.0
    scale_inputs: bool = False


class SamplerSettings(Settings):
    sampler: SamplerName = "auto"
    gibbs_sweeps: Samples = 10


class ActorCriticSettings(LayeredSettings):
    alpha: NonNegative = 0.008  # the critic's rate, and the average reward's
    beta: NonNegative = 0.002  # the actor's rate
    average_reward: bool = True
    initial_average_reward: Real = 0.0
    # Our extensions, all off in the replication
    forgetting: NonNegative = 0.0
    normalise_alpha: bool = False
    scale_rewards: bool = False

    _defaults: ClassVar[dict[str, dict[str, Any]]] = {"foreign": DISCOUNTED}

    @model_validator(mode="after")
    def _check_forgetting(self) -> Self:
        if self.forgetting * self.beta >= 1:
            raise ValueError("forgetting * beta must be below 1")
        return self
