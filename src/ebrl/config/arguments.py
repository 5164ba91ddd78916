"""Turns what a NumPy or pathlib user passes into its plain twin, once, where it enters the library."""

import os
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from ebrl.config import limits
from ebrl.config.model import Model, Whole

StrPath = str | os.PathLike[str]
Cores = Annotated[Whole, Field(ge=1, le=limits.CORES)]


def user_path(path: StrPath) -> Path:
    """Returns the path, with a leading `~` replaced by the home folder."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"expected a path, not {path!r:.80}")
    return Path(os.path.expanduser(path))


def _drawn(seed: Any) -> Any:
    """Returns a number drawn from a NumPy generator, which thereby moves on. Anything else stays as it is."""
    if isinstance(seed, np.random.RandomState):
        return int(seed.randint(2**63, dtype=np.int64))
    if isinstance(seed, np.random.Generator | np.random.BitGenerator | np.random.SeedSequence):
        return int(np.random.default_rng(seed).integers(2**63))
    return seed


Seed = Annotated[Whole, Field(ge=0, lt=2**63), BeforeValidator(_drawn)]


class _Seeded(Model):
    seed: Seed


def seed_of(seed: Any) -> int:
    """Returns the whole number that a seed stands for, or raises a ValueError that names `seed`."""
    return _Seeded.parse({"seed": seed}).seed
