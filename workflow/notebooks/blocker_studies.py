# %% [markdown]
# # The blocker task, varied
#
# [Heess, Silver and Teh (2012)](https://proceedings.mlr.press/v24/heess12a.html) mention some experiments on the
# blocker without showing them, and leave out some details of the task. Each study here changes one thing from the main
# experiment of [finite_tasks](finite_tasks.ipynb). It keeps that experiment's settings, unless the change alters the
# scale of a learning rate: then it has a small race of its own. [energy_based_policies](energy_based_policies.ipynb)
# explains the learners.

# %%
from ebrl.replication.reading import answer, claims, performance, reference, result, run_notice, say, winners

REWARD = "reward_per_step"
run_notice()

# %% [markdown]
# ## Do the critic's state features matter?
#
# ENATDAC's critic needs features of the state. The paper takes them from the RBM itself, and finds only large, well
# scaled sets of random binary features as good. It does not say how those are drawn. Each of ours sees a random share
# of the state (`feature_view`), so that similar states share features, and is multiplied by `feature_scale`.
#
# ![State features](../figures/extra/blocker_features.png)

# %%
FEATURES = {
    "blocker_features_raw": "The raw state",
    "blocker_features_random_400": "Few random features",
    "blocker_features_random_1000": "Many random features",
}
performance({"blocker": "The RBM's features"} | FEATURES, REWARD)

# %% [markdown]
# Yes, and in the way that the paper reports. Many random features do as well as the RBM's, and few do worse. With the
# raw state the typical run ends only a little lower, but some runs fail altogether.

# %%
claims("features")

# %%
winners(FEATURES)

# %% [markdown]
# ## How many samples does ENATDAC need?
#
# It estimates the policy's score twice, from K and from L extra actions, which should be independent. The main
# experiment has one of each.
#
# ![Samples](../figures/extra/blocker_samples.png)

# %%
SAMPLES = {"blocker_samples_5": "Five samples", "blocker_samples_reused": "One sample, reused"}
performance({"blocker": "Main experiment"} | SAMPLES, REWARD)

# %%
say(f"""By the change in reward per step, that one sample is enough is {answer("heess_one_sample")}, and that reusing
it changes nothing is {answer("heess_reused_samples")}.""")

# %%
claims("one_sample|reused_samples|eqnac_cheaper")

# %% [markdown]
# ## Does it matter how an episode ends?
#
# The paper's algorithms are written for a task that never ends. We give the end of a game the value zero, whether by a
# win or by the step limit, and start the estimate of the average reward at the cost of a step. Here are alternatives.
#
# ![Episode ends](../figures/extra/blocker_episode_ends_ablation.png)

# %%
ENDS = {
    "blocker": "Main experiment",
    "blocker_episode_ends.bootstrap_reset=true": "Values run on into the next game",
    "blocker_episode_ends.bootstrap_truncation=true": "The step limit is no ending",
    "blocker_episode_ends.initial_average_reward=0": "The average reward starts at zero",
}
performance(ENDS, REWARD)

# %% [markdown]
# Yes, at these settings. EQNAC fails under each alternative, and ESARSA under both that apply to it. ENATDAC and the
# network suffer when values run on into the next game, and ENATDAC fails when the average starts at zero. Rates tuned
# for an alternative might do better, so this shows that the detail matters, and not that only our choice works.
#
# ## Ours, not the paper's: can anything get past fixed roles?
#
# A policy that beats the best fixed-role one must hand out roles according to where the agents start. We give ENATDAC
# one aid at a time, and then try [`eppo`](../docs/eppo.md), our own learner.
#
# ![Beyond fixed roles](../figures/extra/blocker_beyond_ablation.png)

# %%
AIDS = {
    "blocker_beyond.hidden=32": "More hidden units",
    "blocker_beyond.forgetting=0.01": "Slow forgetting in the natural gradient",
    "blocker_beyond.forgetting=0.1": "Fast forgetting in the natural gradient",
    "blocker_beyond.entropy_bonus=0.003": "A small bonus for acting at random",
    "blocker_beyond.entropy_bonus=0.03": "A large bonus for acting at random",
    "blocker_beyond.trace_decay=0.5": "Credit for earlier actions (a trace)",
}
performance(AIDS | {"eppo_blocker_400k": "As many steps", "eppo_blocker": "A longer run"}, REWARD)

# %%
plateau, optimum = reference("blocker"), result("blocker", "enatdac", REWARD, "optimum")
best = max(AIDS, key=lambda name: result(name, "enatdac", REWARD, "median"))
aided, own = result(best, "enatdac", REWARD, "median"), result("eppo_blocker_400k", "eppo", REWARD, "median")
say(f"""Fixed roles earn at most {plateau:.3f}, and the optimum is {optimum:.3f}. With the best of the aids,
{AIDS[best].lower()}, the median run earns {aided:.3f}. In as many steps, that of `eppo` earns {own:.3f}.""")

# %% [markdown]
# So none of the aids gets ENATDAC past fixed roles, and `eppo` does. It does so without hidden units too: what helps is
# its neural actor and critic and its way of learning, and not the RBM.
#
# ![eppo beside the paper's learners](../figures/extra/eppo_comparison.png)
