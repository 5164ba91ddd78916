"""The results of one setting over several seeds, and their file (docs/file-formats.md)."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from ebrl.checks.interface import Array
from ebrl.checks.names import named
from ebrl.learners.settings import Settings
from ebrl.policies.policy import Policy
from ebrl.storage.archive import Archive, packed, reading_archive, unpacked, write_archive
from ebrl.storage.writing import StrPath
from ebrl.tasks.catalogue import TASKS, make_task
from ebrl.tasks.task import Evaluation, Metrics
from ebrl.training.outcomes import Outcome
from ebrl.training.protocol import Protocol
from ebrl.training.tables import Table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

PER_RUN = ("last_tenth", "done", "not_kept")  # what the header holds of each Outcome


class Runs:
    """Comes from `ebrl.train` or `ebrl.load`."""

    def __init__(
        self,
        header: Mapping[str, Any],
        curves: Table,
        policies: list[Policy],
        diagnostics: Table | None = None,
        states: Sequence[dict[str, Array]] = (),
    ) -> None:
        self._header, self._curves, self._diagnostics = dict(header), curves, diagnostics or Table.of([])
        self._states = states
        self.task: str = header["task"]
        self.task_options: dict[str, Any] = header["task_options"]
        self.algorithm: str = header["algorithm"]
        self.settings: dict[str, Any] = header["settings"]
        self.digest: str = header["digest"]
        self.seeds: list[int] = list(header["seeds"])
        self.diverged: list[int] = list(header["diverged"])
        self.policies = policies

    @cached_property
    def curves(self) -> "pd.DataFrame":
        """One row per seed, evaluation and metric: `seed, step, episode, metric, value`."""
        return named("pandas.DataFrame")(self._curves.columns)  # slow to import, and training does not need it

    @cached_property
    def diagnostics(self) -> "pd.DataFrame":
        """As `curves`, for what tells why a run fails: its entropy, TD error, weights and hidden units."""
        return named("pandas.DataFrame")(self._diagnostics.columns)

    def plot(self, metric: str | None = None, ax: "Axes | None" = None) -> "Axes":
        """Draws each run and their median. `metric` may also be one of the diagnostics."""
        axes: Axes = named("ebrl.training.display.plot_runs")(self, metric, ax)
        return axes

    def save(self, path: StrPath) -> None:
        """Writes one file, which `ebrl.load` opens."""
        folders, headers = {"curves": self._curves.columns, "diagnostics": self._diagnostics.columns}, []
        for number, policy in enumerate(self.policies):
            header, folders[f"policy{number}"] = policy._contents()
            headers.append(header)
        folders |= {f"state{number}": packed(state) for number, state in enumerate(self._states)}
        arrays = {f"{folder}/{name}": array for folder in folders for name, array in folders[folder].items()}
        write_archive(path, "runs", {"runs": self._header, "policies": headers}, arrays)

    def __repr__(self) -> str:
        return f"Runs({self.task!r}, {self.algorithm!r}, {len(self.seeds)} seeds, {len(self.diverged)} diverged)"

    def _repr_html_(self) -> str:
        return str(named("ebrl.training.display.runs_as_html")(self))

    @property
    def _unit(self) -> str:
        return "episodes" if "episodes" in self._header else "steps"

    def _final(self) -> "pd.DataFrame":
        """A row per seed and a column per metric or diagnostic, with the values at the end: NaN where there is none."""
        end, unit = self._header[self._unit], self._unit[:-1]
        rows = [
            {point.metric: point.value for point in (*each.points, *each.diagnostics) if getattr(point, unit) == end}
            for each in self._outcomes
        ]
        return named("pandas.DataFrame")(rows, self.seeds)

    def _labelled(self, **labels: str) -> Self:
        return type(self)(self._header | labels, self._curves, self.policies, self._diagnostics, self._states)

    def _optimum(self) -> Metrics:
        """By metric, for the episodes that were measured. Another's environment has none, and may not be at hand."""
        if self.task not in TASKS:
            return {}
        task = make_task(self.task, self.task_options)
        exact = {name: value for name, value in task.optimum().items() if name.startswith("exact_")}
        return task.as_evaluated(Evaluation.parse(self._header["evaluation"])).optimum() | exact

    def _scores(self, metric: str, at: int | None = None) -> list[float]:
        """Each run's evaluation at that point, by default the end, or else its last tenth. NaN if it has none there."""
        at, scores = self._header[self._unit] if at is None else at, []
        for outcome in self._outcomes:
            there = (point for point in outcome.points if getattr(point, self._unit[:-1]) == at)
            scores.append(
                ({point.metric: point.value for point in there} | (outcome.last_tenth or {})).get(metric, math.nan)
            )
        return scores

    @cached_property
    def _outcomes(self) -> list[Outcome]:
        diverged, outcomes = set(self.diverged), []
        for number, seed in enumerate(self.seeds):
            points = (table.by_seed.get(seed, []) for table in (self._curves, self._diagnostics))
            outcome = Outcome(seed, next(points), next(points), diverged=seed in diverged)
            vars(outcome).update({name: self._header[name][number] for name in PER_RUN if name in self._header})
            outcome.policy = self.policies[number] if self.policies else None
            outcome.state = self._states[number] if self._states else {}
            outcomes.append(outcome)
        return outcomes

    @classmethod
    def _of(cls, header: Mapping[str, Any], outcomes: Sequence[Outcome]) -> Self:
        per_run = {name: [getattr(outcome, name) for outcome in outcomes] for name in PER_RUN}
        seeds, diverged = [each.seed for each in outcomes], [each.seed for each in outcomes if each.diverged]
        return cls(
            {**header, "seeds": seeds, "diverged": diverged, **per_run},
            Table.of(point for outcome in outcomes for point in outcome.points),
            [outcome.policy for outcome in outcomes if outcome.policy],
            Table.of(point for outcome in outcomes for point in outcome.diagnostics),
            [outcome.state for outcome in outcomes],
        )

    @classmethod
    def _gather(cls, protocol: Protocol, settings: Settings, outcomes: Sequence[Outcome]) -> Self:
        how = {"evaluations": protocol.evaluations, "evaluation": protocol.measurement.model_dump()}
        return cls._of(
            protocol.origin | {protocol.unit: protocol.length, **how, "settings": settings._recorded()}, outcomes
        )

    @classmethod
    def _read(cls, archive: Archive, with_policies: bool = True) -> Self:
        headers = archive.header["policies"] if with_policies else []
        policies = [Policy._rebuild(header, archive.arrays(f"policy{i}")) for i, header in enumerate(headers)]
        diagnostics = Table(columns) if (columns := archive.arrays("diagnostics")) else None
        states = [unpacked(archive.arrays(f"state{i}")) for i in range(len(headers))]
        return cls(archive.header["runs"], Table(archive.arrays("curves")), policies, diagnostics, states)


def load(path: StrPath) -> Any:
    """Opens what `Runs.save` or `Policy.save` wrote, and gives a Runs or a Policy."""
    with reading_archive(path) as archive:
        if archive.header["kind"] == "policy":
            return Policy._rebuild(archive.header, archive.arrays("policy"))
        if archive.header["kind"] != "runs":
            raise ValueError(f"it holds the workflow's {archive.header['kind']} step, not runs or a policy")
        return Runs._read(archive)
