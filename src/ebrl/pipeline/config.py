"""What all experiments share: config.yaml and its overrides, as users write them (docs/configuration.md)."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr, field_validator

from ebrl.config import limits
from ebrl.config.arguments import Seed
from ebrl.config.model import Count, Model, Real, Whole, as_list
from ebrl.config.yaml_files import merged, parse_yaml, read_yaml


def checked_name(name: str) -> str:
    """Names become folders, legend entries and CSV cells, so they hold nothing that any of those would act on."""
    if not re.fullmatch(r"[^\W_]([\w .+-]{0,78}[\w+])?", name):
        raise ValueError(f"{name!r} cannot be a name: start with a letter or digit, then use those, space, _ . + or -")
    return name.lower()


def _as_text(value: Any) -> Any:
    """YAML reads a name such as 2024 as a number."""
    return str(value) if type(value) is int else value


Text = Annotated[str, BeforeValidator(_as_text)]
Name = Annotated[Text, AfterValidator(checked_name)]
Names = Annotated[list[Name], BeforeValidator(as_list), Field(min_length=1)]
RunCount = Annotated[Whole, Field(ge=1, le=limits.SEEDS)]


def by_name(entries: Any) -> Any:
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
    changes: Annotated[dict[str, dict[str, Any]], BeforeValidator(by_name)] = Field(default_factory=dict)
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
