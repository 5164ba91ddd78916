"""Stable-Baselines3's PPO, or MaskablePPO where there are masks. It needs the requirements.txt beside this file."""

from functools import partial
from typing import Any

import gymnasium
import torch
from environments import CASES, Act
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

torch.set_num_threads(1)
torch.optim.Adam([torch.zeros(1)])  # its first use imports for seconds, which no run should be charged

# From hyperparams/ppo.yml of RL Baselines3 Zoo, commit 00128b5. It runs CartPole for 100,000 steps, and the
# others for a million.
ZOO: dict[str, dict[str, Any]] = {
    "CartPole-v1": {
        "n_envs": 8, "n_steps": 32, "batch_size": 256, "gae_lambda": 0.8, "gamma": 0.98, "n_epochs": 20,
        "learning_rate": lambda left: 0.001 * max(left, 0), "clip_range": lambda left: 0.2 * max(left, 0),
    },
    "Acrobot-v1": {"normalize": True, "n_envs": 16, "n_steps": 256, "gae_lambda": 0.94, "n_epochs": 4},
    "MountainCar-v0": {"normalize": True, "n_envs": 16, "n_steps": 16, "gae_lambda": 0.98, "n_epochs": 4},
}  # fmt: skip


class MaskFromInfo(gymnasium.Wrapper):
    """MaskablePPO asks for `action_masks()`, which Taxi lacks."""

    def reset(self, **options):
        observation, self.info = super().reset(**options)
        return observation, self.info

    def step(self, action):
        *outcome, self.info = super().step(action)
        return *outcome, self.info

    def action_masks(self):
        return self.info["action_mask"].astype(bool)


def train(name: str, steps: int, seed: int, tuned: bool) -> tuple[Act, int]:
    """The policy, and the steps that it took: it goes on to the end of a rollout."""
    make, settings = CASES[name].make, dict(ZOO[name] if tuned else {})
    masked = "action_mask" in make().reset()[1]
    copies = make_vec_env(make, settings.pop("n_envs", 1), seed, wrapper_class=MaskFromInfo if masked else None)
    if normalize := settings.pop("normalize", False):
        copies = VecNormalize(copies)
    model = (MaskablePPO if masked else PPO)("MlpPolicy", copies, seed=seed, device="cpu", **settings).learn(steps)

    def act(observation, mask):
        predict = partial(model.predict, action_masks=mask.astype(bool)) if masked else model.predict
        action, _ = predict(copies.normalize_obs(observation) if normalize else observation)
        return action if action.ndim else action.item()

    return act, model.num_timesteps
