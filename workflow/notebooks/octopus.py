# %% [markdown]
# # The octopus arm
#
# This is the largest task of [Heess, Silver and Teh (2012)](https://proceedings.mlr.press/v24/heess12a.html).
# [energy_based_policies](energy_based_policies.ipynb) explains the learners: the actor-critics ENATDAC and EQNAC, the
# value-based ESARSA, and the network (NN).
#
# A soft arm on a turning base must touch a target. Every muscle, and each direction of the base's motor, is on or off,
# which makes too many joint actions to list on each step. So the RBM draws its actions by Gibbs sampling. Moving closer
# earns a little, and a hit earns much.
#
# The physics follow the Java simulator that the paper used, and are tested against its trajectories. The target, the
# length of training and two of the four start poses are read from the paper's figures. From each start, one way round
# to the target is shorter than the other.
#
# ![A learned policy](../figures/extra/octopus_animation.gif)
#
# ![Fig. B.4](../figures/heess_b_4.png)

# %%
from ebrl.replication.reading import answer, claims, performance, result, run_notice, say, table, winners

run_notice()

# %% [markdown]
# ## Learning
#
# ![Fig. 4.3](../figures/heess_4_3.png)

# %%
performance({"octopus": "Octopus"}, "episode_length")

# %% [markdown]
# The three policy-gradient learners all come to hit the target, and ESARSA comes last. The network does at least as
# well as the RBM, so this task does not need correlated choices.
#
# ## Turning one way
#
# The paper reports that some ENATDAC runs always turn the same way, and so take the long route from half of the starts.
# We find such runs from their behaviour: in nearly all of the last evaluation's episodes, the base's net rotation has
# the same sign. They are dashed below, and end behind the runs that turn both ways.
#
# ![Fig. B.5](../figures/heess_b_5.png)
#
# ![Fig. B.6](../figures/heess_b_6.png)

# %%
say(f"""That this happens only occasionally, by the share of ENATDAC's runs, is {answer("heess_octopus_trapped")}.""")

# %% [markdown]
# The paper gives no rates, and a fast actor might commit to one direction early. So we also try a slower one.
#
# ![A slower actor](../figures/extra/octopus_slow_actor.png)

# %%
claims("octopus")

# %% [markdown]
# ## Is Gibbs sampling unfair to ESARSA?
#
# ESARSA should sum out the hidden units and then divide by its temperature. A Gibbs sampler divides first, which is the
# same only at temperature 1. So we measure the *total variation* between the two distributions, which is 0 if they
# agree and 1 if they share no action. We also train a few runs that list every action instead.
#
# ![Gibbs against exact sampling](../figures/extra/octopus_sampling.png)

# %%
distances = table("figure_data/octopus_sampling").query("algorithm == 'esarsa' and series == 'state'")
say(f"""The median total variation is {distances.total_variation.median():.2f}. ESARSA's median run takes
{result("octopus", "esarsa", "episode_length", "median"):.0f} steps with Gibbs sampling and
{result("octopus_exact_sampling", "esarsa", "episode_length", "median"):.0f} with exact sampling, against ENATDAC's
{result("octopus", "enatdac", "episode_length", "median"):.0f}.""")

# %% [markdown]
# The control with exact sampling has few runs, at the setting that won with Gibbs sampling. If the sampler explained
# ESARSA's deficit, that control would end near ENATDAC.
#
# ## The hidden units' patterns
#
# Each hidden unit's weights to the action units are a pattern of muscles that it switches on or off together.
#
# ![Muscle patterns](../figures/extra/octopus_muscles.png)
#
# ## Do the settings carry over to a longer arm?
#
# The paper's website showed an arm with more compartments. We reuse the shorter arm's settings, without a new race.
#
# ![The longer arm](../figures/extra/octopus_compartments_ablation.png)

# %%
performance({"octopus_compartments.compartments=6": "Longer arm"}, "episode_length")

# %% [markdown]
# A mean far above its median shows that some runs fail altogether. A learner with such runs needs a race of its own on
# the larger arm.
#
# ## The race
#
# [finite_tasks](finite_tasks.ipynb#The-races) explains the settings and the columns.

# %%
winners({"octopus": "Octopus"})
