# %% [markdown]
# # Energy-based policies on three small tasks
#
# These are the first experiments of [Heess, Silver and Teh (2012)](https://proceedings.mlr.press/v24/heess12a.html).
# [energy_based_policies](energy_based_policies.ipynb) derives the four learners, and [overview](overview.ipynb)
# explains the verdicts.
#
# | algorithm | learns | by |
# |---|---|---|
# | ENATDAC | a restricted Boltzmann machine (RBM) as a policy | a natural actor-critic that draws extra samples |
# | EQNAC | the RBM as a policy | a natural actor-critic whose critic learns action values |
# | ESARSA | the RBM's free energy as an action value | SARSA, exploring at a falling temperature |
# | NN, "the network" | a neural network whose action bits are independent | the same actor-critic as ENATDAC |
#
# The tasks are small enough to solve, so we know each optimum, and can often compute a policy's *exact* reward per step
# without playing it. Tables of performance use the winning setting's runs. Figures and claims use those of all
# finalists, and show the paper's own results beside ours.

# %%
from ebrl.replication.reading import answer, claims, performance, reference, result, run_notice, say, winners

run_notice()

# %% [markdown]
# ## Stochastic policies
#
# The task hides a cycle of two or three states, each with one rewarded pattern of bits. The agent sees nothing, so it
# should draw exactly those patterns, equally often. Independent bits cannot: they also produce every mixture of them.
#
# ![Fig. 4.1](../figures/heess_4_1.png)

# %%
STOCHASTIC = {"stochastic_1": "Task 1", "stochastic_2": "Task 2", "stochastic_3": "Task 3"}
EXACT = "exact_reward_per_step"
performance(STOCHASTIC, EXACT)

# %%
limits = ", ".join(f"{reference(task):.3f}" for task in STOCHASTIC)
reached = ", ".join(f"{result(task, 'nn', EXACT):.3f}" for task in STOCHASTIC)
say(f"The best independent bits earn {limits}. The network reaches {reached}: it learns what it can represent.")

# %% [markdown]
# An actor-critic's mean can lie well below its median, because its runs fall into groups: most find every pattern, and
# the others settle on fewer. The paper draws means, so the claims judge those.
#
# ESARSA solves task 1, gets part of the way on task 2, and learns next to nothing on task 3. Like the paper, we also
# give it more time:
#
# ![Fig. B.1](../figures/heess_b_1.png)

# %%
claims("stochastic|ten_eighths|esarsa_longer")

# %% [markdown]
# ### Does the natural gradient matter?
#
# The paper argues for it, but runs no actor-critic with the plain gradient. Ours is `examples/vanilla_actor_critic.py`.
#
# ![The plain gradient](../figures/extra/vanilla_actor_critic_curves.png)

# %%
performance({"vanilla_actor_critic": "Task 2"}, EXACT)

# %% [markdown]
# It does. In the same number of actions the plain gradient gets about half as far, and its runs end far apart. Its race
# was smaller, since it runs in Python.
#
# ## Grid world
#
# The agent walks to a goal from a random start, and pays for each step.
#
# ![Fig. B.2](../figures/heess_b_2.png)

# %%
RATES = {"gridworld_rates_low": "A third of the rates", "gridworld_rates_high": "Three times the rates"}
performance({"gridworld": "Tuned rates"} | RATES, EXACT)

# %% [markdown]
# The paper says that ESARSA is slower here, usually ends short of the optimum, and is the most sensitive to its
# settings. We test the last by running each learner at the wrong rates.

# %%
claims("grid")

# %% [markdown]
# ## Blocker
#
# Three agents must get one of them past two blockers, which takes all three: two draw the blockers away, and the third
# goes through. Each step costs, so quicker wins earn more per step. The paper does not say how the blockers move.
#
# ![Fig. 4.2](../figures/heess_4_2.png)
#
# ![Fig. B.3](../figures/heess_b_3.png)

# %%
performance({"blocker": "Nearest gap", "blocker_rule_adjacent": "One blocker moves"}, "reward_per_step")

# %%
say(f"""The first column says how the blockers move. Under the first rule, the optimum is
{result("blocker", "enatdac", "reward_per_step", "optimum"):.3f}. The best policy of *fixed roles*, in which each agent
always makes for the same place, earns {reference("blocker"):.3f}, because agents must then often walk past each other.
That ESARSA ends below the actor-critics, by their lead in reward per step, is {answer("heess_blocker_esarsa_lower")}.
""")

# %% [markdown]
# **The level and the ranking can hang on the blockers' rule, which the paper leaves out.** The verdicts use `nearest`,
# our literal reading. We picked `adjacent`, in which only one blocker moves in a step, because it meets the paper's
# level. So it is no independent test, and each claim gives its verdict only in the note.

# %%
claims("blocker")

# %% [markdown]
# ## The races
#
# `alpha` is the critic's rate and `beta` the actor's, or ESARSA's only one. Both fall with the time constant
# `decay_steps`, or never if that is `null`. `init_scale` is the size of the first weights, and `final_temperature` is
# where ESARSA's cooling ends. A star marks a value past which nothing was tried.
#
# *Score* is the winner's mean on the seeds that chose it, which flatters it. *Held out* is its mean on others. *Wins*
# is how often it wins again when the seeds are resampled.

# %%
winners(STOCHASTIC | {"gridworld": "Grid world", "blocker": "Blocker"})

# %% [markdown]
# The paper finds ESARSA the most sensitive to its settings, and suspects that its weights diverge. The first figure
# sorts each race's settings by score; it says as much about our grids as about the algorithms, so no verdict uses it.
# The second follows the largest weight.
#
# ![Sensitivity](../figures/extra/sensitivity.png)
#
# ![Weight growth](../figures/extra/weight_growth.png)

# %%
performance({"blocker": "Blocker"}, "max_abs_theta")

# %% [markdown]
# We see little sign of that divergence. ESARSA's weights level off early, and on the blocker they end the smallest.
# Those of the actor-critics keep growing, as they must for a policy to become nearly deterministic.

# %%
claims("heess_esarsa_sensitive|esarsa_diverges")
