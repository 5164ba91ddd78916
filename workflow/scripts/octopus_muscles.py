"""Muscle patterns of the hidden units.

The weight between each hidden unit and each action bit. An active unit pushes red bits towards on and blue ones
towards off. Compartments count from the base.
"""

import numpy as np
import seaborn as sns

from ebrl.plotting.toolkit import FigureData, Sheet
from ebrl.replication.heess.arm import chosen_policy


def draw(data: FigureData, sheet: Sheet) -> None:
    sheet.note(chosen_policy(data))
    if data.rows("weight").empty:
        return
    # Sorting by name gathers the muscles by side, where a pattern is easier to see than by compartment.
    weights = (
        data.rows("weight").astype({"hidden_unit": int}).pivot(index="action", columns="hidden_unit", values="weight")
    )
    weights = weights[(weights.loc["base, clockwise"] - weights.loc["base, counterclockwise"]).sort_values().index]
    (axes,) = sheet.panels(1, aspect=0.15, labels=18)
    limit, bar = weights.abs().max(axis=None), {"label": "Weight", "pad": 0.02}
    sns.heatmap(
        weights, cmap="RdBu_r", vmin=-limit, vmax=limit, xticklabels=False, yticklabels=True, cbar_kws=bar, ax=axes
    )
    sides = weights.index.str.split().str[0]
    for first in np.flatnonzero(sides[1:] != sides[:-1]):
        axes.axhline(first + 1, color="black")
    axes.set_yticks(axes.get_yticks(), weights.index.str.replace("counterclockwise", "counter"))
    axes.set(xlabel="Hidden units, sorted by how much\nthey favour turning clockwise", ylabel="")
