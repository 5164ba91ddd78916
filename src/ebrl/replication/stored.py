"""Reads a finished run's tables, for the article and the notebooks."""

from pathlib import Path

import pandas as pd

NAMES = ("experiment", "algorithm", "id", "claim", "criterion", "cause", "note", "other_reading")


def read_table(folder: Path, name: str) -> pd.DataFrame:
    """Returns a table of paper_tables/, followed by its rows for the studies if it has any."""
    files = [file for file in (folder / f"{name}.csv", folder / "extra" / f"{name}.csv") if file.exists()]
    if not files:
        raise FileNotFoundError(f"there is no {folder / name}.csv")
    text = dict.fromkeys([*NAMES, "value"] if name == "best_settings" else NAMES, str)
    parts = [pd.read_csv(file, dtype=text, keep_default_na=False, na_values=[""], low_memory=False) for file in files]
    return pd.concat(parts, ignore_index=True)
