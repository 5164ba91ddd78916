"""The tables of a finished run, as they lie on disk."""

from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from ebrl.spaces.interface import Array

PAIR = ["experiment", "algorithm"]
TEXT = dict.fromkeys([*PAIR, "value", "weights", "settings", "configuration"], str)
ROUNDING = 2e-5  # the tables keep six digits


class Published:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def table(self, name: str) -> pd.DataFrame:
        """With the studies' rows. `file` says where each row is from."""
        files = [file for file in (self.folder / f"{name}.csv", self.folder / f"extra/{name}.csv") if file.exists()]
        if not files:
            raise ValueError(f"there is no {self.folder / name}.csv")
        return pd.concat([read(file).assign(file=str(file)) for file in files], ignore_index=True)

    @cached_property
    def scores(self) -> dict[tuple[str, str], pd.DataFrame]:
        """Each experiment and algorithm's final runs, by seed."""
        return {pair: runs.set_index("seed") for pair, runs in self.table("final_scores").groupby(PAIR, sort=False)}


def read(file: Path) -> pd.DataFrame:
    try:
        return pd.read_csv(file, dtype=TEXT, keep_default_na=False, na_values=[""], low_memory=False)
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None


def agree(found: Array | float, expected: Array | float, scale: float = 0) -> bool:
    """Up to the tables' rounding, of the values themselves or of those of this scale that they were computed from."""
    found, expected = np.asarray(found, float), np.asarray(expected, float)
    return found.shape == expected.shape and np.allclose(found, expected, ROUNDING, ROUNDING * scale, equal_nan=True)


def scale_of(values: Array) -> float:
    return float(np.abs(values[np.isfinite(values)]).max(initial=0))
