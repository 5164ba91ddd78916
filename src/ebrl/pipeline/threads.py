"""Gives a long training job more cores, so that no single job bounds the run."""

import math

from ebrl.config.yaml_files import read_yaml
from ebrl.pipeline.plan import Plan
from ebrl.pipeline.work import Costs, training_seconds

LONGEST_SHARE = 0.25  # of the whole run's time, that one job should take at most
SHORTEST_SECONDS = 10  # a smaller share of a job leaves SIMD lanes empty, and gains little
MOST_THREADS = 16


class Threads:
    """Results are the same on any number of threads, so the rough estimates decide only the speed."""

    def __init__(self, plan: Plan, cores: int | None) -> None:
        path = plan.home / "workflow/costs.yaml"
        self._plan, self._costs = plan, Costs.parse(read_yaml(path), str(path))
        total = sum(self._seconds(output, *pair) for pair in plan.pairs for output in ("sweep.ebrl", "final.ebrl"))
        self._seconds_per_thread = max(SHORTEST_SECONDS, LONGEST_SHARE * total / cores) if cores else math.inf

    def __call__(self, output: str, experiment: str, algorithm: str) -> int:
        """Returns the threads for the job that makes this output. Snakemake cuts them to the cores that it has."""
        wanted = int(self._seconds(output, experiment, algorithm) / self._seconds_per_thread)
        return min(max(1, wanted), MOST_THREADS)

    def _seconds(self, output: str, experiment: str, algorithm: str) -> float:
        return training_seconds(output, self._plan.spec(experiment, algorithm), self._costs)
