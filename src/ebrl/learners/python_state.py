"""Keeps the attributes of a learner that is written in Python, so that its run can be resumed."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ebrl.kernels.state import State
from ebrl.learners.agent import NotKept
from ebrl.policies.compiled import CompiledPolicy
from ebrl.storage.values import from_json, to_json

GIVEN = {"settings", "_interface"}


def keep_attributes(learner: object, state: State) -> None:
    """To restore them, `setup` must have made the same policies and generators again."""
    attributes = vars(learner)

    def data(name: str, value: Any) -> Any:
        return from_json(state.array(name, np.frombuffer(to_json(value).encode(), np.uint8)).tobytes())

    for name, kind in data("kinds", {name: _kind(name, value) for name, value in attributes.items()}).items():
        value = attributes.get(name)
        if kind == "policy" and isinstance(value, CompiledPolicy):
            value.keep(state.within(f"{name}:"))
        elif kind == "generator" and isinstance(value, np.random.Generator):
            value.bit_generator.state = data(f"{name}:", value.bit_generator.state)
        elif kind != "given":
            kept = (state.array if kind == "array" else data)(f"{name}:", value)
            attributes[name] = kept if state.restoring else value


def _kind(name: str, value: Any) -> str:
    kinds: dict[str, Callable[[], bool]] = {
        "given": lambda: name in GIVEN,
        "policy": lambda: isinstance(value, CompiledPolicy),
        "generator": lambda: isinstance(value, np.random.Generator),
        "array": lambda: type(value) is np.ndarray and value.dtype.kind != "O",
        "data": lambda: _comes_back(value),
    }
    for kind, fits in kinds.items():
        if fits():
            return kind
    raise NotKept(f"the learner's attribute {name} is a {type(value).__name__}, which a file cannot hold")


def _comes_back(value: Any) -> bool:
    """As the very same types: a defaultdict would return as a dict."""
    if type(value) in (list, tuple, set, dict):
        return all(map(_comes_back, value.items() if type(value) is dict else value))
    is_numpy = isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufU"
    return is_numpy or type(value) in (type(None), bool, int, float, str, bytes)
