"""The workflow's configuration and its experiment files, as users write them (docs/configuration.md)."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr, field_validator, model_validator

from ebrl.experiment.protocol import Evaluations, Seed
from ebrl.experiment.yaml_files import merged, parse_yaml, read_yaml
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


def _as_text(value: Any) -> Any:
    """YAML reads a name such as 2024 as a number."""
    return str(value) if type(value) is int else value


Text = Annotated[str, BeforeValidator(_as_text)]
Name = Annotated[Text, AfterValidator(checked_name)]
Names = Annotated[list[Name], BeforeValidator(as_list), Field(min_length=1)]
RunCount = Annotated[Whole, Field(ge=1, le=limits.SEEDS)]


def _by_name(entries: Any) -> Any:
    """Gives a mapping's keys their canonical case, and lets a key with nothing after it mean no changes."""
    if isinstance(entries, str | list):
        pairs = [(name, None) for name in as_list(entries)]
    elif isinstance(entries, dict):
        pairs = list(entries.items())
    else:
        return entries
    named: dict[str, Any] = {}
    for key, entry in pairs:
        if (name := checked_name(str(key))) in named:
            raise ValueError(f"{name} is given twice")
        named[name] = {} if entry is None else entry
    return named


class Miniature(Model):
    """Shrinks every experiment, to try the workflow out."""

    length: Annotated[Real, Field(gt=0, le=1)]  # as a share of each run's, and of each evaluation's
    settings: Count  # the most that a sweep tries


class Config(Model):
    out: Text = "."
    experiments: Names | None = None
    algorithms: Names | None = None
    tuning_runs: RunCount
    first_tuning_seed: Seed
    final_runs: RunCount
    first_final_seed: Seed
    miniature: Miniature | None = None
    changes: Annotated[dict[str, dict[str, Any]], BeforeValidator(_by_name)] = Field(default_factory=dict)
    _sources: dict[str, str] = PrivateAttr(default_factory=dict)

    def place(self, key: str) -> str:
        """Where the key got its value, to begin a message."""
        return f"{self._sources[key]}: {key}" if key in self._sources else key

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
            if name not in self.algorithms:
                raise ValueError(f"longer.{name}: it is not among this experiment's algorithms")
            if longer < length or longer * self.evaluations % length:
                raise ValueError(f"longer.{name} must add a whole number of evaluation intervals to the run")
        return self


def load_config(files: Iterable[Path], arguments: Iterable[str] = ()) -> Config:
    """Each file overrides those before it, and the `key=value` arguments of `--config` override them all.

    Snakemake's own reading of these is no use: it accepts repeated keys, and leaves `1e-3` and `false` as text.
    """
    layers = [(str(file), read_yaml(file)) for file in files] + [("--config", _assignment(each)) for each in arguments]
    values: dict[str, Any] = {}
    for where, layer in layers:
        values = merged(values, layer)
        config = Config.parse(values, where)
    config._sources = {key: where for where, layer in layers for key in layer}
    return config


def _assignment(argument: str) -> dict[str, Any]:
    """A plain value stays text, which the model converts: a folder's name may hold `#` or `: `."""
    key, _, text = argument.partition("=")
    is_yaml = text in {"", "null"} or text.lstrip().startswith(("[", "{", "'", '"'))
    return {key: parse_yaml(text, f"--config {key}") if is_yaml else text}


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


def load_experiments(
    files: Mapping[str, Path], changes: Mapping[str, dict[str, Any]], changes_place: str = "changes"
) -> dict[str, Experiment]:
    """Each comes after the one that it is based on, with all that it inherits filled in."""
    experiments: dict[str, Experiment] = {}

    def load(name: str, dependants: tuple[str, ...]) -> Experiment:
        if name in experiments:
            return experiments[name]
        values, where, change = read_yaml(files[name]), str(files[name]), changes.get(name, {})
        if (based_on := (values | change).get("based_on")) is not None:
            base_name = str(based_on).lower()
            if base_name not in files or base_name in (*dependants, name):
                cause = "leads back here" if base_name in files else "is not an experiment"
                raise ValueError(f"{where}: based_on: {base_name!r} {cause}")
            base = load(base_name, (*dependants, name))
            inherited = base.model_dump(exclude={"algorithms", "study", "longer"})
            values = {"algorithms": list(base.algorithms)} | _overlaid(inherited, values)
        experiment = Experiment.parse(values, where)
        experiments[name] = _changed(experiment, change, f"{where} with changes.{name}") if change else experiment
        return experiments[name]

    for name in changes:
        if name not in files:
            raise ValueError(f"{changes_place}: unknown experiment {name!r}")
    for name in files:
        load(name, ())
    return experiments


def _overlaid(values: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A new length replaces the old one, whichever its unit."""
    no_length = {"steps": None, "episodes": None}
    return merged(values | no_length if changes.keys() & no_length else values, changes)


def _changed(experiment: Experiment, changes: dict[str, Any], where: str) -> Experiment:
    """A list of algorithms keeps only those; a mapping changes some and keeps the rest."""
    try:
        named = {key: _by_name(changes[key]) for key in ("algorithms", "longer") if key in changes}
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from None
    values = experiment.model_dump()
    if isinstance(changes.get("algorithms"), str | list):
        for key in ("algorithms", "longer"):
            values[key] = {name: entry for name, entry in values[key].items() if name in named["algorithms"]}
    return Experiment.parse(_overlaid(values, changes | named), where)
