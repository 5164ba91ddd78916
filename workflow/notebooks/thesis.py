# %% [markdown]
# # PGQ: off-policy control when the policy follows the values

# %%
from ebrl.replication.reading import claims, finds, number, performance, ranking, show, table, tally, winners

LENGTH = "episode_length"
errata = table("errata")
error = errata.set_index("where").median_error.map(number)
locked = table("figure_data/mountain_car_lockup").query("series == 'final'").groupby("experiment").locked
locked = locked.agg(lambda runs: f"{runs.sum():.0f} of {len(runs)}")
finds(
    f"""PGQ's mean update differs from the true gradient by a median relative error of
    {error["Algorithm 9, corrected"]}, and the algorithm as printed by {error["Algorithm 9"]}.""",
    f"The verdicts on the thesis's claims are: {tally('lehnert')}.",
    f"""At the stated rates, {locked.mountain_car_author_stated} runs of PGQ lock up on the author's Mountain Car,
    and {locked.mountain_car_stated} on the textbook's. The article counts more runs of the former.""",
    f"On the Acrobot with the text's features, the episodes' lengths rank {ranking('acrobot_described_grid', LENGTH)}.",
)

# %% [markdown]
# This notebook explains Lehnert's thesis *Off-Policy Control under Changing Behaviour* (McGill University, 2016), with
# its equation numbers, and then tests it. A [shorter paper](https://arxiv.org/abs/1512.04105) has the algorithm, and
# the author published [his code](https://github.com/lucaslehnert/pgq).
#
# ## The idea
#
# An *action value* $Q(s, a)$ is the reward still to come after action $a$ in state $s$, with later rewards shrunk by a
# *discount* $\gamma$ a step. Here it is linear, $Q(s, a) = \theta^\top \psi(s, a)$, with fixed *features* $\psi$ and
# learned weights $\theta$. Learning is *off-policy*: the agent explores with a *behaviour* policy $b$, but wants the
# values of a greedier *target* policy $\pi$. Both prefer high values, in proportion to $e^{Q / \tau}$ (eq. 2.25), and
# differ in their *temperature* $\tau$. Each step is weighted by $\rho = \pi(a \mid s) / b(a \mid s)$ to make up
# for that.
#
# **Q-learning**, as the author's code runs it, moves a value towards what the next step suggests. The gap is the *TD
# error* $\delta$, and $\bar\psi'$ is the target policy's mean of the next state's features:
#
# $$\delta = r + \gamma\, \theta^\top \bar\psi' - \theta^\top \psi, \qquad
# \theta \leftarrow \theta + \alpha \rho\, \delta\, \psi$$
#
# That is the gradient of nothing, and it can diverge. *Baird's star* is the classic case. No step pays anything, so
# every true value is zero. But all states share the weight $\theta_0$, and the centre has it twice. Raising an outer
# state towards the centre's value raises the centre by more, and the chase never ends.

# %%
import numpy as np
import pandas as pd

from ebrl import exact
from ebrl.replication.diagrams import draw_star

draw_star()

# %% [markdown]
# ## The updates
#
# The cure is to descend a real error. The **MSPBE**, or mean squared projected Bellman error, is the squared distance
# from $Q$ to its one-step look-ahead $TQ$, once that is projected by $\Pi$ onto what the features can express:
#
# $$\mathrm{MSPBE}(\theta) = \lVert Q - \Pi\, T Q \rVert_D^2 \tag{3.1}$$
#
# $D$ weights each state and action by how often the target policy takes it. The gradient holds a product of means,
# which one step cannot sample. So a second vector $w$ learns to predict the TD error, as $u = \psi^\top w$:
#
# $$w \leftarrow w + \beta \rho\, (\delta - u)\, \psi \tag{3.17}$$
#
# There are thus **two rates**: $\alpha$ (`alpha`) for the values and $\beta$ (`beta`) for this helper. In
# [the paper on energy-based policies](energy_based_policies.ipynb), $\beta$ is the rate of the policy instead.
#
# **GQ** adds one correction to Q-learning, and descends the MSPBE as if $\pi$ stood still (Algorithm 5):
#
# $$\theta \leftarrow \theta + \alpha \rho \left[\delta\, \psi - \gamma\, u\, \bar\psi'\right]$$
#
# But $\pi$ is made from $\theta$, and moves with it. **PGQ** adds the terms that this puts into the gradient. With the
# score $g = \nabla_\theta \log \pi(a \mid s)$, and the next state's
# $h' = \sum_{a'} Q(s', a')\, \nabla_\theta \pi(a' \mid s')$:
#
# $$\theta \leftarrow \theta + \alpha \rho \left[\delta\, \psi - \gamma\, u\, \bar\psi'
# - \gamma\, u\, h' + u \left(\tfrac{u}{2} - \delta\right) g\right] \tag{3.15, 3.18}$$
#
# At $\beta = 0$, $u$ stays zero and both are Q-learning.
#
# ## PGQ at work
#
# Is that really the gradient? We average both updates over every transition of a small random problem, and set them
# beside the MSPBE's slope, measured by nudging each weight.

