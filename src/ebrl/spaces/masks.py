"""Action masks: from the forms in which environments give them to flat flags, one for each value of each part."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces

from ebrl.spaces.interface import Array, Space, choice_counts, leaves
from ebrl.spaces.layout import Layout

MASK_NAMES = ("action_masks", "action_mask")  # of a method, an attribute, or an entry of an info or an observation
OFF, ON, FREE = 0, 1, 2  # what Gymnasium's mask says of a bit


def mask_entry(observation_space: Space) -> str | None:
    """Returns the key under which such observations carry their mask, if they do."""
    keys = observation_space.spaces if isinstance(observation_space, spaces.Dict) else ()
    return next((name for name in MASK_NAMES if name in keys), None)


class MaskForm:
    """Converts the masks of one action space.

    Flags are a boolean vector with an entry for each value of each part of the action, and so two for a bit.
    """

    def __init__(self, space: Space) -> None:
        self.space = space
        self.counts = [count for leaf in leaves(space) for count in choice_counts(leaf) or []]
        self.size = sum(self.counts)
        self.firsts = np.cumsum([0, *self.counts[:-1]])  # each part's first flag
        self.members: dict[Any, MaskForm] = {}
        if isinstance(space, spaces.Dict | spaces.Tuple):
            named = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
            self.members = {key: MaskForm(member) for key, member in named}

    def flags(self, mask: Any) -> Array:
        """Returns the flags of a mask that is flat, has an array for each part, or is one that `space.sample` takes."""
        try:
            return self._flags(mask)
        except (TypeError, ValueError) as error:
            raise ValueError(f"the action mask {mask!r:.200} does not fit {self.space}: {error}") from error

    def _flags(self, mask: Any) -> Array:
        if mask is None:
            return np.ones(self.size, bool)
        if isinstance(mask, Mapping):
            if mask.keys() != self.members.keys():
                raise ValueError(f"it has the keys {list(mask)}, not {list(self.members)}")
            return np.concatenate([member._flags(mask[key]) for key, member in self.members.items()])
        if not _is_nested(mask):
            return self._flags_of_array(np.asarray(mask))
        if len(mask) == len(self.members):
            return np.concatenate([form._flags(part) for form, part in zip(self.members.values(), mask, strict=True)])
        rows = _rows(mask)
        sizes = [row.size for row in rows]
        if sizes != self.counts and len(self.counts) > 1 and self.space.shape != (len(rows), *set(sizes)):
            raise ValueError(f"its parts have the sizes {sizes}, not {self.counts}")
        return self._flags_of_array(np.concatenate(rows))

    def _flags_of_array(self, array: Array) -> Array:
        if array.dtype.kind not in "biuf":
            raise ValueError("it does not hold booleans or numbers")
        if isinstance(self.space, spaces.MultiBinary) and array.size == len(self.counts):
            return _flags_of_bits(array.ravel())
        if array.size != self.size:
            raise ValueError(
                f"it has {array.size} flags, but needs {self.size}: one for each value of each part of the action, "
                "and so two for a bit"
            )
        is_table = array.squeeze().ndim > 1 and len(self.counts) > 1
        if is_table and set(self.counts) != {array.squeeze().shape[-1]}:
            raise ValueError(f"its rows do not have the sizes of the action's parts, {self.counts}")
        flags = array.ravel().astype(bool)
        if array.dtype.kind != "b" and (flags != array.ravel()).any():
            raise ValueError("a mask holds only true and false, or 1 and 0")
        return flags

    def allows(self, mask: Any, action: Any) -> bool:
        return bool(self.flags(mask)[self.chosen_by(action)].all())

    def leaves_action(self, flags: Array) -> bool:
        """Returns whether each part has a legal value. Without one, `space.sample` would choose the first."""
        return bool(np.logical_or.reduceat(flags, self.firsts).all())

    def for_sampling(self, flags: Array) -> Any:
        """Returns the mask in the form that `space.sample` takes."""
        if self.members:
            pieces = np.split(flags, np.cumsum([member.size for member in self.members.values()]))
            masks = {key: form.for_sampling(pieces[i]) for i, (key, form) in enumerate(self.members.items())}
            return masks if isinstance(self.space, spaces.Dict) else tuple(masks.values())
        if isinstance(self.space, spaces.MultiBinary):
            may_be_off, may_be_on = flags.reshape(-1, 2).T
            return np.where(may_be_off & may_be_on, FREE, may_be_on).astype(np.int8).reshape(self.space.shape)
        nested: list[Any] = np.split(flags.astype(np.int8), self.firsts[1:])
        for length in reversed(self.space.shape or ()):
            nested = [tuple(nested[first : first + length]) for first in range(0, len(nested), length)]
        return nested[0]

    def chosen_by(self, action: Any) -> Array:
        """Returns the index of the flag that the action chooses in each part."""
        units, values = self._meanings
        return np.flatnonzero(self._layout.flatten(action)[units] == values)

    def action_of(self, chosen: Array) -> Any:
        """Returns the action that chooses these flags: the inverse of `chosen_by`."""
        units, values = self._meanings
        flat = np.zeros(units[-1] + 1)
        flat[units[chosen]] = values[chosen]
        return spaces.unflatten(self.space, flat)

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self.space)

    @cached_property
    def _meanings(self) -> tuple[Array, Array]:
        """For each flag, the unit of the flat action that it speaks of, and the value that it allows there."""
        values: list[int] = []
        for leaf in leaves(self.space):
            values += ([OFF, ON] if isinstance(leaf, spaces.MultiBinary) else [ON]) * spaces.flatdim(leaf)
        return np.cumsum([0, *values[:-1]]), np.array(values)  # each unit has exactly one flag for ON, its last


def _is_nested(mask: Any) -> bool:
    is_sequence = isinstance(mask, tuple | list) or (isinstance(mask, np.ndarray) and mask.dtype.kind == "O")
    return is_sequence and len(mask) > 0 and not np.isscalar(mask[0])


def _rows(mask: Any) -> list[Array]:
    return [row for part in mask for row in _rows(part)] if _is_nested(mask) else [np.ravel(mask)]


def _flags_of_bits(bits: Array) -> Array:
    """Takes one entry for each bit. A boolean says whether the bit may be on, and a number is OFF, ON or FREE."""
    flags = np.ones((bits.size, 2), bool)
    if bits.dtype.kind == "b":
        flags[:, ON] = bits
    else:
        is_free = bits == FREE
        flags[:, OFF] = is_free | (bits == OFF)
        flags[:, ON] = is_free | (bits == ON)
        if not flags.any(axis=1).all():
            raise ValueError("a number for a bit is 0 (off), 1 (on) or 2 (free)")
    return flags.ravel()
