"""Looks through the layers of a Gymnasium environment: for time limits, spaces and what its wrappers have learned."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy, deepcopy
from types import ModuleType
from typing import Any

import gymnasium
import numpy as np
from gymnasium.wrappers import TimeLimit

from ebrl.storage.values import is_lost, to_json

Environment = gymnasium.Env[Any, Any]
BOOKKEEPING = {"gymnasium.wrappers.common", "gymnasium.wrappers.rendering"}  # wrappers that an agent never notices
SPACES = "action_space", "observation_space"


def layers(environment: Environment) -> Iterator[Environment]:
    """Yields the wrappers from the outermost inwards, and then the environment itself."""
    yield environment
    if isinstance(environment, gymnasium.Wrapper):
        yield from layers(environment.env)


def grouped_layers(environment: Environment) -> list[list[Environment]]:
    """Returns the layers in groups. Each ends in the environment, or in a wrapper that an agent may notice."""
    groups: list[list[Environment]] = [[]]
    for layer in layers(environment):
        groups[-1].append(layer)
        if isinstance(layer, gymnasium.Wrapper) and not is_bookkeeping(layer):
            groups.append([])
    return groups


def is_bookkeeping(layer: Environment) -> bool:
    return type(layer).__module__ in BOOKKEEPING


def unshare_spaces(environment: Environment) -> None:
    """Gives the environment its own copy of its spaces. As class attributes, they share one random stream."""
    for name in SPACES:
        with suppress(AttributeError):
            setattr(environment.unwrapped, name, deepcopy(getattr(environment.unwrapped, name)))


def seed_spaces(environment: Environment, seed: int) -> None:
    for number, name in enumerate(SPACES, start=1):
        with suppress(AttributeError):
            getattr(environment.unwrapped, name).seed(seed + number)


def observation_and_info(outcome: Any) -> tuple[Any, Any]:
    """Checks what `reset` returned."""
    if not (isinstance(outcome, tuple | list) and len(outcome) == 2):
        raise ValueError("an environment's reset must give an observation and an info")
    return outcome[0], outcome[1]


def defining_module(environment: Environment) -> str:
    return type(environment.unwrapped).__module__


def time_limit(environment: Environment) -> int | None:
    """Returns the shortest limit that a wrapper sets, or else the one that the environment declares."""
    spec = environment.unwrapped.spec
    limits = [layer._max_episode_steps for layer in layers(environment) if isinstance(layer, TimeLimit)]
    return min(limits, default=spec.max_episode_steps if spec else None)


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
    """Returns the wrappers, and the objects in which they keep statistics, under names that other instances share."""
    holders: dict[str, Any] = {}
    for *_, wrapper in grouped_layers(environment)[:-1]:
        name = type(wrapper).__name__
        while name in holders:
            name += "'"
        holders[name] = wrapper
        for key, value in vars(wrapper).items():
            for label, part in _labelled_parts(value):
                is_helper = not (callable(part) or isinstance(part, gymnasium.Env | gymnasium.Space | ModuleType))
                if is_helper and getattr(part, "__dict__", None):
                    holders[f"{name}.{key}{label}"] = part
    return holders


def _labelled_parts(value: Any) -> Iterable[tuple[Any, Any]]:
    if isinstance(value, dict):
        return value.items()
    return enumerate(value) if isinstance(value, list | tuple) else [("", value)]


def data_of(environment: Environment) -> dict[str, dict[str, Any]]:
    """Returns a copy of the numbers that the wrappers hold."""
    return {
        name: {key: deepcopy(value) for key, value in vars(holder).items() if _is_learned(holder, value)}
        for name, holder in _holders(environment).items()
    }


def _is_learned(holder: Any, value: Any) -> bool:
    """The queues of Gymnasium's own wrappers hold frames, which the next reset replaces."""
    is_frames = isinstance(value, deque) and type(holder).__module__.startswith("gymnasium.")
    return not is_frames and is_data(value)


def changes(environment: Environment, before: Mapping[str, Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    """Returns what differs from an earlier `data_of`, such as a normaliser's running mean."""
    changed = {
        name: {key: value for key, value in data.items() if to_json(value) != to_json(before.get(name, {}).get(key))}
        for name, data in data_of(environment).items()
    }
    return {name: data for name, data in changed.items() if data}


def apply_changes(environment: Environment, changed: Mapping[str, Mapping[str, Any]], frozen: bool) -> None:
    """Gives the wrappers what `changes` returned. With `frozen`, Gymnasium's normalisers stop learning."""
    holders = _holders(environment)
    for name in changed.keys() & holders.keys():
        attributes = vars(holders[name])
        for key, value in deepcopy(changed[name]).items():
            if is_lost(value):
                raise ValueError(f"the file could not hold what the wrapper had learned in {name}.{key}")
            attributes[key] = _in_type_of(attributes.get(key), value)
        wrapper = holders[name.partition(".")[0]]
        if frozen and hasattr(wrapper, "update_running_mean"):
            wrapper.update_running_mean = False


def _in_type_of(fresh: Any, value: Any) -> Any:
    """A file gives some kinds of dictionary back as plain ones. The new instance has made one of the right kind."""
    if type(value) is not dict or not isinstance(fresh, dict):
        return value
    filled = copy(fresh)
    filled.clear()
    for key, part in value.items():
        filled[key] = _in_type_of(fresh.get(key), part)
    return filled
