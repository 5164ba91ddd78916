"""The verdicts, on made-up results."""

import math
import re
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from support import ROOT

from ebrl.analysis import statistics
from ebrl.analysis.statistics import Interval, mean
from ebrl.replication.claims import CLAIMS
from ebrl.report.claims import measures
from ebrl.report.claims.declaring import Explanation, Reading, Topic, gathered
from ebrl.report.claims.evidence import Evidence, StandIns
from ebrl.report.claims.judging import all_comparisons, deciding_comparisons
from ebrl.report.claims.table import claim_texts
from ebrl.report.claims.verdicts import Comparison, Range, at_least, at_most, judge, verdict, within
from ebrl.report.latex import escaped
from ebrl.report.not_run import NotRun

BY_ID = {claim.id: claim for claim in CLAIMS}


class Finalist:
    """Stands in for ScoredRuns: one table of runs by evaluations, whatever the metric."""

    def __init__(self, table):
        table = np.reshape(table, (len(table), -1))
        self.table = pd.DataFrame(table, columns=100 * np.arange(1, table.shape[1] + 1))
        self.spec = SimpleNamespace(scored=SimpleNamespace(length=self.table.columns[-1]))

    def curves(self, metric, whole=False):
        return self.table

    def final(self, metric):
        return self.table.iloc[:, -1]


def made_up(**experiments):
    """Each algorithm has one table, or a tuple of its finalists'."""

    def finalists(experiment, algorithm):
        if (tables := experiments.get(experiment, {}).get(algorithm)) is None:
            raise NotRun(f"{algorithm} in {experiment}")
        return list(map(Finalist, tables if isinstance(tables, tuple) else [tables]))

    return Evidence(SimpleNamespace(finalists=finalists))


def around(centre, spread):
    return centre + spread * np.linspace(-1, 1, 50)


def row_of(claim, **experiments):
    [row] = deciding_comparisons(CLAIMS, all_comparisons([BY_ID[claim]], made_up(**experiments))).itertuples()
    return row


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


def blocker_with(*esarsa):
    rivals = tuple(around(centre, 0.02) for centre in esarsa)
    return {"enatdac": around(-0.7, 0.02), "eqnac": around(-0.7, 0.02), "esarsa": rivals}


@pytest.mark.parametrize(
    ("esarsa", "expected"),
    [
        ([-0.76], "replicated"),
        ([-0.71], "inconclusive"),
        ([-0.69], "not replicated"),
        ([-0.76, -0.75, -0.77, -0.74], "replicated"),
        ([-0.71, -0.75, -0.77, -0.76], "replicated"),  # the winner alone cannot decide
        ([-0.71, -0.71, -0.71, -0.71], "inconclusive"),
        ([-0.716, -0.708, -0.708, -0.708], "inconclusive"),  # a winner just past the threshold, and none against it
        ([-0.71, -0.76, -0.69, -0.69], "depends on tuning"),  # the runners-up contradict each other
        ([-0.76, -0.69, -0.70, -0.69], "depends on tuning"),
        ([-0.69, -0.76, -0.69, -0.76], "depends on tuning"),
        ([-0.69, -0.80, -0.80, -0.80], "depends on tuning"),  # each is sure, of the opposite
        ([-0.71, -0.76, -0.69, -0.69] * 2, "depends on tuning"),
        ([-0.71, -0.76, -0.69, -0.69, -0.71, -0.71, -0.69, -0.71], "inconclusive"),  # one in eight is no camp
    ],
)
def test_a_ranking_reaches_each_verdict(esarsa, expected):
    assert row_of("heess_blocker_esarsa_lower", blocker=blocker_with(*esarsa)).verdict == expected


def test_a_split_verdict_counts_the_finalists_on_each_side():
    blocker = blocker_with(-0.76, -0.69, -0.71, -0.69)
    row = row_of("heess_blocker_esarsa_lower", blocker=blocker)
    assert (row.holds_at, row.fails_at, row.settings) == (1, 2, 4)
    assert (
        "holds at 1 of 4 finalists, and fails at 2" in claim_texts(CLAIMS, made_up(blocker=blocker), False)["claims.md"]
    )


