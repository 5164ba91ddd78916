"""How everything looks: Matplotlib's settings, and each algorithm's name, colour and marker."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any, NamedTuple

SETTINGS: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
    "lines.linewidth": 1.4,
    "lines.markersize": 4.5,
    "legend.frameon": False,
    "figure.dpi": 130,
    "figure.constrained_layout.h_pad": 0.06,
    "figure.constrained_layout.w_pad": 0.06,
}


class Look(NamedTuple):
    label: str
    colour: str
    marker: str = ""
    line: str = "-"


GREEN, BLUE, RED, MAGENTA = "#1a9632", "#1f4fd8", "#d62728", "#d020c8"
ALGORITHMS = {
    # The colours and markers of the paper's Fig. 4.1, which names no marker for the network.
    "enatdac": Look("ENATDAC", GREEN, "o"),
    "eqnac": Look("EQNAC", BLUE, "s"),
    "esarsa": Look("ESARSA", RED, "x"),
    "nn": Look("NN", MAGENTA, "^"),
    "q_rho": Look("Q-learning", "#d55e00", "v"),
    "gq": Look("GQ", "#009e73", "s"),
    "pgq": Look("PGQ", "#0060b0", "o"),
    "q_max": Look("Q-learning with max", "#5c3317", "^"),
    "pgq_printed": Look("PGQ as printed", "#cc5fa0", "x"),
    "greedy_gq": Look("Greedy-GQ", "#b09a00", "D"),
}
SPARE = [("#e68a00", "D"), ("#7b4fb5", "v"), ("#0aa5b8", "P"), ("#8c564b", "*"), ("#8a8f00", "X")]


def looks(algorithms: Iterable[str]) -> dict[str, Look]:
    """An algorithm that we do not know keeps its own name, and takes the next spare colour."""
    spare = cycle(SPARE)
    return {name: ALGORITHMS.get(name) or Look(name, *next(spare)) for name in dict.fromkeys(algorithms)}
