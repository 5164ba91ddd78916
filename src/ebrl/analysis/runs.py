"""Trained runs as users hold them."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from ebrl.config.arguments import StrPath
from ebrl.policies.policy import Policy
from ebrl.storage.values import warn_of_lost
from ebrl.training.record import Record

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Runs:
    """The runs of one setting on one task, one for each seed. `ebrl.train` and `ebrl.load` return them.

    Attributes:
        policies: the final policy of each seed.
        seeds: the seeds, in the order of `policies`.
        diverged: the seeds whose runs diverged.
        unfinished: the seeds whose runs were cut short or never began. `resume` finishes them.
        history: an entry for each earlier call that trained these runs, with its code's `digest`, the length that
            it planned, how much each seed had `done` when it ended, and its schedules. It is empty unless resumed.
        task, task_options, algorithm, settings: what made the runs.
        digest: identifies the code that made them.
        record: the plain record on which ebrl's own modules work. Its members may change.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.policies: list[Policy] = record.policies
        self.seeds: list[int] = record.seeds
        self.diverged: list[int] = record.diverged
        self.unfinished: list[int] = record.unfinished
        self.history: list[dict[str, Any]] = record.history
        self.task: str = record.task
        self.task_options: dict[str, Any] = record.task_options
        self.algorithm: str = record.algorithm
        self.settings: dict[str, Any] = record.settings
        self.digest: str = record.digest

    @cached_property
    def curves(self) -> pd.DataFrame:
        """The evaluations, with a row per seed, evaluation and metric: `seed, step, episode, metric, value`."""
        return pd.DataFrame(self.record.curves.columns)

    @cached_property
    def diagnostics(self) -> pd.DataFrame:
        """What tells why a run fails, such as its entropy and TD error, in the same columns as `curves`."""
        return pd.DataFrame(self.record.diagnostics.columns)

    def finished(self) -> "Runs":
        """Returns only the runs that reached their planned length. A diverged run counts as finished."""
        return Runs(self.record.finished())

    def plot(self, metric: str | None = None, ax: "Axes | None" = None) -> "Axes":
        """Draws each run and their median, and returns the Matplotlib axes.

        Args:
            metric: a metric of `curves` or of `diagnostics`. By default it is the task's main one.
            ax: the axes to draw on. By default a new figure is made.
        """
        from ebrl.analysis.display import plot_runs  # seaborn is slow to import

        return plot_runs(self.record, metric, ax)

    def save(self, path: StrPath) -> None:
        """Writes the runs to one file, which `ebrl.load` opens. A failed save leaves any old file as it was."""
        self.record.save(path)
        warn_of_lost(self.task_options)

    def __repr__(self) -> str:
        counts = f"{len(self.record.planned_seeds)} seeds, {len(self.diverged)} diverged"
        unfinished = f", {len(self.unfinished)} unfinished" if self.unfinished else ""
        return f"Runs({self.task!r}, {self.algorithm!r}, {counts}{unfinished})"

    def _repr_html_(self) -> str:
        from ebrl.analysis.display import runs_as_html

        return runs_as_html(self.record)
