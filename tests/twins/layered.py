"""The policies and learners of Heess, Silver and Teh (2012), on flat vectors. Equation numbers are theirs."""

from itertools import product

import numpy as np
from gymnasium import spaces
from scipy.special import expit, softmax


def unit_groups(space):
    """For each action variable, the unit patterns that it can take, as rows."""
    if isinstance(space, spaces.Tuple):
        return [group for part in space for group in unit_groups(part)]
    if isinstance(space, spaces.MultiBinary):
        return [np.array([[0.0], [1.0]])] * space.n
    return [np.eye(n) for n in np.ravel(space.n if isinstance(space, spaces.Discrete) else space.nvec)]


def all_actions(space):
    return np.array([np.concatenate(patterns) for patterns in product(*unit_groups(space))])


class Layers:
    def __init__(self, inputs, action_space, hidden):
        self.actions, self.hidden = all_actions(action_space), hidden
        units = self.actions.shape[1]
        sizes = [inputs * hidden, units * hidden, hidden, units, inputs]
        self.size, self._ends = sum(sizes), np.cumsum(sizes[:-1])

    def split(self, theta):
        w_s, w_a, *biases = np.split(np.asarray(theta, float), self._ends)
        return w_s.reshape(-1, self.hidden), w_a.reshape(-1, self.hidden), *biases

    def number(self, actions):
        """The row of `self.actions` that each flat action is."""
        code = 2.0 ** np.arange(self.actions.shape[1])
        order = np.argsort(self.actions @ code)
        numbers = order[np.searchsorted((self.actions @ code)[order], actions @ code)]
        assert np.array_equal(self.actions[numbers], actions)
        return numbers

    @staticmethod
    def products(s, a, h):
        return np.concatenate([np.outer(s, h).ravel(), np.outer(a, h).ravel(), h, a, s])


class RBM(Layers):
    def free_energy(self, theta, s, a):
        """Eq. 3, for one action or for rows of them."""
        w_s, w_a, b_h, b_a, b_s = self.split(theta)
        return -s @ b_s - a @ b_a - np.logaddexp(0, s @ w_s + a @ w_a + b_h).sum(axis=-1)

    def probabilities(self, theta, s, temperature=1):
        """Eq. 4."""
        return softmax(-self.free_energy(theta, s, self.actions) / temperature)

    def tempered_joint(self, theta, s, temperature):
        """Eq. 2 with its energy divided by the temperature, summed over every hidden state."""
        w_s, w_a, b_h, b_a, _ = self.split(theta)
        hidden = np.array(list(product([0, 1], repeat=self.hidden)))
        energy = -(s @ w_s + self.actions @ w_a + b_h) @ hidden.T - (self.actions @ b_a)[:, None]
        return softmax(-energy / temperature).sum(axis=1)

    def phi(self, theta, s, a):
        w_s, w_a, b_h, _, _ = self.split(theta)
        return self.products(s, a, expit(s @ w_s + a @ w_a + b_h))

    def mean_phi(self, theta, s, actions):
        return np.mean([self.phi(theta, s, a) for a in actions], axis=0)


class Network(Layers):
    def forward(self, theta, s):
        """Eqs. 23 to 25: the hidden units, and the probability of every joint action."""
        w_s, w_a, b_h, b_a, _ = self.split(theta)
        h = expit(s @ w_s + b_h)
        return h, softmax(self.actions @ (w_a @ h + b_a))

    def probabilities(self, theta, s):
        return self.forward(theta, s)[1]

    def score(self, theta, s, a):
        h, p = self.forward(theta, s)
        error = a - p @ self.actions
        back = h * (1 - h) * (error @ self.split(theta)[1])
        return np.concatenate([np.outer(s, back).ravel(), np.outer(error, h).ravel(), back, error, 0 * s])

    def state_features(self, theta, s):
        h, p = self.forward(theta, s)
        return self.products(s, p @ self.actions, h)


class Learner:
    """Is told its draws. A visit is an input and the actions drawn at it; None is an ending of value 0."""

    def __init__(self, model, theta, settings, is_real):
        self.model, self.theta, self.settings = model, theta.astype(float), settings
        self.is_real, self.observed, self.t = is_real, [], 0

    def visit(self, s, draws):
        if self.settings.scale_inputs:
            self.observed.append(s)
            standard = (s - np.mean(self.observed, axis=0)) / np.sqrt(np.var(self.observed, axis=0) + 1e-8)
            s = np.where(self.is_real, standard.clip(-5, 5), s)
        return s, draws

    def begin(self, s, draws):
        self.now = self.visit(s, draws)

    def step(self, reward, s, draws):
        after = None if s is None else self.visit(s, draws)
        self.update(reward, after)
        self.now, self.t = after, self.t + 1

    @property
    def slowdown(self):
        return 1 + self.t / (self.settings.decay_steps or np.inf)


