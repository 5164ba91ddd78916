"""`ebrl.train`."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ebrl.analysis.runs import Runs
from ebrl.api.defaults import AlgorithmSource, TaskSource, mapping_of, protocol_for, settings_for
from ebrl.api.loading import load
from ebrl.api.starting import Start, describe_start, starting_policies
from ebrl.config import limits
from ebrl.config.arguments import Cores, Seed, StrPath, user_path
from ebrl.config.model import Count, Model
from ebrl.learners.settings import Settings
from ebrl.policies.policy import Policy
from ebrl.storage.writing import require_writable
from ebrl.tasks.catalogue import TASKS, task_name
from ebrl.training import resuming
from ebrl.training.keeping import Keeper, deferring_signals
from ebrl.training.outcomes import Outcome, Run, Wanted
from ebrl.training.progress import reporting
from ebrl.training.protocol import Protocol
from ebrl.training.record import Record
from ebrl.training.sameness import is_named_alike
from ebrl.training.workers import train_on_cores

WANTED = Wanted(diagnostics=True, states=True)


def train(
    task: TaskSource,
    algorithm: AlgorithmSource,
    *,
    seeds: Iterable[int] | None = None,
    steps: int | None = None,
    episodes: int | None = None,
    evaluations: int | None = None,
    task_options: Mapping[str, Any] | None = None,
    evaluation: Mapping[str, Any] | None = None,
    cores: int = 1,
    resume: Runs | StrPath | None = None,
    checkpoint: StrPath | None = None,
    start_from: Start | None = None,
    progress: Callable[[float], None] | None = None,
    **settings: Any,
) -> Runs:
    """Trains one run for each seed, and returns the runs.

    For a named task, whatever is left out is as in the published run. On any other task a run has 200,000 steps.

    Args:
        task: a name such as "blocker", a Gymnasium id, or a function that makes a Gymnasium environment.
        algorithm: a name such as "eppo", a subclass of `ebrl.Learner`, or the path of a Python file with one.
        seeds: the seeds themselves, such as `range(20)`. By default there is one run, with seed 0.
        steps: the length of a run.
        episodes: the length of a run in episodes, in place of `steps`.
        evaluations: how many there are in a run. They are evenly spaced, with the last at the end. 0 means none.
        task_options: the options of a named task, or the keywords for `gymnasium.make` or for the function.
        evaluation: changes to how a policy is measured: `episodes`, `step_limit`, `exact`, `at_start` and `only`.
        cores: how many processes share the seeds. It does not change the results.
        resume: runs, or their file, to go on from. The length is the new total, and whatever is left out is as before.
        checkpoint: a file in which the runs are saved at each evaluation. If it exists, the call goes on from it.
        start_from: a policy whose weights the new runs start with, runs with a policy for each seed, or their file.
        progress: is called now and then with the share of the work that is done. By default a long wait shows a bar.
        **settings: the algorithm's settings, such as `alpha`. `ebrl list TASK ALGORITHM` shows them.

    Raises:
        ValueError: if an argument is wrong. A run that diverges raises nothing, and is listed in `Runs.diverged`.

    If Ctrl-C, SIGTERM or an error ends the training, the exception's attribute `runs` holds the runs so far, and a
    note on it names a file that holds them too. `resume` finishes them.
    """
    arguments: dict[str, Any] = {
        "seeds": seeds, "steps": steps, "episodes": episodes, "evaluations": evaluations, "task_options": task_options,
        "evaluation": evaluation, "resume": resume, "checkpoint": checkpoint, "start_from": start_from,
    }  # fmt: skip
    training = prepare(task, algorithm, settings, **arguments)
    given = {name for name, value in arguments.items() if value is not None}
    if isinstance(cores, int) and cores != 1:
        given.add("cores")
    for name in sorted(given & training.protocol.learner.settings.model_fields.keys()):
        warnings.warn(f"`{name}` goes to ebrl.train, not to the algorithm's setting of that name", stacklevel=2)
    return training.run(cores, progress)


class _Seeds(Model):
    seeds: Annotated[list[Seed], Field(min_length=1, max_length=limits.SEEDS)]


class _Length(Model):
    steps: Count | None
    episodes: Count | None


class Execution(Model):
    """The arguments of `train` and `tune` that have no bearing on the results."""

    cores: Cores
    progress: Callable[[float], None] | None


@dataclass
class Training:
    """The runs of one call of `train`: what is asked for, and how far each seed has come."""

    protocol: Protocol
    settings: Settings
    seeds: list[int]
    starts: dict[int, Policy] = field(default_factory=dict)
    checkpoint: Path | None = None
    finished: dict[int, Outcome] = field(default_factory=dict)  # before this call
    latest: dict[int, Outcome] = field(default_factory=dict)  # of the other seeds that have begun
    complete: Record | None = None  # the earlier record, if it leaves nothing to train

    def go_on_from(self, earlier: Record) -> None:
        resuming.require_same_plan(earlier, self.protocol, self.settings, self.seeds)
        self.finished, self.latest = resuming.finished_and_resumable(earlier, self.protocol.length)
        self.complete = earlier if len(self.finished) == len(self.seeds) else None
        lineage = {"history": resuming.history_until_now(earlier)}
        if starts := earlier.header.get("start_from"):
            has_new_runs = len(self.finished) + len(self.latest) < len(self.seeds)
            if has_new_runs and not self.starts:
                raise ValueError("some of these runs have not begun: give their start_from again")
            lineage["start_from"] = starts
        if self.starts and self.protocol.lineage["start_from"] != starts:
            raise ValueError("these runs did not start from that policy")
        self.protocol = self.protocol.changed(lineage=lineage)

    def so_far(self) -> Runs:
        if self.complete:
            return Runs(self.complete)
        held = self.finished | self.latest
        record = Record.gather(self.protocol, self.settings, [held[seed] for seed in self.seeds if seed in held])
        if len(held) < len(self.seeds):
            record = record.labelled(planned_seeds=self.seeds)
        return Runs(record)

    def run(self, cores: int, progress: Callable[[float], None] | None, rescue_file: Path | None = None) -> Runs:
        """Trains what is left. Without a checkpoint, finished runs are kept in `rescue_file` until all have ended."""
        how = Execution.parse({"cores": cores, "progress": progress})
        self.protocol.warn()
        assert self.protocol.header  # reads the code now, since the user may edit it while the runs train
        file = self.checkpoint or rescue_file
        keeper = Keeper(lambda path: self.so_far().record.save(path), file, ".ebrl", bool(self.checkpoint))
        if self.finished or self.latest:
            keeper.note_change()
        try:
            self._train(how, keeper)
            keeper.finish()
        except BaseException as error:
            if self.finished or self.latest:
                keeper.rescue(error, "runs", self.so_far())
            raise
        return self.so_far()

    def _train(self, how: Execution, keeper: Keeper) -> None:
        left = [seed for seed in self.seeds if seed not in self.finished]
        runs = [Run(self.settings, seed, self.latest.get(seed), self.starts.get(seed)) for seed in left]

        def hold(_index: int, outcome: Outcome) -> None:
            self.latest[outcome.seed] = outcome
            keeper.note_change()

        with deferring_signals() as interruption, reporting(how.progress, len(runs), "Training") as report:

            def pause(done: float) -> None:
                interruption.stop_if_signalled()
                keeper.save_if_due()
                report(done)

            snapshot = hold if self.checkpoint else None
            with closing(train_on_cores(self.protocol, runs, WANTED, how.cores, pause, snapshot=snapshot)) as outcomes:
                for index, outcome in outcomes:
                    hold(index, outcome)


def prepare(
    task: TaskSource,
    algorithm: AlgorithmSource,
    settings: Mapping[str, Any],
    *,
    seeds: Iterable[int] | None = None,
    resume: Runs | StrPath | None = None,
    checkpoint: StrPath | None = None,
    start_from: Start | None = None,
    **arguments: Any,
) -> Training:
    """Checks the arguments of `train`. The settings stand apart, so that one may share an argument's name."""
    with _blaming("resume"):
        earlier = None if resume is None else _record_in(resume)
    protocol = protocol_for(task, algorithm, **(_as_before(earlier, task, arguments) if earlier else arguments))
    if earlier:
        with _blaming("resume"):
            resuming.require_same_subject(earlier, protocol)
        seeds = earlier.planned_seeds if seeds is None else seeds
        settings = resuming.inherited_settings(earlier, protocol.length) | dict(settings)
    training = Training(protocol, settings_for(protocol, settings), _listed([0] if seeds is None else seeds))

    if start_from is not None:
        with _blaming("start_from"):
            training.starts = starting_policies(start_from, training.seeds, protocol, training.settings)
        starts = [describe_start(policy) for policy in training.starts.values()]
        training.protocol = training.protocol.changed(lineage={"start_from": starts})
    if earlier:
        with _blaming("resume"):
            training.go_on_from(earlier)
    if checkpoint is not None:
        with _blaming("checkpoint"):
            training.checkpoint = user_path(checkpoint)
            require_writable(training.checkpoint)
        if training.checkpoint.exists() and training.checkpoint.stat().st_size:  # `tempfile` makes empty ones
            with _blaming(f"checkpoint: {checkpoint} cannot serve this call, and is left as it is"):
                _go_on_from_checkpoint(training, _record_in(checkpoint))
    return training


