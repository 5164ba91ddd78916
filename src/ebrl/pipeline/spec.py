"""All that decides one algorithm's results in one experiment. Its file is the only input of that pair's jobs."""

import math
from collections.abc import Mapping
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from ebrl.config.model import Model, Positive, as_list
from ebrl.storage.digests import digest_of
from ebrl.storage.values import from_json, to_json
from ebrl.training.protocol import Protocol
from ebrl.tuning.race import Race

Given = dict[str, Any]  # the settings that an experiment gives, as opposed to defaults and the task's own
CURVE_POINTS = 5  # the evaluations of a tuning run, where its curve may break a tie
FINALIST_STRIDE = 10**12  # between the first seeds of two finalists, so that their runs are independent


class Axis(Model):
    """The values that a sweep tries for one setting, or the factors on the value that won in the base."""

    values: list[Any] = Field(default_factory=list)
    times: Annotated[list[Positive], BeforeValidator(as_list)] = Field(default_factory=list)


class Varied(Model):
    """The one change by which a variant differs from its main experiment."""

    main: str
    key: str
    kind: Literal["setting", "task option", "length"]
    value: Any
    is_raced: bool  # whether the other settings are tuned again, or held at the main winner's


class Rule(Model):
    """A baseline, which plays without learning."""

    source: str  # "random", "module:function" or "file.py:function"
    folder: str  # of the experiment's file
    code: str


class Spec(Model):
    experiment: str
    algorithm: str
    code: str
    jobs_code: str
    files: str = ""  # the digest of those that its options and settings name
    base: str | None  # the digest of the spec whose winner this one starts from
    protocol: dict[str, Any]
    longer: int | None  # the final runs' length, where it exceeds the one that is scored
    axes: dict[str, Axis]
    most_settings: int | None
    score: str
    race: Race | None = None
    tuning_seeds: list[int]
    final_seeds: list[int]
    finalist_runs: int
    varied: Varied | None = None
    baselines: dict[str, Rule] = Field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.parse(from_json(path.read_bytes()), str(path))

    @cached_property
    def digest(self) -> str:
        return digest_of(self.model_dump(exclude={"baselines"}))

    @property
    def configuration(self) -> str:
        """The digest of what the user configured, which unlike `digest` is the same under any code."""
        return digest_of(self.model_dump(exclude={"code", "jobs_code", "base", "baselines"}))

    def text(self) -> str:
        return to_json(self.model_dump(), indent=1)

    @cached_property
    def scored(self) -> Protocol:
        """The runs up to the point at which they are scored."""
        return Protocol.parse(self.protocol | {"scored_at": self.protocol["steps"] or self.protocol["episodes"]})

    def tuning_protocol(self) -> Protocol:
        evaluations = min(self.scored.evaluations, CURVE_POINTS) if self.race and self.race.margin else 1
        evaluation = self.scored.evaluation | {"at_start": False, "only": self.score}
        return self.scored.changed(evaluations=evaluations, evaluation=evaluation)

    def final_protocol(self) -> Protocol:
        scored, length = self.scored, self.longer or self.scored.length
        return scored.changed(**{scored.unit: length}, evaluations=scored.evaluations * length // scored.length)

    def finalist_protocol(self) -> Protocol:
        """Where the score is an exact value, the claims read nothing else, so no episodes are played."""
        final = self.final_protocol()
        is_exact = self.score.startswith("exact_")
        return final.changed(evaluation=final.evaluation | {"only": self.score}) if is_exact else final

    def finalist_seeds(self, place: int) -> list[int]:
        """The winner, at place 0, begins with its final runs. All others lie far from any tuning seed."""
        first, reused = self.final_seeds[0] + (place + 1) * FINALIST_STRIDE, [] if place else self.final_seeds
        return [*reused, *range(first + len(reused), first + self.finalist_runs)][: self.finalist_runs]

    @property
    def grid_size(self) -> int:
        return math.prod(len(axis.values or axis.times) for axis in self.axes.values())

    def values(self, base: Mapping[str, Any]) -> dict[str, list[Any]]:
        return {name: axis.values or _scaled(name, base, axis.times) for name, axis in self.axes.items()}

    def grid(self, base: Mapping[str, Any]) -> list[Given]:
        """Every combination, on top of the base's winner."""
        axes = self.values(base)
        grid = [dict(base) | dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
        if self.most_settings and len(grid) > self.most_settings:
            return [grid[len(grid) * (2 * i + 1) // (2 * self.most_settings)] for i in range(self.most_settings)]
        return grid


def _scaled(name: str, base: Mapping[str, Any], factors: list[float]) -> list[float]:
    if not isinstance(base.get(name), int | float):
        raise ValueError(f"{name}: `times` needs a number for it in the experiment that this one is based on")
    return list(dict.fromkeys(float(f"{base[name] * factor:.6g}") for factor in factors))
