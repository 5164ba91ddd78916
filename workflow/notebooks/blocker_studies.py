# %% [markdown]
# # The blocker task, varied

# %%
from ebrl.replication.reading import claims, effect, finds, listed, number, performance, reference, result, verdict

REWARD = "reward_per_step"
ENDS = {
    "blocker_episode_ends.bootstrap_reset=true": "Letting values run on into the next game",
    "blocker_episode_ends.bootstrap_truncation=true": "Treating the step limit as no ending",
    "blocker_episode_ends.initial_average_reward=0": "Starting the average reward at zero",
}
AIDS = {
    "blocker_beyond.hidden=32": "More hidden units",
    "blocker_beyond.forgetting=0.01": "Slow forgetting in the natural gradient",
    "blocker_beyond.forgetting=0.1": "Fast forgetting in the natural gradient",
    "blocker_beyond.entropy_bonus=0.003": "A small bonus for acting at random",
    "blocker_beyond.entropy_bonus=0.03": "A large bonus for acting at random",
    "blocker_beyond.trace_decay=0.5": "Credit for earlier actions",
}
plateau = reference("blocker")
beyond = [aid.lower() for name, aid in AIDS.items() if result(name, "enatdac", REWARD, "ci_low") > plateau]
finds(
    *map(verdict, ("heess_features_matter", "heess_one_sample", "heess_reused_samples")),
    *(f"{change} {effect('blocker_episode_ends', name, REWARD)}." for name, change in ENDS.items()),
    f"""Agents with fixed roles earn at most {number(plateau)} per step. ENATDAC gets clearly past that with
    {listed(beyond) if beyond else "none of our aids"}.""",
    f"Our own learner, EPPO, earns {number(result('eppo_blocker_400k', 'eppo', REWARD))} in as many steps.",
)

# %% [markdown]
# Heess, Silver and Teh (2012) mention some experiments on the blocker task without showing them, and leave out some of
# its details. Each study here changes one thing from the main experiment of [the article](../article/article.pdf). It
# keeps that experiment's settings, unless the change alters the scale of a learning rate: then it has a small race of
# its own. [overview](overview.ipynb) explains the tables.
#
# ## Do the critic's state features matter?
#
# ENATDAC's critic needs features of the state. The paper takes them from the RBM itself, and finds only large, well
# scaled sets of random binary features as good. It does not say how those are drawn. Each of ours sees a random share
# of the state, so that similar states share features. A race picks that share, and the features' scale.
#
# ![State features](../figures/extra/blocker_features.png)

# %%
claims("features")

# %% [markdown]
# ## How many samples does ENATDAC need?
#
# It estimates the policy's score twice, from K and from L further actions, which should be independent. The main
# experiment has one of each.
#
# ![Samples](../figures/extra/blocker_samples.png)

# %%
claims("one_sample|reused_samples|eqnac_cheaper")

# %% [markdown]
# ## Does it matter how an episode ends?
#
# The paper's algorithms are written for a task that never ends. We give the end of a game the value zero, whether by a
# win or by the step limit, and start the estimate of the average reward at the cost of a step. The alternatives run at
# the same settings. Rates tuned for one of them might do better, so a loss here does not show that only our choice
# works.
#
# ![Episode ends](../figures/extra/blocker_episode_ends_ablation.png)

# %%
performance({"blocker_episode_ends": "Our choice"} | ENDS, REWARD)

# %% [markdown]
# ## Ours, not the paper's: can anything get past fixed roles?
#
# With *fixed roles*, the agents end every game in the same order from left to right. To do better, a policy must hand
# out the roles according to where the agents start. We give ENATDAC one aid at a time, and then try
# [EPPO](../docs/eppo.md).
#
# ![Beyond fixed roles](../figures/extra/blocker_beyond_ablation.png)
#
# ![EPPO beside the paper's learners](../figures/extra/eppo_comparison.png)

# %%
EPPO = {"eppo_blocker_400k": "As many steps", "eppo_blocker_400k.hidden=0": "No hidden units", "eppo_blocker": "Longer"}
performance({"blocker_beyond": "No aid"} | AIDS | EPPO, REWARD)
