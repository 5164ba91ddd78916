"""Looks through the layers of a Gymnasium environment: for masks, time limits and what its wrappers have learned."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

import gymnasium
import numpy as np
from gymnasium.wrappers import TimeLimit

from ebrl.storage.values import to_json

Environment = gymnasium.Env[Any, Any]
BOOKKEEPING = {"gymnasium.wrappers.common", "gymnasium.wrappers.rendering"}  # wrappers that an agent never notices


def layers(environment: Environment) -> Iterator[Environment]:
    """From the outermost wrapper to the environment itself."""
    yield environment
    if isinstance(environment, gymnasium.Wrapper):
        yield from layers(environment.env)


def reset(environment: Environment, seed: int | None) -> tuple[Any, Any]:
    """A seed also fixes what the environment draws from its own spaces, which other instances may share."""
    if seed is not None:
        for number, name in enumerate(("action_space", "observation_space"), start=1):
            with suppress(AttributeError):
                setattr(environment.unwrapped, name, deepcopy(getattr(environment.unwrapped, name)))
                getattr(environment.unwrapped, name).seed(seed + number)
    outcome = environment.reset(seed=seed)
    if not (isinstance(outcome, tuple | list) and len(outcome) == 2):
        raise ValueError("an environment's reset must give an observation and an info")
    return outcome[0], outcome[1]


def mask_reader(environment: Environment) -> Callable[[Any], Any]:
    """From a step's info to its action mask, if any. The method `action_masks` comes first."""
    for layer in layers(environment):
        if method := getattr(layer, "action_masks", None):
            return lambda _: method()
    return lambda info: info.get("action_mask") if isinstance(info, Mapping) else None


def has_time_limit(environment: Environment) -> bool:
    declared = environment.unwrapped.spec is not None and environment.unwrapped.spec.max_episode_steps is not None
    return declared or any(isinstance(layer, TimeLimit) for layer in layers(environment))


def set_time_limit(environment: Environment, steps: int) -> None:
    for layer in layers(environment):
        if isinstance(layer, TimeLimit):
            layer._max_episode_steps = steps


def is_data(value: Any) -> bool:
    if isinstance(value, list | tuple | set | deque | dict):
        return all(map(is_data, value.values() if isinstance(value, dict) else value))
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind != "O"
    return isinstance(value, bool | int | float | str | None)


def _holders(environment: Environment) -> dict[str, Any]:
    """The wrappers, and the objects in which they keep statistics, by names that another instance shares."""
    holders: dict[str, Any] = {}
    for layer in list(layers(environment))[:-1]:
        if type(layer).__module__ not in BOOKKEEPING:
            name = type(layer).__name__
            while name in holders:
                name += "'"
            holders[name] = layer
            for key, value in filter(lambda item: item[0] != "env", vars(layer).items()):
                for label, part in value.items() if isinstance(value, dict) else [("", value)]:
                    if getattr(part, "__dict__", None) and is_data(vars(part)) and not callable(part):
                        holders[f"{name}.{key}{label}"] = part
    return holders


def data_of(environment: Environment) -> dict[str, dict[str, Any]]:
    """A copy of the numbers that its wrappers hold."""
    return {
        name: {
            key: deepcopy(value) for key, value in vars(holder).items() if is_data(value) and type(value) is not deque
        }
        for name, holder in _holders(environment).items()
    }


def changes(environment: Environment, before: Mapping[str, Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    """What differs from an earlier `data_of`, such as a normaliser's running mean."""
    changed = {
        name: {key: value for key, value in data.items() if to_json(value) != to_json(before.get(name, {}).get(key))}
        for name, data in data_of(environment).items()
    }
    return {name: data for name, data in changed.items() if data}


def apply_changes(environment: Environment, changed: Mapping[str, Mapping[str, Any]], frozen: bool) -> None:
    holders = _holders(environment)
    for name in changed.keys() & holders.keys():
        vars(holders[name]).update(deepcopy(changed[name]))
        wrapper = holders[name.partition(".")[0]]
        if frozen and hasattr(wrapper, "update_running_mean"):
            wrapper.update_running_mean = False
