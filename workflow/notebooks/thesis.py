# %% [markdown]
# # PGQ: off-policy control when the policy follows the values
#
# Q-learning with linear features can diverge. GQ avoids that by descending the mean squared projected Bellman error
# (MSPBE), but it treats the target policy as fixed. In control that policy is a softmax of the very values being
# learned. Lehnert's PGQ adds the terms that this dependence puts into the gradient.
#
# The thesis's text, its author's code and the mathematics differ in places. We draw the figures as the code runs the
# tasks, since that is what produced the thesis's results. In particular its "Q-learning" is `q_rho`, which has a
# softmax target and importance sampling. Each figure has one row at the stated learning rates, and one at the rates
# that our sweep chose. Claims are judged at the stated rates unless they say otherwise.

# %%
from ebrl.report.reading import claims, performance, run_notice, show, table, winners

run_notice()

# %% [markdown]
# ## Baird's star
#
# No step pays anything, so all action values should go to zero. The features are built to make Q-learning diverge.
#
# ![Fig. 4.1](../figures/lehnert_4_1.png)

# %%
performance(["baird_sampled_stated", "baird_stated", "baird_sampled"], "mspbe")

# %% [markdown]
# At the stated rates Q-learning diverges and both gradient methods converge, as the thesis says. But PGQ's error ends
# above GQ's, not below. Our sweep adds a curiosity: with sampled updates at the largest rate on the grid, Q-learning's
# typical run does not diverge, while its expected sweep diverges faster than ever.

# %%
claims("baird")

# %% [markdown]
# ## Mountain Car
#
# An underpowered car must rock its way up a hill. The measure is the length of the training episodes, over the last
# tenth of a run.
#
# ![Fig. 4.2](../figures/lehnert_4_2.png)

# %%
performance(["mountain_car_author_stated", "mountain_car_author"], "episode_length")

# %% [markdown]
# PGQ's mean and median are far apart at the stated rates. Some of its runs *lock up*: with finite weights, they stop
# reaching the goal for good. The thesis does not report this.
#
# ![Lock-up](../figures/extra/mountain_car_lockup.png)

# %%
finals = table("figure_data/mountain_car_lockup").query("series == 'final'")
locked = finals.groupby("experiment", sort=False).locked.mean()
show(locked.map("{:.0%}".format).reset_index(name="runs that lock up"))

# %% [markdown]
# The rates explain more than the algorithms do. At those that our sweep chose, with a larger `alpha` and a much smaller
# `beta`, the three algorithms end alike, and GQ no longer gets worse. The thesis gives no length for this experiment;
# in our runs PGQ is well ahead of GQ until the lock-ups begin, so a shorter run would favour it.

# %%
claims("_car_")

# %% [markdown]
# ## Acrobot
#
# A two-link arm, driven only at its elbow, must swing its tip above a line.
#
# ![Fig. 4.3](../figures/lehnert_4_3.png)
#
# The author's feature grid spans angles from zero upwards, so all negative angles share one bin. The text describes a
# grid over the whole circle, and that is our textbook variant.
#
# ![Textbook variants](../figures/extra/thesis_textbook.png)

# %%
performance(["acrobot_author_stated", "acrobot_stated", "acrobot_author", "acrobot"], "episode_length")

# %% [markdown]
# On the author's grid the thesis's ranking appears, and PGQ still leads when every algorithm is tuned. On the grid that
# the text describes, at the stated rates, PGQ and Q-learning are about level.

# %%
claims("acrobot|pgq_bounded")

# %% [markdown]
# ## Which differences matter?
#
# Algorithm 9 as printed leaves an importance ratio off one term; the code has it. Greedy-GQ is the obvious rival, which
# the thesis describes but does not run. And `q_max` is Q-learning as the thesis defines it.
#
# ![Rivals](../figures/extra/thesis_rivals.png)
#
# On the Acrobot at the stated rates, the printed update is somewhat worse than the corrected one, and `q_max` is
# clearly worse than `q_rho`. Greedy-GQ has the lowest error on Baird's star at the stated rates, but trails PGQ on the
# Acrobot. Once rates are tuned, the missing ratio makes little difference.
#
# The table sets each printed formula that we can measure against the true gradient, on random MDPs. The sizes depend on
# how those are drawn; what counts is that the corrected update is exact to rounding, and the printed ones are not. Some
# may be slips in our copy of the text.

# %%
errata = table("errata")
show(errata.assign(**{name: errata[name].map("{:.2g}".format) for name in ("median_error", "max_error")}))

# %% [markdown]
# ## The sweeps
#
# At `beta` 0 the auxiliary weights stay at zero, and GQ and PGQ are both `q_rho`. A winner with a tiny `beta` thus says
# that the gradient correction does not help.

# %%
winners(["baird_sampled", "mountain_car_author", "acrobot_author"])
