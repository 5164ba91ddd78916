"""`ebrl.compare`, and what it and `resume` take for one task."""

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from matplotlib.figure import Figure
from scipy import stats
from support import final
from toys import Toy

import ebrl

CORRIDOR = {"layout": ["....G"]}


def axes():
    return Figure().add_subplot()


def short(task, algorithm="sarsa", **given):
    return ebrl.train(task, algorithm, **{"steps": 20, "evaluations": 1} | given)


def test_a_comparison():
    def trained(alpha):
        return ebrl.train("gridworld", "q_max", seeds=range(8), steps=1000, evaluations=2, alpha=alpha)

    still, good, diverged = trained(0), trained(0.5), trained(1e308)
    table, drawn = ebrl.compare({"still": still, "good": good, "$lost": diverged}, "episode_return", axes())
    means = [final(runs, "episode_return").mean() for runs in (still, good, diverged)]
    assert table["mean"].tolist() == pytest.approx(means) and table.diverged.tolist() == [0, 0, 8]
    assert 0 < table.ci_low.good < table.difference.good == pytest.approx(means[1] - means[0])
    assert "8 of 8 diverged" in drawn.texts[0].get_text()
    assert ebrl.compare([still, diverged], "theta_l1", axes()).table["median"].to_dict() == {
        "q_max 1": 0,
        "q_max 2": np.inf,
    }
    with pytest.raises(ValueError, match="blocker"):
        ebrl.compare([good, short("blocker")])


def test_the_interval_is_a_t_interval_over_the_runs():
    one, other = (short("gridworld", "enatdac", seeds=seeds) for seeds in (range(3), range(3, 6)))
    row = ebrl.compare([one, other], ax=axes()).table.iloc[1]
    finals = [final(runs, "exact_reward_per_step") for runs in (other, one)]
    assert (row.ci_low, row.ci_high) == pytest.approx(stats.ttest_ind(*finals, equal_var=False).confidence_interval())
    assert "needs 3 runs" in ebrl.compare([one, short("gridworld")], ax=axes())._repr_html_()


def pole(**options):
    return lambda: gymnasium.make("CartPole-v1", **options)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"task": "CartPole-v1"}, {"task": pole()}),
        ({"task": "CartPole-v1"}, {"task": "gymnasium:CartPole-v1"}),
        ({"task": "FrozenLake-v1"}, {"task": "FrozenLake-v1", "task_options": {"is_slippery": True}}),
        ({"task": "gridworld"}, {"task": "GridWorld", "task_options": {"step_limit": 20}}),
        ({"task": Toy, "task_options": {"length": 3}}, {"task": lambda: Toy(length=3)}),
    ],
)
def test_one_task_under_two_names_is_one_task(one, other):
    first = short(**one)
    assert len(ebrl.compare([first, short(**other)], ax=axes()).table) == 2
    assert short(**other, steps=40, resume=first).curves.step.unique().tolist() == [20, 40]


@pytest.mark.parametrize(
    ("one", "other", "cause"),
    [
        ({"task": pole()}, {"task": lambda: gymnasium.make("Acrobot-v1")}, "the environment"),
        ({"task": pole()}, {"task": pole(max_episode_steps=9)}, "the time limit"),
        ({"task": lambda: Toy(length=3)}, {"task": lambda: Toy(length=4)}, "length"),
        ({"task": lambda: Toy(pay=lambda *_: 1)}, {"task": lambda: Toy(pay=lambda *_: 2)}, "pay"),
        ({"task": "gridworld"}, {"task": "gridworld", "task_options": {"step_limit": 9}}, "step_limit"),
        ({"task": "gridworld"}, {"task": "gridworld", "evaluation": {"step_limit": 9}}, "evaluation"),
        ({"task": Toy}, {"task": Toy, "evaluation": {"episodes": 0}}, "evaluation"),
    ],
)
def test_two_tasks_under_one_name_are_two_tasks(one, other, cause):
    first, second = short(**one), short(**other)
    with pytest.raises(ValueError, match=cause):
        ebrl.compare([first, second], "episode_return", axes())
    with pytest.raises(ValueError, match=cause):
        short(**other, steps=40, resume=first)
    assert len(ebrl.compare([first, second], ax=axes(), across_tasks=True).table) == 2


def test_a_file_of_an_earlier_release_is_of_that_releases_task(data):
    old = ebrl.load(data / "format_2/pgq.zip")
    with pytest.raises(ValueError, match="layout"):
        ebrl.compare([old, short("gridworld")], ax=axes())
    assert len(ebrl.compare([old, short("gridworld", task_options=old.task_options)], ax=axes()).table) == 2


