# %% [markdown]
# # PGQ: off-policy control when the policy follows the values
#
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
from ebrl.replication.reading import answer, claims, performance, run_notice, say, show, table, winners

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
# PGQ's mean update is the way down, and GQ's is not. Whether that helps to control anything is another question.
#
# ## How we test it
#
# The thesis's text, its author's code and the mathematics differ in places. We run the tasks as the code does, since
# that produced the thesis's results. Each figure has one row at the learning rates that the thesis *states*, and one at
# rates *tuned* by our race. Claims are judged at the stated rates unless they say otherwise;
# [overview](overview.ipynb) explains the verdicts.

# %%
run_notice()

# %% [markdown]
# ## Baird's star
#
# The code *samples* each update, while the text describes *sweeps*, which average the update over all transitions.
# The largest action value, |Q|, is the true error, since every true value is zero.
#
# ![Fig. 4.1](../figures/lehnert_4_1.png)

# %%
STAR = {"baird_sampled_stated": "Stated, sampled", "baird_stated": "Stated, swept", "baird_sampled": "Tuned, sampled"}
performance(STAR, "mspbe")

# %%
performance(STAR, "max_abs_q")

# %% [markdown]
# Q-learning diverges, and both corrections stop that. But PGQ has no edge over GQ: at the stated rates its MSPBE is
# higher and its values are about as large. A tiny MSPBE also flatters both. It is weighted by the target policy, so it
# hardly sees the action that this policy avoids, and the largest value stays far from zero.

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
performance(
    {"mountain_car_author_stated": "Stated", "mountain_car_author": "Tuned"},
    "episode_length",
)

# %% [markdown]
# By episode 500, PGQ's mean and median are far apart at the stated rates. Some of its runs *lock up*: with finite
# weights, they stop reaching the goal for good. The thesis does not report this. It is no quirk of the author's version
# of the task, since it happens in the *textbook's* too ([docs/tasks.md](../docs/tasks.md) has the differences).
#
# ![Lock-up](../figures/extra/mountain_car_lockup.png)

# %%
locked = table("figure_data/mountain_car_lockup").query("series == 'final'").groupby("experiment").locked.mean()
say(f"""At the stated rates {locked.mountain_car_author_stated:.0%} of PGQ's runs have locked up by episode 500. That it
beats GQ by episode 150, in the ratio of their mean lengths, is {answer("lehnert_car_pgq_beats_gq")}.""")

# %% [markdown]
# The claims compare episode lengths at episode 150, the last that the thesis names. We chose that after seeing the
# lock-ups, and each claim's note gives the verdict at episode 500.
#
# Why do runs lock up? With features that pick out one cell, the entries of $\psi$ and of $\bar\psi'$ sum to 1, and
# those of $g$ and $h'$ to 0. At $\gamma = 1$ the updates above then keep $\sum \theta - (\alpha / \beta) \sum w$ at
# zero. The true values are negative and have $w = 0$, so they are out of reach. The smaller $\alpha / \beta$ is, the
# further $w$ must stray as the values fall.
#
# ![Lock-ups against the ratio of the rates](../figures/extra/lockups.png)

# %%
claims("_car_")

# %% [markdown]
# ## Acrobot
#
# A two-link arm, driven only at its elbow, must swing its tip above a line.
#
# ![Fig. 4.3](../figures/lehnert_4_3.png)
#
# The features say in which cell of a grid the arm is. The code's grid spans angles from zero upwards, so all negative
# angles share one cell, while the text describes a grid over the whole circle. The textbook's task has that grid too,
# and gives the goal the value zero.
#
# ![Textbook variants](../figures/extra/thesis_textbook.png)

# %%
ACROBOT = {
    "acrobot_author_stated": "Stated",
    "acrobot_described_grid": "Stated, on the text's grid",
    "acrobot_stated": "Stated, textbook",
    "acrobot_author": "Tuned",
}
performance(ACROBOT, "episode_length")

# %% [markdown]
# On the code's grid PGQ leads, and GQ gets worse as it trains, as the thesis says. On the grid that the text describes,
# PGQ still beats GQ, but no longer Q-learning. Tuning lifts GQ to Q-learning's level, with a tiny `beta`. PGQ's best
# setting then leads by more, though not all of its runners-up do.
#
# Two of the claims below are close calls. Q-learning's weights grow almost in a straight line, but slow a
# little. And GQ's values do grow faster than PGQ's, but by less than our margin: over these runs both look stable, and
# only Q-learning does not.

# %%
claims("acrobot|pgq_bounded")

# %% [markdown]
# ## Which differences between the algorithms matter?
#
# The tables above have three more learners. *PGQ as printed* is the thesis's Algorithm 9, which leaves $\rho$ off one
# term; the code has it. *Greedy-GQ* is GQ with a greedy target policy, which the thesis describes but does not run. And
# *Q-learning with max* looks ahead to the best action, as the thesis defines it.
#
# ![Rivals](../figures/extra/thesis_rivals.png)
#
# The missing $\rho$ matters little: PGQ as printed is close to PGQ, and a little worse on the Acrobot. The target
# policy matters more. Greedy-GQ ends with the smallest values on Baird's star, but both it and Q-learning with max are
# slower on the Acrobot than PGQ and the code's Q-learning.
#
# The table sets each printed formula that we can measure against the true gradient, on random problems. The sizes
# depend on how those are drawn; what counts is that the corrected update is exact to rounding, and the printed ones are
# not. Some may be slips in our copy of the text.

# %%
errata = table("errata")
errata = errata.assign(**{name: errata[name].map("{:.2g}".format) for name in ("median_error", "max_error")})
show(errata.rename(columns=lambda name: name.replace("_", " ").capitalize()))

# %% [markdown]
# ## The races
#
# A winner with a tiny `beta` is nearly Q-learning, and says that the correction does not help. A star marks a value
# past which nothing was tried. *Score* is the winner's mean on the seeds that chose it, and *Held out* on others: the
# largest |Q| on Baird's star, and elsewhere the episodes' length. *Wins* is how often it wins again when the seeds are
# resampled.

# %%
winners({"baird_sampled": "Baird's star", "mountain_car_author": "Mountain Car", "acrobot_author": "Acrobot"})
