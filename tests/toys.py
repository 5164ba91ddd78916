"""A toy environment and a learner that does nothing, for the tests of other people's code."""

import gymnasium
import numpy as np
from gymnasium import spaces

import ebrl

TWO = spaces.Discrete(2)
DISCRETE_SPACES = [
    spaces.Discrete(3, start=-1),
    spaces.MultiDiscrete([2, 3], start=[1, -1]),
    spaces.MultiDiscrete([[2, 3], [2, 1]]),
    spaces.MultiBinary([2, 2]),
    spaces.Dict(b=TWO, a=spaces.MultiBinary(2)),
    spaces.Tuple((TWO, spaces.MultiDiscrete([2, 2]))),
]
OTHER_SPACES = [
    spaces.Box(0, 255, (2, 3), np.uint8),
    spaces.Box(-1, 1, ()),
    spaces.Dict(x=spaces.Box(-np.inf, np.inf, (2,)), y=TWO),
    spaces.OneOf([TWO, spaces.Box(0, 1, (2,))]),
    spaces.Text(3),
]


class Toy(gymnasium.Env):
    """Shows random observations, and pays what `pay` makes of the observation and the action."""

    def __init__(self, observations=TWO, actions=TWO, pay=lambda *_: 1.0, length=5, terminates=True):
        self.observation_space, self.action_space = observations, actions
        self.pay, self.length, self.terminates = pay, length, terminates

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        if seed is not None:
            self.observation_space.seed(seed)
        self.elapsed, self.shown = 0, self.observation_space.sample()
        return self.shown, {}

    def step(self, action):
        assert action in self.action_space
        reward, self.shown = self.pay(self.shown, action), self.observation_space.sample()
        self.elapsed += 1
        ends = self.elapsed == self.length
        return self.shown, reward, ends and self.terminates, ends and not self.terminates, {}


class Idle(ebrl.Learner):
    def setup(self):
        self.policy = self.linear()

    def update(self, *_):
        pass
