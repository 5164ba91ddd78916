"""Tells whether two records are of one task, by what the task is and not by how it was named."""

import re
from collections.abc import Mapping
from typing import Any

from ebrl.storage.values import to_json
from ebrl.tasks.catalogue import TASKS, make_task
from ebrl.tasks.task import difference

Header = Mapping[str, Any]  # of a record, or of a protocol


def task_difference(header: Header, other: Header, with_preprocessing: bool = True) -> str | None:
    """Returns a phrase that says in what the two tasks differ, or None."""
    identities = identity_of(header), identity_of(other)
    if identities[0] and identities[1]:
        return difference(identities[0], identities[1], with_preprocessing)
    # Of a third-party environment, formats 1 and 2 hold only the name and the options.
    if not is_named_alike(header["task"], other["task"]):
        return f"the name ({header['task']}, not {other['task']})"
    if comparable_text(header["task_options"]) != comparable_text(other["task_options"]):
        return f"the options ({header['task_options']!r:.200}, not {other['task_options']!r:.200})"
    return None


def evaluation_rule(header: Header) -> str:
    """Returns in words what decides the scores of episodes. How many episodes are played changes only the noise."""
    evaluation, identity = header["evaluation"], identity_of(header) or {}
    if not evaluation["episodes"]:
        return "their training episodes"
    own_limit = identity.get("the option step_limit") or identity.get("the time limit")
    limit = evaluation["step_limit"]
    return "whole episodes" if limit is None or str(limit) == own_limit else f"episodes of at most {limit} steps"


def is_named_alike(task: str, other: str) -> bool:
    """Returns whether the names are the same, apart from the `module:` before an id."""
    return task.rpartition(":")[2] == other.rpartition(":")[2]


def comparable_text(value: Any) -> str:
    """Returns text in which the order of options does not matter, nor the address in the `repr` of an object."""
    ordered = sorted(value.items(), key=str) if isinstance(value, Mapping) else value
    return re.sub(r" at 0x[0-9a-f]+", "", to_json(ordered))


def identity_of(header: Header) -> Mapping[str, str] | None:
    """Returns the facts that make the task what it is, unless the file is too old to hold them."""
    if header["task"] in TASKS:  # its options say all
        return make_task(header["task"], header["task_options"]).identity()
    return header.get("task_identity")
