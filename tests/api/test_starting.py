"""New runs that start from a policy's weights, and the history that a record tells."""

import gymnasium
import numpy as np
import pytest
from support import assert_same_weights, final

import ebrl
from ebrl.cli import main

pytestmark = pytest.mark.usefixtures("in_empty_folder")
RIGHT, LEFT = {"layout": ["....G"]}, {"layout": ["G...."]}
FROZEN = {"eppo": {"learning_rate": 0}, "enatdac": {"beta": 0}, "nn": {"beta": 0}, "pgq": {"alpha": 0}}


@pytest.mark.parametrize("algorithm", FROZEN)
def test_a_run_that_does_not_learn_keeps_the_weights_on_another_task(algorithm):
    first = ebrl.train("gridworld", algorithm, seeds=[0, 1], steps=2000, evaluations=1, task_options=RIGHT)
    given = {"seeds": [5, 6], "steps": 50, "evaluations": 1, **FROZEN[algorithm]}
    each = ebrl.train("gridworld", algorithm, task_options=LEFT, start_from=first, **given)
    one = ebrl.train("gridworld", algorithm, task_options=RIGHT, start_from=first.policies[1], **given)
    for policy, start in zip([*each.policies, *one.policies], [*first.policies, *first.policies[1:] * 2], strict=True):
        np.testing.assert_allclose(policy.probabilities(2), start.probabilities(2), atol=1e-5)
    assert final(one, "exact_reward_per_step") == pytest.approx(final(first, "exact_reward_per_step")[1], abs=1e-4)
    assert [start["seed"] for start in each.policies[0].origin["start_from"]] == [0, 1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"task": "blocker"}, "observation space"),
        ({"algorithm": "sarsa"}, "kind is neural_rbm, but sarsa trains a linear"),
        ({"hidden": 5}, "other shapes .* hidden=3"),
        ({"seeds": range(3)}, "2 policies cannot start 3 runs"),
        ({"start_from": [1]}, "expected a Policy"),
    ],
)
def test_a_policy_that_does_not_fit_is_refused(change, cause):
    first = ebrl.train("gridworld", "eppo", seeds=[0, 1], steps=1, evaluations=0, hidden=3)
    call = {"task": "gridworld", "algorithm": "eppo", "seeds": [0, 1], "steps": 1, "start_from": first}
    with pytest.raises(ValueError, match=f"start_from: .*{cause}"):
        ebrl.train(**call | change)


def test_a_start_without_the_policys_normaliser_is_pointed_out():
    def normalised():
        return gymnasium.wrappers.NormalizeObservation(gymnasium.make("CartPole-v1"))

    first = ebrl.train(normalised, "nn", steps=5, evaluations=0)
    with pytest.warns(UserWarning, match="trained under NormalizeObservation") as caught:
        ebrl.train("CartPole-v1", "nn", steps=5, evaluations=0, start_from=first)
    assert caught[0].filename == __file__


def test_a_checkpoint_knows_its_start():
    one, other = ebrl.train("gridworld", "eppo", seeds=[0, 1], steps=1, evaluations=0).policies
    one.save("start")
    assert main(["train", "gridworld", "eppo", "--steps", "30", "--start-from", "start", "--checkpoint", "kept"]) == 0
    again = ebrl.train("gridworld", "eppo", steps=30, start_from=one, checkpoint="kept")
    assert_same_weights(again.policies[0], ebrl.train("gridworld", "eppo", steps=30, start_from=one).policies[0])
    for start in (other, None):
        with pytest.raises(ValueError, match=r"start(ed)? from"):
            ebrl.train("gridworld", "eppo", steps=30, start_from=start, checkpoint="kept")
    assert ebrl.train("gridworld", "eppo", steps=60, resume=again).policies[0].origin["start_from"][0]["seed"] == 0


def test_a_resumed_record_tells_the_schedule_of_each_part():
    runs = ebrl.train("gridworld", "eppo", steps=100, evaluations=1)
    assert runs.history == []
    for steps in (200, 300):
        ebrl.train("gridworld", "eppo", steps=steps, resume=runs).save("runs")
        runs = ebrl.load("runs")
    assert [(part["steps"], part["anneal_steps"], part["done"]) for part in runs.history] == [
        (100, 100, {0: 100}),
        (200, 200, {0: 200}),
    ]
    assert runs.policies[0].origin["history"] == runs.history and runs.settings["anneal_steps"] == 300
