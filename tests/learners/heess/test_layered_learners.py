"""ENATDAC, EQNAC, ESARSA and the network's NATDAC against twins that are given the same draws."""

import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete, MultiBinary, MultiDiscrete, Tuple, flatten
from support import LAYERED, assert_close, assert_follows, final, make_agent
from twins import layered as twins

import ebrl
from ebrl.spaces.interface import Interface

PROBLEMS = {
    "sparse": (Discrete(12), MultiDiscrete([3, 4]), 19),
    "dense": (Box(-1, 1, (3,), np.float64), MultiBinary(4), 3),
    "mixed": (Tuple([Discrete(4), Box(-1, 3, (2,), np.float64)]), Tuple([MultiBinary(2), Discrete(3)]), 16),
    "wide": (Discrete(5), Discrete(3), 37),
}
TWINS = {"enatdac": twins.ENATDAC, "eqnac": twins.EQNAC, "esarsa": twins.ESARSA, "nn": twins.NATDAC}
ACTOR_CRITIC_VARIANTS = [
    {},
    {"decay_steps": 20, "initial_average_reward": -1},
    {"forgetting": 0.8, "decay_steps": 200},
    {
        "average_reward": False, "initial_average_reward": 3, "gamma": 0.9, "alpha": 0.3, "forgetting": 0.3,
        "normalise_alpha": True, "scale_inputs": True, "scale_rewards": True,
    },
]  # fmt: skip
VARIANTS = {
    "enatdac": [
        *ACTOR_CRITIC_VARIANTS,
        {"samples_k": 2, "samples_l": 3, "samples_m": 4},
        {"samples_k": 5, "samples_l": 2, "samples_m": 3, "reuse_samples": True},
        {"samples_k": 5, "samples_l": 5, "sampler": "gibbs"},
        {"trace_decay": 0.7, "gamma": 0.9},
        {"trace_decay": 1, "forgetting": 0.8},
        {"entropy_bonus": 0.3},
    ],
    "eqnac": [*ACTOR_CRITIC_VARIANTS, {"sampler": "gibbs"}],
    "nn": ACTOR_CRITIC_VARIANTS,
    "esarsa": [
        {},
        {"gamma": 0},
        {"gamma": 0.9, "decay_steps": 20, "scale_inputs": True},
        {"sampler": "gibbs"},
    ],
}


def follow(rng, algorithm, problem, given, fixed_features=None):
    """Feeds the learner and its twin random episodes, and compares what they have learned on the way."""
    states, actions, hidden = PROBLEMS[problem]
    interface = Interface(states, actions)
    rates = {"beta": 0.01, "anneal_steps": 100} if algorithm == "esarsa" else {"alpha": 0.02, "beta": 0.04}
    if algorithm == "eqnac":
        rates["alpha"] = 0.01  # at 0.02 some runs begin to diverge, which magnifies rounding
    agent, settings = make_agent(algorithm, interface, **{"hidden": hidden, "init_scale": 0.4} | rates | given)
    model = (twins.Network if algorithm == "nn" else twins.RBM)(interface.inputs, actions, hidden)
    start = agent.policy().theta
    twin = TWINS[algorithm](model, start, settings, interface.is_real)
    twin.fixed_features = fixed_features
    states.seed(0)
    for length, bootstraps in [(30, False), (1, False), (25, True), (80, False)]:
        s = flatten(states, states.sample()).astype(float)
        action = agent.begin(s)
        twin.begin(s, agent.drawn())
        for t in range(1, length + 1):
            np.testing.assert_array_equal(action, agent.drawn()[0])
            s = flatten(states, states.sample()).astype(float) if t < length or bootstraps else None
            reward = rng.normal() + action[0]
            action = agent.step(reward, s)
            twin.step(reward, s, agent.drawn())
        assert_close(agent.policy().theta, twin.theta, 1e-5)
        if algorithm != "esarsa":
            assert_close(agent.w, twin.w, 3e-4)
        if algorithm in {"enatdac", "nn"}:
            assert_close(agent.value_weights, twin.v, 3e-4)
    assert np.abs(twin.theta - start).max() > 0.02  # far above the tolerance


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize(
    ("algorithm", "given"),
    [(algorithm, given) for algorithm, variants in VARIANTS.items() for given in variants],
    ids=lambda value: value if isinstance(value, str) else "+".join(value) or "plain",
)
def test_updates_equal_the_twin(rng, algorithm, problem, given):
    follow(rng, algorithm, problem, given)


