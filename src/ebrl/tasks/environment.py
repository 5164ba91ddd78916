"""Our tasks as Gymnasium environments, single and vectorised."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ebrl.checks import limits
from ebrl.checks.interface import Array
from ebrl.tasks.catalogue import make_task

METADATA = {"render_modes": ["rgb_array"], "render_fps": 10}


class _Batch:
    """Copies of a task that take and give values in its Gymnasium spaces."""

    def __init__(self, name: str, size: int, render_mode: str | None, options: Mapping[str, Any]) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode is 'rgb_array' or None, not {render_mode!r}")
        self.task = make_task(name, options)
        self.interface = self.task.interface()
        self.simulator = self.task.simulator([0] * size)
        self.renders, self.started = render_mode is not None, False

    def checked_state(self, options: Mapping[str, Any] | None) -> Array | None:
        if unknown := set(options or {}) - {"state"}:
            raise ValueError(f"reset takes only the option 'state', not {unknown.pop()!r}")
        if not options:
            return None
        state = np.atleast_1d(np.asarray(options["state"], float))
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


class TaskEnv(gymnasium.Env[Any, Any]):
    """Keyword arguments are the task's options. `reset(options={"state": s})` starts from a given state."""

    metadata = METADATA

    def __init__(self, task: str, render_mode: str | None = None, **options: Any) -> None:
        self._batch = _Batch(task, 1, render_mode, options)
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


class TaskVectorEnv(VectorEnv[Any, Any, Any]):
    """Steps all copies in one compiled call. Copy i equals a TaskEnv that was seeded with `seed + i`."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, task: str, num_envs: int = 1, render_mode: str | None = None, **options: Any) -> None:
        if not 1 <= num_envs <= limits.SEEDS:
            raise ValueError(f"num_envs must be from 1 to {limits.SEEDS:,}")
        if "max_episode_steps" in options:
            options["step_limit"] = options.pop("max_episode_steps")
        self._batch = _Batch(task, num_envs, render_mode, options)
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
        self, *, seed: int | list[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        state = self._batch.checked_state(options)
        if seed is not None:
            seeds = seed + np.arange(self.num_envs) if np.ndim(seed) == 0 else np.asarray(seed)
            if seeds.shape != (self.num_envs,):
                raise ValueError(f"give one seed, or {self.num_envs}")
            self._generators = [np.random.default_rng(each) for each in seeds]
        for run, generator in enumerate(self._generators):
            self._batch.reset(run, generator, state)
        self._ended[:] = False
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

    def _observations(self) -> Array:
        return np.stack([self._batch.observation(run) for run in range(self.num_envs)])
