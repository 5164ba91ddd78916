"""A learned policy as users see it: in the task's Gymnasium spaces, and saved without pickle."""

import threading
from collections.abc import Mapping
from itertools import product
from typing import Any, Self

import numpy as np

from ebrl.config import limits
from ebrl.kernels.streams import stream_key
from ebrl.policies.catalogue import classes_of, kind_of
from ebrl.policies.compiled import CompiledPolicy
from ebrl.spaces import space_format
from ebrl.spaces.interface import Array, Interface, Space
from ebrl.storage.archive import write_archive
from ebrl.storage.html import facts_as_html
from ebrl.storage.writing import StrPath


class Policy:
    """Comes from `ebrl.train` or `ebrl.load`.

    It draws from its own random stream, which is saved with it: a loaded policy goes on exactly as the saved one
    does. Pass `seed` to a method for a draw that depends on that seed alone.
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
        self._conditions = dict(conditions or {})  # whether it was trained under `masks`, and under which `wrappers`
        self._lock = threading.Lock()  # compiled code works in buffers of its own
        self._finite = all(np.isfinite(array).all() for array in compiled.arrays().values())

    @property
    def kind(self) -> str:
        """`rbm`, `network` or `linear`."""
        return kind_of(self._compiled)

    @property
    def origin(self) -> dict[str, Any]:
        """What made it: `task`, `task_options`, `algorithm`, `settings`, `seed` and the `digest` of the code."""
        return dict(self._origin)

    @property
    def observation_space(self) -> Space:
        return self._interface.observation_space

    @property
    def action_space(self) -> Space:
        return self._interface.action_space

    @property
    def weights(self) -> dict[str, Array]:
        """Copies of the parameters, by name."""
        return self._compiled.arrays()

    def act(self, observation: Any, seed: int | None = None, *, greedy: bool = False, mask: Any = None) -> Any:
        """One action in `action_space`: a draw, or the likeliest. `mask` has a flag for each value of each part."""
        if not greedy:
            return self._interface.unflatten_action(self._draw(observation, 1, seed, mask)[0])
        with self._lock:
            return self._interface.unflatten_action(self._compiled.greedy(self._state(observation, mask), mask))

    def entropy(self, observation: Any, *, mask: Any = None) -> float:
        """In nats. It is exact for a network, and up to 65,536 actions; beyond that it is an estimate."""
        with self._lock:
            return self._compiled.entropy(self._state(observation, mask), mask)

    def sample(self, observation: Any, count: int, seed: int | None = None) -> Array:
        """`count` independent actions, stacked along the first axis."""
        limits.require_at_most(limits.WEIGHTS, count * self._interface.units, "sampled action units")
        return self._stack(self._draw(observation, count, seed))

    def actions(self) -> Array:
        """Every action, in the order that `probabilities` uses: the last variable changes fastest."""
        limits.require_at_most(limits.ENUMERATED_ACTIONS, self._interface.joint_actions, "actions to enumerate")
        parts = [np.arange(2)[:, None] if group.binary else np.eye(group.choices) for group in self._interface.groups]
        return self._stack(np.array([np.concatenate(choices) for choices in product(*parts)]))

    def probabilities(self, observation: Any) -> Array:
        """The probability of each of `actions()`. For an RBM this is the paper's eq. 4, whatever its sampler."""
        with self._lock:
            return self._compiled.probabilities(self._state(observation))

    def free_energy(self, observation: Any, action: Any) -> float:
        """F(s, a) of an RBM (the paper's eq. 3)."""
        if not hasattr(self._compiled, "free_energy"):
            raise ValueError(f"only an RBM has a free energy, and this is a {self.kind} policy")
        with self._lock:
            return float(self._compiled.free_energy(self._state(observation), self._interface.flatten_action(action)))

    def action_values(self, observation: Any) -> Array:
        """Q(s, a) of a linear policy, for each of `actions()`."""
        if not hasattr(self._compiled, "action_values"):
            raise ValueError(f"only a linear policy has action values, and this is a {self.kind} policy")
        with self._lock:
            return np.asarray(self._compiled.action_values(self._state(observation)))

    def save(self, path: StrPath) -> None:
        """Writes one file, which `ebrl.load` opens."""
        header, arrays = self._contents()
        write_archive(path, "policy", header, {f"policy/{name}": array for name, array in arrays.items()})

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

    def _require_finite(self) -> None:
        if not self._finite:
            raise ValueError("this policy's run diverged: its weights are not finite")

    def _state(self, observation: Any, mask: Any = None) -> Array:
        self._require_finite()
        if mask is not None and not self._compiled.honours_masks:
            raise ValueError(f"a {self.kind} policy cannot honour a mask: train with eppo")
        return self._interface.flatten_observation(observation)

    def _draw(self, observation: Any, count: int, seed: int | None, mask: Any = None) -> Array:
        state = self._state(observation, mask)
        with self._lock:
            if seed is None:
                self._compiled.reseed(stream_key(self._origin["seed"], "use", self._draws))
                self._draws += 1
            else:
                self._compiled.reseed(stream_key(seed, "use", -1))
            return self._compiled.sample(state, count, mask)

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
        spaces = (space_format.rebuild(header[name]) for name in ("observation_space", "action_space"))
        interface = Interface(next(spaces), next(spaces), feature_table=arrays.get("feature_table"))
        compiled = compiled_type(interface, architecture.parse(header["architecture"]))
        compiled.load(arrays)
        origin = {**header["origin"], "seed": int(header["origin"]["seed"])}
        return cls(compiled, origin, int(header["draws"]), header.get("wrappers"), header.get("conditions"))