def revealed_features(interface, s, seed=0, **given):
    """f(s), which is what v becomes after one last step with delta = alpha = 1."""
    agent, _ = make_agent("enatdac", interface, seed, **given | {"alpha": 1, "average_reward": False})
    agent.begin(s)
    agent.step(1, None)
    return agent.value_weights.astype(float)


@pytest.mark.parametrize("extra", [{}, {"normalise_alpha": True, "reuse_samples": True, "samples_l": 2}])
@pytest.mark.parametrize(("kind", "problem"), [("raw", "mixed"), ("one_hot", "sparse"), ("random", "sparse")])
def test_enatdac_with_fixed_state_features(rng, kind, problem, extra):
    given = {"state_features": kind, "feature_scale": 1.5, "feature_count": 30, "feature_ones": 4}
    interface = Interface(*PROBLEMS[problem][:2])
    table = 1.5 * np.eye(interface.inputs)
    if kind == "random":
        table = np.array([revealed_features(interface, s, **given) for s in np.eye(interface.inputs)])
    follow(rng, "enatdac", problem, given | extra, lambda s: s @ table)


def test_one_hot_features_tell_all_states_apart():
    states = Tuple([MultiDiscrete([3, 2]), MultiBinary(2)])
    interface = Interface(states, Discrete(2))
    table = np.array([revealed_features(interface, s, state_features="one_hot") for s in twins.all_actions(states)])
    np.testing.assert_array_equal(table @ table.T, np.eye(24))


def test_random_features_are_binary_and_depend_on_state_and_seed():
    interface = Interface(MultiDiscrete([5, 4]), Discrete(2))
    given = {"state_features": "random", "feature_count": 103, "feature_ones": 10, "feature_scale": 0.5}
    states = twins.all_actions(interface.observation_space)
    table = np.array([revealed_features(interface, s, seed, **given) for s in states for seed in (0, 1)])
    assert table.shape == (40, 103)
    assert set(table.flat) == {0, 0.5}
    assert set(np.count_nonzero(table, axis=1)) == {10}
    assert len(np.unique(table, axis=0)) == 40


@pytest.mark.parametrize(
    ("given", "unbiased"),
    [
        ({}, True),
        ({"samples_k": 3, "samples_l": 2}, True),
        ({"sampler": "gibbs"}, True),
        ({"reuse_samples": True}, False),
    ],
)
def test_mean_critic_update_is_equation_13(given, unbiased):
    """With the actor still, each step's departure from eq. 13 has mean 0, if a' and a'' are independent."""
    actions, alpha, s = MultiBinary(3), 0.05, np.zeros(1)
    agent, _ = make_agent(
        "enatdac", Interface(MultiBinary(1), actions), hidden=2, init_scale=0.5, alpha=alpha, beta=0,
        average_reward=False, state_features="raw", **given,
    )  # fmt: skip
    model, theta = twins.RBM(1, actions, 2), agent.policy().theta
    phi = np.array([model.phi(theta, s, a) for a in model.actions])
    psi = phi - model.probabilities(theta, s) @ phi
    rewards = model.actions @ [3, -2, 1]  # f(s) is 0, so this is delta
    action, departures = agent.begin(s), []
    for _ in range(5000):
        w, k = agent.w, int(action @ [4, 2, 1])
        action = agent.step(rewards[k], s)
        departures.append(agent.w - w - alpha * (rewards[k] - psi[k] @ w) * psi[k])
    departures = np.array(departures)[:, psi.any(axis=0)]
    z = np.abs(departures.sum(axis=0)) / np.linalg.norm(departures, axis=0)
    assert z.max() < 5.5 if unbiased else z.max() > 10


