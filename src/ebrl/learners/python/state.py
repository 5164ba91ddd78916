"""Keeps the attributes of a learner that is written in Python, so that its run can be resumed."""

from copy import deepcopy
from itertools import product
from typing import Any

import numpy as np

from ebrl.kernels.state import State
from ebrl.learners.agent import NotKept
from ebrl.policies.compiled import CompiledPolicy
from ebrl.storage.values import from_json, to_json

GIVEN = {"settings", "_interface"}
MOST_ITEMS = 100_000  # in an attribute that is no array: JSON is slow
PLAIN = (type(None), bool, int, float, str, bytes)
MUTABLE = (list, set, dict, np.ndarray, np.random.Generator, CompiledPolicy)


def keep_attributes(learner: object, state: State) -> None:
    """Saves or restores the attributes. An object that the learner holds in two places comes back as one.

    The mutable objects are numbered in the order in which they are met. Where one is met again, the file holds
    `slice(number)` in its place.
    """
    if state.restoring:
        _Restorer(state).restore(vars(learner))
    else:
        _Saver(state).save(vars(learner))


class _Saver:
    def __init__(self, state: State) -> None:
        self.state = state
        self.numbers: dict[int, int] = {}  # by the id of each mutable object
        self.arrays: list[tuple[str, np.ndarray[Any, Any]]] = []  # each with the attribute that holds it
        self.items = 0  # of the present attribute

    def save(self, attributes: dict[str, Any]) -> None:
        kinds = {name: "given" if name in GIVEN else self.save_one(name, value) for name, value in attributes.items()}
        self.write("kinds", kinds)
        whole_attributes = [(name, attributes[name]) for name, kind in kinds.items() if kind == "array"]
        for (name, array), (other_name, other) in product(whole_attributes, self.arrays):
            if array is not other and np.may_share_memory(array, other):
                raise NotKept(f"the learner's attributes {name} and {other_name} share memory, which no file can tell")

    def save_one(self, name: str, value: Any) -> str:
        """Returns the attribute's kind."""
        is_new = id(value) not in self.numbers
        if is_new and isinstance(value, CompiledPolicy):
            kind = "own policy"
            value.keep(self.state.within(f"{name}:"))
        elif is_new and isinstance(value, np.random.Generator):
            kind = "own generator"
            self.write(f"{name}:", value.bit_generator.state)
        elif is_new and type(value) is np.ndarray and value.dtype.kind != "O":
            kind = "array"
            self.state.array(f"{name}:", value)
        else:
            self.items = 0
            try:
                self.write(f"{name}:", self.folded(name, value))
            except (NotKept, RecursionError):
                what = f"the learner's attribute {name} is a {type(value).__name__}"
                raise NotKept(f"{what} that a file cannot hold") from None
            return "data"
        self.note(name, value)
        return kind

    def folded(self, name: str, value: Any) -> Any:
        """Returns the value with numbers in place of the objects that were met before."""
        if id(value) in self.numbers:
            return slice(self.numbers[id(value)])
        is_numpy = isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufU"
        self.items += value.size if is_numpy else 1
        if self.items > MOST_ITEMS or not (is_numpy or type(value) in (*PLAIN, list, tuple, set, dict)):
            raise NotKept
        if isinstance(value, MUTABLE):
            self.note(name, value)
        if type(value) in (list, tuple, set, dict):
            parts = value.items() if type(value) is dict else value
            return type(value)([self.folded(name, part) for part in parts])
        return value

    def note(self, name: str, value: Any) -> None:
        self.numbers[id(value)] = len(self.numbers)
        if isinstance(value, np.ndarray):
            self.arrays.append((name, value))

    def write(self, key: str, value: Any) -> None:
        self.state.array(key, np.frombuffer(to_json(value).encode(), np.uint8))


class _Restorer:
    def __init__(self, state: State) -> None:
        self.state = state
        self.objects: list[Any] = []  # the mutable ones, by their numbers

    def restore(self, attributes: dict[str, Any]) -> None:
        for name, kind in self.read("kinds").items():
            if kind != "given":
                attributes[name] = self.unfolded(self.saved(name, kind, attributes.get(name)))

    def saved(self, name: str, kind: str, fresh: Any) -> Any:
        """Returns the saved value. `fresh` is what `setup` has made, and may be another attribute's too.

        Format 2 does not say which policies and generators are an attribute's own, so there `setup` decides.
        """
        if kind in ("own policy", "policy"):
            if not isinstance(fresh, CompiledPolicy):
                raise ValueError(f"these runs cannot be resumed unless the learner's setup makes the policy {name}")
            policy = fresh.copy() if kind == "own policy" else fresh
            policy.keep(self.state.within(f"{name}:"))
            return policy
        if kind in ("own generator", "generator"):
            generator = fresh if isinstance(fresh, np.random.Generator) else np.random.default_rng()
            generator = deepcopy(generator) if kind == "own generator" else generator
            generator.bit_generator.state = self.read(f"{name}:")
            return generator
        return self.state.array(f"{name}:", None) if kind == "array" else self.read(f"{name}:")

    def unfolded(self, value: Any) -> Any:
        """Returns the value with objects in place of their numbers."""
        if isinstance(value, slice):
            return self.objects[value.stop]
        if isinstance(value, MUTABLE):
            self.objects.append(value)
        if isinstance(value, list):
            value[:] = [self.unfolded(part) for part in value]
        elif isinstance(value, dict):
            value.update({key: self.unfolded(part) for key, part in value.items()})
        elif isinstance(value, tuple):
            return tuple(map(self.unfolded, value))
        return value

    def read(self, key: str) -> Any:
        return from_json(self.state.array(key, None).tobytes())
