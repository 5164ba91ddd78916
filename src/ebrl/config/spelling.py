"""Values as a configuration file would spell them."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any


def spelled(value: Any) -> str:
    """Returns the value as YAML on one line. Text has quotes only within a list or a mapping."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_item(key)}: {_item(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_item, value)) + "]"
    if isinstance(value, float) and not math.isfinite(value):
        return re.sub("[a-z]+", r".\g<0>", str(value))
    return value if isinstance(value, str) else json.dumps(value, default=str)


def _item(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else spelled(value)
