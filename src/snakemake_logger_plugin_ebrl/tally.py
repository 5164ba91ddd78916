"""Counts how much of a workflow's work is done."""

from collections.abc import Mapping
from typing import NamedTuple

MOST_CREDIT = 0.9  # the share of its work that a job can be given before it ends
PRIOR_SECONDS = 30  # the expected costs count as this much evidence about the machine's speed


class Running(NamedTuple):
    name: str
    threads: int
    since: float


class Tally:
    """`work` gives each job's expected seconds on one core, by the job's id."""

    def __init__(self, work: Mapping[int, float]) -> None:
        self.work = work
        self.total = sum(work.values())
        self.running: dict[int, Running] = {}
        self.finished_jobs = 0
        self.finished_work = 0.0
        self.core_seconds = 0.0  # that the finished jobs really took

    def start(self, job: int, name: str, threads: int, now: float) -> None:
        if job in self.work:  # a checkpoint may add others
            self.running[job] = Running(name, threads, now)

    def finish(self, job: int, now: float) -> None:
        if running := self.running.pop(job, None):
            self.finished_jobs += 1
            self.finished_work += self.work[job]
            self.core_seconds += (now - running.since) * running.threads

    def fail(self, job: int) -> None:
        self.running.pop(job, None)

    def share(self, now: float) -> float:
        """Returns the share of the work that is done, if running jobs go at the speed of the finished ones."""
        if self.finished_jobs == len(self.work):
            return 1.0
        speed = (self.finished_work + PRIOR_SECONDS) / (self.core_seconds + PRIOR_SECONDS)
        under_way = sum(
            min((now - running.since) * running.threads * speed, MOST_CREDIT * self.work[job])
            for job, running in self.running.copy().items()  # another thread changes it
        )
        return min((self.finished_work + under_way) / self.total, 0.99)

    def summary(self) -> str:
        """Returns the count of jobs, and the name of the one that has been running longest."""
        oldest = [running.name for running in self.running.copy().values()][:1]
        return ", ".join([f"{self.finished_jobs} of {len(self.work)} jobs", *oldest])
