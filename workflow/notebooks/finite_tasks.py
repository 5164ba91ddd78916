# %% [markdown]
# # Energy-based policies on three small tasks
#
# A conditional RBM gives each state and action a free energy $F(s, a)$, and acts with probability proportional to
# $e^{-F(s, a)}$. Its hidden units let the parts of an action depend on each other. Heess, Silver and Teh compare four
# ways to learn:
#
# | algorithm | learns | by |
# |---|---|---|
# | ENATDAC | the RBM as a policy | a natural actor-critic, which estimates the policy's score from extra samples |
# | EQNAC | the RBM as a policy | a natural actor-critic, whose critic is linear in the RBM's features |
# | ESARSA | $-F$ as an action value | SARSA, exploring at a falling temperature |
# | NN | a network with independent action units | the same actor-critic as ENATDAC, with the exact score |
#
# Each algorithm gets a sweep of the same size. Tables use all final runs; the figures show the first of them, as many
# as the paper does. These tasks are small enough to solve, so we know each optimum.

# %%
from ebrl.report.reading import claims, performance, reference, result, run_notice, say, winners

run_notice()

# %% [markdown]
# ## Stochastic policies
#
# The task hides a cycle of two or three states, each with one rewarded pattern of bits. The agent sees nothing, so it
# should draw exactly those patterns, equally often. Independent bits cannot: they also produce every mixture of them.
# The paper lists its patterns in a figure that we lack, so those of tasks 2 and 3 are ours.
#
# ![Fig. 4.1](../figures/heess_4_1.png)

# %%
STOCHASTIC = ["stochastic_1", "stochastic_2", "stochastic_3"]
performance(STOCHASTIC, "exact_reward_per_step")

# %%
limits = ", ".join(f"{reference(task):.3f}" for task in STOCHASTIC)
reached = ", ".join(f"{result(task, 'nn', 'exact_reward_per_step'):.3f}" for task in STOCHASTIC)
say(f"The best independent bits earn {limits}. The network reaches {reached}: it learns what it can represent.")

# %% [markdown]
# The paper's order appears: the actor-critics lead, ESARSA comes near the optimum only on task 1, and the network stays
# at the limit of independent bits. On task 3 the actor-critics' typical run is within our margin of the optimum, but
# their means lie well below it, because a minority of runs falls far short.
#
# ESARSA trains on after the others stop, at the temperature that it has then reached. That helps on task 2. No setting
# of the sweep lets it learn task 3, so its winner there owes its place to luck.
#
# ![Fig. B.1](../figures/heess_b_1.png)

# %%
claims("stochastic|ten_eighths|esarsa_longer")

# %% [markdown]
# **Does task 3 depend on our patterns?** Here each run draws its own.
#
# ![Random sets of good actions](../figures/extra/stochastic_random_sets.png)

# %%
performance(["stochastic_3", "stochastic_3_random_sets"], "exact_reward_per_step")

# %% [markdown]
# **Does the natural gradient matter?** The paper argues for it but runs no plain actor-critic. Ours is
# `examples/vanilla_actor_critic.py`, here on task 2.
#
# ![The plain gradient](../figures/extra/vanilla_actor_critic_curves.png)

# %%
performance(["vanilla_actor_critic"], "exact_reward_per_step")

# %% [markdown]
# ## Grid world
#
# The agent walks to a goal from a random start. The map is ours.
#
# ![Fig. B.2](../figures/heess_b_2.png)

# %%
performance(["gridworld"], "exact_reward_per_step")

# %% [markdown]
# The typical run of every algorithm finds the optimum, ESARSA's included, and the network does so most reliably. EQNAC
# misses it narrowly in too many runs to count as robust. What sets ESARSA apart is a minority of runs that get stuck
# far below it. So its result does depend on its initialisation, as the paper says, but its policy is not "usually"
# suboptimal on our map.

# %%
claims("grid")

# %% [markdown]
# ## Blocker
#
# Three agents must get one of them past two blockers, which takes all three: two draw the blockers apart, and the third
# goes through. Each step costs, so quicker wins earn more per step. The paper does not say how the blockers move.
#
# ![Fig. 4.2](../figures/heess_4_2.png)
#
# ![Fig. B.3](../figures/heess_b_3.png)

# %%
performance(["blocker"], "reward_per_step")

# %%
say(f"""The optimum is {result("blocker", "enatdac", "reward_per_step", "optimum"):.3f}. The best policy in which each
agent always takes the same role earns {reference("blocker"):.3f}, because agents that start in the wrong order must
then walk past each other.""")

# %% [markdown]
# The median runs of the three RBM learners end together, just below that fixed-role value, and short of the paper's
# actor-critics. Their means differ mostly through failed runs, of which EQNAC has the most. The network, which the
# paper puts behind the actor-critics, is the only one whose typical run gets past fixed roles.
#
# **Trust these rankings least of all.** The sweep scores only the end of a run, on a few seeds, and many settings end
# about level. For ENATDAC and the network it chose a large critic rate and small initial weights, which learn late.
# Settings that end almost as well learn much sooner, as those of the studies show, so the verdicts on speed say as much
# about the winners as about the algorithms. [blocker_studies](blocker_studies.ipynb) asks how much depends on our
# reading of the task.

# %%
claims("blocker")

# %% [markdown]
# ## The sweeps
#
# *Score* is the winner's mean on the tuning seeds, which flatters it. *Held out* chooses without one seed and scores on
# that seed, in turn. *Wins* is how often the winner wins again when the seeds are resampled.

# %%
winners([*STOCHASTIC, "gridworld", "blocker"])

# %% [markdown]
# An axis of two values is always at its edge, and most other starred values lie where the score is flat. The blocker's
# `alpha` is the exception: it is the largest that works. The study `blocker_per_episode` doubles it on the same task,
# and its runs then fail (`paper_tables/extra/sweep_scores.csv`).
#
# The paper finds ESARSA the most sensitive to its settings, and suspects that its weights diverge. The first figure
# sorts each sweep's settings by score; it says as much about our grids as about the algorithms. The second follows the
# largest weight.
#
# ![Sensitivity](../figures/extra/sensitivity.png)
#
# ![Weight growth](../figures/extra/weight_growth.png)

# %%
performance(["blocker"], "max_abs_theta")

# %% [markdown]
# It is the actor-critics whose weights keep growing. Their actor follows $w$, and nothing returns $w$ to zero once the
# policy has settled.

# %%
claims("sensitive|esarsa_diverges")
