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
    """The base of an algorithm in Python. A subclass defines `Settings`, `setup` and `update`.

    States and actions are flat vectors, as `gymnasium.spaces.flatten` makes them. Draw random numbers only from
    `self.rng` and from the policy, so that a seed fixes the run.

    Attributes:
        Settings: A subclass of `ebrl.Settings`, whose fields are the algorithm's settings.
        settings: The values of those fields in this run.
        inputs: The length of a state.
        units: The length of an action.
        rng: A NumPy generator that follows the run's seed.
        policy: What `self.rbm` or `self.linear` returned. It is the policy that is evaluated and saved. In a run
            with `start_from`, it takes the starting weights as soon as it is assigned.
        action_mask: The mask that goes with the `state` of `act` and `update`, or None if there is none. It has a
            boolean for each value of each part of the action. The policy's `sample`, `greedy`, `probabilities`,
            `entropy` and `action_values` take it as their last argument.
        next_action_mask: The mask that goes with the `next_state` of `update`.
    """

    Settings: ClassVar[type[known_settings.Settings]] = known_settings.Settings
    _start: dict[str, Array] | None = None  # during `setup`, the weights that the run is to start from
    action_mask: Array | None = None
    next_action_mask: Array | None = None

    def __init__(self, interface: Interface, settings: Any, seed: int) -> None:
        self.settings = settings
        self.inputs, self.units = interface.inputs, interface.units
        self.rng = np.random.default_rng(stream_key(seed, "features"))
        self._interface, self._seed = interface, seed
        self.setup()

    @property
    def policy(self) -> Any:
        return vars(self).get("policy")

    @policy.setter
    def policy(self, policy: Any) -> None:
        if self._start is not None:  # at once, because `setup` may go on to copy the weights
            policy.load(self._start)
        vars(self)["policy"] = policy

    @abstractmethod
    def setup(self) -> None:
        """Sets `self.policy`, and whatever else the algorithm keeps. It is called once, at the start of a run."""

    @abstractmethod
    def update(self, state: Array, action: Array, reward: float, next_state: Array | None) -> None:
        """Learns from one step.

        Args:
            state: The state in which the action was taken.
            action: What `act` returned.
            reward: The step's reward, as it leaves the environment's wrappers.
            next_state: The state that followed, or None if the episode ended and nothing is to be bootstrapped.
        """

    def start_episode(self) -> None:  # noqa: B027 - optional
        """Is called before an episode's first `act`, for instance to clear a trace.

        With the setting `bootstrap_reset`, the whole run counts as one episode.
        """

    def act(self, state: Array) -> Array:
        """Returns the action to take while learning: by default, a legal one drawn from `self.policy`.

        Override it for another behaviour. An action that `self.action_mask` or the action space forbids is never
        played: it stops the run with a ValueError. Evaluation always follows `self.policy`.
        """
        action: Array = self.policy.sample(state, 1, self.action_mask)[0]
        return action

    def rbm(self, hidden: int, init_scale: float, sampler: str = "auto", temperature: float = 1.0) -> RBM:
        """Makes the restricted Boltzmann machine of Heess et al.

        Args:
            hidden: The number of hidden units.
            init_scale: The standard deviation of the initial weights.
            sampler: "exact", "gibbs", or "auto", which is exact for up to 1,024 joint actions.
            temperature: Divides the free energy.

        Returns:
            A policy with `theta`, `sample`, `probabilities`, `free_energy` and `features`.
        """
        architecture = {"hidden": hidden, "sampler": sampler, "temperature": temperature}
        rbm = RBM(self._interface, RBMArchitecture.parse(architecture))
        rbm.randomise(init_scale, stream_key(self._seed, "weights"))
        rbm.reseed(stream_key(self._seed, "actions"))
        return rbm

    def linear(self, grid: Any = None, temperature: float = 0.0, epsilon: float = 0.0) -> LinearPolicy:
        """Makes a policy over linear action values.

        Args:
            grid: A dictionary of `low`, `high` and `bins`, whose cells are the features. By default the state is.
            temperature: That of a Boltzmann policy. At 0 the policy is greedy.
            epsilon: The chance of an evenly drawn legal action instead.

        Returns:
            A policy with `theta`, `sample`, `probabilities`, `action_values` and `features`.
        """
        architecture = {"grid": grid, "temperature": temperature, "epsilon": epsilon}
        linear = LinearPolicy(self._interface, LinearArchitecture.parse(architecture))
        linear.reseed(stream_key(self._seed, "actions"))
        return linear