class ESARSA(Learner):
    def update(self, reward, after):
        """Eq. 5."""
        s, (a,) = self.now
        next_q = -self.model.free_energy(self.theta, after[0], after[1][0]) if after else 0
        delta = reward + self.settings.gamma * next_q + self.model.free_energy(self.theta, s, a)
        self.theta += self.settings.beta / self.slowdown * delta * self.model.phi(self.theta, s, a)


class ActorCritic(Learner):
    def __init__(self, model, theta, settings, is_real):
        super().__init__(model, theta, settings, is_real)
        self.w, self.v, self.squares, self.returns = np.zeros(model.size), 0, [], []
        self.average = settings.initial_average_reward if settings.average_reward else 0

    def begin(self, s, draws):
        super().begin(s, draws)
        self.running_return, self.trace = 0, 0

    def alpha(self, f):
        self.squares.append(f @ f)  # the running mean is the plain mean for the first 1000 steps
        norm = max(1, f @ f, np.mean(self.squares)) if self.settings.normalise_alpha else 1
        return self.settings.alpha * self.slowdown ** (-2 / 3) / norm

    def excess(self, reward, alpha):
        if self.settings.scale_rewards:
            self.running_return = self.settings.gamma * self.running_return + reward
            self.returns.append(self.running_return)
            reward = np.clip(reward / np.sqrt(np.var(self.returns) + 1 / len(self.returns)), -10, 10)
        if self.settings.average_reward:
            self.average += alpha * (reward - self.average)
        return reward - self.average

    def learn_value(self, reward, after):
        """Eq. 18. Gives alpha and delta."""
        f = self.state_features(*self.now)
        f_next = self.state_features(*after) if after else 0 * f
        alpha = self.alpha(f)
        delta = self.excess(reward, alpha) + np.sum((self.settings.gamma * f_next - f) * self.v)
        self.v = self.v + alpha * delta * f
        return alpha, delta

    def improve(self, w_step):
        """Eq. 16."""
        beta = self.settings.beta / self.slowdown
        self.w = (1 - self.settings.forgetting * beta) * self.w + w_step
        self.theta += beta * self.w


class EQNAC(ActorCritic):
    def update(self, reward, after):
        """Algorithm 4.2."""
        phi = self.model.mean_phi(self.theta, *self.now)
        next_q = self.model.mean_phi(self.theta, *after) @ self.w if after else 0
        alpha = self.alpha(phi)
        delta = self.excess(reward, alpha) + self.settings.gamma * next_q - phi @ self.w
        self.improve(alpha * delta * phi)


class NATDAC(ActorCritic):
    def state_features(self, s, draws):
        return self.model.state_features(self.theta, s)

    def update(self, reward, after):
        alpha, delta = self.learn_value(reward, after)
        psi = self.model.score(self.theta, self.now[0], self.now[1][0])
        self.improve(alpha * (delta - psi @ self.w) * psi)  # eq. 13


class ENATDAC(ActorCritic):
    fixed_features = None  # a function of the input, in place of eq. 21

    def visit(self, s, draws):
        s, draws = super().visit(s, draws)
        self.latest_surprise = -np.log(self.model.probabilities(self.theta, s)[self.model.number(draws[0])])
        return s, draws

    def begin(self, s, draws):
        super().begin(s, draws)
        self.surprise = self.latest_surprise

    def samples(self, draws):
        """a', a'' and a''', which follow the action."""
        energy_samples = 0 if self.fixed_features else self.settings.samples_m
        counts = [self.settings.samples_k, self.settings.samples_l, energy_samples]
        if self.settings.reuse_samples:
            assert len(draws) == 1 + max(counts)
            return [draws[1 : 1 + count] for count in counts]
        assert len(draws) == 1 + sum(counts)
        return np.split(np.array(draws[1:]), np.cumsum(counts[:2]))

    def state_features(self, s, draws):
        if self.fixed_features:
            return self.fixed_features(s)
        return self.model.mean_phi(self.theta, s, self.samples(draws)[2])

    def update(self, reward, after):
        alpha, delta = self.learn_value(reward + self.settings.entropy_bonus * self.surprise, after)
        s, draws = self.now
        phi = self.model.phi(self.theta, s, draws[0])
        psi1, psi2 = (phi - self.model.mean_phi(self.theta, s, some) for some in self.samples(draws)[:2])
        earlier = self.settings.gamma * self.settings.trace_decay * self.trace
        self.improve(alpha * (delta - psi1 @ self.w) * psi2 + alpha * delta * earlier)  # eq. 20
        self.trace, self.surprise = earlier + psi2, self.latest_surprise
