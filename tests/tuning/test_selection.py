"""The choice of a sweep's winner, against cases worked by hand."""

from math import inf, isnan, nan

import numpy as np
import pytest

from ebrl.tuning.edges import on_edge, open_edges, steps_outward
from ebrl.tuning.selection import Merits, select

# Four standard errors of a share among 2,000 resamples.
SHARE_TOLERANCE = 0.045


def choose(scores, diverged=None, lower_is_better=False):
    scores = np.array(scores, float)
    return select(scores, np.isinf(scores) if diverged is None else np.array(diverged, bool), lower_is_better)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_winner_that_owes_its_place_to_one_seed(sign):
    # Without seed 0 the steady setting wins, and scores 2 there. Without either other, the lucky one scores 0.
    # The lucky one wins whenever seed 0 is drawn: 1 - (2/3)^3 of the time.
    chosen = choose(sign * np.array([[2, 2, 2], [9, 0, 0]]), lower_is_better=sign < 0)
    assert chosen[:3] == (1, sign * 3, pytest.approx(sign * 2 / 3))
    assert chosen.win_share == pytest.approx(19 / 27, abs=SHARE_TOLERANCE)


def test_a_winner_on_every_seed():
    assert choose([[1, 2], [3, 5], [0, 4]]) == (1, 4, 4, 1)


@pytest.mark.parametrize("failure", [-inf, nan])
def test_a_setting_cannot_win_by_leaving_its_failed_seed_out(failure):
    # The second wins when seed 2 is left out or never drawn, which is (2/3)^3 of the time.
    chosen = choose([[1, 1, 1], [9, 9, failure]])
    assert chosen[:3] == (0, 1, -inf)
    assert chosen.win_share == pytest.approx(19 / 27, abs=SHARE_TOLERANCE)


def test_a_diverged_run_counts_at_its_worst_value_and_loses_a_tie():
    assert choose([[-0.1, -1], [-0.5, -0.5]], [[0, 1], [0, 0]]).winner == 1
    assert choose([[-1, -1], [-1, -1]], [[0, 1], [0, 0]]).winner == 1


def test_where_every_setting_has_a_diverged_run_the_fewest_win_and_then_the_best_of_the_rest():
    chosen = choose([[0, inf, inf], [5, 5, inf], [inf, 3, 3]], lower_is_better=True)
    assert chosen[:2] == (2, inf)


def test_tied_settings_share_their_wins():
    assert choose(np.full((4, 3), -inf)) == (0, -inf, -inf, 0.25)
    assert choose([[0, 0], [1, 2], [1, 2]]) == (1, 1.5, 1.5, 0.5)


def test_one_seed_says_nothing_about_trust():
    chosen = choose([[1], [2]])
    assert chosen[:2] == (1, 2) and isnan(chosen.cross_validated_score) and isnan(chosen.win_share)


@pytest.mark.parametrize(
    ("value", "tried", "expected"),
    [
        (1, [2, 1, 3], True),
        (3, [2, 3, 1], True),
        (2, [2, 1, 3], False),
        (1, [1, 1], False),
        (0, [0, 1], False),
        (None, [10, None], False),
        (10, [10, 20, None], True),
        (20, [10, 20, None], False),
        (True, [True, False], False),
        ("raw", ["raw", "energy"], False),
        ([4, 4], [[4, 4], [8]], False),
    ],
)
def test_the_edge_of_a_grid(value, tried, expected):
    assert on_edge(value, tried) is expected


AXES = {"rate": [0.1, 0.2, 0.4], "decay": [10.0, 40.0, None], "hidden": [4, 8]}


@pytest.mark.parametrize(
    ("rate", "decay", "expected"),
    [(0.2, None, {}), (0.2, 40.0, {}), (0.4, 10.0, {"rate": 0.8, "decay": 2.5}), (0.05, None, {"rate": 0.025})],
)
def test_a_step_past_an_edge_keeps_the_axiss_spacing(rate, decay, expected):
    setting = {"rate": rate, "decay": decay, "hidden": 8}
    assert steps_outward(setting, AXES) == {name: setting | {name: value} for name, value in expected.items()}


def test_an_edge_is_open_until_the_step_past_it_is_tried():
    setting = {"rate": 0.4, "decay": 10.0, "hidden": 8}
    assert open_edges(setting, AXES, [setting, setting | {"rate": 0.8}]) == ["decay", "hidden"]


@pytest.mark.parametrize("values", [[0.1, 0.2, 0.3], [0.1, 0.2, np.nan], [np.inf, np.nan], np.linspace(-1e9, 1e9, 99)])
def test_the_share_of_wins_is_that_of_choosing_anew_on_each_resample(rng, monkeypatch, values):
    monkeypatch.setattr("ebrl.tuning.selection.RESAMPLES", 200)
    merits = Merits(rng.choice(values, (4, 3)), rng.random((4, 3)) < 0.2, lower_is_better=True)
    choices = [merits.best(seeds) for seeds in np.random.default_rng(0).choice(3, (200, 3))]
    for setting in range(4):
        assert merits.win_share(setting) == np.mean([np.mean(tied == setting) for tied in choices])
