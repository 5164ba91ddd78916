"""What can be said of an RBM at one state without enumerating its actions. Training uses none of this."""

from collections.abc import Mapping, Sequence

import numpy as np

from ebrl.policies.heess.architecture import RBMArchitecture
from ebrl.spaces.interface import Array, Group

CHAINS = 256
BARRIER = 1e6  # a logit that no weights overcome


class Conditioned:
    """Every estimate has the same random stream, so it is a function of the weights and the state."""

    def __init__(
        self,
        groups: Sequence[Group],
        architecture: RBMArchitecture,
        field: Array,
        arrays: Mapping[str, Array],
        barred: Array,
    ) -> None:
        """`barred` is -1 for an action unit that the mask keeps off, 1 for one that it keeps on, and else 0."""
        self.sweeps, self.rng = architecture.gibbs_sweeps, np.random.default_rng(0)
        self.field, self.weights, self.bias = (
            part.astype(float) / architecture.temperature
            for part in (field, arrays["action_weights"], arrays["action_bias"])
        )
        self.bias += BARRIER * barred
        self.bits = [group.first_unit for group in groups if group.binary]
        self.parts = [slice(group.first_unit, group.first_unit + group.choices) for group in groups if not group.binary]

    def likeliest_action(self) -> Array:
        """Climbs from many samples, by steps that never raise the free energy, and takes the best end."""
        actions = self._chains()[0]
        for _ in range(20):
            actions = self._best(self._logits(self._mean_hidden(actions)))
        heights = actions @ self.bias + np.logaddexp(0, self.field + actions @ self.weights).sum(axis=1)
        return np.asarray(actions[heights.argmax()])

    def entropy(self) -> float:
        """Takes pi for the mixture of p(a | h) over sampled h. That is low where there are hundreds of modes."""
        actions, hidden = self._chains()
        logits = self._logits(hidden)
        normalisers = np.logaddexp(0, logits[:, self.bits]).sum(axis=1)
        normalisers += sum(np.logaddexp.reduce(logits[:, part], axis=1) for part in self.parts)
        return float(np.log(CHAINS) - np.logaddexp.reduce(actions @ logits.T - normalisers, axis=1).mean())

    def autocorrelation(self) -> float:
        """Between a drawn action and the one as many sweeps later: 0 if chains mix, and 1 if they stay put."""
        first = self._chains()[0]
        later = self._chains(first)[0]
        first, later = first - first.mean(axis=0), later - later.mean(axis=0)
        spread = (first**2 + later**2).sum() / 2
        return float((first * later).sum() / max(spread, CHAINS / 10))  # a policy that is all but certain has mixed

    def _chains(self, actions: Array | None = None) -> tuple[Array, Array]:
        actions = self._draw(np.zeros((CHAINS, len(self.bias)))) if actions is None else actions
        for _ in range(self.sweeps):
            means = self._mean_hidden(actions)
            hidden = self.rng.random(means.shape) < means
            actions = self._draw(self._logits(hidden))
        return actions, hidden

    def _mean_hidden(self, actions: Array) -> Array:
        return np.asarray(0.5 + 0.5 * np.tanh((self.field + actions @ self.weights) / 2))

    def _logits(self, hidden: Array) -> Array:
        return np.asarray(self.bias + hidden @ self.weights.T)

    def _draw(self, logits: Array) -> Array:
        noise = self.rng.gumbel(size=logits.shape)
        noise[:, self.bits] = self.rng.logistic(size=(len(logits), len(self.bits)))
        return self._best(logits + noise)

    def _best(self, logits: Array) -> Array:
        actions = (logits > 0).astype(float)
        for part in self.parts:
            actions[:, part] = np.arange(part.stop - part.start) == logits[:, part].argmax(axis=1)[:, None]
        return actions
