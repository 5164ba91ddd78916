"""Trains runs. A run's numbers depend on its protocol, setting and seed, never on its company."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress

import numpy as np

from ebrl.kernels.state import State
from ebrl.kernels.streams import stream_key
from ebrl.learners.agent import NotKept
from ebrl.policies.policy import Policy
from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Metrics, Task
from ebrl.training import evaluation
from ebrl.training.loop import Loop
from ebrl.training.mean_loop import MeanLoop
from ebrl.training.outcomes import Outcome, Point, Run, Wanted
from ebrl.training.protocol import Protocol

Progress = Callable[[float], None]  # is told how many runs' worth of training is done, and may raise Stop
Tally = dict[str, float]
TALLIED = ("episodes", "steps", "terminations", "reward", "reward_per_step", "trait")
USUAL = Wanted()


class Stop(Exception):
    """Ends the training of a batch early, with its runs in a state from which they can go on."""


def train_runs(
    protocol: Protocol, runs: Sequence[Run], wanted: Wanted = USUAL, progress: Progress | None = None
) -> Iterator[Outcome]:
    """Yields outcomes in the order of `runs`, a batch at a time."""
    size = protocol.definition.batch
    for first in range(0, len(runs), size):
        batch = Batch(protocol, runs[first : first + size], wanted)
        batch.train(progress, done_before=first)
        yield from batch.outcomes


class Batch:
    simulator: Simulator
    loop: Loop | MeanLoop

    def __init__(self, protocol: Protocol, runs: Sequence[Run], wanted: Wanted = USUAL) -> None:
        self.protocol, self.runs, self.wanted = protocol, runs, wanted
        self.outcomes = [_outcome_so_far(run) for run in runs]
        self.task: Task = protocol.definition.for_run(runs[0].seed)
        interface = self.task.interface()
        self.agents = [protocol.learner.make(interface, run.settings, run.seed) for run in runs]
        # Sums over each run's training episodes
        self.since_evaluation: list[Tally] = [defaultdict(float) for _ in runs]
        self.in_last_tenth: list[Tally] = [defaultdict(float) for _ in runs]
        self.evaluated_until = [-1 for _ in runs]

    def train(self, progress: Progress | None, done_before: int) -> None:
        def report() -> None:
            if progress:
                progress(done_before + sum(self.done()) / self.protocol.length)

        keys = [stream_key(run.seed, "task") for run in self.runs]
        key = stream_key(self.runs[0].seed, "surroundings", self.outcomes[0].done)
        with self.task.surroundings(key), closing(self.task.simulator(keys)) as self.simulator:
            self.begin()
            with suppress(Stop):
                self.run(report)
            self.finish()

    def begin(self) -> None:
        self.simulator.offer_masks(self.protocol.learner.settings._honours_masks)
        tables = self.task.tables() if self.task.steps_by_mean() else None
        self.loop = (
            MeanLoop(tables, self.agents) if tables else Loop(self.simulator, self.agents, self.wanted.diagnostics)
        )
        for number, run in enumerate(self.runs):
            if run.earlier and run.earlier.policy:
                self.simulator.take_over(number, run.earlier.policy._wrappers, frozen=False)
                self.keep(number, State(run.earlier.state))

    def run(self, report: Callable[[], None]) -> None:
        checkpoints, (start, end) = set(self.protocol.checkpoints()), self.protocol.last_tenth
        for pause in sorted({*checkpoints, start, end, self.protocol.length}):
            self.loop.run_until(**{self.protocol.unit: pause}, on_pause=report)
            for number, tally in enumerate(self.loop.take_tallies()):
                _add(self.since_evaluation[number], tally)
                _add(self.in_last_tenth[number], tally if start < pause <= end else {})
            due = [number for number, until in enumerate(self.evaluated_until) if until < pause]
            if pause in checkpoints and due:
                self.evaluate(pause, due)
            if pause == end > 0:
                self.score_last_tenth()

    def done(self) -> list[int]:
        """A diverged run has nothing left to do."""
        counts = [steps if self.protocol.unit == "steps" else episodes for steps, episodes in self.loop.progress()]
        return [self.protocol.length if agent.diverged else n for n, agent in zip(counts, self.agents, strict=True)]

    def evaluate(self, checkpoint: int, numbers: Sequence[int]) -> None:
        own = {number: self.agents[number].measures() for number in numbers}
        for number in numbers:
            self.outcomes[number].diverged = not evaluation.is_healthy(self.agents[number], own[number])
        healthy = [number for number in numbers if not self.outcomes[number].diverged]
        measured, progress = dict(zip(healthy, self.measure(checkpoint, healthy), strict=True)), self.loop.progress()
        for number in numbers:
            outcome, agent, (steps, episodes) = self.outcomes[number], self.agents[number], progress[number]
            place = outcome.seed, *((checkpoint, episodes) if self.protocol.unit == "steps" else (steps, checkpoint))
            metrics = measured.get(number, {}) | own[number]
            outcome.diverged |= not np.isfinite(list(metrics.values())).all()
            if outcome.diverged:
                metrics = evaluation.diverged_metrics(self.task, self.protocol.measurement, agent)
            elif self.wanted.diagnostics:
                found = evaluation.diagnostics(agent, self.loop.glimpses(number))
                outcome.diagnostics += [Point(*place, *each) for each in found.items()]
            outcome.points += [Point(*place, *each) for each in metrics.items()]
            self.since_evaluation[number], self.evaluated_until[number] = defaultdict(float), checkpoint

    def measure(self, checkpoint: int, numbers: Sequence[int]) -> list[Metrics]:
        task, how = self.task, self.protocol.measurement
        policies = [self.agents[number].policy() for number in numbers] if how.episodes or how.exact else []
        if how.episodes and task.episode_metrics():
            seeds, statistics = [self.runs[n].seed for n in numbers], [self.simulator.statistics(n) for n in numbers]
            measured = evaluation.play(task, how, policies, seeds, statistics, checkpoint)
        else:
            measured = [evaluation.episode_metrics(task, self.since_evaluation[number]) for number in numbers]
        if how.exact:
            for metrics, number, policy in zip(measured, numbers, policies, strict=True):
                metrics |= evaluation.exact_metrics(task, policy, self.runs[number].settings)
        return measured

    def score_last_tenth(self) -> None:
        for outcome, agent, tally in zip(self.outcomes, self.agents, self.in_last_tenth, strict=True):
            worst = evaluation.diverged_metrics(self.task, self.protocol.measurement, agent)
            found = worst if outcome.diverged else evaluation.episode_metrics(self.task, tally)
            names = [*self.task.episode_metrics(), *filter(None, [self.task.trait])]
            outcome.last_tenth = {name: found.get(name, np.nan) for name in names}

    def finish(self) -> None:
        for number, (tally, done) in enumerate(zip(self.loop.take_tallies(), self.done(), strict=True)):
            run, outcome, agent = self.runs[number], self.outcomes[number], self.agents[number]
            _add(self.since_evaluation[number], tally)
            outcome.done = done
            outcome.diverged |= not evaluation.is_healthy(agent, agent.measures())
            if self.wanted.policies:
                origin = self.protocol.origin | {"settings": run.settings._recorded(), "seed": run.seed}
                outcome.policy = Policy(agent.policy(), origin, wrappers=self.simulator.statistics(number))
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


def _add(sums: Tally, tally: Tally) -> None:
    for name, value in tally.items():
        sums[name] += value
