"""The base of everything that users configure: strict about names, and plain about what is wrong."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ebrl.config import limits


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool | np.bool_):
        raise ValueError("expected a number, not true or false")
    return value


def _whole(value: Any) -> Any:
    """Lets `4e5` stand for 400000, also where a command line or YAML 1.1 hands it over as text."""
    return float(value) if isinstance(value, str) and "e" in value.lower() else unboxed(_not_a_flag(value))


def unboxed(value: Any) -> Any:
    """Pydantic would take a NumPy integer by way of a float, and round a large one."""
    return value.item() if isinstance(value, np.integer) else value


def as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Real = Annotated[float, BeforeValidator(_not_a_flag)]
Positive = Annotated[Real, Field(gt=0)]
NonNegative = Annotated[Real, Field(ge=0)]
Share = Annotated[Real, Field(ge=0, le=1)]
Whole = Annotated[int, BeforeValidator(_whole)]
Samples = Annotated[Whole, Field(ge=1, le=limits.SAMPLES)]
Count = Annotated[Whole, Field(ge=1, le=limits.STEPS)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def parse(cls, values: Mapping[str, Any], where: str = "") -> Self:
        """Validates `values`, or raises a ValueError of one line: where, which key, and why."""
        try:
            return cls.model_validate(values)
        except ValidationError as errors:
            error = errors.errors()[0]
            cause = error["msg"].removeprefix("Value error, ")
            if error["type"] == "extra_forbidden":
                known = f" (known: {', '.join(cls.model_fields) or 'none'})" if len(error["loc"]) == 1 else ""
                cause = f"unknown key{known}"
            elif error["type"] != "missing" and not isinstance(error["input"], Mapping):
                cause += f" (got {error['input']!r:.80})"
            key = ".".join(map(str, error["loc"]))
            raise ValueError(": ".join(part for part in (where, key, cause) if part)) from None
