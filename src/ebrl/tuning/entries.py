"""Refuses, before any training, the settings and scores that a search would fail on."""

from collections.abc import Sequence

from ebrl.learners.settings import Settings
from ebrl.training.batches import Batch, shape_of
from ebrl.training.evaluation import PROJECTED_ERRORS, main_metric, metric_names
from ebrl.training.outcomes import Run
from ebrl.training.protocol import Protocol

# The projected Bellman error is that of the values of the target policy, under the discount.
ERROR_SETTINGS = frozenset({"gamma", "target_temperature"})


def defining_settings(metric: str) -> frozenset[str]:
    """Returns the settings that are part of the metric's definition: changing one changes the question."""
    return ERROR_SETTINGS if metric in PROJECTED_ERRORS else frozenset()


def require_buildable(protocol: Protocol, settings: Sequence[Settings], where: str = "space") -> Batch:
    """Builds a learner of each shape, which checks its size against the limits, and returns the last one's batch."""
    shapes = {shape_of(each): each for each in settings}
    for each in shapes.values():
        try:
            batch = Batch(protocol, [Run(each, 0)])
        except ValueError as error:
            raise ValueError(f"{where}: {error}") from None
    return batch


def checked_score(score: str | None, protocol: Protocol, settings: Sequence[Settings], where: str = "space") -> str:
    """Returns the metric that ranks these settings: `score`, or else the task's main one."""
    batch = require_buildable(protocol, settings, where)
    known = metric_names(batch.task, protocol.measurement, batch.agents[0])
    if score not in (None, *known):
        raise ValueError(f"score: this task has no metric {score!r} (known: {', '.join(known)})")
    protocol.warn()
    return score or main_metric(known)
