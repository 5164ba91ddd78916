"""Finite MDPs and tabular policies. Equation numbers are those of Lehnert (2016)."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ebrl.kernels.elementary import exp

Array = NDArray[np.float64]


@dataclass(frozen=True, init=False, eq=False)
class FiniteMDP:
    """A finite MDP (Definition 4), held as read-only copies of the arrays given.

    Args:
        transitions: The probabilities of the next state, indexed [s, a, s'].
        rewards: The reward of each transition, indexed [s, a, s'].
        gamma: The discount, from 0 to 1.
        start: The probability of starting in each state. By default all states that are not terminal are alike.
        terminal: A boolean for each state. Entering a terminal state ends the episode: the state is worth 0, and its
            own transitions and rewards are ignored. By default no state is terminal.

    Raises:
        ValueError: If the shapes disagree, a number is not finite, or probabilities do not sum to 1.
    """

    transitions: Array
    rewards: Array
    gamma: float
    start: Array
    terminal: NDArray[np.bool_]

    def __init__(
        self,
        transitions: ArrayLike,
        rewards: ArrayLike,
        gamma: float,
        start: ArrayLike | None = None,
        terminal: ArrayLike | None = None,
    ) -> None:
        transitions = as_finite("transitions", transitions, ("states", "actions", "states")).copy()
        states = len(transitions)
        if transitions.shape[2] != states:
            raise ValueError(f"transitions must be (states, actions, states), not {transitions.shape}")
        rewards = as_finite("rewards", rewards, transitions.shape)
        if not 0 <= gamma <= 1:
            raise ValueError(f"gamma must lie in [0, 1], not {gamma}")

        terminal = np.zeros(states, dtype=bool) if terminal is None else np.asarray(terminal)
        if terminal.dtype != bool or terminal.shape != (states,):
            raise ValueError(f"terminal must hold one boolean for each of the {states} states")
        if terminal.all():
            raise ValueError("at least one state must not be terminal")
        moves = transitions[~terminal]
        transitions[~terminal] = as_probabilities("transitions", moves, moves.shape)

        if start is None:
            start = ~terminal / np.sum(~terminal)
        start = as_probabilities("start", start, (states,))
        if start[terminal].any():
            raise ValueError("start must give no probability to a terminal state")

        arrays = {"transitions": transitions, "rewards": rewards, "start": start, "terminal": terminal}
        for name, array in arrays.items():
            object.__setattr__(self, name, _read_only(array))
        object.__setattr__(self, "gamma", float(gamma))

    @property
    def states(self) -> int:
        """The number of states, terminal ones included."""
        return int(self.transitions.shape[0])

    @property
    def actions(self) -> int:
        """The number of actions, which is the same in every state."""
        return int(self.transitions.shape[1])

    @cached_property
    def expected_rewards(self) -> Array:
        """The mean reward of equation (2.8), indexed [s, a]. It is 0 in terminal states."""
        return _read_only((self.transitions * self.rewards).sum(axis=2) * ~self.terminal[:, None])

    @cached_property
    def continuing(self) -> Array:
        """The transitions without the moves into or out of a terminal state, which never bootstrap."""
        return _read_only(self.transitions * ~self.terminal[:, None, None] * ~self.terminal)

    def action_values(self, values: Array) -> Array:
        """Returns Q[s, a] by looking one step ahead from the state values `values[s]`, equation (2.12)."""
        next_values: Array = (self.continuing * values).sum(axis=2)
        return self.expected_rewards + self.gamma * next_values

    def reward_process(self, policy: Array) -> tuple[Array, Array]:
        """Returns the expected rewards [s] and continuing transitions [s, s'] under `policy[s, a]`, as in (2.44)."""
        return (policy * self.expected_rewards).sum(axis=1), np.einsum("sa,sat->st", policy, self.continuing)


def random_mdp(rng: np.random.Generator, states: int, actions: int, gamma: float) -> FiniteMDP:
    """Draws an MDP that has no terminal state.

    Args:
        rng: The source of all randomness.
        states: The number of states.
        actions: The number of actions.
        gamma: The discount, from 0 to 1.

    Returns:
        An MDP whose transitions are uniform on the simplex, and whose rewards are standard normal.

    Raises:
        ValueError: If there is no state or no action, or the discount is out of range.
    """
    if states < 1 or actions < 1:
        raise ValueError(f"states and actions must be at least 1, not {states} and {actions}")
    transitions = rng.dirichlet(np.ones(states), size=(states, actions))
    return FiniteMDP(transitions, rng.standard_normal(transitions.shape), gamma)


@np.errstate(over="ignore", invalid="ignore")
def boltzmann(q: ArrayLike, temperature: float) -> Array:
    """Returns the Boltzmann policy of equation (2.25).

    Args:
        q: Action values, with the actions along the last axis.
        temperature: A positive number. The lower it is, the more greedy the policy.

    Returns:
        Probabilities in the shape of `q`. Action values that have diverged give NaN rather than an error.

    Raises:
        ValueError: If the temperature is not positive.
    """
    if not temperature > 0:
        raise ValueError(f"temperature must be positive, not {temperature}")
    q = np.asarray(q, dtype=float)
    odds = exp((q - q.max(axis=-1, keepdims=True)) / temperature)
    policy: Array = odds / odds.sum(axis=-1, keepdims=True)
    return policy


@np.errstate(invalid="ignore")
def epsilon_greedy(q: ArrayLike, epsilon: float) -> Array:
    """Returns the epsilon-greedy policy of equation (2.24), corrected so that greedy actions are explored too.

    Args:
        q: Action values, with the actions along the last axis.
        epsilon: The probability of choosing among all actions evenly.

    Returns:
        Probabilities in the shape of `q`. Tied actions share the greedy probability.

    Raises:
        ValueError: If epsilon lies outside [0, 1].
    """
    if not 0 <= epsilon <= 1:
        raise ValueError(f"epsilon must lie in [0, 1], not {epsilon}")
    q = np.asarray(q, dtype=float)
    greedy = q == q.max(axis=-1, keepdims=True)
    policy: Array = (1 - epsilon) * greedy / greedy.sum(axis=-1, keepdims=True) + epsilon / q.shape[-1]
    return policy


def state_distribution(mdp: FiniteMDP, policy: ArrayLike) -> Array:
    """Computes the long-run share of steps taken from each state, when each finished episode is restarted.

    Args:
        mdp: The MDP.
        policy: Probabilities, indexed [s, a].

    Returns:
        The shares, indexed [s]. They sum to 1.

    Raises:
        ValueError: If `policy` does not give a distribution over the actions in each state.
    """
    policy = as_policy(mdp, policy)
    _, chain = mdp.reward_process(policy)
    ending = (policy * (mdp.transitions @ mdp.terminal)).sum(axis=1)
    # Staying put half the time keeps the shares and removes periodicity. Taking the limit by squaring,
    # unlike solving (2.3), also serves chains with several closed classes.
    chain = chain + np.outer(ending, mdp.start) + np.eye(mdp.states)
    for _ in range(64):
        chain = chain @ chain
        chain /= chain.sum(axis=1, keepdims=True)
    shares: Array = mdp.start @ chain
    return shares


def experience(mdp: FiniteMDP, policy: Array, rng: np.random.Generator) -> Iterator[tuple[int, int, float, int, int]]:
    """Yields an endless trajectory of (s, a, r, s', a'), which restarts whenever s' is terminal."""
    start, act, move = (np.cumsum(p, axis=-1).tolist() for p in (mdp.start, policy, mdp.transitions))

    def draw(cumulative: list[float]) -> int:
        return bisect_right(cumulative, rng.random() * cumulative[-1])

    while True:
        s = draw(start)
        a = draw(act[s])
        while not mdp.terminal[s]:
            s_next = draw(move[s][a])
            a_next = draw(act[s_next])
            yield s, a, mdp.rewards[s, a, s_next], s_next, a_next
            s, a = s_next, a_next


def as_array(name: str, values: ArrayLike, shape: tuple[int | str, ...]) -> Array:
    """Returns `values` as floats of the given shape, in which a name stands for any length above 0."""
    array = np.asarray(values, dtype=float)
    if array.ndim != len(shape) or any(
        length == 0 if isinstance(wanted, str) else length != wanted
        for length, wanted in zip(array.shape, shape, strict=True)
    ):
        raise ValueError(f"{name} must have shape ({', '.join(map(str, shape))}), not {array.shape}")
    return array


def as_finite(name: str, values: ArrayLike, shape: tuple[int | str, ...]) -> Array:
    array = as_array(name, values, shape)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite")
    return array


def as_weights(name: str, values: ArrayLike, shape: tuple[int | str, ...]) -> Array:
    array = as_finite(name, values, shape)
    if array.min() < 0:
        raise ValueError(f"{name} must not be negative")
    return array


def as_probabilities(name: str, values: ArrayLike, shape: tuple[int | str, ...]) -> Array:
    """Returns distributions along the last axis, renormalised so that single-precision input is safe."""
    array = as_weights(name, values, shape)
    totals: Array = array.sum(axis=-1, keepdims=True)
    if np.abs(totals - 1).max() > 1e-6:
        raise ValueError(f"{name} must sum to 1 along the last axis")
    return array / totals


def as_policy(mdp: FiniteMDP, policy: ArrayLike, name: str = "policy") -> Array:
    return as_probabilities(name, policy, (mdp.states, mdp.actions))


def as_features(mdp: FiniteMDP, features: ArrayLike, *, per_action: bool) -> Array:
    """Returns features [s, a, n] or [s, n], zeroed in terminal states so that no update needs a branch."""
    leading = (mdp.states, mdp.actions) if per_action else (mdp.states,)
    features = as_finite("features", features, (*leading, "n")).copy()
    features[mdp.terminal] = 0
    return features


def _read_only(array: Array) -> Array:
    array = array.copy()
    array.flags.writeable = False
    return array