def test_errors_under_two_discounts_are_not_compared():
    with pytest.raises(ValueError, match="depends on gamma"):
        ebrl.compare([short("baird", "gq"), short("baird", "pgq", gamma=0.5)], ax=axes())


def test_unfinished_runs_are_refused_until_they_are_left_out():
    def fail_in_the_last_run(share):
        assert share < 0.8

    with pytest.raises(AssertionError) as raised:
        short(Toy, seeds=range(3), progress=fail_in_the_last_run)
    with pytest.raises(ValueError, match="1 of 3 runs of cut are unfinished"):
        ebrl.compare({"whole": short(Toy), "cut": raised.value.runs}, ax=axes())
    assert ebrl.compare([short(Toy), raised.value.runs.finished()], ax=axes()).table.runs.tolist() == [1, 2]


@pytest.mark.parametrize("greedy", [False, True])
def test_baselines_and_policies_play_the_same_episodes(greedy):
    runs = ebrl.train("gridworld", "q_rho", seeds=range(3), steps=2000, evaluations=2, task_options=CORRIDOR)
    best = runs.policies[0].act(3, greedy=True)

    def onward(_cell):
        return best

    entries = [onward, runs, runs.policies[1], "random"]
    table, drawn = ebrl.compare(entries, ax=axes(), episodes=40, greedy=greedy, seed=5)

    def played(policy):
        return ebrl.evaluate(policy, "gridworld", 40, greedy, 5, task_options=CORRIDOR).episode_return

    means = [played(onward), list(map(played, runs.policies)), played(runs.policies[1]), played("random")]
    assert table.index.tolist() == ["onward", "q_rho 2", "q_rho 3", "random"]
    assert table["mean"].tolist() == pytest.approx([np.mean(each) for each in means])
    paired = stats.ttest_rel(played("random"), played(onward)).confidence_interval()
    assert (table.ci_low.random, table.ci_high.random) == pytest.approx(paired) and paired.high < 0
    if greedy:  # the learned policy is the rule, so the luck of the episodes cancels
        assert table.loc["q_rho 2", ["difference", "ci_low", "ci_high"]].tolist() == pytest.approx([0, 0, 0])
    levels = {line.get_label(): line.get_ydata()[0] for line in drawn.lines if len(line.get_ydata())}
    assert levels["random"] == table["mean"].random


def test_diverged_runs_count_at_the_worst_beside_a_baseline():
    lost = short("gridworld", "q_max", seeds=range(3), steps=500, alpha=1e308)
    table = ebrl.compare(["random", lost], "episode_length", axes()).table
    assert (table["mean"].q_max, table.diverged.q_max) == (20, 3)


def test_a_rule_is_not_handicapped_by_the_learners_normaliser():
    def raw():
        return Toy(spaces.Box(100, 102, (1,)), pay=lambda seen, action: float(action == (seen[0] > 101)))

    def normalised():
        return gymnasium.wrappers.NormalizeObservation(raw())

    entries = {"learned": short(normalised, "nn"), "rule": lambda seen: int(seen[0] > 101)}
    for task, cause in ((None, "give it again"), (normalised, "normalised observations"), (raw, "NormalizeObs")):
        with pytest.raises(ValueError, match=cause):
            ebrl.compare(entries, ax=axes(), task=task)
    assert ebrl.compare(entries, ax=axes(), task={"learned": normalised, "rule": raw}).table["mean"].rule == 5
    with pytest.raises(ValueError, match="trained on a task that differs"):
        ebrl.compare([short(raw, "nn"), "random"], ax=axes(), task=normalised)


@pytest.mark.parametrize(
    ("entries", "given", "cause"),
    [
        (["random"], {}, "two or more"),
        (["random", "greedy"], {}, "an entry of compare"),
        (["random", "random"], {}, "give `task`"),
        (["random", "random"], {"task": "gridworld", "metric": "mspbe"}, "no metric 'mspbe'"),
        (["random", "random"], {"task": "gridworld", "episodes": 0}, "episodes"),
        ({"a": "random", "b": "random"}, {"task": {"c": "gridworld"}}, "no entry named 'c'"),
    ],
)
def test_bad_arguments_are_named(entries, given, cause):
    with pytest.raises(ValueError, match=cause):
        ebrl.compare(entries, ax=axes(), **given)
