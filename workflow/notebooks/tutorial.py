# %% [markdown]
# # From your own environment to a comparison
#
# This notebook tunes a learner on a new task, trains it on ten seeds, goes on training, evaluates it and compares it
# with a baseline. [docs/research.md](../docs/research.md) explains each step.
#
# Any Gymnasium environment with discrete actions will do. Here six machines each earn 1 a step while they run, and
# fail more often beside a failed neighbour. An action is six bits: rebooting a machine costs 0.75, and mends it.

# %%
import gymnasium as gym
import numpy as np

import ebrl


class Machines(gym.Env):
    observation_space = action_space = gym.spaces.MultiBinary(6)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.up, self.clock = np.ones(6, bool), 0
        return self.up, {}

    def step(self, reboot):
        reward, self.clock = self.up.sum() - 0.75 * reboot.sum(), self.clock + 1
        self.up = (reboot == 1) | (self.up & (self.np_random.random(6) < 0.6 + 0.3 * np.roll(self.up, 1)))
        return self.up, reward, False, self.clock == 20, {}


# %% [markdown]
# ## Tune
#
# `eppo` is our own learner. Sixteen runs race its settings against each other. `estimate` is the winner's return on
# seeds that did not choose it.

# %%
tuned = ebrl.tune(Machines, "eppo", steps=4000, budget=16)
tuned

# %% [markdown]
# ## Train, and go on
#
# `steps` is the new total. The runs could also have come from a file: see `runs.save` and `ebrl.load`.

# %%
runs = ebrl.train(Machines, "eppo", seeds=range(10), steps=4000, evaluations=2, cores=2, **tuned.settings)
runs = ebrl.train(Machines, "eppo", steps=8000, resume=runs, cores=2)
runs

# %%
axes = runs.plot()

# %% [markdown]
# ## Evaluate
#
# The first seed's policy plays 100 new episodes, always taking its likeliest action.

# %%
ebrl.evaluate(runs.policies[0], Machines, greedy=True).describe()

# %% [markdown]
# ## Compare
#
# The baseline is the paper's ENATDAC at its untuned defaults, so this compares two ways of working rather than two
# algorithms. The interval is a 95% bootstrap over runs.

# %%
baseline = ebrl.train(Machines, "enatdac", seeds=range(10), steps=8000, evaluations=4, cores=2)
ebrl.compare({"ENATDAC, untuned": baseline, "eppo, tuned": runs})