@pytest.mark.parametrize("finalists", [4, 8])
def test_equal_settings_at_the_threshold_seldom_seem_to_depend_on_tuning(monkeypatch, finalists):
    monkeypatch.setattr(statistics, "RESAMPLES", 500)
    rng = np.random.default_rng(0)
    races = [Comparison("It", at_least(0), mean, [rng.normal(size=(finalists, 48))]) for _ in range(200)]
    assert np.mean([finding.verdict == "depends on tuning" for finding in judge(races)]) < 0.03


def test_another_reading_is_shown_and_decides_nothing():
    row = row_of("heess_blocker_esarsa_lower", blocker=blocker_with(-0.69), blocker_rule_adjacent=blocker_with(-0.76))
    assert (row.verdict, row.estimate) == ("not replicated", pytest.approx(-0.01))
    assert "the paper's level: replicated, at 0.06 [" in row.note


@pytest.mark.parametrize(
    ("esarsa", "adjacent", "cause"),
    [
        ([-0.76], -0.69, ""),
        ([-0.69], -0.76, "The blockers' rule"),
        ([-0.69], -0.69, "unknown"),
        ([-0.69], -0.71, "unknown"),
        ([-0.711], -0.69, "Too few runs in the source"),
        ([-0.69, -0.76, -0.69, -0.76], -0.69, "The choice of settings"),
    ],
)
def test_a_cause_is_given_only_where_the_runs_show_it(esarsa, adjacent, cause):
    blocker = blocker_with(*esarsa) | {"enatdac": around(-0.6, 0.02)}
    row = row_of("heess_blocker_esarsa_lower", blocker=blocker, blocker_rule_adjacent=blocker_with(adjacent))
    assert row.cause.startswith(cause) and bool(row.cause) == bool(cause)


@pytest.mark.parametrize(("level", "shown"), [(-0.725, True), (-0.7, False), (-0.731, False)])
def test_a_plateau_is_the_cause_only_if_the_runs_stop_on_it(level, shown):
    row = row_of("heess_blocker_nn_lower", blocker=dict.fromkeys(("enatdac", "eqnac", "nn"), around(level, 0.01)))
    assert (row.verdict, "A plateau" in row.cause) == ("not replicated", shown)
    assert "cause" not in row.note


@pytest.mark.parametrize(
    ("centres", "spread", "shown"), [((70, 70, 70, 200), 200, False), ((78, 78, 78, 130), 30, True)]
)
def test_the_settings_are_the_cause_only_if_their_runs_alone_would_decide(centres, spread, shown):
    octopus = dict.fromkeys(("enatdac", "eqnac", "nn"), around(70, 5))
    rivals = tuple(around(centre, spread)[:: 1 if shown else 7] for centre in centres)
    row = row_of("heess_octopus_esarsa", octopus=octopus | {"esarsa": rivals})
    assert (row.verdict, row.cause.startswith("The choice of settings")) == ("inconclusive", shown)


@pytest.mark.parametrize(("late_length", "shown"), [(200, True), (400, False)])
def test_shorter_episodes_explain_slower_growth_only_if_they_are_shorter(late_length, shown):
    runs, quarters = np.ones((20, 1)), {"theta_l1": [4, 8, 11, 13], "episode_length": [400, 400, 300, late_length]}
    finalist = Finalist(np.ones((20, 4)))
    finalist.curves = lambda metric, whole: Finalist(runs * quarters.get(metric, quarters["theta_l1"])).table
    evidence = Evidence(SimpleNamespace(finalists=lambda *_: [finalist]))
    [row] = deciding_comparisons(CLAIMS, all_comparisons([BY_ID["lehnert_acrobot_q_linear"]], evidence)).itertuples()
    assert (row.verdict, row.cause.startswith("Episodes get shorter")) == ("not replicated", shown)


@pytest.mark.parametrize(("weakest", "in_the_paper"), [("enatdac", 0.7141 - 0.6899), ("eqnac", 0.7141 - 0.695)])
def test_the_sources_value_is_that_of_the_deciding_comparison(weakest, in_the_paper):
    row = row_of("heess_blocker_esarsa_lower", blocker=blocker_with(-0.76) | {weakest: around(-0.74, 0.02)})
    assert row.source_value == pytest.approx(in_the_paper, abs=3e-4)


