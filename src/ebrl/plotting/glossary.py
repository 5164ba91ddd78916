"""What a study may tell the figures about its own tasks, experiments and series. The plotting code knows none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Glossary:
    experiments: Mapping[str, str] = field(default_factory=dict)  # the words for each, in a caption's title
    reconstructed: Mapping[str, str] = field(default_factory=dict)  # by task: what we had to guess
    levels: Mapping[str, tuple[str, Any]] = field(default_factory=dict)  # by series: its line's label and dashes
    remarks: Mapping[str, str] = field(default_factory=dict)  # by series: a sentence for any caption of it
    text_columns: Sequence[str] = ()  # these stay text, even where they look like numbers


EMPTY = Glossary()
