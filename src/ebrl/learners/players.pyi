from ebrl.learners.agent import Agent
from ebrl.policies.compiled import CompiledPolicy
from ebrl.spaces.interface import Interface

class Player(Agent):
    def __init__(self, policy: CompiledPolicy, key: int) -> None: ...

class GreedyPlayer(Agent):
    def __init__(self, policy: CompiledPolicy) -> None: ...

class RandomPlayer(Agent):
    def __init__(self, interface: Interface, key: int) -> None: ...
