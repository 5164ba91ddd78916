"""`ebrl list`."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

from ebrl.config.spelling import spelled


def list_names(
    task: Annotated[str | None, typer.Argument(help="Show this task's options.")] = None,
    algorithm: Annotated[str | None, typer.Argument(help="Show its settings on that task.")] = None,
) -> None:
    """Show the tasks, algorithms and settings."""
    from ebrl.api.defaults import protocol_for, settings_for
    from ebrl.learners.catalogue import COMPILED, find_algorithm
    from ebrl.tasks.catalogue import TASKS, make_task

    if task is None:
        lengths = {}
        for name in TASKS:
            protocol = protocol_for(name, "q_max")
            options = ", ".join(TASKS[name].definition.model_fields)
            lengths[name] = f"{protocol.length:,} {protocol.unit}; options: {options}"
        _show("Tasks (or any Gymnasium id)", lengths)
        settings = {name: ", ".join(find_algorithm(name).settings.model_fields) for name in COMPILED}
        _show("Algorithms (or a Python file), and their settings", settings)
        print("`ebrl list TASK ALGORITHM` shows the values.")
        return
    if algorithm is None and task.lower() in COMPILED:
        raise ValueError(f"settings depend on the task: try `ebrl list blocker {task}`")
    definition = make_task(task, {})
    if task.lower() in TASKS:
        _show(f"Options of {task} (--task-option)", _as_yaml(definition.model_dump(mode="json")))
    elif algorithm is None:
        print(f"{task} is a Gymnasium environment: its options are the keywords of gymnasium.make.")
    if algorithm is not None:
        chosen = settings_for(protocol_for(task, algorithm), {})
        _show(f"Settings of {algorithm} on {task} (--set)", _as_yaml(chosen.model_dump(mode="json")))


def _as_yaml(values: Mapping[str, Any]) -> dict[str, str]:
    return {name: spelled(value) for name, value in values.items()}


def _show(title: str, rows: Mapping[str, str]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, show_header=False)
    for row in rows.items():
        table.add_row(*row)
    print(title)
    Console(markup=False).print(table, "")
