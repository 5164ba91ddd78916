"""Vanilla actor-critic on the RBM, which Heess et al. argue against and never run.

It has ENATDAC's critic, rates and sampled score, but its actor follows the plain gradient instead of the
natural one. The equation numbers are the paper's.
"""

import numpy as np
from pydantic import Field

import ebrl


class VanillaActorCritic(ebrl.Learner):
    class Settings(ebrl.Settings):
        alpha: float = Field(0.01, ge=0)  # the critic's rate, and the average reward's
        beta: float = Field(0.025, ge=0)  # the actor's rate
        decay_steps: float | None = Field(None, gt=0)  # None keeps the rates constant
        hidden: int = 16
        init_scale: float = Field(0.3, ge=0)

    def setup(self) -> None:
        self.policy = self.rbm(self.settings.hidden, self.settings.init_scale)
        self.theta = self.policy.theta
        self.v = np.zeros_like(self.theta)
        self.average_reward = 0.0
        self.steps = 0

    def update(self, state: np.ndarray, action: np.ndarray, reward: float, next_state: np.ndarray | None) -> None:
        phi, sample = self.policy.features, self.policy.sample
        slowdown = 1 + self.steps / (self.settings.decay_steps or np.inf)
        alpha, beta = self.settings.alpha / slowdown ** (2 / 3), self.settings.beta / slowdown
        self.steps += 1

        # Eq. 21 with M = 1: a state's features are those of an action drawn there.
        draws = sample(state, 2)
        f = phi(state, draws[0])
        next_value = 0.0 if next_state is None else phi(next_state, sample(next_state, 1)[0]).dot(self.v)

        # Eq. 18 with zeta = alpha
        self.average_reward += alpha * (reward - self.average_reward)
        delta = reward - self.average_reward + float(next_value - f.dot(self.v))
        self.v += alpha * delta * f

        # Eq. 19, estimated as in eq. 20 with K = 1
        psi = phi(state, action) - phi(state, draws[1])

        # Eq. 10, with delta as a sample of the advantage. ENATDAC fits w to delta here, and follows w.
        self.theta += beta * delta * psi
        self.policy.theta = self.theta
