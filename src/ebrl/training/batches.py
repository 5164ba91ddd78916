"""Trains runs. A run's numbers depend on its protocol, setting and seed, never on its company."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import groupby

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
    for members in _batches(protocol, runs):
        batch = Batch(protocol, members, wanted, first)
        was_stopped = batch.train(progress, snapshot)
        yield from batch.outcomes
        if was_stopped:
            return
        first += len(members)


def _batches(protocol: Protocol, runs: Sequence[Run]) -> Iterator[Sequence[Run]]:
    """Splits the runs into even batches of neighbours that face the same task, with weights of the same shape."""
    for _, neighbours in groupby(runs, lambda run: (protocol.definition.for_run(run.seed), _shape(run.settings))):
        alike = list(neighbours)
        count = math.ceil(len(alike) / _largest_batch(protocol, alike[0])) if len(alike) > 1 else 1
        yield from (alike[len(alike) * i // count : len(alike) * (i + 1) // count] for i in range(count))


def _shape(settings: Settings) -> dict[str, object]:
    """Rates, scales and other real numbers may differ between the lanes of a team."""
    return {name: value for name, value in settings if not isinstance(value, float | None)}


def _largest_batch(protocol: Protocol, run: Run) -> int:
    """A team needs several times as many runs as lanes, so that one waits whenever another ends."""
    if not protocol.learner.is_ours or protocol.definition.nature == "foreign":  # these may share global state
        return 1
    agent = protocol.learner.make(protocol.definition.for_run(run.seed).interface(), run.settings, run.seed)
    if not isinstance(agent, TeamMember):
        return protocol.definition.batch
    return max(1, min(BATCH_RUNS, BATCH_WEIGHTS // agent.policy().theta.size))


class Batch:
    simulator: Simulator
    loop: Loop | MeanLoop

    def __init__(self, protocol: Protocol, runs: Sequence[Run], wanted: Wanted = USUAL, first: int = 0) -> None:
        """`first` is the number of runs that were trained before this batch."""
        self.protocol, self.runs, self.wanted, self.first = protocol, runs, wanted, first
        self.outcomes = [_outcome_so_far(run) for run in runs]
        self.task: Task = protocol.definition.for_run(runs[0].seed)
        interface = self.task.interface()
        self.agents = [protocol.learner.make(interface, run.settings, run.seed) for run in runs]
        if protocol.measurement.only:
            evaluation.metric_names(self.task, protocol.measurement, self.agents[0])  # refuses an unknown metric
        # Sums over each run's training episodes
        self.since_evaluation: list[Tally] = [defaultdict(float) for _ in runs]
        self.in_last_tenth: list[Tally] = [defaultdict(float) for _ in runs]
        self.evaluated_until = [-1 for _ in runs]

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
        for pause in sorted({*checkpoints, start, end, self.protocol.length}):
            self.loop.run_until(**{self.protocol.unit: pause}, on_pause=report)
            for number, tally in enumerate(self.loop.take_tallies()):
                _add(self.since_evaluation[number], tally)
                if start < pause <= end:
                    _add(self.in_last_tenth[number], tally)
            due = [n for n, until in enumerate(self.evaluated_until) if until < pause] if pause in checkpoints else []
            if due:
                self.evaluate(pause, due, report)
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

    def evaluate(self, checkpoint: int, numbers: Sequence[int], report: Callable[[], None]) -> None:
        subjects = [self.subject(number) for number in numbers]
        measured = evaluation.measure(self.task, self.protocol.measurement, checkpoint, subjects, report)
        progress, counts_steps = self.loop.progress(), self.protocol.unit == "steps"
        for number, (metrics, diverged) in zip(numbers, measured, strict=True):
            outcome, (steps, episodes) = self.outcomes[number], progress[number]
            place = (outcome.seed, checkpoint, episodes) if counts_steps else (outcome.seed, steps, checkpoint)
            outcome.diverged = diverged
            outcome.points += [Point(*place, *each) for each in metrics.items()]
            if self.wanted.diagnostics and not diverged:
                found = evaluation.diagnostics(self.agents[number], self.loop.glimpses(number))
                outcome.diagnostics += [Point(*place, *each) for each in found.items()]
            self.since_evaluation[number], self.evaluated_until[number] = defaultdict(float), checkpoint

    def subject(self, number: int) -> evaluation.Subject:
        run, statistics = self.runs[number], partial(self.simulator.statistics, number)
        return evaluation.Subject(
            self.agents[number], run.seed, run.settings, self.since_evaluation[number], statistics
        )

    def score_last_tenth(self) -> None:
        names = [*self.task.episode_metrics(), *filter(None, [self.task.trait])]
        for outcome, agent, tally in zip(self.outcomes, self.agents, self.in_last_tenth, strict=True):
            if outcome.diverged:
                found = evaluation.diverged_metrics(self.task, self.protocol.measurement, agent)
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
