"""Turns an experiment's `vary` into a derived experiment for each value (docs/reports.md)."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ebrl.config.model import as_list
from ebrl.config.spelling import spelled
from ebrl.learners.catalogue import find_algorithm
from ebrl.pipeline.experiments import Experiment
from ebrl.pipeline.spec import Varied

LENGTHS = ("steps", "episodes")
OPTION_PREFIX = "task_options."  # for a task's option that has the name of a setting


class Variant(Experiment):
    varied: Varied

    @property
    def place(self) -> str:
        """Begins a message about this variant."""
        key = self.varied.key
        is_guessed = self.varied.kind == "task option" and not key.startswith(OPTION_PREFIX)
        return f"vary.{key} (no algorithm has this setting, so it is a task option)" if is_guessed else f"vary.{key}"


def main_of(name: str, experiments: Mapping[str, Experiment]) -> str:
    """Returns the experiment whose `vary` made this one, or else the name itself."""
    experiment = experiments[name]
    return experiment.varied.main if isinstance(experiment, Variant) else name


def with_variants(
    experiments: Mapping[str, Experiment], files: Mapping[str, Path]
) -> tuple[dict[str, Experiment], dict[str, Path]]:
    """Returns the experiments, each followed by its variants, and the file that declares each."""
    every: dict[str, Experiment] = {}
    every_file = dict(files)
    for name, experiment in experiments.items():
        every[name] = experiment
        try:
            variants = dict(_variants(name, experiments, files))
        except ValueError as error:
            raise ValueError(f"{files[name]}: {error}") from None
        every |= variants
        every_file |= dict.fromkeys(variants, files[name])
    return every, every_file


def _variants(
    name: str, experiments: Mapping[str, Experiment], files: Mapping[str, Path]
) -> Iterator[tuple[str, Variant]]:
    main = experiments[name]
    if main.others == "raced" and not any(map(_has_choices, main.algorithms.values())):
        raise ValueError("others: raced needs a setting with several values under `algorithms` in this file")
    for key, values in main.vary.items():
        owners = [each for each in main.algorithms if key in _settings_of(name, each, experiments, files)]
        kind = "length" if key in LENGTHS else "setting" if owners else "task option"
        for number, value in enumerate(values, start=1):
            varied = Varied(main=name, key=key, kind=kind, value=value, is_raced=main.others == "raced")
            fields = _start(name, main)
            if kind == "length":
                fields |= dict.fromkeys(LENGTHS) | {key: value}
            elif kind == "setting":
                is_factor = isinstance(value, dict) and "times" in value
                axis = value if is_factor else [value]
                fields["algorithms"] = {each: fields["algorithms"][each] | {key: axis} for each in owners}
            else:  # the task may have changed, so its baselines play again
                options = main.task_options | {key.removeprefix(OPTION_PREFIX): value}
                fields |= {"task_options": options, "baselines": main.baselines}
            yield f"{name}.{key}={_word(value, number)}", Variant.parse(fields | {"varied": varied}, f"vary.{key}")


def _start(name: str, main: Experiment) -> dict[str, Any]:
    """Returns a variant's fields before its change: those of the main experiment, or only its winners."""
    fields = main.model_dump(exclude={"vary", "others", "longer", "baselines"})
    if main.others == "raced":
        return fields
    return fields | {"based_on": name, "race": None, "algorithms": {each: {} for each in main.algorithms}}


def _has_choices(entry: Mapping[str, Any]) -> bool:
    axes = (value.get("times") if isinstance(value, dict) else value for value in entry.values())
    return any(len(as_list(axis)) > 1 for axis in axes)


def _settings_of(
    name: str | None, algorithm: str, experiments: Mapping[str, Experiment], files: Mapping[str, Path]
) -> set[str]:
    """Returns the names of the algorithm's settings. Its Python file may be named in any of the experiment's bases."""
    while name and algorithm in experiments[name].algorithms:
        if file := experiments[name].algorithms[algorithm].get("file"):
            return set(find_algorithm(algorithm, str(files[name].parent / str(file))).settings.model_fields)
        name = experiments[name].based_on
    return set(find_algorithm(algorithm).settings.model_fields)


def _word(value: Any, number: int) -> str:
    """Returns the value as part of a folder's name: itself if it is short and plain, or else its place in the list."""
    text = spelled(value)
    return text if re.fullmatch(r"[a-z0-9_.+-]{1,24}", text) else f"@{number}"
