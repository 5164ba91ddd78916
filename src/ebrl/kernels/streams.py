"""Gives each use of randomness in a run its own stream, so that none can disturb another."""

import hashlib
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import numpy as np

Purpose = Literal[
    "task", "weights", "actions", "features", "evaluation task", "evaluation actions", "use", "surroundings"
]


def stream_key(seed: int, purpose: Purpose, index: int = 0) -> int:
    """64 bits that seed one stream. `index` tells repeats apart, such as the evaluations of a run."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{purpose}/{index}".encode()).digest()[:8])


def seed_globals(key: int) -> None:
    random.seed(key)
    np.random.seed(divmod(key, 2**32))


@contextmanager
def seeded_globals(key: int) -> Iterator[None]:
    """Much code draws from `random` or `np.random` itself. Within the block both follow the key; then they go on."""
    outside = random.getstate(), np.random.get_state()
    seed_globals(key)
    try:
        yield
    finally:
        random.setstate(outside[0])
        np.random.set_state(outside[1])
