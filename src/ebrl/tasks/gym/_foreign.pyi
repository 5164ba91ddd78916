from collections.abc import Sequence
from typing import Any

from gymnasium import Env

from ebrl.spaces.interface import Interface
from ebrl.tasks.simulator import Simulator

class ForeignSimulator(Simulator):
    def __init__(
        self,
        interface: Interface,
        environments: list[Env[Any, Any]],
        keys: Sequence[int],
        step_limit: int | None,
        ignore_masks: bool,
        cut_warning: str | None = None,
    ) -> None: ...
