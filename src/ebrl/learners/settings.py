"""Each algorithm's settings. docs/parameters.md says which the sources state, and which we infer or tune."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ebrl.checks import limits
from ebrl.checks.model import Count, Model, NonNegative, Positive, Real, Share, Whole
from ebrl.policies.architecture import Grid, Hidden, SamplerName, Samples

FeatureCount = Annotated[Whole, Field(ge=1, le=limits.INPUTS)]


class Settings(Model):
    """What every algorithm has: how it treats the end of an episode. By default, as a state of value 0."""

    bootstrap_truncation: bool = False  # use the value of the state in which the step limit fell
    bootstrap_termination: bool = False  # use the value of the terminal state
    bootstrap_reset: bool = False  # treat the next episode's start as the next state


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

    @model_validator(mode="after")
    def _check_forgetting(self) -> Self:
        if self.forgetting * self.beta >= 1:
            raise ValueError("forgetting * beta must be below 1")
        return self


class EQNACSettings(ActorCriticSettings, SamplerSettings):
    pass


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

    @model_validator(mode="after")
    def _check_features(self) -> Self:
        if self.feature_ones > self.feature_count:
            raise ValueError("feature_ones cannot exceed feature_count")
        return self


class ESARSASettings(LayeredSettings, SamplerSettings):
    beta: NonNegative = 0.016
    init_scale: NonNegative = 0.3
    final_temperature: Annotated[Real, Field(ge=1e-12, le=1e12)] = 0.01
    anneal_steps: Count | None = None  # None stands for the length of the run


class LinearSettings(Settings):
    alpha: NonNegative = 0.1
    gamma: Share = 1.0
    grid: Grid | None = None
    exploration: Literal["boltzmann", "epsilon_greedy"] = "boltzmann"
    behaviour_temperature: Positive = 1.1
    epsilon: Share = 0.1
    glie_visits: Positive | None = None  # exploration decays over this many visits to a state


class TargetSettings(LinearSettings):
    target_temperature: Positive = 0.5


class GreedyGQSettings(LinearSettings):
    beta: NonNegative = 0.005


class GradientSettings(TargetSettings, GreedyGQSettings):
    pass
