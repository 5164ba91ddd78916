"""Our tasks as Gymnasium environments, single and vectorised."""

import operator
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ebrl.config import limits
from ebrl.kernels.state import State
from ebrl.spaces.interface import Array
from ebrl.tasks.catalogue import make_task

METADATA = {"render_modes": ["rgb_array"], "render_fps": 10}


class _Batch:
    """Copies of a task that take and give values in its Gymnasium spaces."""

    def __init__(self, name: str, size: int, render_mode: str | None, options: Mapping[str, Any]) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode is 'rgb_array' or None, not {render_mode!r}")
        self.task = make_task(name, options).as_environment()
        self.interface = self.task.interface()
        self.simulator = self.task.simulator([0] * size)
        self.renders, self.started = render_mode is not None, False
        self.arguments = name, size, render_mode, dict(options)

    def __reduce__(self) -> tuple[Any, ...]:
        states = [State() for _ in range(self.simulator.size)]
        for run, state in enumerate(states):
            self.simulator.keep(run, state)
        return type(self), self.arguments, (self.started, [state.arrays for state in states])

    def __setstate__(self, kept: tuple[bool, list[dict[str, Array]]]) -> None:
        self.started = kept[0]
        for run, arrays in enumerate(kept[1]):
            self.simulator.keep(run, State(arrays))

    def checked_state(self, options: Mapping[str, Any] | None) -> Array | None:
        if unknown := set(options or {}) - {"state"}:
            raise ValueError(f"reset takes only the option 'state', not {unknown.pop()!r}")
        if not options:
            return None
        try:
            state = np.atleast_1d(options["state"]).astype(float, casting="same_kind")
        except (TypeError, ValueError):
            state = np.empty(0)
        if state.shape != (self.simulator.state_size,) or not np.isfinite(state).all():
            raise ValueError(f"the state must be {self.simulator.state_size} finite numbers")
        self.task.check_state(state)
        return state

    def reset(self, run: int, rng: np.random.Generator, state: Array | None = None) -> None:
        self.simulator.reset(run, int(rng.integers(2**63)), state)
        self.started = True

    def require_started(self) -> None:
        if not self.started:
            raise gymnasium.error.ResetNeeded("call reset first")

    def observation(self, run: int) -> Any:
        return spaces.unflatten(self.interface.observation_space, self.simulator.observation(run))

    def state(self, run: int) -> Array:
        self.require_started()
        state = self.simulator.state(run)
        return state if self.interface.is_real.any() else state.astype(int)

    def frame(self, run: int) -> Array:
        from ebrl.tasks.drawing import frame  # Matplotlib is slow to import

        return frame(self.task, self.state(run))


def _with_limit(options: Mapping[str, Any], max_episode_steps: int | None) -> dict[str, Any]:
    """Gymnasium's time limit replaces the task's own, and -1 lifts it. Beside `step_limit`, the shorter one holds."""
    if max_episode_steps is None:
        return dict(options)
    limit = limits.STEPS if max_episode_steps == -1 else max_episode_steps
    return {**options, "step_limit": min(limit, options.get("step_limit") or limit)}


def _limit_asked_of_make() -> int | None:
    """`gymnasium.make` keeps this from the environment, and wraps it in a TimeLimit, which can only cut it shorter.

    Registering a limit would do away with this look, but would in turn cut a longer `step_limit` short.
    """
    caller = sys._getframe(2)
    if caller.f_code is not gymnasium.make.__code__:
        return None
    limit: int | None = caller.f_locals["max_episode_steps"] or caller.f_locals["env_spec"].max_episode_steps
    return limit


class _Declaring:
    """Puts the task's step limit into the `spec` that Gymnasium assigns."""

    _batch: _Batch

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(value, EnvSpec) and name == "spec" and self._batch.task.step_limit != limits.STEPS:
            value = replace(value, max_episode_steps=self._batch.task.step_limit)
        super().__setattr__(name, value)


