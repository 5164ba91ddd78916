"""Trains runs. A run's numbers depend on its protocol, setting and seed, never on its company."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ebrl.kernels.state import State
from ebrl.kernels.streams import stream_key
from ebrl.learners.agent import NotKept
from ebrl.learners.settings import Settings
from ebrl.learners.team import TeamMember
from ebrl.policies.policy import Policy
from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Task
from ebrl.training import evaluation
from ebrl.training.loop import Loop
from ebrl.training.mean_loop import MeanLoop
from ebrl.training.outcomes import Outcome, Point, Run, Wanted
from ebrl.training.protocol import Protocol

Progress = Callable[[float], None]  # is told how many runs' worth of training is done, and may raise Stop
Snapshot = Callable[[int, Outcome], None]  # is given a run's number and its outcome so far, at each evaluation
Tally = dict[str, float]
TALLIED = ("episodes", "steps", "terminations", "reward", "reward_per_step", "trait")
USUAL = Wanted()
BATCH_RUNS, BATCH_WEIGHTS = 64, 6_000_000  # the most in a batch
MOST_DUE = 256  # evaluations that may wait to be played together


class Stop(Exception):
    """Ends the training of a batch early, with its runs in a state from which they can go on."""


def train_runs(
    protocol: Protocol,
    runs: Sequence[Run],
    wanted: Wanted = USUAL,
    progress: Progress | None = None,
    snapshot: Snapshot | None = None,
) -> Iterator[Outcome]:
    """Yields outcomes in the order of `runs`, a batch at a time. No batch starts after one that was stopped."""
    first = 0
    for _, neighbours in groupby(runs, lambda run: (protocol.definition.for_run(run.seed), shape_of(run.settings))):
        alike = list(neighbours)
        while alike:
            batch = Batch(protocol, alike, wanted, first)
            was_stopped = batch.train(progress, snapshot)
            yield from batch.outcomes
            if was_stopped:
                return
            first += len(batch.runs)
            del alike[: len(batch.runs)]


def shape_of(settings: Settings) -> str:
    """Runs of one shape can share a batch: rates, scales and other real numbers may differ between lanes."""
    return repr([(name, value) for name, value in settings if not isinstance(value, float | None)])


class Due(NamedTuple):
    """An evaluation that is still to be made."""

    number: int  # of its run in the batch
    place: tuple[int, int, int]  # the seed, step and episode
    subject: evaluation.Subject


class Batch:
    simulator: Simulator
    loop: Loop | MeanLoop

    def __init__(self, protocol: Protocol, runs: Sequence[Run], wanted: Wanted = USUAL, first: int = 0) -> None:
        """Takes as many of the runs as split them into even batches. `first` runs were trained before these."""
        self.protocol, self.wanted, self.first = protocol, wanted, first
        self.task: Task = protocol.definition.for_run(runs[0].seed)
        interface = self.task.interface()
        self.agents = [protocol.learner.make(interface, runs[0].settings, runs[0].seed)]
        batches = math.ceil(len(runs) / self.capacity()) if len(runs) > 1 else 1
        self.runs = runs = runs[: len(runs) // batches]
        self.agents += [protocol.learner.make(interface, run.settings, run.seed) for run in runs[1:]]
        self.outcomes = [_outcome_so_far(run) for run in runs]
        self.plays = evaluation.plays_episodes(self.task, protocol.measurement)
        self.due: list[Due] = []
        if protocol.measurement.only:
            evaluation.metric_names(self.task, protocol.measurement, self.agents[0])  # refuses an unknown metric
        # Sums over each run's training episodes
        self.since_evaluation: list[Tally] = [defaultdict(float) for _ in runs]
        self.in_last_tenth: list[Tally] = [defaultdict(float) for _ in runs]
        self.evaluated_until = [-1 for _ in runs]

    def capacity(self) -> int:
        """A team needs several times as many runs as lanes, so that one waits whenever another ends."""
        if not self.protocol.learner.is_ours or self.task.nature == "foreign":  # these may share global state
            return 1
        return min(BATCH_RUNS, self.policies_that_fit()) if isinstance(self.agents[0], TeamMember) else self.task.batch

    def policies_that_fit(self) -> int:
        return max(1, BATCH_WEIGHTS // self.agents[0].policy().theta.size)

    def most_due(self, snapshot: Snapshot | None) -> int:
        """Returns how many evaluations may wait, where nothing reads them before the runs end.

        One policy's episodes can be ten times as long as another's, and the lanes of the physics would stand empty
        while it plays on. The evaluations of many checkpoints together keep them full.
        """
        is_watched = snapshot or self.wanted.states or self.wanted.diagnostics
        if is_watched or not (self.plays and self.task.batch > 1 and self.protocol.learner.is_ours):
            return 0
        return min(MOST_DUE, self.policies_that_fit())

    def train(self, progress: Progress | None, snapshot: Snapshot | None) -> bool:
        """Returns whether it was stopped before its end."""

        def report() -> None:
            if progress:
                progress(self.first + sum(self.done()) / self.protocol.length)

        keys = [stream_key(run.seed, "task") for run in self.runs]
        key = stream_key(self.runs[0].seed, "surroundings", self.outcomes[0].done)
        with self.task.surroundings(key), closing(self.task.simulator(keys)) as self.simulator:
            self.begin()
            was_stopped = False
            try:
                self.run(report, snapshot)
            except Stop:
                was_stopped = True
            self.wrap_up()
        return was_stopped

    def begin(self) -> None:
        for number, run in enumerate(self.runs):
            if run.start and not run.earlier:
                self.simulator.take_over(number, run.start._wrappers, frozen=False)
                self.agents[number].start_from(run.start.weights)
        tables = self.task.tables() if self.task.steps_by_mean() else None
        self.loop = (
            MeanLoop(tables, self.agents) if tables else Loop(self.simulator, self.agents, self.wanted.diagnostics)
        )
        for number, run in enumerate(self.runs):
            if run.earlier and run.earlier.policy:
                self.simulator.take_over(number, run.earlier.policy._wrappers, frozen=False)
                self.keep(number, State(run.earlier.state))

    def run(self, report: Callable[[], None], snapshot: Snapshot | None) -> None:
        checkpoints, (start, end) = set(self.protocol.checkpoints()), self.protocol.last_tenth
        most_due = self.most_due(snapshot)
        for pause in sorted({*checkpoints, start, end, self.protocol.length}):
            self.loop.run_until(**{self.protocol.unit: pause}, on_pause=report)
            for number, tally in enumerate(self.loop.take_tallies()):
                _add(self.since_evaluation[number], tally)
                if start < pause <= end:
                    _add(self.in_last_tenth[number], tally)
            due = [n for n, until in enumerate(self.evaluated_until) if until < pause] if pause in checkpoints else []
            self.note_due(pause, due)
            if self.due and (len(self.due) > most_due or pause == self.protocol.length):
                self.evaluate(report)
            if pause == end > 0:
                self.score_last_tenth()
            if snapshot and due and pause < self.protocol.length:
                self.wrap_up()
                for number in due:
                    snapshot(self.first + number, _copied(self.outcomes[number]))

    def done(self) -> list[int]:
        """A diverged run has nothing left to do."""
        counts = [steps if self.protocol.unit == "steps" else episodes for steps, episodes in self.loop.progress()]
        return [self.protocol.length if agent.diverged else n for n, agent in zip(counts, self.agents, strict=True)]

    def note_due(self, checkpoint: int, numbers: Sequence[int]) -> None:
        progress, counts_steps = self.loop.progress(), self.protocol.unit == "steps"
        for number in numbers:
            seed, (steps, episodes) = self.runs[number].seed, progress[number]
            place = (seed, checkpoint, episodes) if counts_steps else (seed, steps, checkpoint)
            self.due.append(Due(number, place, self.subject(number, checkpoint)))

    def subject(self, number: int, checkpoint: int) -> evaluation.Subject:
        run, agent = self.runs[number], self.agents[number]
        measures = agent.measures()
        is_healthy = evaluation.is_healthy(agent, measures)
        plays = self.plays and is_healthy
        return evaluation.Subject(
            seed=run.seed,
            checkpoint=checkpoint,
            settings=run.settings,
            tally=self.since_evaluation[number],
            statistics=self.simulator.statistics(number) if plays else {},
            measures=measures,
            is_healthy=is_healthy,
            policy=agent.policy() if plays or self.protocol.measurement.exact else None,
        )

    def evaluate(self, report: Callable[[], None]) -> None:
        subjects = [due.subject for due in self.due]
        measured = evaluation.measure(self.task, self.protocol.measurement, subjects, report)
        for (number, place, subject), (metrics, diverged) in zip(self.due, measured, strict=True):
            outcome = self.outcomes[number]
            outcome.diverged = diverged
            outcome.points += [Point(*place, *each) for each in metrics.items()]
            if self.wanted.diagnostics and not diverged:
                found = evaluation.diagnostics(self.agents[number], self.loop.glimpses(number))
                outcome.diagnostics += [Point(*place, *each) for each in found.items()]
            self.since_evaluation[number], self.evaluated_until[number] = defaultdict(float), subject.checkpoint
        self.due = []

    def score_last_tenth(self) -> None:
        names = [*self.task.episode_metrics(), *filter(None, [self.task.trait])]
        for outcome, agent, tally in zip(self.outcomes, self.agents, self.in_last_tenth, strict=True):
            if outcome.diverged:
                found = evaluation.diverged_metrics(self.task, self.protocol.measurement, agent.measures())
            else:
                found = evaluation.episode_metrics(self.task, tally)
            outcome.last_tenth = {name: found.get(name, math.nan) for name in names}

    def wrap_up(self) -> None:
        """Completes the outcomes as the runs now stand. Training may go on afterwards."""
        for number, (tally, done) in enumerate(zip(self.loop.take_tallies(), self.done(), strict=True)):
            run, outcome, agent = self.runs[number], self.outcomes[number], self.agents[number]
            _add(self.since_evaluation[number], tally)
            outcome.done = done
            outcome.diverged |= not evaluation.is_healthy(agent, agent.measures())
            if self.wanted.policies:
                origin = self.protocol.origin | {"settings": run.settings._recorded(), "seed": run.seed}
                wrappers, conditions = self.simulator.statistics(number), self.simulator.conditions(number)
                outcome.policy = Policy(agent.policy(), origin, wrappers=wrappers, conditions=conditions)
            if self.wanted.states:
                try:
                    self.keep(number, state := State())
                    outcome.state = state.arrays
                except NotKept as reason:
                    outcome.not_kept = str(reason)

    def keep(self, number: int, state: State) -> None:
        self.loop.keep(number, state)
        self.evaluated_until[number] = int(state.array("evaluated_until", self.evaluated_until[number]))
        sums = state.array("tally", [float(self.since_evaluation[number][name]) for name in TALLIED])
        self.since_evaluation[number] = defaultdict(float, zip(TALLIED, sums.tolist(), strict=True))


def _outcome_so_far(run: Run) -> Outcome:
    earlier = run.earlier or Outcome(run.seed)
    return Outcome(run.seed, list(earlier.points), list(earlier.diagnostics), done=earlier.done)


def _copied(outcome: Outcome) -> Outcome:
    return replace(outcome, points=list(outcome.points), diagnostics=list(outcome.diagnostics))


def _add(sums: Tally, tally: Tally) -> None:
    for name, value in tally.items():
        sums[name] += value
