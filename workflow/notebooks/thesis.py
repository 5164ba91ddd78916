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
from ebrl.plotting.diagrams import draw_star
from ebrl.report.reading import answer, claims, performance, result, run_notice, say, show, table, winners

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
