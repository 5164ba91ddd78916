# %% [markdown]
# # The octopus arm
#
# A soft arm on a turning base must touch a target. Every muscle, and each direction of the base's motor, is on or off,
# which makes far too many joint actions to list on each step. So the RBM draws its actions by block Gibbs sampling.
# Moving closer earns a little, and a hit earns much.
#
# The physics follow the Java simulator that the paper used, and are tested against its trajectories. The target, the
# start poses and the length of training are our choice: the paper gives none. From each start, one way round to the
# target is shorter than the other.
#
# ![A learned policy](../figures/extra/octopus_animation.gif)
#
# ![Fig. B.4](../figures/heess_b_4.png)

# %%
from ebrl.report.reading import claims, estimate, performance, result, run_notice, say, table, winners

run_notice()

# %% [markdown]
# ## Learning
#
# ![Fig. 4.3](../figures/heess_4_3.png)

# %%
performance(["octopus"], "episode_length")

# %% [markdown]
# As in the paper, all three policy-gradient methods learn to hit the target, and ESARSA is behind and erratic. It needs
# a very small rate, and then its better runs come close to the others. Unlike in the paper, EQNAC is no worse than
# ENATDAC by the end, though it takes much longer to get there.
#
# ## Turning one way
#
# The paper reports that some ENATDAC runs always turn the same way, and so take the long route from half of the starts.
# We find such runs from their behaviour: in nearly all of the last evaluation's episodes, the base's net rotation has
# the same sign. They are dashed below. The number of steps would not reveal them, because an arm that has learned
# to swing fast is quick on the long route too.
#
# ![Fig. B.5](../figures/heess_b_5.png)
#
# ![Fig. B.6](../figures/heess_b_6.png)

# %%
say(f"{estimate('heess_octopus_trapped'):.0%} of all ENATDAC runs end up turning one way.")

# %%
claims("octopus")

# %% [markdown]
# ## Is Gibbs sampling unfair to ESARSA?
#
# ESARSA should sum out the hidden units and then divide by its temperature. A Gibbs sampler divides first, which is the
# same only at temperature 1. So we measure the distance between the two distributions, and train a few runs that
# enumerate every action instead, at the setting that won with Gibbs sampling.
#
# ![Gibbs against exact sampling](../figures/extra/octopus_sampling.png)

# %%
distances = table("figure_data/octopus_sampling").query("algorithm == 'esarsa' and series == 'state'")
say(f"""The median total variation is {distances.total_variation.median():.2f}. ESARSA's median run takes
{result("octopus", "esarsa", "episode_length", "median"):.0f} steps with Gibbs sampling and
{result("octopus_exact_sampling", "esarsa", "episode_length", "median"):.0f} with exact sampling, against ENATDAC's
{result("octopus", "enatdac", "episode_length", "median"):.0f}.""")

# %% [markdown]
# The two distributions do differ. With exact sampling some of ESARSA's runs do well and others fail outright, so it
# stays erratic. The control is small and was not tuned for itself: it shows only that the sampler is not the whole
# cause.
#
# ## What the hidden units learn
#
# Each hidden unit's weights to the action units are a pattern of muscles that it switches on or off together.
#
# ![Muscle patterns](../figures/extra/octopus_muscles.png)
#
# ## A longer arm
#
# The paper's website showed an arm with more compartments. We reuse the shorter arm's settings, without a new sweep.
#
# ![The longer arm](../figures/extra/octopus_6.png)

# %%
performance(["octopus_6"], "episode_length")

# %% [markdown]
# The settings carry over for EQNAC. ENATDAC's, which have the largest rates on their grid, often fail on this arm.
#
# ## The sweep
#
# ENATDAC and the network score about the same over most of their grids, so it matters little that their winners lie on
# edges.

# %%
winners(["octopus"])
