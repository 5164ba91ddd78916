from collections.abc import Callable

from ebrl.learners.agent import Agent
from ebrl.learners.python.learner import Learner
from ebrl.learners.settings import Settings
from ebrl.spaces.interface import Array, Interface

class FunctionPlayer(Agent):
    def __init__(self, interface: Interface, choose: Callable[[Array, Array | None], Array], name: str) -> None: ...

class PythonAdapter(Agent):
    def __init__(self, learner_type: type[Learner], interface: Interface, settings: Settings, seed: int) -> None: ...