def _go_on_from_checkpoint(training: Training, saved: Record) -> None:
    """Unlike `resume`, this happens unasked, so the file must be of this very call, or of a shorter one."""
    protocol = training.protocol
    if saved.header.get("start_from") and not protocol.lineage.get("start_from"):
        raise ValueError("these runs started from a policy")
    resuming.require_same_subject(saved, protocol)
    if not protocol.learner.is_ours and saved.digest != protocol.origin["digest"]:
        raise ValueError("the algorithm's code has changed. To go on even so, give this file as resume instead")
    training.go_on_from(saved)


def _record_in(runs: Runs | StrPath) -> Record:
    runs = load(runs) if isinstance(runs, str | os.PathLike) else runs
    if not isinstance(runs, Runs):
        raise ValueError(f"expected Runs or the path of their file, not {runs!r:.80}")
    if "done" not in runs.record.header:
        raise ValueError("these runs were saved in format 1, which holds the policies but no critic or random streams")
    return runs.record


def _listed(seeds: Iterable[int]) -> list[int]:
    if isinstance(seeds, str | bytes) or not np.iterable(seeds):
        raise ValueError(f"seeds must list the seeds, as range(5) does for five runs (got {seeds!r:.80})")
    listed = _Seeds.parse({"seeds": list(islice(seeds, limits.SEEDS + 1))}).seeds
    if len(set(listed)) < len(listed):
        raise ValueError("seeds must differ: the same seed gives the same run")
    return listed


def _as_before(runs: Record, task: TaskSource, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Fills in from saved runs what the arguments leave out. Evaluations keep their interval where it fits."""
    # Under any other name, the task's options or its evaluation may mean nothing.
    is_alike = is_named_alike(task_name(task), runs.task)
    options = runs.task_options if is_alike else {}
    evaluation = runs.header["evaluation"] if is_alike or runs.task not in TASKS else {}
    length = _Length.parse({unit: arguments.get(unit) for unit in ("steps", "episodes")}).model_dump(exclude_none=True)
    length = length or {runs.unit: runs.length}
    evaluations = arguments.get("evaluations")
    if evaluations is None and runs.unit in length:
        evaluations = min(round(runs.header["evaluations"] * length[runs.unit] / runs.length), limits.EVALUATIONS)
    return length | {
        "evaluations": evaluations,
        "task_options": options | mapping_of(arguments.get("task_options"), "task_options"),
        "evaluation": evaluation | mapping_of(arguments.get("evaluation"), "evaluation"),
    }


@contextmanager
def _blaming(argument: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{argument}: {error}") from None
