"""What a learner may know of a task: its spaces, and the representation that the task prescribes."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ebrl.config import limits
from ebrl.spaces.constrained import Constrained, Constraint, edges_of
from ebrl.spaces.layout import Layout
from ebrl.spaces.trellis import Trellis

Array: TypeAlias = NDArray[Any]
Space: TypeAlias = spaces.Space[Any]


class Group(NamedTuple):
    """One binary action unit, or one one-of-N group of them."""

    first_unit: int
    choices: int
    binary: bool


def leaves(space: Space) -> Iterator[Space]:
    """The simple spaces within `space`, in the order in which Gymnasium flattens them."""
    if isinstance(space, spaces.Tuple | spaces.Dict):
        for part in space.spaces if isinstance(space, spaces.Tuple) else space.spaces.values():
            yield from leaves(part)
    else:
        yield space


def choice_counts(space: Space) -> list[int] | None:
    """How many values each variable of a simple space takes; None unless they are all discrete."""
    if isinstance(space, spaces.Discrete):
        return [int(space.n)]
    if isinstance(space, spaces.MultiDiscrete):
        return [int(n) for n in space.nvec.flat]
    if isinstance(space, spaces.MultiBinary):
        return [2] * spaces.flatdim(space)
    return None


@dataclass(frozen=True, eq=False)
class Interface:
    observation_space: Space
    action_space: Space
    input_scale: Array | None = None  # multiplies the flat observation, for the RBM and the network
    feature_table: Array | None = None  # psi[state, action, :] for the linear learners
    initial_theta: Array | None = None  # goes with feature_table

    def __post_init__(self) -> None:
        if not all(choice_counts(part) is not None for part in leaves(self.action_space)):
            raise ValueError(
                f"the action space {self.action_space} is not discrete: these policies choose among binary and "
                "one-of-N action units, so they need Discrete, MultiDiscrete or MultiBinary actions"
            )
        unfit = [part for part in leaves(self.observation_space) if not _flattens(part)]
        if unfit:
            raise ValueError(
                f"observations in {type(unfit[0]).__name__} do not flatten to one vector: "
                "leave that part out, for instance with gymnasium.wrappers.FilterObservation"
            )
        limits.require_at_most(limits.INPUTS, self.inputs, "inputs")
        limits.require_at_most(limits.ACTION_UNITS, self.units, "action units")
        if not self.units:
            raise ValueError("the action space is empty")

    @cached_property
    def inputs(self) -> int:
        return int(spaces.flatdim(self.observation_space))

    @cached_property
    def units(self) -> int:
        return int(spaces.flatdim(self.action_space))

    @cached_property
    def groups(self) -> list[Group]:
        groups, unit = [], 0
        for part in leaves(self.action_space):
            binary = isinstance(part, spaces.MultiBinary)
            for choices in choice_counts(part) or []:
                groups.append(Group(unit, choices, binary))
                unit += 1 if binary else choices
        return groups

    @cached_property
    def joint_actions(self) -> int:
        return math.prod(group.choices for group in self.groups)

    @cached_property
    def constraints(self) -> list[Constraint]:
        """Every `Subset` and `Distinct` within the action space."""
        constraints, group, value = [], 0, 0
        for part in leaves(self.action_space):
            if isinstance(part, Constrained):
                constraints.append(Constraint(part, group, value))
            counts = choice_counts(part) or []
            group += len(counts)
            value += sum(counts)
        return constraints

    @cached_property
    def allowed_actions(self) -> Array | None:
        """Whether each joint action meets the constraints, or None without any. The last group changes fastest."""
        if not self.constraints:
            return None
        limits.require_at_most(limits.ENUMERATED_ACTIONS, self.joint_actions, "actions to enumerate")
        counts = np.array([group.choices for group in self.groups])
        strides = self.joint_actions // np.cumprod(counts)
        return self.allows(np.arange(self.joint_actions)[:, None] // strides % counts)

    def allows(self, choices: Array) -> Array:
        """Returns whether each action meets the constraints. The last axis of `choices` has a value for each group."""
        allowed = np.ones(choices.shape[:-1], bool)
        for constraint in self.constraints:
            allowed &= constraint.space.allows(choices[..., constraint.groups])
        return allowed

    def refuse_constraints(self, who: str) -> None:
        """Raises ValueError if the action space has a constraint, which `who` could only break."""
        if self.constraints:
            raise ValueError(
                f"{who} cannot keep to {self.constraints[0].space}: train with eppo, which samples exactly under it"
            )

    @cached_property
    def _edges(self) -> Array:
        return edges_of(self.constraints)

    def new_trellis(self) -> Trellis:
        """Returns the constraints in compiled form. A trellis keeps the mask in force, so each user needs its own."""
        name = " and ".join(repr(constraint.space) for constraint in self.constraints)
        return Trellis(self._edges, len(self.groups), sum(group.choices for group in self.groups), name)

    def uniform_entropies(self, masks: Iterable[Array | None]) -> Iterator[float]:
        """Yields, for each flat mask, the entropy of an even choice among the actions that are then legal."""
        counts = [group.choices for group in self.groups]
        firsts, is_free = np.cumsum([0, *counts[:-1]]), np.ones(len(counts), bool)
        for constraint in self.constraints:
            is_free[constraint.groups] = False
        trellis = self.new_trellis() if self.constraints else None

        @cache
        def entropy_under(mask: bytes) -> float:
            flags = np.frombuffer(mask, np.uint8)
            entropy = sum(map(math.log, np.add.reduceat(flags, firsts, dtype=int)[is_free]))
            return entropy + trellis.log_paths(flags) if trellis else entropy

        for mask in masks:
            yield entropy_under(b"\1" * sum(counts) if mask is None else np.asarray(mask, np.uint8).tobytes())

    @cached_property
    def is_real(self) -> Array:
        """Which entries of the flat observation are numbers, not the bits of a discrete variable."""
        parts = list(leaves(self.observation_space))
        return np.repeat([choice_counts(part) is None for part in parts], [spaces.flatdim(p) for p in parts])

    @cached_property
    def ones_in_state(self) -> int:
        """How many ones every input has, if it consists of one-of-N variables alone; otherwise 0."""
        return _ones_in(self.observation_space) if self.input_scale is None else 0

    @cached_property
    def ones_in_action(self) -> int:
        """The same for a flat action."""
        return _ones_in(self.action_space)

    def place_values(self) -> tuple[Array, int]:
        """Weights whose product with a flat, discrete observation numbers it, and the count of those numbers."""
        if self.is_real.any():
            raise ValueError("one-hot state features need discrete observations")
        values: list[int] = []
        states = 1
        for part in leaves(self.observation_space):
            for choices in choice_counts(part) or []:
                limits.require_at_most(limits.WEIGHTS, states * choices, "one-hot state features")
                values += [states] if isinstance(part, spaces.MultiBinary) else range(0, states * choices, states)
                states *= choices
        return np.array(values), states

    @cached_property
    def observation_layout(self) -> Layout:
        return Layout(self.observation_space)

    def flatten_observation(self, observation: Any) -> Array:
        return self.observation_layout.flatten(observation)

    def flatten_action(self, action: Any) -> Array:
        with suppress(ValueError):
            if self.action_space.shape is None or np.shape(action) == self.action_space.shape:
                flat = self.action_layout.flatten(action)
                if not self.constraints or self.allows(self._choices_of(flat)):
                    return flat
        raise ValueError(f"the action {action!r} is not in {self.action_space}")

    def _choices_of(self, flat: Array) -> Array:
        return np.array(
            [flat[unit] if binary else flat[unit : unit + choices].argmax() for unit, choices, binary in self.groups]
        )

    @cached_property
    def action_layout(self) -> Layout:
        return Layout(self.action_space)

    def unflatten_action(self, flat: Array) -> Any:
        return spaces.unflatten(self.action_space, flat)


def _ones_in(space: Space) -> int:
    parts = list(leaves(space))
    if not all(isinstance(part, spaces.Discrete | spaces.MultiDiscrete) for part in parts):
        return 0
    return sum(len(choice_counts(part) or []) for part in parts)


def _flattens(space: Space) -> bool:
    try:
        return bool(space.is_np_flattenable) and spaces.flatdim(space) >= 0
    except NotImplementedError:  # a home-made space
        return False
