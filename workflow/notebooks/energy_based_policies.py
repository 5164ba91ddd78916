# %% [markdown]
# # Energy-based policies, and three ways to learn them
#
# This notebook explains [Heess, Silver and Teh (2012)](https://proceedings.mlr.press/v24/heess12a.html), with the
# paper's equation numbers, and then trains one of its learners. [The article](../article/article.pdf) has the results.

# %%
from IPython.display import display

from ebrl.replication.reading import finds, show, winner

summary = display(finds(), display_id=True)  # the last cell fills it in

# %% [markdown]
# ## The idea
#
# An agent sees a state $s$, draws an action $a$ from its *policy* $\pi(a; s)$, and is paid a reward $r$. Suppose that
# an action is a row of bits, such as one for each muscle. There are too many rows to give each its own probability.
# Drawing each bit on its own is cheap, but cannot say "either these muscles together, or those".
#
# A *restricted Boltzmann machine* (RBM) can. It adds binary *hidden units* $h$, each tied by weights to every bit of
# the state and of the action. One hidden unit can then switch a whole pattern on or off.

# %%
import gymnasium
import numpy as np
import pandas as pd

import ebrl
from ebrl.replication.diagrams import draw_rbm

draw_rbm()

# %% [markdown]
# The weights $W_s, W_a$ and the biases $b_s, b_a, b_h$ together make the parameters $\theta$. They give each
# combination a probability:
#
# $$\pi(a, h; s) \propto \exp\left(s^\top W_s h + a^\top W_a h + b_s^\top s + b_h^\top h + b_a^\top a\right) \tag{2}$$
#
# No hidden unit is tied to another, so each can be summed out on its own. What is left is the **free energy** $F$, a
# cost for each action. The lower it is, the likelier the action:
#
# $$F(s, a) = -b_s^\top s - b_a^\top a - \sum_i \log\left(1 + e^{s^\top W_{si} + a^\top W_{ai} + b_{hi}}\right),
# \qquad \pi(a; s) = \frac{e^{-F(s, a)}}{Z(s)} \tag{3}$$
#
# $F$ is cheap, and so is its gradient. We write $\phi(s, a) = -\nabla_\theta F(s, a)$, and call it the *features*. The
# normaliser $Z(s)$ is a sum over all actions, which every algorithm below avoids. Where there are too many actions to
# list, *Gibbs sampling* draws one by turns: $h$ given $a$, then $a$ given $h$.
#
# ## ESARSA: the free energy as a value
#
# An *action value* $Q(s, a)$ is the reward still to come, with later rewards shrunk by a *discount* $\gamma$ a step.
# ESARSA, which is due to Sallans and Hinton, takes $-F$ for $Q$. Its *TD error* $\delta$ is the gap between that value
# and what the next step suggests, and the rate $\beta$ says how far to close it:
#
# $$\delta = r - \gamma F(s', a') + F(s, a), \qquad \theta \leftarrow \theta + \beta\, \delta\, \phi(s, a) \tag{5}$$
#
# It acts with $\pi \propto e^{-F / T}$ (eq. 4), and lowers the *temperature* $T$ to explore less. The paper's doubt is
# that such learning can diverge when the value is not linear in $\theta$.
#
# ## Actor-critics: follow the natural gradient
#
# An *actor* changes $\theta$ to raise the average reward $J$, and a *critic* estimates which way that is. The plain
# gradient of $J$ depends on how the policy happens to be parameterised. The **natural gradient** does not: it is the
# direction that gains most for a given change in the actions' probabilities. With the *score*
# $\psi = \nabla_\theta \log \pi(a; s)$, it is
#
# $$\mathbb{E}\left[\psi \psi^\top\right]^{-1} \nabla_\theta J \tag{14}$$
#
# No matrix has to be inverted. If the critic fits $\psi^\top w$ to how much better than usual each action is, then $w$
# *is* the natural gradient (eq. 15), and the actor's step is
#
# $$\theta \leftarrow \theta + \beta\, w \tag{16}$$
#
# So there are **two rates**: $\alpha$ (`alpha`) for the critic and $\beta$ (`beta`) for the actor. The critic must keep
# up with the actor, so $\alpha$ is the larger. In [the thesis](thesis.ipynb) these letters mean other things.
#
# The obstacle is that the score holds a mean over all actions, $\psi(s, a) = \phi(s, a) - \mathbb{E}_{a'}\,\phi(s, a')$
# (eq. 19). The paper has two ways round it.
#
# **ENATDAC** samples that mean. It learns the average reward $\hat J$, and a state's value $f(s)^\top v$ from *state
# features* $f$, which are by default the mean of $\phi$ over sampled actions (eq. 21):
#
# $$\hat J \leftarrow \hat J + \alpha (r - \hat J), \qquad \delta = r - \hat J + f(s')^\top v - f(s)^\top v, \qquad
# v \leftarrow v + \alpha\, \delta\, f(s) \tag{18}$$
#
# It then estimates the score twice, as $\hat\psi'$ from $K$ extra actions and $\hat\psi''$ from $L$ others. The two are
# independent, so their product is right on average:
#
# $$w \leftarrow w + \alpha \left(\delta - \hat\psi'^\top w\right) \hat\psi'' \tag{20}$$
#
# **EQNAC** drops the mean, which is the same for all actions in a state. It learns $Q(s, a) = \phi(s, a)^\top w$, and
# needs no extra samples (Algorithm 4.2):
#
# $$\delta = r - \hat J + \phi(s', a')^\top w - \phi(s, a)^\top w, \qquad
# w \leftarrow w + \alpha\, \delta\, \phi(s, a)$$
#
# The fourth learner, **NN** or "the network", is ENATDAC's method on an ordinary neural network of the same size. It
# draws each bit of an action on its own.
#
# ## EQNAC at work
#
# Here are those equations in Python, with constant rates. The compiled version is `src/ebrl/learners/heess/eqnac.pyx`.


