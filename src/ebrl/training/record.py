"""The plain record of one setting's runs, and its file (docs/file-formats.md).

Training jobs use it, so it imports neither pandas nor any plotting: their versions would enter every result's digest.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ebrl.config.arguments import StrPath
from ebrl.learners.settings import Settings
from ebrl.policies.policy import Policy
from ebrl.spaces.interface import Array
from ebrl.storage.archive import Archive, packed, unpacked, write_archive
from ebrl.tasks.catalogue import TASKS, make_task
from ebrl.tasks.old_files import with_every_option
from ebrl.tasks.task import Evaluation, Metrics
from ebrl.training.outcomes import Outcome
from ebrl.training.protocol import Protocol
from ebrl.training.tables import Table

PER_RUN = ("last_tenth", "done", "not_kept")  # what the header holds of each Outcome


@dataclass(eq=False)
class Record:
    """Holds what a file of runs holds. `policies` and `states` have an entry for each seed, or are empty."""

    header: Mapping[str, Any]
    curves: Table
    policies: list[Policy] = field(default_factory=list)
    diagnostics: Table = field(default_factory=lambda: Table.of([]))
    states: Sequence[dict[str, Array]] = ()

    def __post_init__(self) -> None:
        self.task: str = self.header["task"]
        self.task_options: dict[str, Any] = self.header["task_options"]
        self.algorithm: str = self.header["algorithm"]
        self.settings: dict[str, Any] = self.header["settings"]
        self.digest: str = self.header["digest"]
        self.seeds: list[int] = list(self.header["seeds"])
        self.diverged: list[int] = list(self.header["diverged"])
        # A run that failed, or never started, is planned but not held.
        self.planned_seeds: list[int] = list(self.header.get("planned_seeds", self.seeds))
        self.history: list[dict[str, Any]] = list(self.header.get("history", []))

    @classmethod
    def gather(cls, protocol: Protocol, settings: Settings, outcomes: Sequence[Outcome]) -> Self:
        """Returns the record of runs that have just been trained."""
        return cls.of(protocol.header | {"settings": settings._recorded()}, outcomes)

    @classmethod
    def of(cls, header: Mapping[str, Any], outcomes: Sequence[Outcome]) -> Self:
        """Returns a record of these outcomes, whose seeds replace any that the header lists."""
        per_run = {name: [getattr(outcome, name) for outcome in outcomes] for name in PER_RUN}
        seeds = [outcome.seed for outcome in outcomes]
        diverged = [outcome.seed for outcome in outcomes if outcome.diverged]
        return cls(
            header={**header, "seeds": seeds, "diverged": diverged, **per_run},
            curves=Table.of(point for outcome in outcomes for point in outcome.points),
            policies=[outcome.policy for outcome in outcomes if outcome.policy],
            diagnostics=Table.of(point for outcome in outcomes for point in outcome.diagnostics),
            states=[outcome.state for outcome in outcomes],
        )

    @classmethod
    def read(cls, archive: Archive, with_policies: bool = True) -> Self:
        stored = with_every_option(archive.header)
        headers = stored["policies"] if with_policies else []
        diagnostics = archive.arrays("diagnostics")
        record = cls(
            header=stored["runs"],
            curves=Table(archive.arrays("curves")),
            policies=[Policy._rebuild(header, archive.arrays(f"policy{i}")) for i, header in enumerate(headers)],
            diagnostics=Table(diagnostics) if diagnostics else Table.of([]),
            states=[unpacked(archive.arrays(f"state{i}")) for i in range(len(headers))],
        )
        record._require_consistent()
        return record

    def _require_consistent(self) -> None:
        """Refuses a sound archive whose parts do not belong together."""
        per_run = [self.policies or self.seeds, *(self.header[name] for name in PER_RUN if name in self.header)]
        mentioned = {*self.diverged, *np.unique(self.curves.columns["seed"]).tolist()}
        if any(len(each) != len(self.seeds) for each in per_run) or not mentioned <= set(self.seeds):
            raise ValueError("its list of seeds does not fit its runs")
        if any(self.states) and not all(outcome.state or outcome.not_kept for outcome in self.outcomes):
            raise ValueError("a run's state is missing")
        Evaluation.parse(self.header["evaluation"], "evaluation")

    def save(self, path: StrPath) -> None:
        folders, headers = {"curves": self.curves.columns, "diagnostics": self.diagnostics.columns}, []
        for number, policy in enumerate(self.policies):
            header, folders[f"policy{number}"] = policy._contents()
            headers.append(header)
        folders |= {f"state{number}": packed(state) for number, state in enumerate(self.states)}
        arrays = {f"{folder}/{name}": array for folder in folders for name, array in folders[folder].items()}
        write_archive(path, "runs", {"runs": self.header, "policies": headers}, arrays)

    def labelled(self, **labels: Any) -> Self:
        """Returns a copy whose header also has these entries."""
        return replace(self, header={**self.header, **labels})

    @property
    def unit(self) -> str:
        """The unit of the runs' length: "steps" or "episodes"."""
        return "episodes" if "episodes" in self.header else "steps"

    @property
    def clock(self) -> str:
        """The column of the curves that counts in that unit."""
        return self.unit.removesuffix("s")

    @property
    def length(self) -> int:
        """The planned length of each run."""
        return int(self.header[self.unit])

    @cached_property
    def outcomes(self) -> list[Outcome]:
        diverged, outcomes = set(self.diverged), []
        for number, seed in enumerate(self.seeds):
            outcome = Outcome(
                seed,
                points=self.curves.by_seed.get(seed, []),
                diagnostics=self.diagnostics.by_seed.get(seed, []),
                diverged=seed in diverged,
                policy=self.policies[number] if self.policies else None,
                state=self.states[number] if self.states else {},
                **{name: self.header[name][number] for name in PER_RUN if name in self.header},
            )
            outcomes.append(outcome)
        return outcomes

    @cached_property
    def unfinished(self) -> list[int]:
        """The planned seeds whose runs did not reach the planned length and its last evaluation."""
        if "done" not in self.header:  # format 1 held only finished runs
            return []
        tables = self.curves.columns, self.diagnostics.columns
        evaluated = {seed for rows in tables for seed in rows["seed"][rows[self.clock] == self.length].tolist()}
        finished = {
            seed
            for seed, done in zip(self.seeds, self.header["done"], strict=True)
            if done >= self.length and (seed in evaluated or not self.header["evaluations"])
        }
        return [seed for seed in self.planned_seeds if seed not in finished]

    def finished(self) -> Self:
        """Returns the record of the finished runs alone."""
        if not self.unfinished:
            return self
        kept = [outcome for outcome in self.outcomes if outcome.seed not in self.unfinished]
        return self.of({**self.header, "planned_seeds": [outcome.seed for outcome in kept]}, kept)

    def final_values(self) -> list[Metrics]:
        """Returns each run's metrics and diagnostics at the planned end."""
        measured = ([*outcome.points, *outcome.diagnostics] for outcome in self.outcomes)
        return [
            {point.metric: point.value for point in points if getattr(point, self.clock) == self.length}
            for points in measured
        ]

    def scores(self, metric: str, at: int | None = None) -> list[float]:
        """Returns each run's value of the metric at that point, by default the end, or NaN where it has none.

        Where the training episodes are the measure, the value is their mean over the run's last tenth.
        """
        rows = self.curves.where(metric)
        is_at = rows[self.clock] == (self.length if at is None else at)
        scores = dict(zip(rows["seed"][is_at].tolist(), rows["value"][is_at].tolist(), strict=True))
        for seed, means in zip(self.seeds, self.header.get("last_tenth", ()), strict=False):
            if means and metric in means:
                scores[seed] = means[metric]
        return [scores.get(seed, math.nan) for seed in self.seeds]

    def optimum(self) -> Metrics:
        """Returns the best possible value of each metric, under the evaluation's step limit.

        It is empty for a third-party environment, whose optimum is unknown and which may not be installed.
        """
        if self.task not in TASKS:
            return {}
        task = make_task(self.task, self.task_options)
        exact = {name: value for name, value in task.optimum().items() if name.startswith("exact_")}
        return task.as_evaluated(Evaluation.parse(self.header["evaluation"])).optimum() | exact
