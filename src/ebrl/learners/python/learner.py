"""The base for algorithms written in Python. docs/extending.md walks through one."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np

from ebrl.kernels.streams import stream_key
from ebrl.learners import settings as known_settings
from ebrl.policies.heess.architecture import RBMArchitecture
from ebrl.policies.heess.rbm import RBM
from ebrl.policies.lehnert.architecture import LinearArchitecture
from ebrl.policies.lehnert.linear import LinearPolicy
from ebrl.spaces.interface import Array, Interface


class Learner(ABC):
    """Define `Settings`, `setup` and `update`. States and actions are flat vectors (`gymnasium.spaces.flatten`).

    Use only `self.rng` and the policy's own draws for randomness, so that a seed fixes the run.
    """

    Settings: ClassVar[type[known_settings.Settings]] = known_settings.Settings
    policy: Any  # set by `setup`, to what `self.rbm` or `self.linear` gave

    def __init__(self, interface: Interface, settings: Any, seed: int) -> None:
        self.settings = settings
        self.inputs, self.units = interface.inputs, interface.units
        self.rng = np.random.default_rng(stream_key(seed, "features"))
        self._interface, self._seed = interface, seed
        self.setup()

    @abstractmethod
    def setup(self) -> None:
        """Sets `self.policy`, and whatever else the algorithm keeps."""

    @abstractmethod
    def update(self, state: Array, action: Array, reward: float, next_state: Array | None) -> None:
        """Learns from one step. `next_state` is None where the episode ended and nothing is to be bootstrapped."""

    def start_episode(self) -> None:  # noqa: B027 - optional
        """Comes before an episode's first `act`, for instance to clear a trace. `bootstrap_reset` has one episode."""

    def act(self, state: Array) -> Array:
        """The behaviour while learning. Evaluation always follows `self.policy`."""
        action: Array = self.policy.sample(state, 1)[0]
        return action

    def rbm(self, hidden: int, init_scale: float, sampler: str = "auto", temperature: float = 1.0) -> RBM:
        architecture = {"hidden": hidden, "sampler": sampler, "temperature": temperature}
        rbm = RBM(self._interface, RBMArchitecture.parse(architecture))
        rbm.randomise(init_scale, stream_key(self._seed, "weights"))
        rbm.reseed(stream_key(self._seed, "actions"))
        return rbm

    def linear(self, grid: Any = None, temperature: float = 0.0, epsilon: float = 0.0) -> LinearPolicy:
        architecture = {"grid": grid, "temperature": temperature, "epsilon": epsilon}
        linear = LinearPolicy(self._interface, LinearArchitecture.parse(architecture))
        linear.reseed(stream_key(self._seed, "actions"))
        return linear
