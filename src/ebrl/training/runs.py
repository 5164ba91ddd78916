"""The results of one setting over several seeds, and their file (docs/file-formats.md)."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ebrl.checks.interface import Array
from ebrl.policies.policy import Policy
from ebrl.storage.archive import Archive, reading_archive, write_archive
from ebrl.storage.writing import StrPath
from ebrl.training.batches import Outcome, Point
from ebrl.training.protocol import Protocol

if TYPE_CHECKING:
    import pandas as pd

COLUMN_TYPES = dict(zip(Point._fields, (np.int64, np.int64, np.int64, np.str_, np.float64), strict=True))


class Runs:
    """Comes from `ebrl.train` or `ebrl.load`."""

    def __init__(self, header: Mapping[str, Any], columns: Mapping[str, Array], policies: list[Policy]) -> None:
        self._header, self._columns = dict(header), {name: columns[name] for name in COLUMN_TYPES}
        if len({column.shape for column in self._columns.values()}) > 1:
            raise ValueError("the columns of the curves differ in length")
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
        import pandas as pd  # slow to import, and training does not need it

        return pd.DataFrame(self._columns)

    def save(self, path: StrPath) -> None:
        """Writes one file, which `ebrl.load` opens."""
        arrays, headers = {f"curves/{name}": column for name, column in self._columns.items()}, []
        for number, policy in enumerate(self.policies):
            header, weights = policy._contents()
            headers.append(header)
            arrays |= {f"policy{number}/{name}": array for name, array in weights.items()}
        write_archive(path, "runs", {"runs": self._header, "policies": headers}, arrays)

    def __repr__(self) -> str:
        return f"Runs({self.task!r}, {self.algorithm!r}, {len(self.seeds)} seeds, {len(self.diverged)} diverged)"

    def _labelled(self, **labels: str) -> Self:
        return type(self)(self._header | labels, self._columns, self.policies)

    def _rows(self, seed: int) -> Array:
        order, ordered_seeds = self._seed_order
        return order[np.searchsorted(ordered_seeds, seed) : np.searchsorted(ordered_seeds, seed, "right")]

    @cached_property
    def _seed_order(self) -> tuple[Array, Array]:
        order = np.argsort(self._columns["seed"], kind="stable")
        return order, self._columns["seed"][order]

    def _last_values(self, metric: str) -> list[float]:
        """Of each seed; NaN if it has none, as when no episode ever ended."""
        rows = self._columns["metric"] == metric
        last = dict(zip(self._columns["seed"][rows].tolist(), self._columns["value"][rows].tolist(), strict=True))
        return [last.get(seed, np.nan) for seed in self.seeds]

    @classmethod
    def _joined(cls, parts: Sequence[Self], seeds: Sequence[int]) -> Self:
        """The runs with these seeds, out of several sets that differ only in their seeds."""
        owners = {seed: part for part in parts for seed in part.seeds}
        rows = [(owners[seed]._columns, owners[seed]._rows(seed)) for seed in seeds]
        columns: dict[str, Array] = {
            name: np.array([value for source, own in rows for value in source[name][own].tolist()], kind)
            for name, kind in COLUMN_TYPES.items()
        }
        policies = {policy.origin["seed"]: policy for part in parts for policy in part.policies}
        diverged = [seed for seed in seeds if seed in owners[seed].diverged]
        header = parts[0]._header | {"seeds": list(seeds), "diverged": diverged}
        return cls(header, columns, [policies[seed] for seed in seeds if seed in policies])

    @classmethod
    def _gather(cls, protocol: Protocol, outcomes: Sequence[Outcome]) -> Self:
        header = protocol.origin | {
            protocol.unit: protocol.length,
            "evaluation": protocol.measurement.model_dump(mode="json"),
            "settings": outcomes[0].run.settings._recorded(),
            "seeds": [outcome.run.seed for outcome in outcomes],
            "diverged": [outcome.run.seed for outcome in outcomes if outcome.diverged],
        }
        columns: dict[str, Array] = {
            name: np.array([getattr(point, name) for outcome in outcomes for point in outcome.points], dtype)
            for name, dtype in COLUMN_TYPES.items()
        }
        return cls(header, columns, [outcome.policy for outcome in outcomes if outcome.policy])

    @classmethod
    def _read(cls, archive: Archive, with_policies: bool = True) -> Self:
        headers = archive.header["policies"] if with_policies else []
        policies = [Policy._rebuild(header, archive.arrays(f"policy{i}")) for i, header in enumerate(headers)]
        return cls(archive.header["runs"], archive.arrays("curves"), policies)


def load(path: StrPath) -> Any:
    """Opens what `Runs.save` or `Policy.save` wrote, and gives a Runs or a Policy."""
    with reading_archive(path) as archive:
        if archive.header["kind"] == "policy":
            return Policy._rebuild(archive.header, archive.arrays("policy"))
        if archive.header["kind"] != "runs":
            raise ValueError(f"it holds the workflow's {archive.header['kind']} step, not runs or a policy")
        return Runs._read(archive)
