"""The files in config/experiments/, with what each inherits and what overrides change (docs/configuration.md)."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ebrl.config import limits
from ebrl.config.model import Count, Model, as_list
from ebrl.config.spelling import spelled
from ebrl.config.yaml_files import merged, read_yaml
from ebrl.pipeline.config import Name, RunCount, by_name, checked_name
from ebrl.tasks.catalogue import canonical_name
from ebrl.training.protocol import Evaluations
from ebrl.tuning.race import Race


def _flag_as_race(value: Any) -> Any:
    return ({} if value else None) if isinstance(value, bool) else value


def _named_baselines(entries: Any) -> Any:
    """In a list, a baseline takes its function's name."""
    if isinstance(entries, dict):
        pairs = list(entries.items())
    else:
        sources = [] if entries is None else as_list(entries)
        pairs = [(str(source).rpartition(":")[2].lstrip("_"), source) for source in sources]
    names = by_name([name for name, _ in pairs])
    return {name: source or name for name, (_, source) in zip(names, pairs, strict=True)}


def _distinct(values: list[Any]) -> list[Any]:
    limits.require_at_most(limits.VARIED_VALUES, len(values), "values")
    if len(set(map(spelled, values))) < len(values):
        raise ValueError("a value is given twice")
    return values


Values = Annotated[list[Any], BeforeValidator(as_list), Field(min_length=1), AfterValidator(_distinct)]
SettingName = Annotated[str, Field(pattern=r"^(task_options\.)?\w{1,60}$")]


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
    race: Annotated[Race | None, BeforeValidator(_flag_as_race)] = None
    tuning_runs: RunCount | None = None
    final_runs: RunCount | None = None
    finalist_runs: RunCount | None = None
    longer: Annotated[dict[str, Count], BeforeValidator(by_name)] = Field(default_factory=dict)
    algorithms: Annotated[dict[str, dict[str, Any]], BeforeValidator(by_name), Field(min_length=1)]
    baselines: Annotated[dict[str, str], BeforeValidator(_named_baselines)] = Field(default_factory=dict)
    vary: dict[SettingName, Values] = Field(default_factory=dict)
    others: Literal["held", "raced"] = "held"

    @model_validator(mode="after")
    def _check_baselines(self) -> Self:
        if shared := self.baselines.keys() & self.algorithms.keys():
            raise ValueError(f"baselines: {min(shared)} is also the name of an algorithm")
        return self

    @model_validator(mode="after")
    def _check_longer(self) -> Self:
        length = self.steps or self.episodes or 1
        for name, longer in self.longer.items():
            if name not in self.algorithms:
                raise ValueError(f"longer.{name}: it is not among this experiment's algorithms")
            if longer < length or longer * self.evaluations % length:
                raise ValueError(f"longer.{name} must add a whole number of evaluation intervals to the run")
        return self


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
            inherited = base.model_dump(exclude={"algorithms", "study", "longer", "race", "vary", "others"})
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
        named = {key: by_name(changes[key]) for key in ("algorithms", "longer") if key in changes}
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from None
    values = experiment.model_dump()
    if "tuning_runs" in changes:  # asks for a full grid search, since a race has seeds of its own
        values["race"] = None
    if isinstance(changes.get("algorithms"), str | list):
        for key in ("algorithms", "longer"):
            values[key] = {name: entry for name, entry in values[key].items() if name in named["algorithms"]}
    return Experiment.parse(_overlaid(values, changes | named), where)
