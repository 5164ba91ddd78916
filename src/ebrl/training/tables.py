"""Measurements of runs as columns: `seed, step, episode, metric, value`."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Self

import numpy as np

from ebrl.spaces.interface import Array
from ebrl.training.outcomes import Point

COLUMN_TYPES = dict(zip(Point._fields, (np.int64, np.int64, np.int64, np.str_, np.float64), strict=True))


class Table:
    def __init__(self, columns: Mapping[str, Array]) -> None:
        self.columns = {name: columns[name] for name in COLUMN_TYPES}
        if len({column.shape for column in self.columns.values()}) > 1:
            raise ValueError("the columns of the curves differ in length")

    @classmethod
    def of(cls, points: Iterable[Point]) -> Self:
        columns = list(zip(*points, strict=True)) or [()] * len(COLUMN_TYPES)
        return cls({name: np.array(each, COLUMN_TYPES[name]) for name, each in zip(COLUMN_TYPES, columns, strict=True)})

    @cached_property
    def metrics(self) -> list[str]:
        """The names of the metrics, in the order in which they first occur."""
        return list(dict.fromkeys(self.columns["metric"].tolist()))

    def where(self, metric: str) -> dict[str, Array]:
        """Returns the columns, with only the rows of this metric."""
        chosen = self.columns["metric"] == metric
        return {name: column[chosen] for name, column in self.columns.items()}

    @cached_property
    def by_seed(self) -> dict[int, list[Point]]:
        points: dict[int, list[Point]] = {}
        for point in map(Point, *(column.tolist() for column in self.columns.values())):
            points.setdefault(point.seed, []).append(point)
        return points
