"""Diagnostics, hints on runs that really fail, plots and comparisons."""

import sys

import numpy as np
import pytest
from gymnasium import spaces
from matplotlib.figure import Figure
from scipy.special import expit
from toys import Idle, Toy

import ebrl
from ebrl.cli import main
from ebrl.spaces import Distinct, Subset


def test_the_diagnostics_of_a_policy_that_does_not_learn():
    """With one observation, a reward of 3 and no learning, each is known."""
    given = {"alpha": 0, "init_scale": 4, "hidden": 200, "scale_rewards": False}
    runs = ebrl.train(lambda: Toy(spaces.Discrete(1), pay=lambda *_: 3.0), "nn", steps=100, evaluations=2, **given)
    weights = runs.policies[0].weights
    hidden = expit(weights["state_weights"][0] + weights["hidden_bias"])
    theta = np.concatenate([array.ravel() for name, array in weights.items() if not name.startswith("input")])
    assert dict(runs.diagnostics.query("step == 100")[["metric", "value"]].values) == pytest.approx({
        "entropy": runs.policies[0].entropy(0), "uniform_entropy": np.log(2), "td_error": 3,
        "weight_size": np.sqrt(np.mean(theta**2)), "saturated_share": np.mean(np.minimum(hidden, 1 - hidden) < 0.01),
    })  # fmt: skip
    assert runs.diagnostics.step.unique().tolist() == [50, 100]


@pytest.mark.parametrize(
    ("space", "mask", "legal_actions"),
    [
        (Subset(12, exactly=3), None, 220),
        (Subset(5, at_most=2), [True, True, True, False, False], 7),
        (spaces.Tuple([spaces.Discrete(3), Distinct(2, 4)]), ([1, 0, 1], None), 2 * 12),
    ],
)
def test_the_uniform_entropy_counts_only_actions_that_meet_the_constraint(space, mask, legal_actions):
    def make():
        toy = Toy(actions=space)
        if mask:
            toy.action_mask = mask
        return toy

    runs = ebrl.train(make, "eppo", steps=20, evaluations=1, learning_rate=0)
    found = dict(runs.diagnostics[["metric", "value"]].values)
    assert found["uniform_entropy"] == pytest.approx(np.log(legal_actions))
    assert found["entropy"] <= found["uniform_entropy"] + 1e-6


def test_eppos_saturated_units_are_counted():
    runs = ebrl.train(lambda: Toy(spaces.Discrete(1)), "eppo", steps=1, evaluations=0, layers=1, width=5)
    model = runs.policies[0]._compiled
    model.load(model.arrays() | {"embedding": np.zeros((1, 5)), "bias_0": [[-3, -2, 0, 2.2, 2.4]]})
    assert model.diagnostics([np.ones(1)]) == {"saturated_share": 2 / 5}  # tanh 2.2976 is 0.98


@pytest.mark.parametrize(("coupling", "low", "high"), [(0.1, -0.15, 0.15), (12, 0.9, 1.01)])
def test_chains_that_cannot_leave_one_of_two_modes_are_noticed(coupling, low, high):
    runs = ebrl.train(
        lambda: Toy(actions=spaces.MultiBinary(8)), "eqnac", steps=1, evaluations=0, hidden=1, sampler="gibbs"
    )
    rbm = runs.policies[0]._compiled
    biases = {"hidden_bias": [-4 * coupling], "action_bias": np.full(8, -coupling / 2)}
    rbm.load(rbm.arrays() | biases | {"state_weights": np.zeros((2, 1)), "action_weights": np.full((8, 1), coupling)})
    assert low < rbm.diagnostics([np.array([1.0, 0])])["gibbs_autocorrelation"] < high


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ("gridworld enatdac", None),
        ("gridworld q_max --steps 5000", None),
        ("gridworld enatdac --set alpha=5", "diverged: a rate is too large. Try alpha=1"),
        (
            "stochastic_2 enatdac --set beta=0.3",
            "collapsed: the policy became certain before it was good. Try beta=0.06",
        ),
        ("gridworld enatdac --set beta=1e-7", "did not move: the policy is still random. Try beta=5e-07"),
        ("gridworld eppo --steps 2000 --set learning_rate=1e-7", "did not move: the policy is still random"),
        ("gridworld q_max --steps 10", "no better than random play"),
        ("stochastic_2 enatdac --set sampler=gibbs --set gibbs_sweeps=1", "do not mix"),
    ],
)
def test_the_command_names_the_failure(arguments, hint, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["train", *arguments.split(), "--evaluations", "4"]) == 0
    said = capsys.readouterr().out
    assert "random play" in said.splitlines()[1]
    assert hint in said if hint else "Hint" not in said, said


def axes():
    return Figure().add_subplot()


def test_the_plot_has_each_run_and_their_median_from_step_0():
    runs = ebrl.train("gridworld", "enatdac", seeds=range(3), steps=900, evaluations=3, evaluation={"at_start": True})
    table = runs.curves.query("metric == 'episode_return'").pivot(index="step", columns="seed", values="value")
    assert table.index.tolist() == [0, 300, 600, 900]
    drawn = [np.asarray(line.get_ydata()).tolist() for line in runs.plot("episode_return", axes()).lines]
    assert all(values.tolist() in drawn for values in [*table.T.values, table.median(axis=1)])
    assert runs.plot("entropy", axes()).get_ylabel() == "entropy"
    with pytest.raises(ValueError, match="no metric 'regret'"):
        runs.plot("regret", axes())


def test_a_notebook_shows_users_text_as_text():
    runs = ebrl.train("gridworld", type("<b>", (Idle,), {}), steps=2, evaluations=1)
    for shown in (runs._repr_html_(), runs.policies[0]._repr_html_()):
        assert "&lt;b&gt;" in shown and "gridworld" in shown
    assert "episode_return" in runs._repr_html_()
    assert "0 diverged" in ebrl.train("gridworld", "nn", steps=1, evaluations=0)._repr_html_()


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_terminal_shows_progress_and_a_pipe_does_not(is_terminal, monkeypatch, capsys):
    monkeypatch.setattr("ebrl.training.progress.PATIENCE", 0)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    ebrl.train("gridworld", "nn", steps=9)
    shown = capsys.readouterr().err
    assert "Training" in shown if is_terminal else shown == ""
