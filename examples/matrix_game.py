"""Two cooperative games (Claus and Boutilier 1998) in which the best joint action lies beside the worst.

From this folder: ebrl train matrix_game:MatrixGame-v0 eppo --steps 20000
"""

import gymnasium

PAYOFFS = {
    "climbing": [[11, -30, 0], [-30, 7, 6], [0, 0, 5]],
    "penalty": [[10, 0, -100], [0, 2, 0], [-100, 0, 10]],
}


class MatrixGame(gymnasium.Env):
    """One player picks the row and the other the column. An episode is one play, and there is nothing to observe."""

    observation_space = gymnasium.spaces.Discrete(1)
    action_space = gymnasium.spaces.MultiDiscrete([3, 3])

    def __init__(self, game="climbing"):
        self.payoffs = PAYOFFS[game]

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return 0, {}

    def step(self, action):
        row, column = action
        return 0, float(self.payoffs[row][column]), True, False, {}


gymnasium.register("MatrixGame-v0", MatrixGame)
