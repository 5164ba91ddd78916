"""The verdicts, on made-up results."""

import math
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from ebrl.report.claims import measures
from ebrl.report.claims.table import CLAIMS, all_comparisons, deciding_comparisons, latex, markdown
from ebrl.report.claims.verdicts import Comparison, Range, at_least, at_most, judge, verdict, within
from ebrl.report.results import NotRun
from ebrl.report.statistics import Interval, mean

BY_ID = {claim.id: claim for claim in CLAIMS}


class MadeUp:
    """Stands in for Results: each pair has one table of runs by evaluations, whatever the metric."""

    def __init__(self, experiment, **tables):
        self.tables = {(experiment, name): np.reshape(table, (len(table), -1)) for name, table in tables.items()}

    def curves(self, experiment, algorithm, metric, whole=False):
        if (experiment, algorithm) not in self.tables:
            raise NotRun(f"{algorithm} in {experiment}")
        table = self.tables[experiment, algorithm]
        return pd.DataFrame(table, columns=100 * np.arange(1, table.shape[1] + 1))

    def final(self, experiment, algorithm, metric):
        return self.curves(experiment, algorithm, metric).iloc[:, -1]

    def spec(self, experiment, algorithm):
        length = self.curves(experiment, algorithm, "").columns[-1]
        return SimpleNamespace(score="score", scored=SimpleNamespace(length=length))


def around(centre, spread):
    return centre + spread * np.linspace(-1, 1, 50)


def verdict_of(claim, results):
    return deciding_comparisons(all_comparisons(results, [BY_ID[claim]])).verdict.item()


@pytest.mark.parametrize(
    ("low", "high", "claimed", "expected"),
    [
        (2, 3, at_least(1), "replicated"),
        (0, 3, at_least(1), "inconclusive"),
        (0, 0.9, at_least(1), "not replicated"),
        (0, 0.9, at_most(1), "replicated"),
        (2, math.inf, at_most(1), "not replicated"),
        (-0.5, 0.5, within(1), "replicated"),
        (-2, 2, within(1), "inconclusive"),
        (-3, -2, within(1), "not replicated"),
        (math.nan, math.nan, Range(0, 1), "inconclusive"),
    ],
)
def test_a_verdict_follows_from_where_the_interval_lies(low, high, claimed, expected):
    assert verdict(Interval(low, low, high), claimed) == expected


@pytest.mark.parametrize(
    ("esarsa", "expected"), [(-0.76, "replicated"), (-0.71, "inconclusive"), (-0.69, "not replicated")]
)
def test_a_ranking_reaches_each_verdict(esarsa, expected):
    results = MadeUp("blocker", enatdac=around(-0.7, 0.02), eqnac=around(-0.7, 0.02), esarsa=around(esarsa, 0.02))
    assert verdict_of("heess_blocker_esarsa_lower", results) == expected


@pytest.mark.parametrize(
    ("gap", "spread", "expected"), [(0, 0.01, "replicated"), (0, 0.2, "inconclusive"), (0.05, 0.01, "not replicated")]
)
def test_alike_takes_more_than_a_failure_to_differ(gap, spread, expected):
    results = MadeUp("blocker", enatdac=around(-0.7, spread), eqnac=around(-0.7 - gap, spread))
    assert verdict_of("heess_blocker_alike", results) == expected


@pytest.mark.parametrize(("late", "expected"), [(900, "replicated"), (550, "inconclusive"), (300, "not replicated")])
def test_getting_worse_compares_the_end_with_the_stated_time(late, expected):
    lengths = np.full((50, 100), 5000.0)
    lengths[:, 8:12], lengths[:, -1] = 500, around(late, 100)  # episodes 41 to 60 of 500
    assert verdict_of("lehnert_car_gq_worsens", MadeUp("mountain_car_author_stated", gq=lengths)) == expected


def test_one_failing_comparison_decides_a_claim():
    parts = [Comparison(name, at_least(1), mean, [around(centre, 0.5)]) for name, centre in dict(a=3, b=1, c=0).items()]
    assert [(finding.criterion, finding.verdict) for finding in judge(parts)] == [
        ("c: at least 1", "not replicated"),
        ("b: at least 1", "inconclusive"),
        ("a: at least 1", "replicated"),
    ]


def test_a_diverged_run_is_not_dropped_in_a_claims_favour():
    errors = around(1, 0.1)
    assert verdict_of("lehnert_baird_pgq_mspbe", MadeUp("baird_sampled_stated", pgq=errors, gq=2 * errors)) == (
        "replicated"
    )
    diverged = MadeUp("baird_sampled_stated", pgq=np.append(errors, np.inf), gq=2 * errors)
    assert verdict_of("lehnert_baird_pgq_mspbe", diverged) == "inconclusive"


def test_a_claim_without_its_runs_gets_no_verdict():
    assert all_comparisons(MadeUp("blocker", enatdac=around(-0.7, 0.01)), [BY_ID["heess_blocker_alike"]]).empty


def test_times_and_windows_by_hand():
    results = MadeUp("task", learner=[[0, 1, 0, 4], [0, 0, 0, 0]])
    assert measures.time_to_reach(results, "task", "learner", 1).tolist() == [200, 500]
    assert measures.at(results, "task", "learner", "", 0.5).tolist() == [1, 0]
    assert measures.during(results, "task", "learner", "", 0.5, 1).tolist() == [2, 0]


def test_the_tables_agree_and_escape_their_text():
    results = MadeUp("octopus", enatdac=np.ones(50), nn=np.zeros(50))
    claims = deciding_comparisons(all_comparisons(results, [BY_ID["heess_octopus_hits"]]))
    assert claims.criterion.item().endswith("(the weakest of 2 comparisons)")
    assert "1 claims: 0 replicated, 0 inconclusive, 1 not replicated." in markdown(claims, miniature=False)
    assert "miniature" in markdown(claims, miniature=True)
    assert r"nn's runs that hit in 95\% of episodes" in latex(claims)


def test_ids_are_unique():
    assert len(BY_ID) == len(CLAIMS)
