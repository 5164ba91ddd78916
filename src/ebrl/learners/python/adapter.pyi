from ebrl.learners.agent import Agent
from ebrl.learners.python.learner import Learner
from ebrl.learners.settings import Settings
from ebrl.spaces.interface import Interface

class PythonAdapter(Agent):
    def __init__(self, learner_type: type[Learner], interface: Interface, settings: Settings, seed: int) -> None: ...
