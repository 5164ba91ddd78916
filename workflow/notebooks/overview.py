# %% [markdown]
# # Which claims hold?
#
# `ebrl` reruns every experiment of two works on reinforcement learning.
#
# **[Heess, Silver and Teh (2012)](https://proceedings.mlr.press/v24/heess12a.html)** ask how to learn when an action is
# a long row of choices that must fit together. Their policy is a restricted Boltzmann machine (RBM), whose hidden units
# tie the choices to each other. They train it with two actor-critics, *ENATDAC* and *EQNAC*. The rivals are *ESARSA*,
# which makes the same machine predict rewards, and *the network* (NN), which makes each choice on its own.
#
# **[Lehnert (2016)](https://arxiv.org/abs/1512.04105)** asks how to learn the values of actions safely while acting by
# another policy, when both policies follow those values. *Q-learning* can diverge there. *GQ* cannot if the policies
# stand still, and his *PGQ* allows for their moving.
#
# | notebook | covers |
# |---|---|
# | [energy_based_policies](energy_based_policies.ipynb) | the paper's idea and equations: start here |
# | [finite_tasks](finite_tasks.ipynb) | its results on the stochastic-policy tasks, the grid world and the blocker |
# | [octopus](octopus.ipynb) | its results on the octopus arm |
# | [blocker_studies](blocker_studies.ipynb) | what the paper leaves out, and our attempts to do better |
# | [thesis](thesis.ipynb) | the thesis's idea, equations and results |
# | [tutorial](tutorial.ipynb) | using the library on your own task |
#
# ## How to read a verdict
#
# An algorithm's *settings*, such as its learning rates, decide much. So for each task and algorithm we hold a *race*:
# many settings run on a few random seeds, and the leaders on more. The best few are the *finalists*, and the best of
# those is the *winner*. All finalists then run on fresh seeds, and a claim is tested on those runs.
#
# | verdict | the 95% interval of the claim's quantity, over finalists and seeds |
# |---|---|
# | replicated | lies where the claim puts it |
# | not replicated | lies wholly elsewhere |
# | inconclusive | lies across the boundary |
# | depends on tuning | hides a split: the claim holds at some good settings, and fails at others |
# | cannot be tested | does not exist, since no run could decide; the row says why |

# %%
from ebrl.replication.reading import claims, run_notice, say, show, table

run_notice()

# %% [markdown]
# ## The main claims

# %%
claims(main=True)

# %% [markdown]
# In short:
#
# - **The paper's central point** is that with an RBM, the actor-critics learn random policies of correlated choices,
#   which the network cannot represent and ESARSA mostly does not find. The claims on the stochastic tasks test it.
#
# - **Its ranking on the blocker** is judged under our guess at how the blockers move. The notes give a second reading.
#
# - **The thesis's PGQ** stops the divergence on Baird's star, as GQ does. On Mountain Car it is judged at episode 150.
#   Later many of its runs lock up, which the thesis does not report.
#
# Beside each estimate stands the same quantity in the source's own results, where we have them. A claim that is not
# replicated has a cause, which is "unknown" unless an experiment or a derivation shows it.
#
# ## How far can a verdict be trusted?
#
# As far as our reading of the source. The paper states no learning rates, and several details of its tasks are ours
# ([docs/parameters.md](../docs/parameters.md) marks each), so *not replicated* means "not on our reading". Luck matters
# less: [docs/claims.md](../docs/claims.md) gives the margins, and what happens to the verdicts on other seeds.

# %%
races = table("best_settings").query("swept").drop_duplicates(["experiment", "algorithm"])
say(f"""There are {len(races)} searches for a setting, with {len(table("sweep_scores")):,} runs. When a search's seeds
are resampled, its winner wins again in a median of {races.win_share.median():.0%} of cases. Many settings are about as
good as the best, which is why a verdict does not rest on the winner alone.""")

# %% [markdown]
# ## The other claims
#
# These are finer rankings and remarks. They differ in weight, so their count says little.

# %%
others = table("claims").query("not main")
work = others.source.str.partition(",")[0].rename("Work")
show(others.groupby([work, "verdict"]).size().unstack(fill_value=0).reset_index())

# %%
claims(main=False)
