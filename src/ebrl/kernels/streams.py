"""Gives each use of randomness in a run its own stream, so that none can disturb another."""

import hashlib
from typing import Literal

Purpose = Literal["task", "weights", "actions", "features", "evaluation task", "evaluation actions", "use"]


def stream_key(seed: int, purpose: Purpose, index: int = 0) -> int:
    """64 bits that seed one stream. `index` tells repeats apart, such as the evaluations of a run."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{purpose}/{index}".encode()).digest()[:8])
