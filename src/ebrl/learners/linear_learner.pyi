from ebrl.checks.interface import Array
from ebrl.learners.agent import Agent

class LinearLearner(Agent):
    auxiliary_weights: Array
    def sweep(self, transitions: Array, rewards: Array, state_weights: Array) -> None: ...
    def replay(self, state: Array, action: int, reward: float, next_state: Array | None) -> None: ...
