"""eppo in plain NumPy and double precision: sums over every action and hidden state, and finite differences."""

from itertools import product

import numpy as np


def perceptron(weights, numbers, one_hot, prefix=""):
    y = numbers @ weights[f"{prefix}weights_0"] + one_hot @ weights[f"{prefix}embedding"] + weights[f"{prefix}bias_0"]
    layer = 1
    while f"{prefix}weights_{layer}" in weights:
        y = np.tanh(y) @ weights[f"{prefix}weights_{layer}"] + weights[f"{prefix}bias_{layer}"]
        layer += 1
    return y


def every_action(choices):
    """As rows with a 1 for the value of each group. The last group changes fastest."""
    return np.array([np.concatenate(parts) for parts in product(*map(np.eye, choices))])


def log_policy(weights, numbers, one_hot, actions, masks):
    """log pi, by state and action."""
    values, hidden = weights["couplings"].shape
    b, c = np.split(perceptron(weights, numbers, one_hot), [values], axis=1)
    spins = np.array(list(product((-1, 1), repeat=hidden))).reshape(2**hidden, hidden)
    exponents = (c @ spins.T)[:, None] + (b @ actions.T)[..., None] + actions @ weights["couplings"] @ spins.T
    logs = np.where((1 - masks) @ actions.T, -np.inf, np.logaddexp.reduce(exponents, axis=2))
    return logs - np.logaddexp.reduce(logs, axis=1, keepdims=True)


def gradient(function, weights, names):
    """Of `function(weights)`, by central differences. The axes of the function's value come last."""
    shape = np.shape(function(weights))
    result = {name: np.zeros(weights[name].shape + shape) for name in names}
    for name in names:
        for index in np.ndindex(weights[name].shape):
            start = weights[name][index]
            for sign in (1, -1):
                weights[name][index] = start + sign * 1e-6
                result[name][index] += sign * function(weights) / 2e-6
            weights[name][index] = start
    return result


def discounted_sums(x, ends, decay):
    """Of each entry and those after it in its episode."""
    sums = np.zeros(len(x))
    for t in range(len(x)):
        for k in range(t, len(x)):
            sums[t] += decay ** (k - t) * x[k]
            if ends[k]:
                break
    return sums


class Learner:
    """Learns from whole rounds of one minibatch each, with no barrier: then no random number enters."""

    def __init__(self, weights, choices, variables):
        self.weights, self.actions, self.variables = weights, every_action(choices), variables
        self.first = {name: 0 for name in weights}
        self.second = dict(self.first)
        self.updates = self.rounds = self.variance = self.spread = self.events = self.clipped = 0
        self.scale = self.later_weight = 1

    def value(self, weights, states):
        return perceptron(weights, *states, "critic_")[:, 0]

    def log_pi(self, weights, steps):
        logs = log_policy(weights, *steps.states, self.actions, steps.masks)
        return logs[np.arange(len(logs)), steps.actions]

    def advantages(self, steps, plan):
        goes_on, ends = ~steps.terminated, steps.terminated | steps.truncated
        rewards = steps.rewards - (0 if steps.terminated.any() and steps.lengths_vary else steps.rewards.mean())
        value, next_value = (self.scale * self.value(self.weights, s) for s in (steps.states, steps.next_states))

        def td_errors(level):
            return rewards + plan.gamma * goes_on * (level + next_value) - (level + value)

        level = td_errors(0).mean() / (td_errors(0).mean() - td_errors(1).mean())
        return discounted_sums(td_errors(level), ends, plan.gamma * plan.trace_decay), td_errors(level), value

    def signal_share(self, steps, x, actor):
        """From the products of the gradients of different blocks, in which noise cancels."""
        block = np.searchsorted(np.arange(1, 17) * len(x) // 16, np.arange(len(x)), side="right")
        shares = (block == np.arange(16)[:, None]) * (x - x.mean())
        by_name = gradient(lambda weights: shares @ self.log_pi(weights, steps), self.weights, actor)
        gradients = np.concatenate([each.reshape(-1, 16) for each in by_name.values()])
        products = gradients.T @ gradients
        return max(0, products[~np.eye(16, dtype=bool)].sum() / products.sum())

    def targets(self, returns):
        self.rounds += 1
        self.variance += max(0.1, 1 / self.rounds) * (returns.var() - self.variance)
        old_scale, self.scale = self.scale, np.sqrt(self.variance)
        if self.rounds > 1:
            weights, bias = (
                max(name for name in self.weights if f"critic_{part}" in name) for part in ("weights", "bias")
            )
            self.weights[weights] *= old_scale / self.scale
            self.weights[bias] = (self.weights[bias] * old_scale - returns.mean()) / self.scale
        return (returns - returns.mean()) / self.scale

    def novelty(self, steps, plan):
        ends = steps.terminated | steps.truncated
        self.events += np.sum(np.r_[False, np.diff(steps.rewards) != 0] | steps.terminated & steps.lengths_vary)
        gains = ~ends * ((steps.next_states[0] ** 2).sum(1) - (steps.states[0] ** 2).sum(1))
        sums = discounted_sums(gains, ends, plan.gamma * plan.trace_decay)
        return max(0, 1 - self.events / 100) * (sums - sums.mean()) / sums.std()

    def learn(self, steps, plan):
        old = self.log_pi(self.weights, steps)
        critic = [name for name in self.weights if name.startswith("critic")]
        actor = [name for name in self.weights if name not in critic]
        advantages, errors, value = self.advantages(steps, plan)
        targets = self.targets(advantages + value)
        self.later_weight = max(self.signal_share(steps, advantages - errors, actor), 0.9 * self.later_weight)
        advantages = errors + self.later_weight * (advantages - errors)
        self.spread = max(advantages.std(), 0.9 * self.spread)
        advantages = (advantages - advantages.mean()) / self.spread
        advantages += plan.entropy_bonus * (old.mean() - old) / max(1, old.var())
        advantages += plan.novelty_bonus * self.novelty(steps, plan)

        def surrogate(weights):
            rho = np.exp(self.log_pi(weights, steps) - old)
            return np.minimum(rho * advantages, rho.clip(0.8, 1.2) * advantages).mean()

        def fit(weights):
            return -np.mean((self.value(weights, steps.states) - targets) ** 2) / 2

        self.clipped = 0
        for _ in range(plan.passes):
            rho = np.exp(self.log_pi(self.weights, steps) - old)
            self.clipped += np.mean(rho.clip(0.8, 1.2) * advantages < rho * advantages) / plan.passes
            self.adam(
                gradient(surrogate, self.weights, actor) | gradient(fit, self.weights, critic), plan.learning_rate
            )

    def adam(self, gradients, rate):
        self.updates += 1
        for name, g in gradients.items():
            self.first[name] = 0.9 * self.first[name] + 0.1 * g
            self.second[name] = 0.999 * self.second[name] + 0.001 * g**2
            first, second = self.first[name] / (1 - 0.9**self.updates), self.second[name] / (1 - 0.999**self.updates)
            factor = 3 if name == "couplings" else 2 if "critic" in name else 1
            factor *= 10 / np.sqrt(self.variables) if "embedding" in name else 1
            self.weights[name] += rate * factor * first / np.sqrt(second + 1e-10)
