import numpy as np
import pytest
from scipy import stats

from ebrl.report import statistics
from ebrl.report.claims.measures import difference, paired_ratio, ratio
from ebrl.report.statistics import bootstrap, mean, median, summarise

RUNS = 50


def correlated_pairs(rng):
    shared = rng.normal(10, 1, RUNS)
    return [np.array([2 * shared + rng.normal(0, 0.1, RUNS), shared])]


@pytest.mark.parametrize(
    ("statistic", "draw", "truth"),
    [
        (mean, lambda rng: [rng.normal(3, 1, RUNS)], 3),
        (mean, lambda rng: [rng.random(RUNS) < 0.7], 0.7),
        (median, lambda rng: [rng.exponential(1, RUNS)], np.log(2)),
        (difference, lambda rng: [rng.normal(1, 1, RUNS), rng.exponential(3, RUNS)], -2),
        (ratio, lambda rng: [rng.gamma(4, 1, RUNS), rng.gamma(2, 1, RUNS)], 2),
        (paired_ratio, correlated_pairs, 2),
    ],
)
def test_intervals_cover_the_truth_about_95_times_in_100(statistic, draw, truth, monkeypatch):
    monkeypatch.setattr(statistics, "RESAMPLES", 500)
    rng = np.random.default_rng(0)
    intervals = [bootstrap(statistic, draw(rng), seed) for seed in range(600)]
    assert 0.91 <= np.mean([each.low <= truth <= each.high for each in intervals]) <= 0.98


def test_the_interval_matches_scipys():
    values = np.random.default_rng(1).exponential(size=RUNS)
    theirs = stats.bootstrap([values], np.mean, method="percentile", rng=0).confidence_interval
    assert bootstrap(mean, [values])[1:] == pytest.approx(tuple(theirs), rel=0.02)


def test_the_seed_governs_the_interval():
    values = [np.random.default_rng(2).normal(size=RUNS)]
    assert bootstrap(mean, values, 1) == bootstrap(mean, values, 1) != bootstrap(mean, values, 2)


def test_a_run_without_a_finite_value_leaves_only_the_median():
    summary = summarise(np.array([1, 2, 4, np.inf, 5]))
    assert summary.pop("median") == 4
    assert np.isnan(list(summary.values())).all()
