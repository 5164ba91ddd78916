"""The test of whether verdicts survive other seeds, on simulated estimates."""

import runpy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from support import ROOT

from ebrl.analysis.statistics import Interval
from ebrl.replication.other_seeds import Agreement, recorded
from ebrl.report.claims.verdicts import at_least, verdict

agree = runpy.run_path(ROOT / "scripts/compare_verdicts.py")["agree"]
CLAIMS = 52


def comparisons(estimates, criterion="It is at least 0."):
    """Each estimate has a standard error of 1."""
    intervals = [Interval(each, each - 1.96, each + 1.96) for each in estimates]
    table = pd.DataFrame(intervals, columns=["estimate", "ci_low", "ci_high"]).rename_axis("id").reset_index()
    verdicts = [verdict(each, at_least(0)) for each in intervals]
    return table.assign(criterion=criterion, verdict=verdicts, other_reading=None)


@pytest.fixture
def passes(tmp_path):
    def run(*tables):
        for name, table in zip("ab", tables, strict=True):
            (tmp_path / name).mkdir(exist_ok=True)
            table.to_csv(tmp_path / name / "claim_comparisons.csv", index=False)
            table.drop_duplicates("id").to_csv(tmp_path / name / "claims.csv", index=False)
        return agree(tmp_path / "a/claims.csv", tmp_path / "b/claims.csv")

    return run


@pytest.mark.parametrize(("noise", "fewest", "most"), [(1, 18, 20), (2, 0, 2)])
def test_honest_intervals_pass_and_those_of_half_the_width_fail(passes, noise, fewest, most):
    rng, truth = np.random.default_rng(0), np.linspace(2, 10, CLAIMS)
    count = sum(passes(*(comparisons(rng.normal(truth, noise)) for _ in "ab")) for _ in range(20))
    assert fewest <= count <= most


@pytest.mark.parametrize(("moved", "expected"), [(7, True), (8, False)])
def test_seven_of_52_estimates_may_differ(passes, moved, expected):
    first = np.full(CLAIMS, 10.0)
    assert passes(comparisons(first), comparisons(first + 3 * (np.arange(CLAIMS) < moved))) == expected


def test_verdicts_may_become_undecided_but_not_reverse(passes):
    first = np.full(CLAIMS, 2.0)
    assert passes(comparisons(first), comparisons(first - 0.1))
    assert not passes(comparisons(first), comparisons([-2, *first[1:]]))


def test_the_same_comparison_is_taken_from_both_runs(passes):
    small, large = comparisons([10.0] * CLAIMS, "Small."), comparisons([50.0] * CLAIMS, "Large.")
    assert passes(pd.concat([small, large]), pd.concat([large, small]))
    assert not passes(small, large)


def test_a_failure_is_recorded_too_and_only_for_the_claims_that_it_is_about(passes, tmp_path):
    first, second = comparisons([2.0, 2.0, 5.0]), comparisons([-2.0, 1.0, 5.0])
    passes(first, second)
    assert recorded(tmp_path / "a") is None
    command = [sys.executable, ROOT / "scripts/compare_verdicts.py", "a/claims.csv", "b/claims.csv", "--record"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode == 1
    expected = Agreement(3, changed=2, reversed=1, estimates=3, far=1, far_allowed=1, a_in_b=2, b_in_a=2, passes=False)
    assert recorded(tmp_path / "a") == expected
    assert pd.read_csv(tmp_path / "a/other_seeds/agreement.csv").to_dict("records") == [expected._asdict()]
    passes(comparisons([2.0, 2.0, 6.0]), second)
    assert recorded(tmp_path / "a") is None
