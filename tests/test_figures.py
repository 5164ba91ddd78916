"""The figures' shared code, on made-up results."""

import importlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from ebrl.pipeline.spec import Spec
from ebrl.report.behaviour import turns_one_way
from ebrl.report.figures import heess_b_5, learning_curves
from ebrl.report.figures.octopus_sampling import total_variation
from ebrl.report.plotting.saving import MINIATURE_MARK, draw_and_save
from ebrl.report.results import Results
from ebrl.training.runs import Runs

HOME = Path(__file__).parents[1]


class MadeUp(Results):
    """One algorithm on the octopus. Each metric has a row per seed and a column per evaluation."""

    def __init__(self, algorithm="enatdac", diverged=(), miniature=False, **metrics):
        self.name, self.miniature, self._files = "made up", miniature, {("octopus", algorithm): None}
        points = pd.DataFrame(
            {"seed": seed, "step": 100 * (i + 1), "episode": 0, "metric": metric, "value": float(value)}
            for metric, values in metrics.items()
            for (seed, i), value in np.ndenumerate(values)
        )
        seeds, steps = sorted(set(points.seed)), int(points.step.max())
        header = {"task": "octopus", "task_options": {}, "algorithm": algorithm, "settings": {}, "digest": ""}
        columns = {name: points[name].to_numpy() for name in points}
        self._runs = Runs(header | {"seeds": seeds, "diverged": list(diverged)}, columns, [])
        protocol = {"task": "octopus", "algorithm": algorithm, "steps": steps}
        self._spec = Spec.model_construct(protocol=protocol, score=next(iter(metrics)))

    def runs(self, experiment, algorithm):
        return self._runs

    def spec(self, experiment, algorithm):
        return self._spec


def words(figure):
    return " ".join(text.get_text() for text in figure.texts).replace("\n", " ")


def test_the_band_is_one_standard_deviation_about_the_mean():
    figure, points = learning_curves.draw(MadeUp(episode_length=[[10, 1], [20, 1], [60, 1]]))
    sd = np.std([10, 20, 60], ddof=1)
    np.testing.assert_allclose(points[["y", "low", "high"]], [[30, 30 - sd, 30 + sd], [1, 1, 1]])
    np.testing.assert_allclose(figure.axes[0].lines[0].get_xydata(), [[100, 30], [200, 1]])
    assert "mean of 3 runs" in words(figure)


def test_a_diverged_run_stays_in_the_mean_and_is_counted():
    figure, points = learning_curves.draw(MadeUp(diverged=[2], episode_length=[[30], [30], [300]]))
    assert points[["y", "runs", "diverged"]].to_numpy().tolist() == [[120, 3, 1]]
    assert "ENATDAC, 1 of 3" in words(figure)


def test_an_infinite_run_turns_the_mean_into_the_median_of_all_runs():
    figure, points = learning_curves.draw(MadeUp(diverged=[2], episode_return=[[1, 1], [2, 2], [6, -np.inf]]))
    assert points.series.tolist() == ["median", "median"]
    assert points.y.tolist() == [2, 1]  # dropping the run would give 1.5
    assert points.low.tolist() == [1, -np.inf]
    assert "median" in words(figure)


@pytest.mark.filterwarnings("error")
def test_a_figure_is_drawn_even_if_every_run_diverged(tmp_path):
    results = MadeUp(diverged=[0, 1], max_abs_theta=[[1e300, np.inf], [np.inf, np.inf]])
    draw_and_save(learning_curves.draw, results, [tmp_path / "a.png", tmp_path / "a.csv"])
    assert pd.read_csv(tmp_path / "a.csv").diverged.tolist() == [2, 2]


def test_a_users_algorithm_appears_under_its_own_name():
    figure, _ = learning_curves.draw(MadeUp("my learner", episode_length=[[1], [2]]))
    assert [text.get_text() for text in figure.legends[0].texts] == ["my learner"]


