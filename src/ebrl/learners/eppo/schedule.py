"""How long each round is, and what it learns with. It multiplies where it could call `**`, whose bits are libm's."""

from math import ceil
from typing import NamedTuple

from ebrl.config import limits
from ebrl.learners.eppo.settings import EPPOSettings

ROUNDS = 100  # of a run, unless that would make them shorter or longer than:
SHORTEST_ROUND, LONGEST_ROUND = 256, 32_768
ROUND_BYTES = 2**29
SAMPLES_PER_ROUND = 8000  # a shorter round is passed over again, up to:
MOST_PASSES = 8
UNKNOWN_STEPS = 200_000  # the length of a schedule that is given none
FIRST_GAMMA, FIRST_TRACE_DECAY = 0.9, 0.3


class Plan(NamedTuple):
    gamma: float
    trace_decay: float
    entropy_bonus: float
    barrier: float
    novelty_bonus: float
    learning_rate: float
    passes: int


class Schedule:
    """A round ends after `most_steps`, or sooner with an episode if `is_due`."""

    def __init__(self, settings: EPPOSettings, bytes_per_step: int) -> None:
        self.settings, self.in_episodes = settings, settings.anneal_episodes is not None
        self.length = settings.anneal_episodes or settings.anneal_steps or UNKNOWN_STEPS
        room = ROUND_BYTES // bytes_per_step
        longest = min(LONGEST_ROUND, room)
        if self.in_episodes:
            self.most_steps = settings.round_steps or longest
            self.stride = ceil(self.length / ROUNDS)
        else:
            # Equal rounds that use up the run, since the steps after the last whole round teach nothing.
            rounds = max(min(ROUNDS, self.length // SHORTEST_ROUND), ceil(self.length / longest))
            self.stride = self.most_steps = min(settings.round_steps or self.length // rounds, self.length)
        limits.require_at_most(room, self.most_steps, "round_steps, which must fit in 512 MiB,")
        self.done = 0  # steps or episodes before the present round

    def is_due(self, steps: int, episodes: int) -> bool:
        """Whether a round of `steps` ends with the run's episode of this number."""
        long_enough = steps >= (self.settings.round_steps or SHORTEST_ROUND) and episodes >= self.done + self.stride
        return long_enough or episodes == self.length

    def finish_round(self, steps: int, episodes: int) -> Plan:
        """The plan for the round that has just ended. Past the schedule's end, its last plan holds."""
        settings, progress = self.settings, min(self.done, self.length - self.stride) / self.length
        self.done = episodes if self.in_episodes else self.done + steps

        # A short horizon gives a clear signal while the critic is poor. Exploration stops in time to leave a
        # policy that is only as random as it pays to be.
        short_sight, short_trace, exploring = (max(0.0, 1 - progress / end) for end in (0.25, 0.5, 0.75))
        return Plan(
            gamma=settings.gamma - max(0.0, settings.gamma - FIRST_GAMMA) * short_sight * short_sight,
            trace_decay=settings.trace_decay - max(0.0, settings.trace_decay - FIRST_TRACE_DECAY) * short_trace,
            entropy_bonus=settings.entropy_bonus * exploring * exploring,
            barrier=settings.barrier * exploring * exploring,
            novelty_bonus=settings.novelty_bonus * exploring * exploring,
            learning_rate=settings.learning_rate * (1 - progress),
            passes=settings.passes or min(ceil(SAMPLES_PER_ROUND / steps), MOST_PASSES),
        )
