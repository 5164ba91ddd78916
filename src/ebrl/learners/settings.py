"""The base of every algorithm's settings."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic_core import PydanticSerializationError, to_jsonable_python

from ebrl.config.model import Model
from ebrl.tasks.task import Task


class Settings(Model):
    """What every algorithm has: how it treats the end of an episode. By default, as a state of value 0."""

    bootstrap_truncation: bool = False  # use the value of the state in which the step limit fell
    bootstrap_termination: bool = False  # use the value of the terminal state
    bootstrap_reset: bool = False  # treat the next episode's start as the next state

    _defaults: ClassVar[dict[str, dict[str, Any]]] = {}  # the algorithm's own, by the nature of the task

    @classmethod
    def _for_task(cls, task: Task) -> dict[str, Any]:
        """What replaces the fields' defaults on this task."""
        prescribed = {name: value for name, value in task.settings().items() if name in cls.model_fields}
        return prescribed | cls._defaults.get(task.nature, {})

    def _recorded(self) -> dict[str, Any]:
        """As plain values, from which `parse` makes the same settings."""
        return {name: _simplified(value) for name, value in self.model_dump().items()}


def _simplified(value: Any) -> Any:
    """Unlike pydantic's JSON mode, this keeps infinities and keys that are numbers."""
    if isinstance(value, Mapping):
        return {key if isinstance(key, tuple) else _simplified(key): _simplified(part) for key, part in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        parts = [_simplified(part) for part in value]
        return parts if isinstance(value, list | tuple) else sorted(parts, key=repr)
    try:
        return float(value) if isinstance(value, float) else to_jsonable_python(value)
    except PydanticSerializationError:
        return value
