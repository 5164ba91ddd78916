"""Reads YAML 1.2, in which `1e-3` is a number, and refuses repeated keys."""

from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = YAML(typ="safe", pure=True).load(path.read_bytes())
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = " ".join(str(getattr(error, "problem", None) or error).split()).partition(" with value ")[0]
        raise ValueError(f"{path}{f', line {mark.line + 1}' if mark else ''}: {cause}") from None
    if not isinstance(content, dict | None):
        raise ValueError(f"{path}: expected lines of the form `key: value`")
    return content or {}


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Mappings merge key by key; anything else is replaced."""
    both = {key for key in changes if isinstance(base.get(key), dict) and isinstance(changes[key], dict)}
    return base | changes | {key: merged(base[key], changes[key]) for key in both}
