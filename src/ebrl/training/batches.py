"""Trains runs. A run's numbers depend on its protocol, setting and seed, never on its company."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ebrl.kernels.streams import stream_key
from ebrl.learners.settings import Settings
from ebrl.policies.policy import Policy
from ebrl.tasks.task import Metrics, Task
from ebrl.training import evaluation
from ebrl.training.loop import Loop
from ebrl.training.mean_loop import MeanLoop
from ebrl.training.protocol import Protocol

Progress = Callable[[float], None]  # is told how many runs' worth of training is done


class Run(NamedTuple):
    settings: Settings
    seed: int


class Point(NamedTuple):
    seed: int
    step: int
    episode: int
    metric: str
    value: float


@dataclass
class Outcome:
    run: Run
    points: list[Point] = field(default_factory=list)
    diverged: bool = False
    policy: Policy | None = None


def train_runs(
    protocol: Protocol, runs: Sequence[Run], keep_policies: bool = True, progress: Progress | None = None
) -> Iterator[Outcome]:
    """Yields outcomes in the order of `runs`, a batch at a time."""
    size = protocol.definition.batch
    for first in range(0, len(runs), size):
        batch = Batch(protocol, runs[first : first + size])
        batch.train(progress, done_before=first)
        if keep_policies:
            batch.keep_policies()
        yield from batch.outcomes


class Batch:
    def __init__(self, protocol: Protocol, runs: Sequence[Run]) -> None:
        self.protocol, self.outcomes = protocol, [Outcome(run) for run in runs]
        self.task: Task = protocol.definition.for_run(runs[0].seed)
        interface = self.task.interface()
        self.agents = [protocol.learner.make(interface, *run) for run in runs]

    def train(self, progress: Progress | None, done_before: int) -> None:
        protocol, counts_steps = self.protocol, self.protocol.unit == "steps"
        keys = [stream_key(outcome.run.seed, "task") for outcome in self.outcomes]
        with closing(self.task.simulator(keys)) as simulator:
            simulator.offer_masks(protocol.learner.settings._honours_masks)
            tables = self.task.tables() if self.task.steps_by_mean() else None
            loop = MeanLoop(tables, self.agents) if tables else Loop(simulator, self.agents)

            def report() -> None:
                if progress:
                    done = sum(steps if counts_steps else episodes for steps, episodes in loop.progress())
                    progress(done_before + done / protocol.length)

            for checkpoint in protocol.checkpoints() or [protocol.length]:
                loop.run_until(**{protocol.unit: checkpoint}, on_pause=report)
                for outcome, agent in zip(self.outcomes, self.agents, strict=True):
                    outcome.diverged = not evaluation.is_healthy(agent)
                if not protocol.evaluations:
                    break
                measured = self.measure(loop, checkpoint)
                for outcome, (steps, episodes), metrics in zip(self.outcomes, loop.progress(), measured, strict=True):
                    place = (checkpoint, episodes) if counts_steps else (steps, checkpoint)
                    outcome.points += [Point(outcome.run.seed, *place, *metric) for metric in metrics.items()]

    def measure(self, loop: Loop | MeanLoop, checkpoint: int) -> list[Metrics]:
        task, how = self.task, self.protocol.measurement
        healthy = [i for i, outcome in enumerate(self.outcomes) if not outcome.diverged]
        policies = [self.agents[i].policy() for i in healthy] if how.episodes or how.exact else []
        measured: list[Metrics] = [{} for _ in self.agents]
        if task.episode_metrics():
            if how.episodes:
                seeds = [self.outcomes[i].run.seed for i in healthy]
                for i, metrics in zip(healthy, evaluation.play(task, how, policies, seeds, checkpoint), strict=True):
                    measured[i] = metrics
            else:
                measured = [evaluation.episode_metrics(task, tally) for tally in loop.take_tallies()]
        if how.exact:
            for i, policy in zip(healthy, policies, strict=True):
                measured[i] |= evaluation.exact_metrics(task, policy, self.outcomes[i].run.settings)
        for i, (outcome, agent) in enumerate(zip(self.outcomes, self.agents, strict=True)):
            measured[i] |= agent.measures()
            outcome.diverged |= not np.isfinite(list(measured[i].values())).all()
            if outcome.diverged:
                measured[i] = evaluation.diverged_metrics(task, how, agent)
        return measured

    def keep_policies(self) -> None:
        for outcome, agent in zip(self.outcomes, self.agents, strict=True):
            settings, seed = outcome.run
            origin = self.protocol.origin | {"settings": settings._recorded(), "seed": seed}
            outcome.policy = Policy(agent.policy(), origin)
