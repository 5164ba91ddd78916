# %% [markdown]
# # Which claims hold?
#
# `ebrl` reruns every experiment of two works on reinforcement learning.
#
# **Heess, Silver and Teh (2012)** ask how to learn when an action is a long vector of choices that must fit together.
# Their policy is a restricted Boltzmann machine (RBM), whose hidden units tie the choices to each other. They train it
# with two natural actor-critics, ENATDAC and EQNAC. The rivals are ESARSA, which treats the same machine's free energy
# as an action value, and a feed-forward network whose choices are independent.
#
# **Lehnert (2016)** asks how to learn action values off-policy when the policy itself follows those values. His PGQ
# adds the policy's gradient to the gradient TD method GQ, and is compared with GQ and Q-learning.
#
# For each task and algorithm we sweep the settings on some seeds, train the winner on fresh ones, and test the works'
# claims on those runs. A claim is *replicated* if the 95% interval of its quantity lies where the claim puts it, *not
# replicated* if it lies wholly elsewhere, and *inconclusive* otherwise. [docs/claims.md](../docs/claims.md) gives the
# margins.

# %%
from ebrl.report.reading import claims, run_notice, say, show, table

run_notice()

# %%
verdicts = table("claims")
work = verdicts.source.str.partition(",")[0].rename("work")
show(verdicts.groupby([work, "verdict"]).size().unstack(fill_value=0).reset_index())

# %% [markdown]
# ## In short
#
# **The paper's main point holds.** The actor-critics learn structured stochastic policies that neither ESARSA nor the
# network can, and on the octopus every policy-gradient method is clearly ahead of ESARSA. Its finer rankings mostly do
# not hold. On the blocker the three RBM learners end about level, with the network a little ahead of them, and on the
# octopus EQNAC is no worse than ENATDAC.
#
# **The thesis's Acrobot result holds on its author's feature grid**, but PGQ's lead over Q-learning vanishes at the
# stated rates on the grid that the text describes. PGQ does not have the lower error on Baird's star, and on Mountain
# Car many of its runs lock up.
#
# | notebook | covers |
# |---|---|
# | [finite_tasks](finite_tasks.ipynb) | the stochastic-policy tasks, the grid world and the blocker |
# | [octopus](octopus.ipynb) | the octopus arm |
# | [blocker_studies](blocker_studies.ipynb) | what the paper leaves out, and our attempts to do better |
# | [thesis](thesis.ipynb) | Baird's star, Mountain Car and the Acrobot |
# | [tutorial](tutorial.ipynb) | using the library |
#
# ## How far to trust a verdict
#
# Neither work gives all that a rerun needs. The paper states no learning rates, and several details of its tasks are
# ours ([docs/parameters.md](../docs/parameters.md) marks each). *Not replicated* therefore means "not on our reading".
# The intervals cover the luck of the final runs, but not the luck of the sweep:

# %%
sweeps = table("best_settings").query("swept").drop_duplicates(["experiment", "algorithm"])
final = table("final_performance").drop_duplicates(["experiment", "algorithm"])
say(f"""There are {len(sweeps)} sweeps with {len(table("sweep_scores")):,} tuning runs, and {final.runs.sum():,} final
runs, of which {final.diverged.sum()} diverged. When a sweep's seeds are resampled, its winner wins again in a median of
{sweeps.win_share.median():.0%} of cases: many settings are about as good as the best, and other seeds would often pick
another.""")

# %% [markdown]
# ## Heess, Silver and Teh

# %%
claims("^heess")

# %% [markdown]
# ## Lehnert

# %%
claims("^lehnert")
