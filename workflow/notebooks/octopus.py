# %% [markdown]
# # The octopus arm

# %%
from ebrl.replication.reading import claims, effect, finds, number, performance, ranking, table, tally, verdict, winners

LENGTH = "episode_length"
distances = table("figure_data/octopus_sampling").query("algorithm == 'esarsa' and series == 'state'")
finds(
    f"In steps to the target, the winning settings rank {ranking('octopus', LENGTH)}.",
    f"The verdicts on this task are: {tally('octopus')}.",
    verdict("heess_octopus_trapped"),
    f"""ESARSA's Gibbs sampler is a median total variation of {number(distances.total_variation.median())} from its
    exact policy. Exact sampling {effect("octopus", "octopus_exact_sampling", LENGTH)}.""",
    f"Cooling to a very low temperature {effect('octopus', 'octopus_cold_esarsa', LENGTH)}.",
    f"On a longer arm, the same settings rank {ranking('octopus_compartments.compartments=6', LENGTH)}.",
)

# %% [markdown]
# This is the largest task of Heess, Silver and Teh (2012). [The article](../article/article.pdf) has its learning
# curves, and [overview](overview.ipynb) explains the tables.
#
# A soft arm on a turning base must touch a target. Every muscle, and each direction of the base's motor, is on or off.
# That makes too many joint actions to list on each step, so the RBM draws its actions by Gibbs sampling.
#
# ![A learned policy](../figures/extra/octopus_animation.gif)
#
# ![Fig. B.4](../figures/heess_b_4.png)

# %%
claims("octopus")

# %% [markdown]
# ## Turning one way
#
# From each start, one way round to the target is shorter than the other. The paper reports that some runs of ENATDAC
# always turn the same way. We count a run as one of those if the base's net rotation has the same sign in nearly all
# episodes of its last evaluation, and draw it dashed.
#
# ![Fig. B.5](../figures/heess_b_5.png)
#
# ![Fig. B.6](../figures/heess_b_6.png)
#
# The paper gives no rates, and a fast actor might commit to one direction early. So we also try a slower one.
#
# ![A slower actor](../figures/extra/octopus_slow_actor.png)
#
# ## How cold was the paper's ESARSA?
#
# The paper does not give ESARSA's final temperature. Beside our race's choice we run a very low one. We picked it in a
# pilot because it met the paper's level, so its agreement with the paper is no independent evidence.
#
# ![ESARSA's cooling](../figures/extra/octopus_cooling.png)
#
# ## Is Gibbs sampling unfair to ESARSA?
#
# ESARSA should sum out the hidden units and then divide by its temperature. A Gibbs sampler divides first, which is the
# same only at temperature 1. We measure the *total variation* between the two distributions, which is 0 if they agree
# and 1 if they share no action. We also train a few runs that list every action, at the setting that won with Gibbs
# sampling. They are too few to show a small effect.
#
# ![Gibbs against exact sampling](../figures/extra/octopus_sampling.png)

# %%
performance({"octopus": "Gibbs sampling", "octopus_exact_sampling": "Exact sampling"}, LENGTH)

# %% [markdown]
# ## The hidden units' patterns
#
# Each hidden unit's weights to the action units are a pattern of muscles that it switches on or off together.
#
# ![Muscle patterns](../figures/extra/octopus_muscles.png)
#
# ## Do the settings carry over to a longer arm?
#
# The paper's website showed an arm with six compartments in place of four. We reuse the shorter arm's settings, without
# a new race. A mean far above its median shows that some runs fail altogether.
#
# ![The longer arm](../figures/extra/octopus_compartments_ablation.png)

# %%
performance({"octopus_compartments.compartments=6": "Longer arm"}, LENGTH)

# %% [markdown]
# ## The winning settings

# %%
winners({"octopus": "Octopus"})
