"""Tells what an environment is, however it was named or made, so that only runs on one task are compared."""

import dis
import hashlib
import inspect
import os
import random
import sys
import time
from collections import deque
from collections.abc import Iterator, Mapping
from functools import partial
from numbers import Real
from pathlib import PurePath
from types import CodeType, SimpleNamespace
from typing import Any

import gymnasium
import numpy as np
from gymnasium.wrappers import FrameStackObservation, NormalizeReward
from pydantic import BaseModel

from ebrl.storage.digests import digest_of
from ebrl.tasks.gym import wrappers
from ebrl.tasks.task import PREPROCESSING

IGNORED = {"env", "spec", "_cached_spec", "render_mode", "metadata", "_metadata", "_saved_kwargs"}
PREPROCESSORS = gymnasium.ObservationWrapper, gymnasium.RewardWrapper, FrameStackObservation, NormalizeReward
DAY = 86_400  # seconds
DEEPEST = 12  # levels of containers, objects and calls


def structure_of(environment: wrappers.Environment) -> dict[str, str]:
    """Returns the classes, spaces, time limit and code of an environment, each under a phrase that names it."""
    *outer, inner = [group[-1] for group in wrappers.grouped_layers(environment)]
    preprocessors = [type(layer) for layer in outer if _is_preprocessor(layer)]
    others = [type(layer) for layer in outer if not _is_preprocessor(layer)]
    return {
        "the environment": type(inner).__qualname__,
        "the wrappers": ", ".join(kind.__qualname__ for kind in others) or "none",
        "the observation space": str(inner.observation_space),
        "the action space": str(environment.action_space),
        "the time limit": str(wrappers.time_limit(environment) or "none"),
        "the code": summary([type(inner), *others]),
        PREPROCESSING: ", ".join(kind.__qualname__ for kind in preprocessors) or "none",
        f"{PREPROCESSING}'s code": summary(preprocessors),
    }


def attributes_of(environment: wrappers.Environment) -> dict[str, str]:
    """Returns what each layer of a new instance holds. Options count by their effect, so a default equals none."""
    found, seen = {}, set()
    for *_, layer in reversed(wrappers.grouped_layers(environment)):
        owner = f" of {type(layer).__name__}" if isinstance(layer, gymnasium.Wrapper) else ""
        while owner in seen:
            owner += "'"
        seen.add(owner)
        kind = f"{PREPROCESSING}'s attribute" if _is_preprocessor(layer) else "the attribute"
        for name, value in vars(layer).items():
            if not (name in IGNORED or _is_of_this_process(value)):
                found[f"{kind} {name}{owner}"] = summary(value)
    return found


def _is_preprocessor(layer: wrappers.Environment) -> bool:
    return isinstance(layer, PREPROCESSORS) and not getattr(layer, "defines_reward", False)


def _is_of_this_process(value: Any) -> bool:
    """Returns whether it tells the time or the process, as the name of a log does. Two instances may share that."""
    if isinstance(value, int | float):
        return value == os.getpid() or time.time() - DAY < value < time.time() + DAY
    marks = str(os.getpid()), time.strftime("%Y%m%d"), time.strftime("%Y-%m-%d")
    return isinstance(value, str | PurePath) and any(mark in str(value) for mark in marks)


def summary(value: Any) -> str:
    """Returns a short value as text, and a digest of any other."""
    content = _content(value, ())
    return content if isinstance(content, str) and len(content) <= 40 else digest_of(content)


def generator_state(value: Any) -> Any:
    """Returns the state of a random generator, and anything else as it is."""
    if isinstance(value, np.random.Generator):
        return value.bit_generator.state
    if isinstance(value, np.random.RandomState):
        return value.get_state()
    return value.getstate() if isinstance(value, random.Random) else value


def _content(value: Any, within: tuple[int, ...], assigned: frozenset[str] = frozenset()) -> Any:
    """Returns nested lists of text. `within` has the ids of what holds the value, and `assigned` names variables."""
    if id(value) in within or len(within) > DEEPEST:
        return ""
    inner = partial(_content, within=(*within, id(value)), assigned=assigned)
    value = generator_state(value.item() if isinstance(value, np.generic) else value)
    match value:
        case None | bool() | str() | bytes() | gymnasium.Space():
            return repr(value)
        case Real():
            return repr(value).removesuffix(".0")
        case PurePath():
            return repr(str(value))
        case list() | tuple() | deque() | range():
            return list(map(inner, value))
        case set() | frozenset():
            return sorted(map(inner, value), key=str)
        case Mapping():
            return sorted(([inner(key), inner(part)] for key, part in value.items()), key=lambda pair: str(pair[0]))
        case partial():
            return inner([value.func, value.args, value.keywords])
        case property() | staticmethod() | classmethod():
            return inner(value.fget if isinstance(value, property) else value.__func__)
        case CodeType():
            return [[each.opname, inner(each.argval)] for each in dis.get_instructions(value)]
    if inspect.isclass(value) or inspect.isroutine(value):
        return _definition(getattr(value, "__func__", value), (*within, id(value)), assigned)
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        data = inner(array.tolist()) if array.dtype.kind == "O" else hashlib.sha256(array.tobytes()).hexdigest()
        return [str(array.shape), data]
    is_record = isinstance(value, SimpleNamespace | BaseModel) or _is_users(type(value))
    return inner([type(value), getattr(value, "__dict__", None) if is_record else None])


def _definition(thing: Any, within: tuple[int, ...], assigned: frozenset[str]) -> Any:
    """A library's class or function is known by its name. A user's is known by the code that runs, and its constants.

    The text of its file would not do: a notebook has none, and a script changes whenever its user asks for more steps.
    """
    if not (_is_users(thing) and (inspect.isclass(thing) or inspect.isfunction(thing))):
        return getattr(thing, "__qualname__", "")
    if inspect.isclass(thing):
        functions = list(filter(inspect.isfunction, vars(thing).values()))
        members = {name: value for name, value in vars(thing).items() if name[:2] != "__" or value in functions}
        body: tuple[Any, ...] = thing.__bases__
    else:
        functions = [thing]
        used = {each.argval for each in _instructions(thing.__code__) if each.opname == "LOAD_GLOBAL"}
        members = {name: thing.__globals__[name] for name in used & thing.__globals__.keys()}
        members |= inspect.getclosurevars(thing).nonlocals
        body = thing.__code__, thing.__defaults__, thing.__kwdefaults__
    steps = [each for function in functions for each in _instructions(function.__code__)]
    assigned |= {each.argval for each in steps if each.opname in ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR")}
    constants = {name: value for name, value in members.items() if name not in assigned and _is_constant(name, value)}
    return _content([body, constants], within, assigned)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _is_constant(name: str, value: Any) -> bool:
    """A list, dictionary or set may be a log or a cache, unless its name is in capitals."""
    return name.isupper() or not isinstance(value, list | dict | set | deque)


def _is_users(thing: Any) -> bool:
    module = getattr(thing, "__module__", None) or "builtins"
    package, file = module.partition(".")[0], getattr(sys.modules.get(module), "__file__", None) or ""
    is_installed = package in sys.stdlib_module_names or "site-packages" in file or "dist-packages" in file
    return not (is_installed or package == "ebrl")
