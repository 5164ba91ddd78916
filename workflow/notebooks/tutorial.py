# %% [markdown]
# # Using the library
#
# `ebrl.train` takes a task, an algorithm and some seeds. Settings that you leave out are the published winners; here
# they are spelled out. [docs/api.md](../docs/api.md) is the reference.

# %%
import tempfile
from pathlib import Path

import gymnasium
import pandas as pd

import ebrl

settings = {"alpha": 0.05, "beta": 0.0014, "init_scale": 0.1, "decay_steps": 10_000}
runs = ebrl.train("stochastic_2", "enatdac", seeds=range(5), steps=20_000, evaluations=20, **settings)
runs.curves.head()

# %% [markdown]
# `curves` has one row per seed, evaluation and metric, ready for pandas.

# %%
rewards = runs.curves.query("metric == 'exact_reward_per_step'").pivot(index="step", columns="seed", values="value")
axes = rewards.plot(ylabel="reward per step", figsize=(6, 3))
_ = axes.axhline(ebrl.exact.optimum("stochastic_2")["reward_per_step"], color="black", linestyle="--")

# %% [markdown]
# ## Looking inside a policy
#
# Every task is also a Gymnasium environment, and a policy acts in its spaces. This task rewards three patterns of bits
# in turn, and the policy has learned to favour just those.

# %%
policy = runs.policies[0]
observation, _ = gymnasium.make("ebrl/StochasticPolicy-v0", variant=2).reset(seed=0)
actions = pd.DataFrame(
    {
        "action": ["".join(map(str, action)) for action in policy.actions()],
        "probability": policy.probabilities(observation),
        "free energy": [policy.free_energy(observation, action) for action in policy.actions()],
    }
)
actions.nlargest(5, "probability").round(3)

# %%
{name: array.shape for name, array in policy.weights.items()}

# %% [markdown]
# ## Saving
#
# Runs and policies are saved without pickle. A loaded policy acts as the saved one does.

# %%
with tempfile.TemporaryDirectory() as folder:
    runs.save(Path(folder, "runs.ebrl"))
    loaded = ebrl.load(Path(folder, "runs.ebrl"))
[each.act(observation) for each in (policy, loaded.policies[0])]

# %% [markdown]
# ## The thesis's learners
#
# They take the same call. A run's length may be given in episodes, and a task's variant in `task_options`.

# %%
car = ebrl.train(
    "mountain_car", "pgq", episodes=100, evaluations=5, task_options={"variant": "author"}, alpha=0.1, beta=0.005
)
car.curves.query("metric == 'episode_length'")

# %% [markdown]
# ## Your own environment
#
# Any Gymnasium environment with discrete actions will do. The learners then default to a discounted form, which is our
# extension: [docs/extending.md](../docs/extending.md) says where it works, and how to add algorithms and experiments.

# %%
pole = ebrl.train("CartPole-v1", "enatdac", steps=20_000, evaluations=4)
pole.curves.query("metric == 'episode_return'")
