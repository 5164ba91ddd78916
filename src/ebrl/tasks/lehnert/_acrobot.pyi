from collections.abc import Sequence

from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Task

class AcrobotSimulator(Simulator):
    def __init__(self, task: Task, keys: Sequence[int]) -> None: ...
