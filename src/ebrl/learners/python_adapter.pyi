from ebrl.checks.interface import Interface
from ebrl.learners.agent import Agent
from ebrl.learners.python_learner import Learner
from ebrl.learners.settings import Settings

class PythonAdapter(Agent):
    def __init__(self, learner_type: type[Learner], interface: Interface, settings: Settings, seed: int) -> None: ...
