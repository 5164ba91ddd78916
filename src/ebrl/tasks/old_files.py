"""Keeps the files of formats 1 and 2 on the tasks that they were trained on.

They record only the options that the user gave, and some defaults have changed since.
"""

from collections.abc import Mapping
from typing import Any

from ebrl.tasks.catalogue import TASKS, canonical_name, make_task, options_behind_id, registered_options

OLD_MAP = ["...#G", ".#.#.", ".#...", ".###.", "....."]
OLD_ARM = {"target": [-3.0, 0.0], "start_angles": [45.0, 75.0, -45.0, -75.0]}
OLD_THIRD_SET = ["11100010", "00111001", "10001101"]


def with_every_option(header: Mapping[str, Any]) -> Mapping[str, Any]:
    """Returns the header of a file of runs or of a policy, with its tasks' options as today's files record them."""
    if header["format"] > 2:
        return header

    def completed(origin: Mapping[str, Any]) -> dict[str, Any]:
        return {**origin, "task_options": _every_option(origin["task"], origin["task_options"], header["format"])}

    if header["kind"] == "policy":
        return {**header, "origin": completed(header["origin"])}
    policies = [{**policy, "origin": completed(policy["origin"])} for policy in header["policies"]]
    return {**header, "runs": completed(header["runs"]), "policies": policies}


def _every_option(task: str, given: Mapping[str, Any], file_format: int) -> Mapping[str, Any]:
    if task in TASKS:
        return make_task(task, _with_old_defaults(task, given, file_format)).describe()
    if registered := registered_options(task):
        name = canonical_name(given.get("task", registered["task"]))
        return options_behind_id(task, _with_old_defaults(name, given, file_format))
    return given


def _with_old_defaults(task: str, given: Mapping[str, Any], file_format: int) -> Mapping[str, Any]:
    if task == "gridworld":
        return {"layout": OLD_MAP, **given}
    if task == "octopus":
        return {**OLD_ARM, **({"precision": "double"} if file_format == 1 else {}), **given}
    if task.startswith("stochastic") and {**TASKS[task].options, **given}["variant"] == 3:
        return {**given, "good_actions": given.get("good_actions") or OLD_THIRD_SET}
    return given
