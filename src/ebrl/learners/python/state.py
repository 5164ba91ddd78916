"""Keeps the attributes of a learner that is written in Python, so that its run can be resumed."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np

from ebrl.kernels.state import State
from ebrl.learners.agent import NotKept
from ebrl.policies.compiled import CompiledPolicy
from ebrl.storage.values import from_json, to_json

GIVEN = {"settings", "_interface"}
MOST_ITEMS = 100_000  # in an attribute that is no array: JSON is slow


def keep_attributes(learner: object, state: State) -> None:
    """To restore them, `setup` must have made the same policies and generators again."""
    attributes = vars(learner)

    for (name, value), (other, other_value) in combinations(attributes.items(), 2):
        are_arrays = isinstance(value, np.ndarray) and isinstance(other_value, np.ndarray)
        is_one = value is other_value and isinstance(value, list | dict | set)
        if is_one or (are_arrays and np.may_share_memory(value, other_value)):
            raise NotKept(f"the learner's attributes {name} and {other} share their contents, which a file cannot tell")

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
    raise NotKept(f"the learner's attribute {name} is a {type(value).__name__} that a file cannot hold")


def _comes_back(value: Any) -> bool:
    """As the very same types: a defaultdict would return as a dict."""
    parts, items = [value], 0
    for part in parts:
        is_numpy = isinstance(part, np.ndarray | np.generic) and part.dtype.kind in "biufU"
        items += part.size if is_numpy else 1
        if type(part) in (list, tuple, set, dict) and items + len(part) <= MOST_ITEMS:
            parts += part.items() if type(part) is dict else part
        elif items > MOST_ITEMS or not (is_numpy or type(part) in (type(None), bool, int, float, str, bytes)):
            return False
    return True