def test_the_one_way_rule_includes_its_bounds():
    shares = pd.Series([0, 0.05, 0.06, 0.5, 0.94, 0.95, 1, np.nan])
    assert turns_one_way(shares).tolist() == [True, True, False, False, False, True, True, False]


def test_only_the_final_policy_of_a_healthy_run_counts_as_turning_one_way():
    shares = [[0.5, 1], [1, 0.5], [1, 1]]
    results = MadeUp(diverged=[2], episode_length=np.ones((3, 2)), counterclockwise_share=shares)
    figure, points = heess_b_5.draw(results)
    assert set(points.seed[points.series == "run that turns one way"]) == {0}
    assert figure.axes[0].get_title() == "ENATDAC: 1 of 3 turn one way"


def test_the_first_ten_octopus_runs_are_shown_and_none_need_turn_one_way():
    results = MadeUp(episode_length=np.ones((12, 2)), counterclockwise_share=np.full((12, 2), 0.5))
    figure, points = heess_b_5.draw(results)
    assert set(points.seed.dropna()) == set(range(10))
    assert "no such run" in words(figure)


def test_total_variation_against_a_sum_over_the_tempered_joint():
    rng, temperature = np.random.default_rng(0), 0.3
    shapes = {"action_weights": (3, 2), "state_weights": (4, 2), "hidden_bias": 2, "action_bias": 3}
    w = {name: rng.normal(size=shape) for name, shape in (shapes | {"input_shift": 4, "input_scale": 4}).items()}
    observation = rng.normal(size=4)
    field = (observation - w["input_shift"]) * w["input_scale"] @ w["state_weights"] + w["hidden_bias"]
    actions, hidden = (np.array(list(np.ndindex(*[2] * bits))) for bits in (3, 2))
    joint = np.exp((actions @ w["action_weights"] + field) @ hidden.T + (actions @ w["action_bias"])[:, None])
    equation_4, target = joint.sum(axis=1) ** (1 / temperature), (joint ** (1 / temperature)).sum(axis=1)
    expected = np.abs(equation_4 / equation_4.sum() - target / target.sum()).sum() / 2
    assert total_variation(w, observation, temperature) == pytest.approx(expected)
    assert total_variation(w, observation, 1) == 0


def test_files_repeat_byte_for_byte(tmp_path, monkeypatch):
    def saved(year):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(year * 32_000_000))  # Matplotlib's clock
        targets = [tmp_path / f"{year}.{suffix}" for suffix in ("png", "pdf", "csv")]
        draw_and_save(learning_curves.draw, MadeUp(episode_length=[[3, 1], [5, 2]]), targets)
        return [target.read_bytes() for target in targets]

    assert saved(1) == saved(2)


def test_the_layout_solvers_rounding_does_not_reach_the_files(tmp_path):
    def saved(error):
        figure = Figure()
        figure.add_axes((0.1, 0.1, 0.8, 0.8 + error)).plot([0, 1])
        draw_and_save(lambda _: (figure, None), MadeUp(episode_length=[[1]]), [tmp_path / "a.pdf"])
        return (tmp_path / "a.pdf").read_bytes()

    assert saved(0) == saved(1e-11)


@pytest.mark.parametrize("miniature", [False, True])
def test_only_a_miniature_run_is_marked(miniature):
    results = MadeUp(miniature=miniature, episode_length=[[1], [2]])
    figure, points = learning_curves.draw(results)
    draw_and_save(lambda _: (figure, points), results, [])
    assert (MINIATURE_MARK in words(figure)) == miniature


@pytest.mark.parametrize("file", sorted(HOME.glob("src/ebrl/report/figures/[a-z]*.py")), ids=lambda file: file.stem)
def test_each_figure_has_a_caption_and_imports_no_other(file):
    assert callable(importlib.import_module(f"ebrl.report.figures.{file.stem}").draw)
    assert (HOME / "workflow/captions" / f"{file.stem}.rst").is_file()
    assert "report.figures" not in file.read_text(encoding="utf-8")  # its digest would miss that code