class TaskEnv(_Declaring, gymnasium.Env[Any, Any]):
    """Keyword arguments are the task's options. `reset(options={"state": s})` starts from a given state."""

    metadata = METADATA

    def __init__(self, task: str, render_mode: str | None = None, **options: Any) -> None:
        self._batch = _Batch(task, 1, render_mode, _with_limit(options, _limit_asked_of_make()))
        self.render_mode, self._task = render_mode, self._batch.task
        self.observation_space = self._batch.interface.observation_space
        self.action_space = self._batch.interface.action_space

    @property
    def state(self) -> Array:
        return self._batch.state(0)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        state = self._batch.checked_state(options)
        super().reset(seed=seed)
        self._batch.reset(0, self.np_random, state)
        return self._batch.observation(0), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self._batch.require_started()
        outcome = self._batch.simulator.step({0: self._batch.interface.flatten_action(action)})[0]
        return self._batch.observation(0), *outcome, {}

    def render(self) -> Any:
        return self._batch.frame(0) if self._batch.renders else None


class TaskVectorEnv(_Declaring, VectorEnv[Any, Any, Any]):
    """Steps all copies in one compiled call. Copy i equals a TaskEnv that was seeded with `seed + i`."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, task: str, num_envs: int = 1, render_mode: str | None = None, **options: Any) -> None:
        if not 1 <= num_envs <= limits.SEEDS:
            raise ValueError(f"num_envs must be from 1 to {limits.SEEDS:,}")
        limit = options.pop("max_episode_steps", None)
        self._batch = _Batch(task, num_envs, render_mode, _with_limit(options, limit))
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = self._batch.interface.observation_space
        self.single_action_space = self._batch.interface.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._generators = np.random.default_rng().spawn(num_envs)
        self._ended = np.zeros(num_envs, bool)

    @property
    def state(self) -> Array:
        return np.stack([self._batch.state(run) for run in range(self.num_envs)])

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        options = dict(options or {})
        chosen = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool or not chosen.any():
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, at least one of them true")
        if not chosen.all():
            self._batch.require_started()
        state = self._batch.checked_state(options)
        generators = [None if each is None else np.random.default_rng(each) for each in self._seeds(seed)]
        for run in np.flatnonzero(chosen).tolist():
            self._generators[run] = generators[run] or self._generators[run]
            self._batch.reset(run, self._generators[run], state)
        self._ended[chosen] = False
        return self._observations(), {}

    def step(self, actions: Any) -> tuple[Any, Array, Array, Array, dict[str, Any]]:
        self._batch.require_started()
        if np.shape(actions) != self.action_space.shape:
            raise ValueError(f"expected actions of shape {self.action_space.shape}, got {np.shape(actions)}")
        running = np.flatnonzero(~self._ended).tolist()
        flat = {run: self._batch.interface.flatten_action(actions[run]) for run in running}
        rewards, (terminated, truncated) = np.zeros(self.num_envs), np.zeros((2, self.num_envs), bool)
        for run, outcome in self._batch.simulator.step(flat).items():
            rewards[run], terminated[run], truncated[run] = outcome
        for run in np.flatnonzero(self._ended).tolist():
            self._batch.reset(run, self._generators[run])
        self._ended = terminated | truncated
        return self._observations(), rewards, terminated, truncated, {}

    def render(self) -> Any:
        return tuple(map(self._batch.frame, range(self.num_envs))) if self._batch.renders else None

    def _seeds(self, seed: Any) -> Sequence[int | None]:
        if np.ndim(seed) == 0:
            return [None if seed is None else operator.index(seed) + run for run in range(self.num_envs)]
        if np.shape(seed) != (self.num_envs,):
            raise ValueError(f"give one seed, or {self.num_envs}")
        return list(seed)

    def _observations(self) -> Array:
        return np.stack([self._batch.observation(run) for run in range(self.num_envs)])
