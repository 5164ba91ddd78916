"""Tells what an environment is, however it was named or made, so that only runs on one task are compared."""

import dis
import hashlib
import inspect
import os
import random
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import PurePath
from types import CodeType, FunctionType, MethodType, SimpleNamespace
from typing import Any

import gymnasium
import numpy as np
from gymnasium.wrappers import FrameStackObservation, NormalizeReward
from pydantic import BaseModel

from ebrl.storage.digests import digest_of
from ebrl.tasks.gym import wrappers
from ebrl.tasks.task import PREPROCESSING, WITH_BYTECODE

IGNORED = {"env", "spec", "_cached_spec", "render_mode", "metadata", "_metadata", "_saved_kwargs"}
PREPROCESSORS = gymnasium.ObservationWrapper, gymnasium.RewardWrapper, FrameStackObservation, NormalizeReward
PYTHON = f"Python {sys.version_info.major}.{sys.version_info.minor}"
DAY = 86_400  # seconds
ASSIGNMENTS = {"STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR"}
MOST_ITEMS, MOST_BYTES, DEEPEST = 100_000, 50_000_000, 60  # how much of one value is read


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
    """Returns a short value as text, and a digest of any other. A second digest also covers the user's code in it."""
    reader = _Reader(reads_code=False)
    content = reader.read(value)
    data = content if isinstance(content, str) and len(content) <= 40 else digest_of(content)
    if not reader.has_met_code:
        return data
    return f"{data}{WITH_BYTECODE}{PYTHON}: {digest_of(_Reader(reads_code=True).read(value))}"


def generator_state(value: Any) -> Any:
    """Returns the state of a random generator, and anything else as it is."""
    if isinstance(value, np.random.Generator):
        return value.bit_generator.state
    if isinstance(value, np.random.RandomState):
        return value.get_state()
    return value.getstate() if isinstance(value, random.Random) else value


class _Reader:
    """Turns a value into nested lists of text. Of a very large value it reads only the beginning."""

    def __init__(self, reads_code: bool) -> None:
        self.reads_code, self.has_met_code = reads_code, False
        self.items_left, self.depth = MOST_ITEMS, 0
        self.met: dict[int, Any] = {}  # holds the objects, so that their ids stay theirs
        self.variables: set[str] = set()  # names that the code assigns to

    def read(self, value: Any) -> Any:
        self.items_left -= 1
        value = generator_state(value.item() if isinstance(value, np.generic) else value)
        match value:
            case None | bool() | str() | bytes() | range() | gymnasium.Space():
                return repr(value)
            case int() | float():
                return repr(value).removesuffix(".0")
            case PurePath():
                return repr(str(value))
            case set() | frozenset():  # their order changes from one process to the next
                return sorted(map(repr, value)) if wrappers.is_data(list(value)) else str(len(value))
            case list() | tuple() | deque():
                return self.read_each(value)
            case dict():
                return sorted(self.read_each(value.items()), key=str)
            case np.ndarray():
                sample = value.flat[:: 1 + value.nbytes // MOST_BYTES]
                data = self.read_each(sample) if value.dtype.hasobject else hashlib.sha256(sample.tobytes()).hexdigest()
                return [str(value.shape), data]
            case partial():
                return self.read_each([value.func, value.args, value.keywords])
            case property():
                return self.read(value.fget)
            case staticmethod() | classmethod() | MethodType():
                return self.read(value.__func__)
            case CodeType():
                return [[each.opname, self.read(each.argval)] for each in dis.get_instructions(value)]
        if id(value) in self.met:
            return ""
        self.met[id(value)] = value
        if isinstance(value, type | FunctionType) and _is_users(value):
            self.has_met_code = True
            return self.read_definition(value) if self.reads_code else "code"
        if inspect.isclass(value) or inspect.isroutine(value):
            return getattr(value, "__qualname__", "")
        if type(value).__module__.startswith("pandas") and hasattr(value, "to_numpy"):
            return self.read(value.to_numpy())
        is_record = isinstance(value, SimpleNamespace | BaseModel) or _is_users(type(value))
        return self.read_each([type(value), getattr(value, "__dict__", None) if is_record else None])

    def read_each(self, values: Iterable[Any]) -> list[Any]:
        self.depth += 1
        wanted = takewhile(lambda _: self.items_left > 0 and self.depth < DEEPEST, values)
        parts = [self.read(value) for value in wanted]
        self.depth -= 1
        return parts

    def read_definition(self, thing: type | FunctionType) -> Any:
        """Reads the code that runs, and its constants.

        The text of its file would not do: a notebook has none, and a script changes when its user asks for more steps.
        """
        if isinstance(thing, type):
            functions = list(filter(inspect.isfunction, vars(thing).values()))
            members = {name: part for name, part in vars(thing).items() if name[:2] != "__" or inspect.isfunction(part)}
            body: tuple[Any, ...] = thing.__bases__
        else:
            functions = [thing]
            used = sorted(each.argval for each in _instructions(thing.__code__) if each.opname == "LOAD_GLOBAL")
            members = {name: thing.__globals__[name] for name in used if name in thing.__globals__}
            for name, cell in zip(thing.__code__.co_freevars, thing.__closure__ or (), strict=True):
                with suppress(ValueError):  # it has no value yet
                    members[name] = cell.cell_contents
            named = sorted(each.argval for each in _instructions(thing.__code__) if each.opcode in dis.hasname)
            for module in [part for part in members.values() if inspect.ismodule(part) and _is_users(part)]:
                members |= {name: vars(module)[name] for name in named if name in vars(module)}
            body = thing.__code__, thing.__defaults__, thing.__kwdefaults__
        for function in functions:
            self.variables |= {each.argval for each in _instructions(function.__code__) if each.opname in ASSIGNMENTS}
        return self.read_each([body, {name: part for name, part in members.items() if self.is_constant(name, part)}])

    def is_constant(self, name: str, value: Any) -> bool:
        """A list, dictionary or set may be a log or a cache, unless its name is in capitals."""
        return name not in self.variables and (name.isupper() or not isinstance(value, list | dict | set | deque))


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _is_users(thing: Any) -> bool:
    module = thing.__name__ if inspect.ismodule(thing) else thing.__module__ or "builtins"
    package, file = module.partition(".")[0], getattr(sys.modules.get(module), "__file__", None) or ""
    is_installed = package in sys.stdlib_module_names or "site-packages" in file or "dist-packages" in file
    return not (is_installed or package == "ebrl")
