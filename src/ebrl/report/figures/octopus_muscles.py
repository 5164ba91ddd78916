"""The pattern of muscles that each hidden unit of a learned octopus policy stands for."""

import numpy as np

from ebrl.report.plotting.playing import first_policy
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.results import Results

MUSCLES = ("dorsal", "transverse", "ventral")


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Muscle patterns of the hidden units", 3.8)
    if not (policy := first_policy(sheet, "octopus", "enatdac")):
        return sheet.finish()
    weights = policy.weights["action_weights"]
    compartments = (len(weights) - 2) // len(MUSCLES)
    names = ["base, counterclockwise", "base, clockwise"]
    names += [f"{muscle} {number}" for muscle in MUSCLES for number in range(1, compartments + 1)]
    # The action lists the muscles by compartment, but a pattern is easier to see by side.
    actions = [0, 1, *(2 + np.arange(len(weights) - 2).reshape(compartments, -1).T.ravel())]
    units = np.argsort(weights[1] - weights[0], kind="stable")
    shown = weights[actions][:, units]

    axes, limit = sheet.figure.add_subplot(), np.abs(shown).max()
    image = axes.imshow(shown, cmap="RdBu_r", vmin=-limit, vmax=limit, aspect="auto", interpolation="none")
    sheet.figure.colorbar(image, label="Weight between unit and action bit", pad=0.02)
    axes.set_xticks(range(len(units)), map(str, units))
    axes.set_yticks(range(len(names)), names)
    axes.set_xlabel("Hidden unit, sorted by how much it favours turning clockwise")
    for first in range(2, len(names), compartments):
        axes.axhline(first - 0.5, color="black", linewidth=0.7)
    for name, row in zip(names, shown, strict=True):
        sheet.record({"hidden_unit": units, "weight": row}, seed=policy.origin["seed"], action=name)
    sheet.note("An active unit pushes red bits towards on and blue ones towards off. Compartments count from the base.")
    return sheet.finish()
