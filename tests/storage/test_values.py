"""What is saved comes back with the same values and types."""

import datetime
from collections import Counter, OrderedDict, UserDict, defaultdict, deque
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from ebrl.storage.values import as_recorded, from_json, is_lost, is_storable, to_json

VALUES = [
    Counter({3: 2}),
    OrderedDict(b=1, a=2),
    defaultdict(list, {(1, 2): [0.5]}),
    [deque([1, 2], maxlen=5)],
    {"$type": "tuple", "value": [1]},
    {1: None, "1": (True, float("inf"), -0.0)},
    {frozenset({1})},
    range(1, 9, 2),
    1j,
    b"\x00\xff",
    "\ud800 é",
    2**80,
    Path("a b"),
    datetime.date(2016, 1, 2),
    datetime.datetime(2016, 1, 2, 3, tzinfo=datetime.UTC),
    datetime.timedelta(1, 2, 3),
    Fraction(1, 3),
    Decimal("0.10"),
    slice(1, None),
    np.dtype(">i2"),
    np.float32,
    np.float32(0.1),
    np.uint64(2**64 - 1),
    np.zeros((0, 3), np.int8),
    np.array([["a", "bc"]]),
]


@pytest.mark.parametrize("value", VALUES, ids=ascii)
def test_a_value_comes_back_as_it_was(value):
    assert repr(from_json(to_json(value))) == repr(value) and is_storable(value)


@pytest.mark.parametrize("value", [print, {"a": [object()]}, np.array([{}]), deque([np.longdouble(1)])], ids=type)
def test_what_no_file_can_hold_is_marked_as_lost(value):
    assert is_lost(from_json(to_json(value))) and not is_storable(value)


@pytest.mark.parametrize("value", [UserDict(a=1), [defaultdict(lambda: 5)], type("Route", (list,), {})()], ids=type)
def test_an_option_is_never_recorded_as_a_plainer_type(value):
    assert is_lost(as_recorded(value))
