"""Refuses, before any training, the settings and scores that a search would fail on."""

from collections.abc import Sequence

from ebrl.learners.settings import Settings
from ebrl.training.batches import Batch
from ebrl.training.evaluation import main_metric, metric_names
from ebrl.training.outcomes import Run
from ebrl.training.protocol import Protocol


def checked_score(score: str | None, protocol: Protocol, settings: Sequence[Settings], where: str = "space") -> str:
    # Building a learner checks its size against the limits. Rates have no bearing on that.
    shapes = {str([item for item in each if not isinstance(item[1], float | None)]): each for each in settings}
    for each in shapes.values():
        try:
            batch = Batch(protocol, [Run(each, 0)])
        except ValueError as error:
            raise ValueError(f"{where}: {error}") from None
    known = metric_names(batch.task, protocol.measurement, batch.agents[0])
    if score not in (None, *known):
        raise ValueError(f"score: this task has no metric {score!r} (known: {', '.join(known)})")
    protocol.warn()
    return score or main_metric(known)
