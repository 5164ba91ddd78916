from collections.abc import Callable, Iterable

from ebrl.learners.agent import Agent
from ebrl.tasks.simulator import Simulator

class Loop:
    def __init__(self, simulator: Simulator, agents: Iterable[Agent]) -> None: ...
    def run_until(
        self,
        steps: int | None = None,
        episodes: int | None = None,
        on_pause: Callable[[], None] | None = None,
    ) -> None: ...
    def progress(self) -> list[tuple[int, int]]: ...
    def take_tallies(self) -> list[dict[str, float]]: ...
