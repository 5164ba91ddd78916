"""Checks that saved runs can go on as asked, and says what is left to train."""

from collections.abc import Sequence
from typing import Any

from ebrl.learners.settings import Settings
from ebrl.training.outcomes import Outcome
from ebrl.training.protocol import Protocol
from ebrl.training.record import Record
from ebrl.training.sameness import comparable_text, task_difference

SCHEDULES = ("anneal_steps", "anneal_episodes")  # by default the run's length, which they then follow


def inherited_settings(runs: Record, total: int) -> dict[str, Any]:
    """Returns the runs' settings, in which a schedule that spanned their length spans the new total."""
    schedule = f"anneal_{runs.unit}"
    follows_length = runs.settings.get(schedule) == runs.length
    return runs.settings | ({schedule: total} if follows_length else {})


def require_same_subject(runs: Record, protocol: Protocol) -> None:
    """Refuses another task or algorithm."""
    if found := task_difference(runs.header, protocol.header):
        cause = f"these runs are of another task, {runs.task}, which differs in {found}"
        raise ValueError(f"{cause}. start_from takes their weights to a new task")
    _require_same("algorithm", runs.algorithm, protocol.learner.name)


def require_same_plan(runs: Record, protocol: Protocol, settings: Settings, seeds: Sequence[int]) -> None:
    """Refuses whatever else would make the two parts different runs."""
    _require_same("seeds", runs.planned_seeds, list(seeds))
    _require_same("evaluation", runs.header["evaluation"], protocol.measurement.model_dump())
    if protocol.unit != runs.unit or protocol.length < runs.length:
        raise ValueError(f"give the new total of {runs.unit}, which is at least {runs.length:,}")
    is_longer = protocol.length > runs.length
    if not is_longer:
        _require_same("number of evaluations", runs.header["evaluations"], protocol.evaluations)
    for name, value in settings._recorded().items():
        # An earlier release may have lacked a setting.
        if name in runs.settings and not (is_longer and name in SCHEDULES):
            _require_same(name, runs.settings[name], value)
    if runs.policies:
        policy, interface = runs.policies[0], protocol.definition.interface()
        _require_same("observation space", str(policy.observation_space), str(interface.observation_space))
        _require_same("action space", str(policy.action_space), str(interface.action_space))


def finished_and_resumable(runs: Record, length: int) -> tuple[dict[int, Outcome], dict[int, Outcome]]:
    """Returns, by seed, the runs that are finished at this length, and those that can go on. Any others start anew."""
    finished, going_on = {}, {}
    for outcome in runs.outcomes:
        if length == runs.length and outcome.seed not in runs.unfinished:
            finished[outcome.seed] = outcome
        elif outcome.state:
            going_on[outcome.seed] = outcome
        elif length > runs.length:
            reason = outcome.not_kept or "the workflow keeps only their policies"
            raise ValueError(f"these runs cannot be resumed: {reason}")
    return finished, going_on


def history_until_now(runs: Record) -> list[dict[str, Any]]:
    """Returns the runs' history, with one more entry for the call that made them as they are."""
    done = {outcome.seed: outcome.done for outcome in runs.outcomes}
    schedules = {name: runs.settings[name] for name in SCHEDULES if name in runs.settings}
    return [*runs.history, {"digest": runs.digest, runs.unit: runs.length, "done": done, **schedules}]


def _require_same(name: str, before: Any, now: Any) -> None:
    if comparable_text(before) != comparable_text(now):
        raise ValueError(f"these runs have the {name} {before!r:.200}, not {now!r:.200}")
