"""Checks that saved runs can go on as asked."""

import re
from collections.abc import Mapping
from typing import Any

from ebrl.learners.settings import Settings
from ebrl.storage.values import to_json
from ebrl.training.outcomes import Run
from ebrl.training.protocol import Protocol
from ebrl.training.record import Record

SCHEDULES = ("anneal_steps", "anneal_episodes")  # by default the run's length, which they then follow


def require_resumable(runs: Record) -> Record:
    if "done" not in runs.header:
        raise ValueError("these runs were saved in format 1, which holds the policies but no critic or random streams")
    for outcome in filter(lambda outcome: not outcome.state, runs.outcomes):
        reason = outcome.not_kept or "the workflow keeps only their policies"
        raise ValueError(f"these runs cannot be resumed: {reason}")
    return runs


def inherited_settings(runs: Record, total: Any) -> dict[str, Any]:
    schedule = f"anneal_{runs.unit}"
    follows_length = total is not None and runs.settings.get(schedule) == runs.length
    return runs.settings | ({schedule: total} if follows_length else {})


def continuations(runs: Record, protocol: Protocol, settings: Settings, seeds: list[int]) -> list[Run]:
    """Refuses whatever would make the two parts different runs."""
    before = runs.header
    now = protocol.origin | {"seeds": seeds, "evaluation": protocol.measurement.model_dump()}
    for name in ("task", "task_options", "algorithm", "seeds", "evaluation"):
        _require_same(name, before[name], now[name])
    for name, value in settings._recorded().items():
        if name not in SCHEDULES:
            _require_same(name, runs.settings.get(name), value)
    if protocol.unit != runs.unit or protocol.length < before[runs.unit]:
        raise ValueError(f"resume: give the new total of {runs.unit}, which is at least {before[runs.unit]:,}")
    first = runs.policies[0]
    _require_same(
        "observation space", str(first.observation_space), str(protocol.definition.interface().observation_space)
    )
    _require_same("action space", str(first.action_space), str(protocol.definition.interface().action_space))
    return [Run(settings, outcome.seed, outcome) for outcome in runs.outcomes]


def _require_same(name: str, before: Any, now: Any) -> None:
    if _spelled(before) != _spelled(now):
        raise ValueError(f"resume: these runs have the {name} {before!r:.200}, not {now!r:.200}")


def _spelled(value: Any) -> str:
    """The order of options does not matter, nor the address in the `repr` of an object."""
    ordered = sorted(value.items(), key=str) if isinstance(value, Mapping) else value
    return re.sub(r" at 0x[0-9a-f]+", "", to_json(ordered))
