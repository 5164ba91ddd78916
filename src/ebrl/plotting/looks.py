"""One colour means one algorithm. Variants of an algorithm are shades of its colour."""

import zlib
from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
import seaborn as sns

from ebrl.plotting.wording import label_of

Options = dict[str, Any]  # keyword arguments for seaborn

LOOKS = {
    # The colours and markers of the paper's Fig. 4.1, which names no marker for the network.
    "enatdac": ("#1a9632", "o"),
    "eqnac": ("#1f4fd8", "s"),
    "esarsa": ("#d62728", "X"),
    "nn": ("#d020c8", "^"),
    "q_rho": ("#e68a00", "v"),
    "gq": ("#0aa5b8", "s"),
    "pgq": ("#5e2ca5", "o"),
    "q_max": ("#6b3e1e", "^"),
    "pgq_printed": ("#ee7fae", "X"),
    "greedy_gq": ("#8f9400", "D"),
    "eppo": ("#17324d", "P"),
}
SPARE = [("#b8860b", "D"), ("#00695c", "*"), ("#8c1d40", "p"), ("#7f9cc4", "h")]
# For the main experiment, and then each variant: lightness (None keeps the algorithm's), marker and dashes.
VARIANTS = [(None, "o", ""), (0.14, "s", (4, 1.5)), (0.68, "^", ""), (0.22, "D", (1, 1)), (0.55, "v", (5, 1, 1, 1))]


def looks(algorithms: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Returns each one's colour and marker. A user's algorithm picks a spare by its name, so all figures agree."""
    chosen: dict[str, tuple[str, str]] = {}
    for name in dict.fromkeys(algorithms):
        free = [look for look in SPARE if look not in chosen.values()] or SPARE
        chosen[name] = LOOKS.get(name) or free[zlib.crc32(name.encode()) % len(free)]
    return chosen


def colour_of(algorithm: str) -> str:
    return looks([algorithm])[algorithm][0]


def by_algorithm(rows: pd.DataFrame, suffix: str = "") -> Options:
    """Returns options for `sns.lineplot` that draw a line per algorithm. `suffix` follows each name in the legend."""
    styles = {label_of(name) + suffix: (*look, "") for name, look in looks(rows.algorithm).items()}
    return _options(rows.algorithm.map(label_of) + suffix, styles)


def dashed(rows: pd.DataFrame, suffix: str) -> Options:
    """Returns options like `by_algorithm`'s for a second kind of line: dashed, with no markers and no band."""
    options = by_algorithm(rows, suffix)
    return options | {"dashes": dict.fromkeys(options["dashes"], (3, 1.2)), "markers": False, "errorbar": None}


def by_variant(rows: pd.DataFrame, labels: Mapping[str, str]) -> Options:
    """Returns options for `sns.lineplot` that draw a line per algorithm and experiment.

    `labels` names each experiment in the legend, and has the main one first.
    """
    groups, styles = rows.experiment.map(labels), {}
    if rows.algorithm.nunique() > 1:
        groups = rows.algorithm.map(label_of) + ", " + groups
    for algorithm, (colour, _) in looks(rows.algorithm).items():
        for experiment, (lightness, marker, dashes) in zip(labels, cycle(VARIANTS)):
            for label in set(groups[(rows.algorithm == algorithm) & (rows.experiment == experiment)]):
                styles[label] = (sns.set_hls_values(colour, l=lightness), marker, dashes)
    return _options(groups, styles)


def _options(groups: pd.Series, styles: Mapping[str, tuple[Any, str, Any]]) -> Options:
    """Returns seaborn's options. Each line is thinner than the one before, so that none can hide another."""
    widths = mpl.rcParams["lines.linewidth"] * np.linspace(1, 1.6, len(styles))[::-1] * (0.8 if len(styles) > 1 else 1)
    options: Options = {"sizes": dict(zip(styles, widths, strict=True))}
    for place, option in enumerate(("palette", "markers", "dashes")):
        options[option] = {label: style[place] for label, style in styles.items()}
    for role in ("hue", "style", "size"):
        options |= {role: groups.rename("group"), f"{role}_order": list(styles)}
    return options | {"markeredgewidth": 0, "err_kws": {"alpha": 0.13, "linewidth": 0}}
