from ebrl.tasks.heess._octopus import Arms
from ebrl.tasks.task import Task

class ArmsInLanes(Arms):
    def __init__(self, task: Task) -> None: ...
