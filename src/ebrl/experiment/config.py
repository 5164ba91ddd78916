"""The workflow's configuration and its experiment files, as users write them (docs/configuration.md)."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from ebrl.experiment.protocol import Evaluations, Seed
from ebrl.experiment.yaml_files import merged, read_yaml
from ebrl.kernels import limits
from ebrl.kernels.model import Count, Model, Real, Whole
from ebrl.tasks.catalogue import canonical_name


def checked_name(name: str) -> str:
    """Names become folders, legend entries and CSV cells, so they hold nothing that any of those would act on."""
    if not re.fullmatch(r"[^\W_]([\w .+-]{0,78}[\w+])?", name):
        raise ValueError(f"{name!r} cannot be a name: start with a letter or digit, then use those, space, _ . + or -")
    return name.lower()


def as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Name = Annotated[str, AfterValidator(checked_name)]
Names = Annotated[list[Name], BeforeValidator(as_list), Field(min_length=1)]
RunCount = Annotated[Whole, Field(ge=1, le=limits.SEEDS)]


def _by_name(entries: Any) -> Any:
    """Gives a mapping's keys their canonical case, and lets a key with nothing after it mean no changes."""
    if isinstance(entries, str | list):
        entries = {str(name): None for name in as_list(entries)}
    if not isinstance(entries, dict):
        return entries
    names = [checked_name(str(name)) for name in entries]
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"{name} is given twice")
    return {name: {} if entry is None else entry for name, entry in zip(names, entries.values(), strict=True)}


class Miniature(Model):
    """Shrinks every experiment, to try the workflow out."""

    length: Annotated[Real, Field(gt=0, le=1)]  # as a share of each run's, and of each evaluation's
    settings: Count  # the most that a sweep tries


class Config(Model):
    out: str = "."
    experiments: Names | None = None
    algorithms: Names | None = None
    tuning_runs: RunCount
    first_tuning_seed: Seed
    final_runs: RunCount
    first_final_seed: Seed
    miniature: Miniature | None = None
    changes: Annotated[dict[str, dict[str, Any]], BeforeValidator(_by_name)] = Field(default_factory=dict)

    @field_validator("out")
    @classmethod
    def _check_out(cls, out: str) -> str:
        if not out.strip() or re.search(r"[{}\x00-\x1f]", out) or out.startswith("-"):
            raise ValueError("a folder's name cannot be empty, start with -, or hold braces or control characters")
        return out


class Experiment(Model):
    based_on: Name | None = None
    study: bool = False
    task: Annotated[str, AfterValidator(canonical_name)]
    task_options: dict[str, Any] = Field(default_factory=dict)
    steps: Count | None = None
    episodes: Count | None = None
    evaluations: Annotated[Evaluations, Field(ge=1)] = 10
    evaluation: dict[str, Any] = Field(default_factory=dict)
    score: str = "episode_return"
    tuning_runs: RunCount | None = None
    final_runs: RunCount | None = None
    longer: Annotated[dict[str, Count], BeforeValidator(_by_name)] = Field(default_factory=dict)
    algorithms: Annotated[dict[str, dict[str, Any]], BeforeValidator(_by_name), Field(min_length=1)]

    @model_validator(mode="after")
    def _check_longer(self) -> Self:
        length = self.steps or self.episodes or 1
        for name, longer in self.longer.items():
            if longer < length or longer * self.evaluations % length:
                raise ValueError(f"longer.{name} must add a whole number of evaluation intervals to the run")
        return self


def load_config(defaults: Path, overrides: Mapping[str, Any], override_files: Iterable[Path]) -> Config:
    """`overrides` is what Snakemake made of `--configfile` and `--config`; it accepts faults that we refuse."""
    values = read_yaml(defaults)
    Config.parse(values, str(defaults))
    for file in override_files:
        Config.parse(merged(values, read_yaml(file)), str(file))
    return Config.parse(merged(values, _with_types(dict(overrides))), "--config")


def _with_types(value: Any) -> Any:
    """Snakemake hands over everything within a nested `--config` as text. The models convert all but null."""
    if isinstance(value, Mapping):
        return {key: _with_types(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_types(each) for each in value]
    return None if value in ("null", "None", "~") else value


def find_experiment_files(folders: Iterable[Path]) -> dict[str, Path]:
    """A file in a later folder replaces one of the same name in an earlier."""
    files: dict[str, Path] = {}
    for folder in folders:
        found: dict[str, Path] = {}
        for file in sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in {".yaml", ".yml"}):
            try:
                name = checked_name(file.stem)
            except ValueError as error:
                raise ValueError(f"{file}: {error}") from None
            if found.setdefault(name, file) != file:
                raise ValueError(f"{file} and {found[name]} name the same experiment")
        files |= found
    return files


def load_experiments(files: Mapping[str, Path], changes: Mapping[str, dict[str, Any]]) -> dict[str, Experiment]:
    """Each comes after the one that it is based on, with all that it inherits filled in."""
    experiments: dict[str, Experiment] = {}

    def load(name: str, dependants: tuple[str, ...]) -> Experiment:
        if name in experiments:
            return experiments[name]
        values, where = read_yaml(files[name]), str(files[name])
        if name in changes:
            values, where = _changed(values, changes[name]), f"{where} with changes.{name}"
        if values.get("based_on") is not None:
            base_name = str(values["based_on"]).lower()
            if base_name not in files or base_name in (*dependants, name):
                cause = "leads back here" if base_name in files else "is not an experiment"
                raise ValueError(f"{where}: based_on: {base_name!r} {cause}")
            base = load(base_name, (*dependants, name))
            inherited = base.model_dump(exclude={"algorithms", "study", "longer"})
            if "steps" in values or "episodes" in values:
                del inherited["steps"], inherited["episodes"]
            values = {"algorithms": list(base.algorithms)} | merged(inherited, values)
        experiments[name] = Experiment.parse(values, where)
        return experiments[name]

    for name in changes.keys() - files.keys():
        raise ValueError(f"changes: unknown experiment {name!r}")
    for name in files:
        load(name, ())
    return experiments


def _changed(values: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    values, changes = (
        each | ({"algorithms": _by_name(each["algorithms"])} if "algorithms" in each else {})
        for each in (values, changes)
    )
    return merged(values, changes)
