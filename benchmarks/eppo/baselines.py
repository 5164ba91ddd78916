"""Stable-Baselines3's PPO, or MaskablePPO where there are masks. It needs the requirements.txt beside this file."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import gymnasium
import numpy as np
import torch
from environments import CASES, Trained
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

torch.set_num_threads(1)
torch.distributions.Distribution.set_default_validate_args(False)
torch.optim.Adam([torch.zeros(1)])  # its first use imports for seconds, which no run should be charged
FUSED_ADAM = {"fused": True, "eps": 1e-5}  # the second is PPO's own, which it drops when given any option

# The default rollout of 2,048 steps, gathered from eight environments, which doubles the speed.
DEFAULTS = {"n_envs": 8, "n_steps": 256}
# From hyperparams/ppo.yml of RL Baselines3 Zoo, commit 00128b5. It runs CartPole for 100,000 steps, over which the
# rate and the clipping range fall to 0, and the others for a million.
ZOO: dict[str, dict[str, Any]] = {
    "CartPole-v1": {
        "n_envs": 8, "n_steps": 32, "batch_size": 256, "gae_lambda": 0.8, "gamma": 0.98, "n_epochs": 20,
        "falling": {"learning_rate": 0.001, "clip_range": 0.2},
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


def train(name: str, lengths: list[int], seed: int, tuned: bool) -> Iterator[Trained]:
    """One run, paused at the end of the rollout that reaches each length."""
    make, settings = CASES[name].make, dict(ZOO[name] if tuned else DEFAULTS)
    masked = "action_mask" in make().reset()[1]
    copies = make_vec_env(make, settings.pop("n_envs"), seed, wrapper_class=MaskFromInfo if masked else None)
    if normalize := settings.pop("normalize", False):
        copies = VecNormalize(copies)

    def falling_from(first):
        """To 0 at the last length: the library's own measure of progress ends at the next pause."""
        return lambda _: first * max(0, 1 - model.num_timesteps / lengths[-1]) if model else first

    model = None
    settings |= {setting: falling_from(first) for setting, first in settings.pop("falling", {}).items()}
    settings |= {"seed": seed, "device": "cpu", "policy_kwargs": {"optimizer_kwargs": FUSED_ADAM}}
    model = (MaskablePPO if masked else PPO)("MlpPolicy", copies, **settings)

    def act(observations, masks):
        batch = copies.normalize_obs(np.array(observations)) if normalize else np.array(observations)
        actions, _ = model.predict(batch, action_masks=np.array(masks, bool)) if masked else model.predict(batch)
        return actions if actions.ndim > 1 else actions.tolist()

    seconds = 0.0
    for length in lengths:
        started = time.process_time()
        model.learn(length - model.num_timesteps, reset_num_timesteps=False)
        seconds += time.process_time() - started
        yield Trained(act, model.num_timesteps, seconds)


def train_normalised(make: Callable[[], gymnasium.Env], steps: int, seed: int) -> Callable[..., Any]:
    """Trains PPO with its defaults under VecNormalize, and returns a function from observation to action."""
    copies = VecNormalize(make_vec_env(make, DEFAULTS["n_envs"], seed))
    options = {"seed": seed, "device": "cpu", "policy_kwargs": {"optimizer_kwargs": FUSED_ADAM}}
    model = PPO("MlpPolicy", copies, n_steps=DEFAULTS["n_steps"], **options).learn(steps)

    def act(observation, greedy):
        action, _ = model.predict(copies.normalize_obs(observation), deterministic=greedy)
        return action.astype(copies.action_space.dtype)

    return act