# %%
rng, gamma, tau = np.random.default_rng(0), 0.9, 0.5
mdp = exact.random_mdp(rng, states=5, actions=3, gamma=gamma)
psi, theta, d = rng.standard_normal((5, 3, 4)), rng.standard_normal(4), np.full(5, 1 / 5)

q = psi @ theta
pi, w = exact.boltzmann(q, tau), exact.auxiliary_weights(mdp, psi, theta, d, tau)
mean_psi = np.einsum("sa,san->sn", pi, psi)
g = (psi - mean_psi[:, None]) / tau
h = np.einsum("sa,sa,san->sn", pi, q, g)

gq, added = np.zeros(4), np.zeros(4)
for s, a, t in np.ndindex(5, 3, 5):  # from state s, by action a, to state t
    chance = d[s] * pi[s, a] * mdp.transitions[s, a, t]
    delta, u = mdp.rewards[s, a, t] + gamma * theta @ mean_psi[t] - q[s, a], psi[s, a] @ w
    gq += chance * (delta * psi[s, a] - gamma * u * mean_psi[t])
    added += chance * (-gamma * u * h[t] + u * (u / 2 - delta) * g[s, a])

errors = [[exact.mspbe(mdp, psi, theta + sign * nudge, d, tau) for sign in (1, -1)] for nudge in 1e-6 * np.eye(4)]
slopes = np.array([(above - below) / 2e-6 for above, below in errors])
steps = pd.DataFrame({"Minus half the slope": -slopes / 2, "PGQ's mean update": gq + added, "GQ's": gq})
show(steps.map("{:.4f}".format).reset_index(names="Weight"))

# %% [markdown]
# PGQ's mean update is the way down, and GQ's is not. The next table measures each printed formula of the thesis that we
# can against its true value, on random problems. The sizes depend on how those are drawn, so read them as orders of
# magnitude. Some of the faults may be slips in our copy of the text.

# %%
errors_by_formula = errata.assign(median_error=errata.median_error.map(number)).drop(columns=["mdps", "max_error"])
show(errors_by_formula.set_axis(["Formula", "Fault", "Compared with", "Median relative error"], axis=1))

# %% [markdown]
# ## The claims
#
# [The article](../article/article.pdf) has the thesis's three figures, and explains PGQ's lock-ups on Mountain Car.
# Claims are judged at the rates that the thesis states, unless they say otherwise. [overview](overview.ipynb) explains
# the tables.

# %%
claims("lehnert")

# %% [markdown]
# ## Other versions of the tasks
#
# We run the control tasks as the author's code does, since that produced the thesis's results. The *textbook's*
# versions give the goal the value zero, among [other differences](../docs/tasks.md). On the Acrobot, the code's grid of
# features puts all negative angles into one cell, while the thesis's text and the textbook cover the whole circle.
#
# ![Textbook variants](../figures/extra/thesis_textbook.png)
#
# A run has *locked up* if it has all but stopped reaching the goal, although its weights are finite.
#
# ![Lock-ups](../figures/extra/mountain_car_lockup.png)
#
# ## Other learners
#
# *PGQ as printed* is the thesis's Algorithm 9, which leaves $\rho$ off one term. *Greedy-GQ* is GQ with a greedy target
# policy, which the thesis describes but does not run. *Q-learning with max* looks ahead to the best action, as the
# thesis defines it.
#
# ![Rivals](../figures/extra/thesis_rivals.png)

# %%
performance({"mountain_car_author_stated": "Mountain Car", "acrobot_author_stated": "Acrobot"}, LENGTH)

# %% [markdown]
# ## The winning settings
#
# A winner with a tiny `beta` is nearly Q-learning. The score is the largest action value on Baird's star, and elsewhere
# the length of an episode.

# %%
winners({"baird_sampled": "Baird's star", "mountain_car_author": "Mountain Car", "acrobot_author": "Acrobot"})