# %%
class PlainEQNAC(ebrl.Learner):
    class Settings(ebrl.Settings):
        alpha: float
        beta: float

    def setup(self):
        self.policy = self.rbm(hidden=1, init_scale=0.1)
        self.w, self.average_reward, self.next_action = np.zeros_like(self.policy.theta), 0.0, None

    def act(self, state):
        return self.policy.sample(state, 1)[0] if self.next_action is None else self.next_action

    def update(self, state, action, reward, next_state):
        alpha, beta = self.settings.alpha, self.settings.beta
        self.next_action = self.policy.sample(next_state, 1)[0]
        phi, next_phi = self.policy.features(state, action), self.policy.features(next_state, self.next_action)
        self.average_reward += alpha * (reward - self.average_reward)
        delta = reward - self.average_reward + next_phi @ self.w - phi @ self.w
        self.w += alpha * delta * phi
        self.policy.theta = self.policy.theta + beta * self.w


# %% [markdown]
# In the paper's first task the agent sees nothing, and two patterns of five bits are rewarded in turn. The best policy
# draws each of them half of the time. We train the class above and the network, at the rates that won for each, and
# list their likeliest actions.

# %%
rates = {name: winner("stochastic_1", "eqnac")[name] for name in ("alpha", "beta")}
policies = {
    "RBM": ebrl.train("stochastic_1", PlainEQNAC, steps=8000, evaluations=0, **rates).policies[0],
    "Network": ebrl.train("stochastic_1", "nn", evaluations=0, **winner("stochastic_1", "nn")).policies[0],
}
nothing, _ = gymnasium.make("ebrl/StochasticPolicy-v0").reset(seed=0)
patterns = ["".join(map(str, action)) for action in policies["RBM"].actions()]
chances = pd.DataFrame({name: policy.probabilities(nothing) for name, policy in policies.items()}, patterns)
likeliest = chances.loc[chances.sum(axis=1).nlargest(8).index]
show(likeliest.map("{:.2f}".format).reset_index(names="Action"))

# %% [markdown]
# One hidden unit is enough for an RBM to hold both patterns. They differ in three bits, and the best that the network
# can do is to toss a coin for each of those. That spreads it over eight patterns, of which six never pay.

# %%
rewarded = chances.loc[["11010", "10100"]].sum()
summary.update(
    finds(
        f"""On the paper's first task, an RBM that a short EQNAC in Python has trained draws a rewarded pattern
        {rewarded["RBM"]:.0%} of the time. A network with independent bits does so {rewarded["Network"]:.0%} of the
        time."""
    )
)
