from ebrl.checks.interface import Interface
from ebrl.learners.agent import Agent
from ebrl.policies.compiled import CompiledPolicy

class Player(Agent):
    def __init__(self, policy: CompiledPolicy, key: int) -> None: ...

class GreedyPlayer(Player): ...

class RandomPlayer(Agent):
    def __init__(self, interface: Interface, key: int) -> None: ...
