"""The octopus arm (Heess et al., section 4). The target and two of the starts are read from its Fig. B.4."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from gymnasium import spaces
from pydantic import Field

from ebrl.config.model import Count, Real, Whole
from ebrl.kernels.elementary import cosine, sine
from ebrl.spaces.interface import Array, Interface
from ebrl.tasks.heess._octopus import OctopusSimulator
from ebrl.tasks.heess._octopus_physics import ArmsInLanes
from ebrl.tasks.heess._octopus_physics_single import ArmsInLanes as SingleArmsInLanes
from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Evaluation, Task

# Of each pair of nodes, from the base outwards, as in the original simulator.
MASSES = (
    0.675233311763865, 0.675233311763865, 0.6689518869502691, 0.6627037820540759, 0.656489948437103,
    0.6503113685034645, 0.6441690566663911, 0.6380640603292209, 0.631997460878506, 0.625970374686908,
    0.6199839541231545,
)  # fmt: skip
STATE_BOUND = 1000.0  # far beyond any state that the arm reaches


class OctopusArm(Task):
    compartments: Annotated[Whole, Field(ge=1, le=10)] = 4
    target: tuple[Real, Real] = (0.0, 3.75)
    start_angles: Annotated[tuple[Annotated[Real, Field(ge=-360, le=360)], ...], Field(min_length=1)] = (
        -45.0, -180.0, -135.0, 0.0,  # the two that the figure shows, then their mirror images
    )  # fmt: skip
    step_limit: Count = 300
    precision: Literal["single", "double"] = "single"  # of the physics; as a Gymnasium environment, double

    batch: ClassVar[int] = 16
    trait: ClassVar[str] = "counterclockwise_share"  # of episodes, by the base's net rotation

    def reference_shape(self) -> tuple[Array, Array, Array]:
        """Returns the position along the arm, the half width and the mass of each pair of nodes."""
        pairs = np.arange(self.compartments + 1)
        return 0.001974575 + 0.897315 * pairs, 0.430283125 - 0.00618185 * pairs, np.array(MASSES)[pairs]

    def starts(self) -> Array:
        """Returns the reference shape at rest, turned about the pivot by each start angle (in degrees)."""
        x, half_width, _ = self.reference_shape()
        along, across = np.tile(x[1:] - x[0], 2), np.concatenate([half_width[1:], -half_width[1:]])
        states = np.zeros((len(self.start_angles), 2 + 4 * len(along)))
        for state, angle in zip(states, np.radians(self.start_angles), strict=True):
            state[0] = np.pi / 2 + angle
            state[2::4] = x[0] + (along * cosine(angle) - across * sine(angle))
            state[3::4] = along * sine(angle) + across * cosine(angle)
        return states

    def outline(self, state: Array) -> tuple[Array, Array]:
        """Returns the upper and the lower nodes' positions, the base included."""
        x, half_width, _ = self.reference_shape()
        pivot, bar = np.array([x[0], 0]), half_width[0] * np.array([cosine(state[0]), sine(state[0])])
        upper, lower = state[2:].reshape(2, self.compartments, 4)[..., :2]
        return np.vstack([pivot + bar, upper]), np.vstack([pivot - bar, lower])

    def interface(self) -> Interface:
        # These scales bring angle, angular velocity, positions and velocities to about 1.
        scale = np.array([0.5, 10] + [0.5, 0.5, 30, 30] * 2 * self.compartments)
        states = spaces.Box(-STATE_BOUND, STATE_BOUND, scale.shape, np.float64)
        return Interface(states, spaces.MultiBinary(3 * self.compartments + 2), input_scale=scale)

    def simulator(self, keys: Sequence[int]) -> Simulator:
        arms = SingleArmsInLanes(self) if self.precision == "single" else ArmsInLanes(self)
        return OctopusSimulator(self, keys, arms)

    def as_environment(self) -> Self:
        return self if "precision" in self.model_fields_set else self.model_copy(update={"precision": "double"})

    def evaluation(self) -> Evaluation:
        return Evaluation(episodes=100)

    def settings(self) -> dict[str, Any]:
        return {"hidden": 32, "sampler": "gibbs", "samples_k": 5, "samples_l": 5}

    def reward_range(self) -> tuple[float, float]:
        return -1.0, 50.0

    def check_state(self, state: Array) -> None:
        if np.abs(state).max() > STATE_BOUND:
            raise ValueError(f"the state must lie within +-{STATE_BOUND:g}")
