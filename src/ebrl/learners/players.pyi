from ebrl.learners.agent import Agent
from ebrl.policies.compiled import CompiledPolicy
from ebrl.spaces.interface import Interface

class Player(Agent):
    def __init__(self, policy: CompiledPolicy, key: int) -> None: ...

class GreedyPlayer(Player): ...

class RandomPlayer(Agent):
    def __init__(self, interface: Interface, key: int) -> None: ...
