"""The intervals of `ebrl.compare` hold their level, on simulated runs whose true difference is known."""

import numpy as np
import pytest
from scipy import stats

from ebrl.analysis.differences import difference_of_means, difference_of_medians, difference_on_episodes

TRIALS = 400
MOST_ERRORS = stats.binom.ppf(0.999, TRIALS, 0.05)  # a true 95% interval errs more often once in 1,000 times
SCORES = {
    "normal": lambda rng, runs: rng.normal(size=runs),
    "skewed": lambda rng, runs: rng.exponential(size=runs),
    "half fail": lambda rng, runs: (rng.random(runs) < 0.5) + rng.normal(0, 0.01, runs),
    "some fail": lambda rng, runs: (rng.random(runs) < 0.8) + rng.normal(0, 0.01, runs),
}


def errors(intervals, truth=0):
    assert not np.isnan(intervals).any()
    return sum(not low <= truth <= high for _, low, high in intervals)


@pytest.mark.parametrize("scores", SCORES.values(), ids=SCORES)
@pytest.mark.parametrize("runs", [(3, 3), (5, 5), (3, 20)])
def test_an_algorithm_seldom_differs_from_itself(rng, scores, runs):
    intervals = [difference_of_means(*(scores(rng, count) for count in runs)) for _ in range(TRIALS)]
    assert errors(intervals) <= MOST_ERRORS


def test_a_true_difference_is_covered_and_found_under_unequal_spreads(rng):
    intervals = [difference_of_means(rng.normal(9, 3, 4), rng.normal(0, 1, 12)) for _ in range(TRIALS)]
    assert errors(intervals, truth=9) <= MOST_ERRORS
    assert errors(intervals, truth=0) > 0.9 * TRIALS


def test_with_equal_numbers_of_runs_it_is_welchs_interval(rng):
    these, those = rng.normal(size=(2, 5))
    expected = stats.ttest_ind(these, those, equal_var=False).confidence_interval()
    assert difference_of_means(these, those)[1:] == pytest.approx(expected)


def test_fixed_policies_get_the_paired_interval(rng):
    these, those = rng.normal(size=(2, 30))
    expected = stats.ttest_rel(these, those).confidence_interval()
    assert difference_on_episodes(these, those)[1:] == pytest.approx(expected)


@pytest.mark.parametrize(("run_spread", "episode_spread"), [(1, 0), (0, 1), (0.2, 1)])
@pytest.mark.parametrize("other_shape", [(20,), (4, 20)])
def test_the_luck_of_both_runs_and_episodes_is_covered(rng, run_spread, episode_spread, other_shape):
    def trial():
        hardness = rng.normal(0, 10, 20)
        these = hardness + rng.normal(0, run_spread, (3, 1)) + rng.normal(0, episode_spread, 20)
        return difference_on_episodes(these, hardness + rng.normal(0, 0.1, other_shape))

    intervals = [trial() for _ in range(TRIALS)]
    assert errors(intervals) <= MOST_ERRORS
    assert np.median([high - low for _, low, high in intervals]) < 6  # what makes an episode hard cancels


def test_medians_allow_for_infinite_values(rng):
    def scores(centre):
        return np.where(rng.random(9) < 0.1, np.inf, rng.normal(centre, size=9))

    intervals = [difference_of_medians(scores(9), scores(0)) for _ in range(TRIALS)]
    assert errors(intervals, truth=9) <= MOST_ERRORS
    assert errors(intervals, truth=0) > TRIALS / 2
    assert difference_of_medians(np.full(6, np.inf), np.full(6, np.inf))[1:] == (-np.inf, np.inf)


@pytest.mark.parametrize(("difference", "runs"), [(difference_of_means, 2), (difference_of_medians, 5)])
def test_too_few_runs_give_a_difference_but_no_interval(difference, runs):
    np.testing.assert_equal(tuple(difference(np.arange(runs) + 1.0, np.arange(runs))), (1, np.nan, np.nan))
