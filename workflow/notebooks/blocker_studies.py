# %% [markdown]
# # The blocker task, varied
#
# The paper mentions some experiments on the blocker without showing them, and leaves out some details of the task. Each
# study here changes one thing from the main experiment ([finite_tasks](finite_tasks.ipynb)), and then sweeps again
# around the main winner, so that no variant runs at another's settings.

# %%
import pandas as pd

from ebrl.report.published import BLOCKER_FINAL
from ebrl.report.reading import claims, performance, reference, result, run_notice, say, show, winners

run_notice()

# %% [markdown]
# ## The critic's state features
#
# ENATDAC's critic needs features of the state. The paper takes them from the RBM itself, and finds only large, well
# scaled sets of random binary features as good. It does not say how those are drawn. Our sweep may give every state an
# independent random vector (`feature_view` 1), or let each feature see a random part of the state, so that similar
# states share features.
#
# ![State features](../figures/extra/blocker_features.png)

# %%
FEATURES = ["blocker_features_raw", "blocker_features_random_400", "blocker_features_random_1000"]
performance(["blocker", *FEATURES], "reward_per_step")

# %%
winners(FEATURES)

# %% [markdown]
# The paper's picture appears: the raw state and the smaller random set do worse, and the larger set does about as well
# as the energy-based features. That holds only if similar states share features. With an independent vector for every
# state, no setting came near the others (see `paper_tables/extra/sweep_scores.csv`).

# %%
claims("features")

# %% [markdown]
# ## Samples
#
# ENATDAC estimates the policy's score twice, from K and from L extra actions, which should be independent.
#
# ![Samples](../figures/extra/blocker_samples.png)

# %%
performance(["blocker", "blocker_samples_5", "blocker_samples_reused"], "reward_per_step")

# %% [markdown]
# More samples add nothing to the final policy. With reused samples the typical run is as good as with independent ones,
# but many runs fail, and that decides the verdict. Its sweep chose rates close to those at which learning breaks down,
# so the failures may be those of the setting rather than of reuse.

# %%
claims("one_sample|reused_samples|eqnac_cheaper")

# %% [markdown]
# ## Which task did the paper run?
#
# We try one other start (the agents in order from left to right), two other rules for the blockers
# ([docs/tasks.md](../docs/tasks.md)), and one other measure (each episode's own reward per step, averaged).
#
# ![Readings](../figures/extra/blocker_readings.png)
#
# The table sets each reading's means beside the paper's final values, which are a second-hand reading of its figure
# (from the repository `Louiii/DPPsForRL`).

# %%
READINGS = {
    "blocker": "reward_per_step",
    "blocker_per_episode": "mean_episode_reward_per_step",
    "blocker_sorted_starts": "reward_per_step",
    "blocker_rule_adjacent": "reward_per_step",
    "blocker_rule_farthest": "reward_per_step",
}
means = pd.DataFrame(
    {name: {each: result(name, each, metric) for each in BLOCKER_FINAL} for name, metric in READINGS.items()}
).T
distance = (means - pd.Series(BLOCKER_FINAL)).abs().mean(axis=1)
means["mean distance from the paper"] = distance
means["best fixed roles"] = [reference(name, metric) for name, metric in READINGS.items()]
means["optimum"] = [result(name, "enatdac", metric, "optimum") for name, metric in READINGS.items()]
means.loc["the paper"] = BLOCKER_FINAL
show(means.map("{:.3f}".format, na_action="ignore").fillna("").reset_index(names="reading"))

# %%
say(f"The nearest reading is `{distance.idxmin()}`, at a mean distance of {distance.min():.3f} per step.")

# %% [markdown]
# Two readings come close. Averaging each episode's own reward per step moves all four algorithms near the paper's
# values. The `adjacent` rule matches the three RBM learners better still, with ESARSA last as in the paper, but puts
# the network far ahead of them. No reading puts the network clearly behind the actor-critics, as the paper does. Sorted
# starts remove the need to swap roles: the actor-critics then reach the optimum, which the paper's did not. We tried
# several readings and compared them afterwards, so a match is weak evidence, and the main experiment keeps the reading
# that we chose first.
#
# ## Episode ends, and the first guess at the average reward
#
# The paper's algorithms are written for a task that never ends. We give the end of a game the value zero, whether by a
# win or by the step limit, and start the average reward at the cost of a step. Here are the alternatives.
#
# ![Episode ends](../figures/extra/blocker_episode_ends.png)

# %%
ENDS = ["blocker", "blocker_bootstrap_reset", "blocker_bootstrap_truncation", "blocker_average_from_zero"]
performance(ENDS, "reward_per_step")

# %% [markdown]
# The first guess hardly matters once the rates are tuned for it. Episode ends matter a great deal to the two algorithms
# that learn action values: both alternatives cripple EQNAC and ESARSA. A different choice here could produce a ranking
# by itself.
#
# ## Ours, not the paper's: can anything get past fixed roles?
#
# A policy that beats the best fixed-role one must hand out roles according to where the agents start. We give ENATDAC
# one aid at a time: more hidden units, forgetting in its natural gradient, an entropy bonus, or an eligibility trace.
#
# ![Beyond fixed roles](../figures/extra/blocker_beyond.png)

# %%
BEYOND = ["blocker_more_hidden", "blocker_forgetting", "blocker_entropy", "blocker_traces"]
performance(BEYOND, "reward_per_step")

# %%
best = max(BEYOND, key=lambda name: result(name, "enatdac", "reward_per_step"))
reached, plateau = result(best, "enatdac", "reward_per_step"), reference("blocker")
optimum = result("blocker", "enatdac", "reward_per_step", "optimum")
say(f"""The best of them is `{best}`, with a mean of {reached:.3f}. Fixed roles earn at most {plateau:.3f}, and the
optimum is {optimum:.3f}: it closes {(reached - plateau) / (optimum - plateau):.0%} of that gap.""")

# %% [markdown]
# This is mostly a failure. The eligibility trace lifts the typical run a little past fixed roles, and single runs with
# it or with more hidden units get further, but nothing comes near the optimum. The entropy bonus and forgetting leave
# the typical run where it was. The plain network of the main experiment gets about as far as the trace does.

# %%
winners(BEYOND)
