import numpy as np
import pytest
from scipy import stats

from ebrl.analysis import statistics
from ebrl.analysis.statistics import bootstrap_finalists, mean, median, share, summarise
from ebrl.report.claims.measures import difference, paired_ratio, ratio
from ebrl.tuning import selection
from ebrl.tuning.race import Race, Result, run_race

RUNS = 50


def bootstrap(statistic, samples, seed=0):
    """For samples of one setting each."""
    return bootstrap_finalists(statistic, [sample[..., None, :] for sample in samples], seed=seed)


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


def finalists_true_means(truth, rng):
    """Of one race in which a run's noise has a standard deviation of 1."""

    def run(settings, seeds):
        return [[Result(score, 0, False) for score in rng.normal(truth[each], 1, len(seeds))] for each in settings]

    race = Race(seeds=[2, 4, 10], keep=[12, 6], held_out=1)
    return truth[run_race(race, len(truth), range(race.all_seeds), run, False).finalists]


@pytest.mark.parametrize("spread", [0, 0.3, 1])
def test_an_interval_over_finalists_covers_what_races_find_on_average(spread, monkeypatch):
    monkeypatch.setattr(statistics, "RESAMPLES", 500)
    monkeypatch.setattr(selection, "RESAMPLES", 1)
    rng = np.random.default_rng(0)
    truth = -np.abs(rng.normal(0, 3 * spread, 48))  # many settings near the best, and a tail of poor ones
    races = np.array([finalists_true_means(truth, rng) for _ in range(300)])
    runs = rng.normal(races[..., None], 1, (*races.shape, 64))

    def coverage(finalists):
        intervals = (bootstrap_finalists(mean, [each[:finalists]], seed=seed) for seed, each in enumerate(runs))
        return np.mean([each.low <= races.mean() <= each.high for each in intervals])

    assert 0.92 <= coverage(4) < 1
    assert coverage(1) < 0.92 or not spread


@pytest.mark.parametrize("count", [0, 1, 37, 50])
def test_a_shares_interval_is_the_exact_binomial_one(count):
    exact = stats.binomtest(count, RUNS).proportion_ci(method="exact")
    assert share(np.arange(RUNS)[None] < count) == pytest.approx((count / RUNS, *exact))


def test_a_shares_interval_widens_where_the_settings_differ():
    alike, unlike = (share(np.arange(RUNS) < np.c_[counts]) for counts in ([40] * 4, [50, 50, 50, 10]))
    assert alike.estimate == unlike.estimate and unlike.low < 0.5 < 0.7 < alike.low


def test_the_interval_matches_scipys():
    values = np.random.default_rng(1).exponential(size=RUNS)
    theirs = stats.bootstrap([values], np.mean, method="percentile", rng=0).confidence_interval
    assert bootstrap(mean, [values])[1:] == pytest.approx(tuple(theirs), rel=0.02)


def test_the_seed_governs_the_interval():
    values = [np.random.default_rng(2).normal(size=RUNS)]
    assert bootstrap(mean, values, 1) == bootstrap(mean, values, 1) != bootstrap(mean, values, 2)


@pytest.mark.parametrize("runs", [2, 3, 10])
def test_a_means_interval_holds_its_level_with_few_runs(rng, runs):
    summaries = map(summarise, rng.normal(size=(1000, runs)))
    misses = sum(not summary["ci_low"] < 0 < summary["ci_high"] for summary in summaries)
    assert stats.binomtest(misses, 1000, 0.05).pvalue > 0.001


def test_a_run_without_a_finite_value_leaves_only_the_median():
    summary = summarise(np.array([1, 2, 4, np.inf, 5]))
    assert summary.pop("median") == 4
    assert np.isnan(list(summary.values())).all()
