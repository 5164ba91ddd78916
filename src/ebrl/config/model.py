"""The base of everything that users configure: strict about names, and plain about what is wrong."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from ebrl.config import limits


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool | np.bool_):
        raise ValueError("expected a number, not true or false")
    return value


def _whole(value: Any) -> Any:
    """Lets `4e5` stand for 400000, also where a command line or YAML 1.1 hands it over as text."""
    return float(value) if isinstance(value, str) and "e" in value.lower() else plain(_not_a_flag(value))


def plain(value: Any, depth: int = 2) -> Any:
    """Returns Python's own value for a NumPy number, flag or string, also for those within a list or a tuple."""
    if depth and type(value) in (list, tuple):  # YAML's aliases can make a list that holds itself
        return type(value)(plain(part, depth - 1) for part in value)
    is_numpy_scalar = isinstance(value, np.generic | np.ndarray) and value.ndim == 0
    return value.item() if is_numpy_scalar else value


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

    @field_validator("*", mode="before")
    @classmethod
    def _unbox(cls, value: Any) -> Any:
        """Pydantic would refuse some NumPy numbers, and round a large integer by way of a float."""
        return plain(value)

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
