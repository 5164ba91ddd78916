"""Gymnasium spaces with a constraint across their parts, which a mask cannot express."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ebrl.config import limits
from ebrl.spaces.trellis import Trellis

MOST_DISTINCT_PARTS = 8  # the cost of a step more than doubles with each


class Move(NamedTuple):
    """Leads to the state `after`, and gives `part` the value `choice` on the way, unless `part` is None."""

    after: Hashable
    part: int | None = None
    choice: int = 0


class Constrained(spaces.Space[NDArray[Any]], ABC):
    """A vector of `parts` whole numbers below `values`, of which only some are members.

    A subclass states its constraint as a machine that reads `items` in turn, starting in `first_state`. Each member
    is made by exactly one sequence of moves, and all sequences end in the same state.
    """

    parts: int
    values: int
    items: int
    first_state: Hashable

    @abstractmethod
    def moves(self, item: int, state: Any) -> Iterator[Move]:
        """Yields the moves at this item after which the constraint can still be met."""

    @abstractmethod
    def allows(self, vectors: NDArray[Any]) -> NDArray[np.bool_]:
        """Returns whether each vector along the last axis meets the constraint."""

    @abstractmethod
    def weights_of_mask(self, mask: Any) -> NDArray[Any]:
        """Returns a flag for each part and value, given a mask in the form of the Gymnasium base class."""

    @abstractmethod
    def weights_of_probability(self, probability: Any) -> NDArray[Any]:
        """Returns a weight for each part and value, given probabilities in the form of the Gymnasium base class."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        """Draws a member. All that the mask allows are equally likely.

        Args:
            mask: As for the Gymnasium base class.
            probability: As for the Gymnasium base class. The draw is then conditioned on the constraint.

        Returns:
            An array that meets the constraint.

        Raises:
            ValueError: If both arguments are given, or if one is malformed or leaves no member.
        """
        if mask is not None and probability is not None:
            raise ValueError("give `mask` or `probability`, not both")
        weights = np.ones((self.parts, self.values))
        if mask is not None:
            weights = self.weights_of_mask(mask)
        elif probability is not None:
            weights = self.weights_of_probability(probability)
        if weights.shape != (self.parts, self.values) or not np.all((weights >= 0) & (weights <= 1)):
            raise ValueError(f"{probability if mask is None else mask!r:.200} is no mask or probability for {self}")
        key = int(self.np_random.integers(2**63))
        return _trellis_of(self).sample(weights, key).astype(self.dtype)

    def contains(self, x: Any) -> bool:
        """Returns whether `x` is a member of the Gymnasium base class that also meets the constraint."""
        return super().contains(x) and bool(self.allows(np.asarray(x)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Constrained) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))


class Subset(Constrained, spaces.MultiBinary):
    """A choice of some of `n` items, as a `MultiBinary` with a 1 for each chosen item.

    Args:
        n: The number of items, at most 1,024.
        exactly: How many must be chosen. It excludes the next two.
        at_least: The fewest that may be chosen.
        at_most: The most that may be chosen.
        seed: Seeds `sample`.

    Raises:
        ValueError: If no count is given, or if no subset of `n` items can have it.
    """

    def __init__(
        self,
        n: int,
        exactly: int | None = None,
        *,
        at_least: int | None = None,
        at_most: int | None = None,
        seed: int | np.random.Generator | None = None,
    ) -> None:
        n = _whole("Subset", "n", n, 1, limits.ACTION_UNITS)
        if (exactly is None) == (at_least is None and at_most is None):
            raise ValueError("Subset: give either `exactly`, or one or both of `at_least` and `at_most`")
        if exactly is not None:
            at_least = at_most = _whole("Subset", "exactly", exactly, 0, n)
        self.at_least = 0 if at_least is None else _whole("Subset", "at_least", at_least, 0, n)
        self.at_most = n if at_most is None else _whole("Subset", "at_most", at_most, self.at_least, n)
        self.parts, self.values, self.items = n, 2, n
        self.first_state = (self.at_least, self.at_most)
        super().__init__(n, seed)

    def moves(self, item: int, state: tuple[int, int]) -> Iterator[Move]:
        """The state is how many of the remaining items must be chosen, and how many may be."""
        needed, room = state
        later = self.items - item - 1
        if needed <= later:
            yield Move((needed, min(room, later)), item, 0)
        if room:
            yield Move((max(needed - 1, 0), room - 1), item, 1)

    def allows(self, vectors: NDArray[Any]) -> NDArray[np.bool_]:
        chosen = vectors.sum(-1)
        return np.asarray((self.at_least <= chosen) & (chosen <= self.at_most))

    def weights_of_mask(self, mask: Any) -> NDArray[Any]:
        if np.asarray(mask).dtype == bool or not np.isin(mask, (0, 1, 2)).all():
            raise ValueError(f"a mask for {self} holds 0 (left out), 1 (chosen) or 2 (free), not {mask!r:.200}")
        return np.stack([np.not_equal(mask, 1), np.not_equal(mask, 0)], axis=-1)

    def weights_of_probability(self, probability: Any) -> NDArray[Any]:
        return np.stack([np.subtract(1, probability), probability], axis=-1)

    def __repr__(self) -> str:
        if self.at_least == self.at_most:
            return f"Subset({self.n}, exactly={self.at_most})"
        return f"Subset({self.n}, at_least={self.at_least}, at_most={self.at_most})"


class Distinct(Constrained, spaces.MultiDiscrete[np.int64]):
    """A `MultiDiscrete` whose parts all differ, such as an assignment of workers to jobs, or a ranking.

    Args:
        parts: The length of an action, at most 8.
        values: Each part is one of 0 to `values` - 1. `parts` times `values` is at most 1,024.
        seed: Seeds `sample`.

    Raises:
        ValueError: If there are fewer values than parts, or if a limit is exceeded.
    """

    def __init__(self, parts: int, values: int, *, seed: int | np.random.Generator | None = None) -> None:
        self.parts = _whole("Distinct", "parts", parts, 1, MOST_DISTINCT_PARTS)
        self.values = self.items = _whole("Distinct", "values", values, self.parts, limits.ACTION_UNITS // self.parts)
        self.first_state = frozenset(range(self.parts))
        super().__init__([self.values] * self.parts, seed=seed)

    def moves(self, item: int, state: frozenset[int]) -> Iterator[Move]:
        """Each item is a value, which goes to one part or to none. The state is the parts that still lack a value."""
        if len(state) < self.items - item:
            yield Move(state)
        for part in sorted(state):
            yield Move(state - {part}, part, item)

    def allows(self, vectors: NDArray[Any]) -> NDArray[np.bool_]:
        return np.asarray(np.diff(np.sort(vectors)).all(-1))

    def weights_of_mask(self, mask: Any) -> NDArray[Any]:
        if not np.isin(mask, (0, 1)).all():
            raise ValueError(f"a mask for {self} holds only 0 and 1, not {mask!r:.200}")
        return np.asarray(mask)

    def weights_of_probability(self, probability: Any) -> NDArray[Any]:
        return np.asarray(probability)

    def __repr__(self) -> str:
        return f"Distinct({self.parts}, {self.values})"


class Constraint(NamedTuple):
    """A constrained space, and its place within an action."""

    space: Constrained
    first_group: int
    first_value: int  # among the values of all groups in turn, which is the order of a flat mask

    @property
    def groups(self) -> slice:
        return slice(self.first_group, self.first_group + self.space.parts)


def edges_of(constraints: Sequence[Constraint]) -> NDArray[np.int32]:
    """Returns the edges of one `Trellis` in which each constraint begins at the node where the one before it ends."""
    edges, last_node = [], 0
    for space, first_group, first_value in constraints:
        layer = {space.first_state: last_node}
        for item in range(space.items):
            next_layer: dict[Hashable, int] = {}
            for state, source in layer.items():
                for after, part, choice in space.moves(item, state):
                    target = next_layer.setdefault(after, last_node + 1 + len(next_layer))
                    if part is None:
                        edges.append((source, target, -1, -1, -1))
                    else:
                        value = first_value + part * space.values + choice
                        edges.append((source, target, value, first_group + part, choice))
            layer, last_node = next_layer, last_node + len(next_layer)
    return np.array(edges, np.int32).reshape(-1, 5)


@lru_cache(16)  # apart from the space, which must stay fit to be copied and pickled
def _trellis_of(space: Constrained) -> Trellis:
    return Trellis(edges_of([Constraint(space, 0, 0)]), space.parts, space.parts * space.values, repr(space))


def _whole(space: str, name: str, value: Any, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise ValueError(f"{space}: `{name}` must be a whole number from {least} to the limit of {most}, not {value!r}")
    return int(value)
