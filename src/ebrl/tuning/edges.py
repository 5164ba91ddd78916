"""The edges of a grid, and what lies one step past them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

Axes = Mapping[str, Sequence[Any]]


def on_edge(value: Any, tried: Sequence[Any]) -> bool:
    """Whether a better value might lie beyond the grid. None (no decay) and 0 are ends of the scale itself."""
    numbers = {math.inf if each is None else each for each in tried if each is None or type(each) in (int, float)}
    return len(numbers) > 1 and value not in (None, 0) and value in (min(numbers), max(numbers))


def steps_outward(setting: Mapping[str, Any], axes: Axes) -> dict[str, dict[str, Any]]:
    """For each axis of positive reals on or past whose edge the setting lies: the setting, one step further out."""
    steps = {}
    for name, axis in axes.items():
        value, reals = setting[name], sorted({each for each in axis if isinstance(each, float) and 0 < each < math.inf})
        if len(reals) > 1 and isinstance(value, float) and on_edge(value, [*axis, value]):
            factor = reals[0] / reals[1] if value <= reals[0] else reals[-1] / reals[-2]
            steps[name] = {**setting, name: float(f"{value * factor:.3g}")}
    return steps


def open_edges(setting: Mapping[str, Any], axes: Axes, tried: Sequence[Mapping[str, Any]]) -> list[str]:
    """The axes on whose edge the setting lies, unless the step past it was tried too."""
    steps = steps_outward(setting, axes)
    edges = [name for name, axis in axes.items() if on_edge(setting[name], [*axis, setting[name]])]
    return [name for name in edges if steps.get(name) not in tried]
