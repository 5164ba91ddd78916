# %% [markdown]
# # Energy-based policies on the small tasks

# %%
from ebrl.replication.reading import claims, effect, finds, performance, ranking, tally, verdict, winners

EXACT = "exact_reward_per_step"
finds(
    f"The verdicts on the stochastic tasks are: {tally('stochastic|ten_eighths|esarsa_longer')}.",
    f"Those on the grid world are: {tally('heess_grid')}. Those on the blocker task are: {tally('heess_blocker')}.",
    f"With the plain gradient beside the natural one, task 2 ranks {ranking('vanilla_actor_critic', EXACT)}.",
    f"In the grid world, a third of the tuned rates {effect('gridworld', 'gridworld_rates_low', EXACT)}.",
    f"Three times the tuned rates {effect('gridworld', 'gridworld_rates_high', EXACT)}.",
    verdict("heess_esarsa_diverges"),
)

# %% [markdown]
# [The article](../article/article.pdf) has the main figures of these experiments, which are those of Heess, Silver and
# Teh (2012). Here are the figures of the paper's appendix, all its claims on these tasks, and our controls.
# [overview](overview.ipynb) explains the tables.
#
# ## Stochastic tasks
#
# Like the paper, we give ESARSA more time than the other learners.
#
# ![Fig. B.1](../figures/heess_b_1.png)

# %%
claims("stochastic|ten_eighths|esarsa_longer")

# %% [markdown]
# The paper argues for the natural gradient, but runs no actor-critic with the plain one. Ours is
# `examples/vanilla_actor_critic.py`. Its race is smaller than the others', since it runs in Python.
#
# ![The plain gradient](../figures/extra/vanilla_actor_critic_curves.png)
#
# ## Grid world
#
# The agent walks to a goal from a random start, and pays for each step.
#
# ![Fig. B.2](../figures/heess_b_2.png)
#
# The paper finds ESARSA the most sensitive to its settings. We test that by running each learner at the wrong rates.

# %%
RATES = {"gridworld_rates_low": "A third of the rates", "gridworld_rates_high": "Three times the rates"}
performance({"gridworld": "Tuned rates"} | RATES, EXACT)

# %%
claims("heess_grid")

# %% [markdown]
# ## Blocker task
#
# These runs and verdicts are under `nearest`, our literal reading of how the blockers move.
#
# ![Fig. B.3](../figures/heess_b_3.png)

# %%
claims("heess_blocker")

# %% [markdown]
# ## Is ESARSA unstable?
#
# The paper suspects that ESARSA's weights diverge. The first figure follows the largest weight. Growth alone is no
# fault, since a policy needs large weights to become nearly deterministic. The second figure sorts each race's settings
# by their score. It says as much about our grids as about the algorithms, so no verdict uses it.
#
# ![Weight growth](../figures/extra/weight_growth.png)
#
# ![Sensitivity](../figures/extra/sensitivity.png)

# %%
claims("heess_esarsa_sensitive|esarsa_diverges")

# %% [markdown]
# ## The winning settings

# %%
STOCHASTIC = {f"stochastic_{number}": f"Stochastic {number}" for number in (1, 2, 3)}
winners(STOCHASTIC | {"gridworld": "Grid world", "blocker": "Blocker"})