def test_the_car_is_judged_at_episode_150_and_a_later_reversal_is_shown():
    pgq = np.full((50, 100), 9000.0)
    pgq[:, 27:30] = 500  # episodes 136 to 150 of 500
    row = row_of("lehnert_car_pgq_beats_gq", mountain_car_author_stated={"pgq": pgq, "gq": np.full((50, 100), 2000)})
    assert (row.verdict, row.estimate) == ("replicated", 0.25)
    assert "not replicated, at 4.5 [" in row.note and "by episode 100" in row.note


@pytest.mark.parametrize(
    ("gap", "spread", "expected"), [(0, 0.01, "replicated"), (0, 0.2, "inconclusive"), (0.05, 0.01, "not replicated")]
)
def test_alike_takes_more_than_a_failure_to_differ(gap, spread, expected):
    blocker = {"enatdac": around(-0.7, spread), "eqnac": around(-0.7 - gap, spread)}
    assert row_of("heess_blocker_alike", blocker=blocker).verdict == expected


def test_an_ablation_is_compared_with_its_own_setting():
    finalists = {"enatdac": tuple(around(centre, 0.01) for centre in (-0.6, -0.7, -0.8, -0.9))}
    assert row_of("heess_reused_samples", blocker=finalists, blocker_samples_reused=finalists).verdict == "replicated"


@pytest.mark.parametrize(
    ("trapped", "expected"), [(0, "not replicated"), (25, "replicated"), (40, "inconclusive"), (48, "not replicated")]
)
def test_occasionally_is_neither_never_nor_mostly(trapped, expected):
    shares = np.where(np.arange(50) < trapped, 1, 0.5)
    assert row_of("heess_octopus_trapped", octopus={"enatdac": shares}).verdict == expected


def test_a_few_runs_that_all_succeed_do_not_show_nine_in_ten():
    row = row_of("heess_octopus_hits", octopus={"enatdac": np.ones(20), "nn": np.ones(20)})
    assert (row.verdict, row.ci_low) == ("inconclusive", pytest.approx(0.025 ** (1 / 20)))


@pytest.mark.parametrize(("late", "expected"), [(900, "replicated"), (500, "inconclusive"), (300, "not replicated")])
def test_getting_worse_compares_the_end_with_the_stated_time(late, expected):
    lengths = np.full((50, 100), 5000.0)
    lengths[:, 8:12], lengths[:, 27:30] = 500, around(late, 100)[:, None]  # episodes 41 to 60, and 136 to 150
    assert row_of("lehnert_car_gq_worsens", mountain_car_author_stated={"gq": lengths}).verdict == expected


def test_one_failing_comparison_decides_a_claim():
    centres = dict(a=3, b=1, c=0)
    parts = [Comparison(name, at_least(1), mean, [around(centre, 0.5)[None]]) for name, centre in centres.items()]
    assert [(finding.criterion, finding.verdict) for finding in judge(parts)] == [
        ("c is at least 1.", "not replicated"),
        ("b is at least 1.", "inconclusive"),
        ("a is at least 1.", "replicated"),
    ]


@pytest.mark.parametrize(("extra", "expected"), [([], "replicated"), ([np.inf], "inconclusive")])
def test_a_diverged_run_is_not_dropped_in_a_claims_favour(extra, expected):
    errors = {"pgq": np.append(around(1, 0.1), extra), "gq": around(2, 0.2)}
    assert row_of("lehnert_baird_pgq_mspbe", baird_sampled_stated=errors).verdict == expected


def test_a_claim_without_its_runs_gets_no_verdict():
    assert all_comparisons([BY_ID["heess_blocker_alike"]], made_up(blocker={"enatdac": around(-0.7, 0.01)})).empty


def test_a_claim_that_cannot_be_tested_says_why():
    row = row_of("lehnert_pgq_bounded")
    assert (row.verdict, row.runs) == ("cannot be tested", 0) and "no bound" in row.criterion


