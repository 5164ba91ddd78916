# %% [markdown]
# # Which claims hold?

# %%
from ebrl.replication.reading import VERDICTS, finds, show, table, tally, verdict

every = table("claims")
main = every[every.main]
finds(
    f"The verdicts on the {len(main)} main claims of the two works are: {tally(main)}.",
    *map(verdict, main.id[main.verdict != "replicated"]),
)

# %% [markdown]
# `ebrl` repeats the experiments of [Heess, Silver and Teh (2012)](https://proceedings.mlr.press/v24/heess12a.html),
# which we call the paper, and of Lehnert's thesis (2016). **Read [the article](../article/article.pdf) first:** it
# explains both works, our method and the main results. The notebooks add what it has no room for.
#
# | notebook | what it adds |
# |---|---|
# | [energy_based_policies](energy_based_policies.ipynb) | the paper's equations, and one of its learners in Python |
# | [finite_tasks](finite_tasks.ipynb) | the stochastic tasks, the grid world and the blocker task in detail |
# | [octopus](octopus.ipynb) | what the octopus arm learns, and controls for its sampler and its length |
# | [blocker_studies](blocker_studies.ipynb) | what the paper leaves out, and our attempts to do better |
# | [thesis](thesis.ipynb) | the thesis's equations, a check of its gradient, and other variants of its experiments |
# | [tutorial](tutorial.ipynb) | how to use the library on your own task |
#
# ## All verdicts
#
# Claims differ in weight and share runs, so their count says less than the main claims do.
# [claims.md](../paper_tables/claims.md) lists each one, and [docs/claims.md](../docs/claims.md) says how it is judged.

# %%
work = every.source.str.partition(",")[0].rename("Work")
kind = every.main.map({True: "main", False: "other"}).rename("Claims")
counts = every.groupby([work, kind]).verdict.value_counts().unstack(fill_value=0)
show(counts.reindex(columns=VERDICTS, fill_value=0).rename(columns=str.capitalize).reset_index())

# %% [markdown]
# ## Reading the other notebooks
#
# For each task and algorithm, a *race* among many settings leaves a few *finalists*, the best of which is the *winner*.
# The claims and the two works' figures use the runs of all finalists. Tables of performance use the winner's runs
# alone, so their means differ a little from the article's. Brackets hold 95% intervals. We say that a change *harms* or
# *helps* a learner only if the intervals with it and without it do not overlap.
#
# In a table of winners, a star marks a value past which nothing was tried. *Score* is the winner's mean on the seeds
# that chose it, which flatters it, and *Held out* is its mean on others. *Wins* is how often it wins again when the
# seeds are resampled. [docs/parameters.md](../docs/parameters.md) explains the settings.