@pytest.mark.parametrize("sampler", ["exact", "gibbs"])
def test_draws_at_a_state_are_independent_samples_of_the_policy(sampler):
    actions, s = Tuple([MultiBinary(1), Discrete(3)]), np.array([0.0, 1.0])
    given = {"hidden": 3, "init_scale": 0.5, "sampler": sampler, "samples_k": 5, "samples_l": 5}
    agent, _ = make_agent("enatdac", Interface(Discrete(2), actions), **given)
    model, draws = twins.RBM(2, actions, 3), []
    for _ in range(1000):
        agent.begin(s)
        draws += agent.drawn()
    p, pairs = model.probabilities(agent.policy().theta, s), model.number(np.array(draws)).reshape(-1, 2)
    assert_follows(pairs @ [6, 1], np.outer(p, p).ravel())


@pytest.mark.parametrize(("hidden", "units"), [(5, 3), (32, 14), (20, 18), (7, 18)])
@pytest.mark.parametrize("scale", [0.5, 3, 6, 60])
def test_many_gibbs_chains_equal_plain_ones(rng, hidden, units, scale):
    """The scales pass the point where the sampler's tables go from odds to sums."""
    actions, s = MultiBinary(units), np.ones(1)
    given = {"hidden": hidden, "init_scale": scale, "sampler": "gibbs", "gibbs_sweeps": 3, "samples_k": 97}
    agent, _ = make_agent("enatdac", Interface(MultiBinary(1), actions), **given)
    ours, arrays = [], agent.policy().arrays()
    for _ in range(40):
        agent.begin(s)
        ours += agent.drawn()
    field, weights = arrays["hidden_bias"] + s @ arrays["state_weights"], arrays["action_weights"]
    plain = rng.random((len(ours), units)) < 0.5
    for _ in range(3):
        h = field + plain @ weights > rng.logistic(size=(len(ours), hidden))
        plain = arrays["action_bias"] + h @ weights.T > rng.logistic(size=plain.shape)
    first, second = (a.T @ a for a in (np.array(ours), plain.astype(float)))  # how often each pair of units is on
    share = (first + second + 1) / (2 * len(ours) + 2)
    assert np.abs((first - second) / np.sqrt(2 * len(ours) * share * (1 - share))).max() < 5


def test_esarsa_cools_geometrically_and_then_stays():
    actions, s = MultiBinary(3), np.ones(1)
    given = {"hidden": 2, "beta": 0, "final_temperature": 0.2, "anneal_steps": 10}
    agent, _ = make_agent("esarsa", Interface(MultiBinary(1), actions), **given)
    model, theta = twins.RBM(1, actions, 2), agent.policy().theta
    agent.begin(s)
    for t in range(15):
        expected = model.probabilities(theta, s, 0.2 ** min(t / 10, 1))
        assert_close(agent.policy().probabilities(s), expected, 1e-4)
        agent.step(0, s)
    assert_follows(model.number(np.array([agent.step(0, s) for _ in range(4000)])), expected)


@pytest.mark.parametrize("algorithm", LAYERED)
def test_initial_weights_are_normal_with_the_given_scale(algorithm):
    runs = ebrl.train("blocker", algorithm, seeds=[0, 1], steps=1, evaluations=0, beta=0, init_scale=0.7)
    first, second = (policy.weights["state_weights"].ravel() for policy in runs.policies)
    assert (first.mean(), first.std()) == pytest.approx((0, 0.7), abs=0.1)
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.15


@pytest.mark.parametrize(("algorithm", "low", "high"), [("enatdac", 4.75, 5), ("eqnac", 4.75, 5), ("nn", 1.1, 1.25)])
def test_only_the_rbm_learns_the_stochastic_policy(algorithm, low, high):
    """The optimum is 5, and independent bits cannot pass 1.25 (the paper's appendix B.1)."""
    given = {"alpha": 0.053, "beta": 0.0014, "init_scale": 0.1, "decay_steps": 1e4}
    runs = ebrl.train("stochastic_1", algorithm, seeds=range(5), steps=20_000, evaluations=1, **given)
    assert low < np.median(final(runs, "exact_reward_per_step")) < high + 1e-5