def test_times_and_windows_by_hand():
    table = np.array([[0, 1, 0, 4], [0, 0, 0, 0]])
    evidence = made_up(task={"learner": table})
    assert measures.first_time(Finalist(table).table >= 1).tolist() == [200, 500]
    assert measures.at(evidence, "task", "learner", "", 0.5).tolist() == [[1, 0]]
    assert measures.during(evidence, "task", "learner", "", 0.5, 1).tolist() == [[2, 0]]


def test_the_tables_lead_with_the_main_claims_and_follow_from_their_evidence(tmp_path):
    texts = claim_texts(CLAIMS, made_up(octopus={"enatdac": np.ones(50), "nn": around(1 / 3, 0.1)}), miniature=False)
    assert texts["claims.csv"].splitlines()[1].startswith("heess_octopus_hits,")
    assert "It is the weakest of 2 comparisons." in texts["claims.csv"]
    assert "## The main claims\n\n1 not replicated." in texts["claims.md"]
    assert r"the network's runs that hit in 95\% of episodes" in texts["claims.tex"]
    (tmp_path / "runs.csv").write_text(texts["claim_runs.csv"])
    assert claim_texts(CLAIMS, Evidence.read(tmp_path / "runs.csv"), miniature=False) == texts
    assert "miniature" in claim_texts(CLAIMS, Evidence(), miniature=True)["claims.md"]


def test_every_claim_has_one_published_verdict():
    published = pd.read_csv(ROOT / "paper_tables/claims.csv")
    assert sorted(published.id) == sorted(claim.id for claim in CLAIMS)


def declared(reads, body=("task", "learner"), **details):
    topic = Topic("Somebody")

    @topic.claim("section 1", "It works.", reads=reads, **details)
    def it_works(evidence, pair=body):
        if pair:
            yield Comparison("It", at_least(0), mean, [measures.final(evidence, *pair, "score")])

    return topic


@pytest.mark.parametrize(
    ("topics", "message"),
    [
        ([declared({"task": ["learner"]}, ("tsak", "learner"))], "it_works reads 'learner' in 'tsak'"),
        ([declared({"task": ["laerner"]})], "it_works reads 'learner' in 'task', but declares only .*laerner"),
        ([declared({"task": ["learner"]}, other_reading=Reading("Or", pair=("other", "learner")))], "in 'other'"),
        ([declared({"task": ["learner"]}, explanations=[Explanation("", lambda _: [])])], "an explanation of"),
        ([declared({"task": "learners"})], "must declare a list"),
        ([declared({}, body=None)], "it_works yields no comparison"),
        ([declared({"task": ["learner"]})] * 2, "two claims are named it_works"),
    ],
)
def test_a_slip_in_a_claim_is_refused_before_anything_runs(topics, message):
    with pytest.raises(ValueError, match=message):
        gathered(*topics)


def test_a_claim_cannot_read_runs_that_only_another_declares():
    with pytest.raises(ValueError, match="it_works reads 'learner' in 'task'"):
        all_comparisons(declared({}).claims, made_up(task={"learner": around(1, 0.1)}))


def test_the_claims_declare_just_the_runs_that_they_read():
    class Noting(StandIns):
        def _measured(self, experiment, algorithm, *rest):
            read.add((experiment, algorithm))
            return super()._measured(experiment, algorithm, *rest)

    for claim in CLAIMS:
        read = set()
        for reading in (None, claim.other_reading):
            claim.comparisons(Noting(), reading)
        for explanation in claim.explanations:
            claim.tests_of(explanation, Noting())
        assert read == {(experiment, each) for experiment, names in claim.reads.items() for each in names}, claim.id


def test_the_snakefile_can_list_the_claims_without_slow_imports():
    code = "import sys, ebrl.replication.claims; print({'pandas', 'scipy', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_latex_columns_fill_the_line_with_their_gaps():
    text = claim_texts(CLAIMS, Evidence(), miniature=False)["claims.tex"]
    shares = re.findall(r"p\{\\dimexpr ([\d.]+)\\linewidth-2\\tabcolsep", text)
    assert len(shares) == text.count("p{\\") and sum(map(float, shares)) == pytest.approx(1)


def test_text_stays_text_in_latex():
    assert escaped(r"a_b & 5% \x{y}~") == r"a\_b \& 5\% \textbackslash{}x\{y\}\textasciitilde{}"
