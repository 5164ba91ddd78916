"""The race, on simulated scores whose true means are known, and `ebrl.tune`."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

import ebrl
from ebrl.cli import main
from ebrl.config.yaml_files import read_yaml
from ebrl.pipeline.plan import load_plan
from ebrl.tuning import selection
from ebrl.tuning.race import Race, Result, race_within, run_race
from ebrl.tuning.spaces import Range


def race_on(scores, race, curves=None, lower_is_better=False):
    scores = np.array(scores, float)
    curves = scores if curves is None else np.broadcast_to(np.c_[curves], scores.shape)

    def run(settings, seeds):
        return [[Result(scores[i, j], curves[i, j], np.isinf(scores[i, j])) for j in seeds] for i in settings]

    return run_race(race, len(scores), range(race.all_seeds), run, lower_is_better)


def test_the_estimate_is_unbiased_and_the_race_beats_a_grid_of_the_same_cost(rng, monkeypatch):
    monkeypatch.setattr(selection, "RESAMPLES", 1)
    race, rows = Race(), []
    for _ in range(150):
        truth = rng.normal(0, 0.4, 96)
        scores = truth[:, None] + rng.normal(size=(96, race.all_seeds))
        winner, score, estimate, _ = race_on(scores, race).selection
        gain = truth[winner] - truth[scores[:, :4].mean(axis=1).argmax()]
        rows.append([estimate - truth[winner], score - truth[winner], gain])
    assert race.runs(96) == 96 * 4 + race.held_out
    bias, flattery, gain = np.mean(rows, axis=0) / np.std(rows, axis=0) * np.sqrt(len(rows))
    assert abs(bias) < 3 and flattery > 5 and gain > 5


@pytest.mark.parametrize("sign", [1, -1])
def test_a_race_by_hand(sign):
    scores = sign * np.array([[5, 0, 9], [4, 3, 7], [1, 99, 99], [-np.inf, 99, 99]])
    finish = race_on(scores, Race(seeds=[1, 1], keep=[2], held_out=1), lower_is_better=sign < 0)
    assert finish.selection[:3] == (1, sign * 3.5, sign * 7) and finish.finalists == [1, 0]
    assert [trial[:3] for trial in finish.trials[4:]] == [(2, 0, 1), (2, 1, 1), (3, 1, 2)]


@pytest.mark.parametrize(("margin", "winner"), [(0, 0), (0.15, 1), (0.6, 2)])
def test_the_whole_curve_breaks_near_ties(margin, winner):
    race = Race(seeds=[2], keep=[], held_out=1, margin=margin)
    assert race_on([[1] * 3, [0.9] * 3, [0.5] * 3], race, curves=[0, 1, 2]).selection.winner == winner


def test_the_whole_curve_also_decides_who_goes_on_and_who_is_a_runner_up():
    race = Race(seeds=[1, 1], keep=[3], held_out=1, margin=0.1, finalists=2)
    scores = np.repeat([[1], [0.99], [0.98], [0.97], [0.5]], 3, axis=1)
    assert race_on(scores, race, curves=[0, 1, 2, 3, 4]).finalists == [3, 2]


@pytest.mark.parametrize(("widen", "winner", "tried"), [(0, 2, 3), (2, 4, 5), (9, 5, 7)])
def test_a_race_steps_past_an_edge_while_the_scores_rise(widen, winner, tried):
    def run(settings, seeds):
        return [[Result(-abs(setting - 5), 0, False) for _ in seeds] for setting in settings]

    race = Race(seeds=[1, 2], keep=[2], held_out=1, widen=widen)
    finish = run_race(race, 3, range(4), run, False, lambda setting: [setting + 1])
    assert (finish.selection.winner, len({trial.setting for trial in finish.trials})) == (winner, tried)
    assert [trial.seed for trial in finish.trials if trial.setting == winner] == [0, 1, 2, 3]


def test_rounding_decides_no_tie():
    scores = np.array([[0.3, 0.2, 0.1], [0.1, 0.2, 0.3], [0.6, 0, 0]])
    assert len(set(scores.mean(axis=1))) > 1
    assert selection.select(scores, np.zeros((3, 3), bool), False).winner == 0


@given(st.integers(4, 500), st.none() | st.integers(1, 300))
def test_a_race_spends_its_budget_and_no_more(budget, most_settings):
    race, settings = race_within(budget, most_settings)
    assert race.runs(settings) == budget and settings <= (most_settings or budget)


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(1e-4, 1, [1e-4, 0.01, 1]), (0, 1, [0, 0.5, 1]), (1, 8, [1, 3, 8]), (0.99, 0.999, [0.99, 0.99449, 0.999])],
)
def test_a_range(low, high, expected):
    assert [Range(low=low, high=high).at(share) for share in (0, 0.5, 1 - 1e-9)] == expected


def test_tune_finds_the_rate_that_learns_and_its_trials_are_real_runs():
    space = {"alpha": [0, 0.5, 1e308], "gamma": [1.0]}
    tuned = ebrl.tune("gridworld", "q_max", steps=2000, budget=12, space=space, epsilon=0.3, cores=2)
    assert tuned.settings == {"alpha": 0.5, "gamma": 1, "epsilon": 0.3} and len(tuned.trials) == 12
    assert tuned.trials.diverged.tolist() == (tuned.trials.alpha == 1e308).tolist()
    held_out = tuned.trials[tuned.trials.held_out]
    assert set(held_out.seed).isdisjoint(tuned.trials[~tuned.trials.held_out].seed)
    runs = ebrl.train("gridworld", "q_max", seeds=held_out.seed, steps=2000, evaluations=1, **tuned.settings)
    assert runs.curves[runs.curves.metric == tuned.score].value.mean() == pytest.approx(tuned.estimate)


@pytest.mark.parametrize("algorithm", ["enatdac", "esarsa", "pgq", str(ROOT / "examples/vanilla_actor_critic.py")])
def test_the_default_space_includes_the_defaults_and_leaves_fixed_settings_alone(algorithm):
    tuned = ebrl.tune("FrozenLake-v1", algorithm, steps=5, budget=8, evaluation={"episodes": 1}, bootstrap_reset=True)
    usual = ebrl.train("FrozenLake-v1", algorithm, steps=5, evaluations=0).settings
    assert tuned.trials.beta[0] == usual["beta"] and tuned.trials.beta.nunique() == 3 and tuned.trials.beta.min() > 0
    assert "beta" not in ebrl.tune("gridworld", algorithm, steps=1, budget=4, beta=0.01).trials


@pytest.mark.parametrize("name", ["gamma", "target_temperature"])
def test_what_defines_the_score_is_never_searched(name):
    assert name not in ebrl.tune("baird", "q_rho", steps=3, budget=8).trials
    with pytest.raises(ValueError, match=f"{name} defines the score"):
        ebrl.tune("baird", "q_rho", steps=3, budget=8, space={name: [0.5, 0.9]})


def test_the_command_writes_text_as_text(in_empty_folder):
    assert (
        main(["tune", "FrozenLake-v1", "nn", "--steps", "2", "--budget", "4", "--task-option", 'is_slippery="no"']) == 0
    )
    [file] = Path("config/experiments").glob("*.yaml")
    assert read_yaml(file)["task_options"] == {"is_slippery": "no"}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"budget": 3}, "budget"),
        ({"space": {"alhpa": [1]}}, "alhpa: unknown key"),
        ({"space": {"alpha": 0.1}}, "give a list"),
        ({"space": {"alpha": {"low": 1, "high": 0.1}}}, "low must be below"),
        ({"space": {"alpha": [0.1, -1]}}, "greater than or equal to 0"),
        ({"space": {"alpha": [0.1]}, "alpha": 0.2}, "also fixed"),
        ({"score": "regret"}, "no metric 'regret'"),
    ],
)
def test_a_bad_search_is_refused_before_any_training(given, cause):
    with pytest.raises(ValueError, match=cause):
        ebrl.tune("gridworld", "q_max", steps=10, progress=pytest.fail, **given)


@pytest.mark.parametrize("algorithm", ["enatdac", "Mine.py"])
def test_the_command_writes_an_experiment_with_the_winners_settings(algorithm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Mine.py").write_bytes((ROOT / "examples/vanilla_actor_critic.py").read_bytes())
    arguments = "--budget 4 --space beta=[1e-5,0.02] --set hidden=2 --task-option layout=[..G] --steps 30"
    assert main(["tune", "gridworld", algorithm, *arguments.split()]) == 0
    Path("config/config.yaml").write_bytes((ROOT / "config/config.yaml").read_bytes())
    [spec] = load_plan(Path()).specs.values()
    options = {"steps": 30, "task_options": {"layout": ["..G"]}}
    tuned = ebrl.tune("gridworld", algorithm, budget=4, space={"beta": [1e-5, 0.02]}, hidden=2, **options)
    expected = ebrl.train("gridworld", algorithm, evaluations=0, **options, **tuned.settings)
    assert [spec.scored.settings(given)._recorded() for given in spec.grid({})] == [expected.settings]
    assert spec.scored.origin["task_options"] == expected.task_options
