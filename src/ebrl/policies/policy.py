"""A learned policy as users see it: in the task's Gymnasium spaces, and saved without pickle."""

import math
import threading
import zlib
from collections.abc import Mapping
from functools import cached_property
from itertools import product
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field

from ebrl.config import limits
from ebrl.config.arguments import StrPath, seed_of
from ebrl.config.model import Model, Whole
from ebrl.kernels.streams import stream_key
from ebrl.policies.catalogue import classes_of, kind_of
from ebrl.policies.compiled import CompiledPolicy
from ebrl.spaces import space_format
from ebrl.spaces.interface import Array, Interface, Space
from ebrl.spaces.masks import MaskForm
from ebrl.storage.archive import write_archive
from ebrl.storage.html import facts_as_html
from ebrl.storage.values import warn_of_lost

AnySeed = int | np.random.Generator | None


class _Sample(Model):
    count: Annotated[Whole, Field(ge=0, le=limits.WEIGHTS)]


class Policy:
    """A trained policy, which takes and gives values in its task's Gymnasium spaces.

    It comes from `ebrl.train(...).policies` or from `ebrl.load`. It draws from its own random stream, which is saved
    with it, so a loaded policy goes on exactly as the saved one does.

    Every method that takes an observation also takes a `mask` of the legal actions. That is a flag for each value of
    each part of the action, flat or as one array for each part, or else whatever `action_space.sample(mask=...)` takes.
    A policy that was trained under masks requires one, unless the observation holds it. `mask="ignore"` allows every
    action.
    """

    def __init__(
        self,
        compiled: CompiledPolicy,
        origin: Mapping[str, Any],
        draws: int = 0,
        wrappers: Mapping[str, Any] | None = None,
        conditions: Mapping[str, Any] | None = None,
    ) -> None:
        self._compiled, self._interface = compiled, compiled.interface
        self._origin, self._draws = dict(origin), draws
        self._wrappers = dict(wrappers or {})  # what the environment's wrappers learned in training
        self._conditions = dict(conditions or {})  # what its training relied on: see `Watch.conditions`
        self._lock = threading.Lock()  # compiled code works in buffers of its own

    @property
    def kind(self) -> str:
        """The family of the policy: `rbm`, `network`, `linear`, or `neural_rbm` for that of `eppo`."""
        return kind_of(self._compiled)

    @property
    def origin(self) -> dict[str, Any]:
        """What made it: `task`, `task_options`, `algorithm`, `settings`, `seed` and the `digest` of the code."""
        return dict(self._origin)

    @property
    def observation_space(self) -> Space:
        """The Gymnasium space of the observations, as they leave the environment's wrappers."""
        return self._interface.observation_space

    @property
    def action_space(self) -> Space:
        """The Gymnasium space of the actions."""
        return self._interface.action_space

    @property
    def weights(self) -> dict[str, Array]:
        """Copies of the parameters, by name."""
        return self._compiled.arrays()

    def act(self, observation: Any, seed: AnySeed = None, *, greedy: bool = False, mask: Any = None) -> Any:
        """Chooses one action.

        Args:
            observation: A member of `observation_space`.
            seed: A whole number that alone decides the draw, or a NumPy generator to draw from. By default the policy
                draws from its own stream.
            greedy: Whether to take the likeliest action instead of drawing one.
            mask: The legal actions, as the class's docstring describes.

        Returns:
            A legal member of `action_space`.

        Raises:
            ValueError: If the observation or the mask does not fit, if a mask is needed and missing, or if the
                policy's run diverged.
        """
        state, flags = self._read(observation, mask)
        if not greedy:
            return self._interface.unflatten_action(self._draw(state, flags, 1, seed)[0])
        with self._lock:
            return self._interface.unflatten_action(self._compiled.greedy(state, flags))

    def sample(self, observation: Any, count: int, seed: AnySeed = None, *, mask: Any = None) -> Array:
        """Returns `count` independent actions, stacked along the first axis. The other arguments are as for `act`."""
        count = _Sample.parse({"count": count}).count
        limits.require_at_most(limits.WEIGHTS, count * self._interface.units, "sampled action units")
        return self._stack(self._draw(*self._read(observation, mask), count, seed))

    def actions(self) -> Array:
        """Returns every action, legal or not, if there are at most 65,536. The last variable changes fastest."""
        limits.require_at_most(limits.ENUMERATED_ACTIONS, self._interface.joint_actions, "actions to enumerate")
        parts = [np.arange(2)[:, None] if group.binary else np.eye(group.choices) for group in self._interface.groups]
        return self._stack(np.array([np.concatenate(choices) for choices in product(*parts)]))

    def probabilities(self, observation: Any, *, mask: Any = None) -> Array:
        """Returns the probability of each of `actions()`, which is 0 for an illegal one.

        For an RBM this is eq. 4 of Heess et al. over the legal actions, whatever its sampler.
        """
        with self._lock:
            return self._compiled.probabilities(*self._read(observation, mask))

    def entropy(self, observation: Any, *, mask: Any = None) -> float:
        """Returns the entropy in nats. For an RBM with more than 65,536 actions it is an estimate."""
        with self._lock:
            return self._compiled.entropy(*self._read(observation, mask))

    def free_energy(self, observation: Any, action: Any, *, mask: Any = None) -> float:
        """Returns F(s, a) of an RBM, which is eq. 3 of Heess et al. It is infinite for an action that the mask forbids.

        Raises:
            ValueError: If the policy is no RBM, or if an argument is outside its space.
        """
        if not hasattr(self._compiled, "free_energy"):
            raise ValueError(f"only an RBM has a free energy, and this is a {self.kind} policy")
        state, flags = self._read(observation, mask)
        flat_action = self._interface.flatten_action(action)
        if flags is not None and not self._mask_form.allows(flags, action):
            return math.inf
        with self._lock:
            return float(self._compiled.free_energy(state, flat_action))

    def action_values(self, observation: Any, *, mask: Any = None) -> Array:
        """Returns Q(s, a) of a linear policy for each of `actions()`. It is minus infinity for an illegal one.

        Raises:
            ValueError: If the policy is not linear.
        """
        if not hasattr(self._compiled, "action_values"):
            raise ValueError(f"only a linear policy has action values, and this is a {self.kind} policy")
        with self._lock:
            return np.asarray(self._compiled.action_values(*self._read(observation, mask)))

    def save(self, path: StrPath) -> None:
        """Writes the policy to one file, which `ebrl.load` opens. An existing file is replaced whole, or not at all."""
        header, arrays = self._contents()
        write_archive(path, "policy", header, {f"policy/{name}": array for name, array in arrays.items()})
        warn_of_lost(self._origin.get("task_options", {}))

    def __repr__(self) -> str:
        made_by = ", ".join(f"{key}={self._origin[key]!r}" for key in ("task", "algorithm", "seed"))
        return f"Policy({self.kind!r}, {made_by})"

    def _repr_html_(self) -> str:
        origin = {name: self._origin[name] for name in ("task", "algorithm", "seed")}
        spaces = {"observations": self.observation_space, "actions": self.action_space}
        shapes = ", ".join(f"{name} {array.shape}" for name, array in self.weights.items())
        return facts_as_html({"kind": self.kind, **origin, **spaces, "weights": shapes})

    def __reduce__(self) -> tuple[Any, ...]:
        return self._rebuild, self._contents()

    @cached_property
    def _finite(self) -> bool:
        return all(np.isfinite(array).all() for array in self.weights.values())

    def _require_finite(self) -> None:
        if not self._finite:
            raise ValueError("this policy's run diverged: its weights are not finite")

    @cached_property
    def _mask_form(self) -> MaskForm:
        return MaskForm(self.action_space)

    def _read(self, observation: Any, mask: Any) -> tuple[Array, Array | None]:
        """Returns the flat observation and the flags of its mask."""
        self._require_finite()
        state = self._interface.flatten_observation(observation)
        if mask is None and self._conditions.get("masks"):
            if not self._conditions.get("mask_entry"):
                raise ValueError(
                    "this policy was trained under action masks, and never learned to avoid illegal actions: "
                    'give `mask`, or mask="ignore" to allow every action'
                )
            mask = observation[self._conditions["mask_entry"]]
        if mask is None or (isinstance(mask, str) and mask == "ignore"):
            return state, None
        return state, self._mask_form.flags(mask)

    def _draw(self, state: Array, flags: Array | None, count: int, seed: AnySeed) -> Array:
        with self._lock:
            if seed is None:
                self._compiled.reseed(stream_key(self._origin["seed"], "use", self._draws))
                self._draws += 1
            else:
                self._compiled.reseed(stream_key(seed_of(seed), "use", -1))
            return self._compiled.sample(state, count, flags)

    def _stack(self, flat_actions: Array) -> Array:
        actions = [self._interface.unflatten_action(flat) for flat in flat_actions]
        if self.action_space.shape is None:  # a Tuple or Dict space
            return np.fromiter(actions, object, len(actions))
        return np.array(actions, self.action_space.dtype).reshape(len(actions), *self.action_space.shape)

    def _contents(self) -> tuple[dict[str, Any], dict[str, Array]]:
        header = {
            "policy": self.kind,
            "architecture": self._compiled.architecture.model_dump(mode="json"),
            "observation_space": space_format.describe(self.observation_space),
            "action_space": space_format.describe(self.action_space),
            "origin": self._origin,
            "draws": self._draws,
            "wrappers": self._wrappers,
            "conditions": self._conditions,
        }
        table = self._interface.feature_table
        return header, self.weights | ({} if table is None else {"feature_table": table})

    @classmethod
    def _rebuild(cls, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> Self:
        compiled_type, architecture = classes_of(header["policy"])
        observations, actions = (space_format.rebuild(header[name]) for name in ("observation_space", "action_space"))
        interface = Interface(observations, actions, feature_table=arrays.get("feature_table"))
        compiled = compiled_type(interface, architecture.parse(header["architecture"]))
        compiled.load(arrays)
        origin = {**header["origin"], "seed": int(header["origin"]["seed"])}
        return cls(compiled, origin, int(header["draws"]), header.get("wrappers"), header.get("conditions"))


def weights_checksum(policy: Policy) -> str:
    """Returns a short text by which tables and files tell whether two policies have the same weights, to the bit."""
    arrays = (array for _, array in sorted(policy.weights.items()))
    return f"w{zlib.crc32(b''.join(array.tobytes() for array in arrays)):08x}"
