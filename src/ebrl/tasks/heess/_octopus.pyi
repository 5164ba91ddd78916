from collections.abc import Sequence

from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Task

class Arms: ...

class OctopusSimulator(Simulator):
    def __init__(self, task: Task, keys: Sequence[int], arms: Arms) -> None: ...
