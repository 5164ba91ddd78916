"""Other people's Gymnasium environments."""

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from support import LAYERED, LINEAR, assert_same_weights, final
from toys import DISCRETE_SPACES, OTHER_SPACES, TWO, Toy

import ebrl
from ebrl.tasks.gym.foreign import EVALUATION_STEP_LIMIT


def train_toy(algorithm="enatdac", steps=40, toy=None, **more):
    return ebrl.train(Toy, algorithm, task_options=toy, **{"steps": steps, "evaluations": 1} | more)


@pytest.mark.parametrize(
    ("observations", "actions"),
    [(space, space) for space in DISCRETE_SPACES] + [(space, TWO) for space in OTHER_SPACES],
    ids=str,
)
@pytest.mark.parametrize("algorithm", ["enatdac", "q_max"])
def test_a_saved_policy_acts_in_the_environments_spaces(algorithm, observations, actions, tmp_path):
    train_toy(algorithm, toy={"observations": observations, "actions": actions}).save(tmp_path / "runs")
    [policy] = ebrl.load(tmp_path / "runs").policies
    assert (policy.observation_space, policy.action_space) == (observations, actions)
    assert policy.act(observations.sample()) in actions


@pytest.mark.parametrize("actions", DISCRETE_SPACES, ids=str)
def test_the_paid_action_is_learned(actions):
    actions.seed(0)
    paid = spaces.flatten(actions, actions.sample())
    toy = {
        "actions": actions,
        "pay": lambda _, action: float(np.array_equal(spaces.flatten(actions, action), paid)),
    }
    [policy] = train_toy("q_max", 400, toy, gamma=0, alpha=0.5).policies
    best = policy.actions()[policy.action_values(0).argmax()]
    np.testing.assert_array_equal(spaces.flatten(actions, best), paid)


@pytest.mark.parametrize("algorithm", LAYERED + LINEAR)
def test_every_algorithm_takes_a_gymnasium_id(algorithm):
    runs = ebrl.train("CartPole-v1", algorithm, steps=50, evaluations=1, evaluation={"episodes": 2})
    assert runs.settings["gamma"] == 0.99
    assert final(runs, "episode_return") == final(runs, "episode_length") > 0


def test_the_defaults_learn_whatever_the_scale_of_inputs_and_rewards():
    toy = {"observations": spaces.Box(1000, 1002, (1,)), "pay": lambda x, a: 1e4 * (a == (x[0] > 1001))}
    runs = train_toy(steps=5000, toy=toy | {"length": 1}, evaluation={"episodes": 200}, beta=0.003)
    assert final(runs, "episode_return") > 0.8e4


def test_a_grid_lets_a_linear_learner_fit_what_is_not_linear():
    toy = {"observations": spaces.Box(0, 3, (1,)), "pay": lambda x, action: float(action == (1 < x[0] < 2))}
    [policy] = train_toy("sarsa", 600, toy, gamma=0, grid={"low": [0], "high": [3], "bins": [3]}).policies
    assert [policy.action_values([x]).argmax() for x in (0.5, 1.5, 2.5)] == [0, 1, 0]


@pytest.mark.parametrize(("terminates", "value"), [(True, 1), (False, 2)])
def test_only_a_truncated_episode_is_bootstrapped(terminates, value):
    toy = {"observations": spaces.Discrete(1), "length": 1, "terminates": terminates}
    [policy] = train_toy("q_max", 300, toy, gamma=0.5, alpha=0.5).policies
    np.testing.assert_allclose(policy.action_values(0), value, atol=1e-3)


def test_the_seed_governs_the_environment():
    first, again = (ebrl.train("FrozenLake-v1", "enatdac", seeds=seeds, steps=200, evaluations=1)
                    for seeds in ([1, 2], [2]))  # fmt: skip
    assert_same_weights(first.policies[1], again.policies[0])
    assert final(first, "episode_length")[0] != final(first, "episode_length")[1]
    assert final(first, "episode_length")[1] == final(again, "episode_length")[0]


def test_evaluation_ends_without_a_time_limit():
    with pytest.warns(UserWarning, match="episodes were cut"):
        runs = train_toy(toy={"length": None}, evaluation={"episodes": 1})
    assert final(runs, "episode_length") == EVALUATION_STEP_LIMIT


@pytest.mark.parametrize(("bits", "exact"), [(10, True), (11, False), (70, False)])
def test_the_sampler_turns_to_gibbs_as_the_actions_grow(bits, exact):
    [policy] = train_toy(toy={"actions": spaces.MultiBinary(bits)}).policies
    assert policy._compiled.exact == exact


@pytest.mark.parametrize("method", ["__init__", "reset", "step"])
def test_the_environments_own_exception_reaches_the_user(method):
    class OwnError(ValueError):
        pass

    def fail(*_, **__):
        raise OwnError

    with pytest.raises(OwnError):
        ebrl.train(type("Failing", (Toy,), {method: fail}), "enatdac", steps=10)


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        ("Pendulum-v1", "action space .* is not discrete"),
        ("Cartpole-v1", "unknown task .* Did you mean"),
        (Toy(), "a function that makes an environment"),
        (lambda: None, "not a Gymnasium environment"),
        (lambda: Toy(spaces.Sequence(TWO)), "do not flatten"),
        (lambda: Toy(pay=lambda *_: np.nan), "the reward nan"),
        (lambda: Toy(pay=lambda *_: np.ones(2)), "the reward array.*not one finite number"),
        (lambda: Toy(pay=lambda *_: "1"), "the reward '1'"),
        (lambda: gymnasium.wrappers.TransformObservation(Toy(), lambda _: 2, TWO), "does not fit"),
        (
            lambda: gymnasium.wrappers.TransformObservation(Toy(), lambda _: np.nan, spaces.Box(0, 1, ())),
            "holds nan",
        ),
    ],
)
def test_what_cannot_be_learned_is_refused_with_the_reason(task, cause):
    with pytest.raises(ValueError, match=cause):
        ebrl.train(task, "enatdac", steps=10)
