"""From an experiment's file to its comparison, its ablation and report.pdf, by the workflow's own jobs."""

import contextlib
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from miniature_project import ROOT, Project, train
from scipy import stats

from ebrl.pipeline import baselines
from ebrl.pipeline.plan import load_plan
from ebrl.plotting.glossary import EMPTY
from ebrl.plotting.style import Style
from ebrl.report import comparisons, jobs, pdf
from ebrl.report.document import ablation_findings, findings, report_data
from ebrl.report.draw import drawing
from ebrl.report.figure_data.ablation import ablation
from ebrl.report.figure_data.curves import curves
from ebrl.report.figure_data.job import write_data
from ebrl.report.readable import with_interval
from ebrl.report.results import Results
from ebrl.report.tables import final_performance

MARKUP = '#panic("x") *b* $x$ _y_'
# An episode is one step, which pays `prize` for action 1, plus noise that depends only on the episode.
COIN = """
import gymnasium

class Coin(gymnasium.Env):
    observation_space = action_space = gymnasium.spaces.Discrete(2)

    def __init__(self, prize=1.0, note=""):
        self.prize = prize

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return 0, {}

    def step(self, action):
        return 0, self.prize * int(action) + self.np_random.normal(), True, False, {}

def always(observation):
    return 1

def never(observation):
    return 0

gymnasium.register("Coin-v0", Coin)
"""
EXPERIMENTS = {
    "my coin": f"""
task: reported_coin:Coin-v0
steps: 200
evaluations: 2
final_runs: 4
algorithms:
  eqnac: {{beta: [0.001, 0.1]}}
baselines: [reported_coin:always, reported_coin:never, random]
vary: {{prize: [0, 10], note: '{MARKUP}'}}
""",
    "wild": """
task: baird
task_options: {mode: sampled}
steps: 2000
evaluations: 2
score: mspbe
algorithms: {gq: {alpha: 0.001, beta: [0.01, 0.02]}}
vary: {alpha: [0.002, 1e30]}
others: raced
""",
}
SCRIPTS = ROOT / "workflow/scripts"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    project = Project.with_experiments(tmp_path_factory.mktemp("report"), EXPERIMENTS)
    project.write("reported_coin.py", COIN)
    with contextlib.chdir(project.folder), pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(project.folder)
        plan = load_plan(Path())
        for pair in plan.pairs:
            train(plan, pair)
            if plan.spec(*pair).baselines:
                baselines.play(plan.file(*pair, "spec.json"), f"results/experiments/{pair[0]}/baselines.json")
        for name, family in plan.families().items():
            write_data(curves, f"{name}_curves.csv", *plan.results_of(name))
            write_data(ablation, f"{name}_ablation.csv", *plan.results_of(*family))
        yield {name: plan.results_of(*family) for name, family in plan.families().items()}


@pytest.fixture(scope="module")
def coin(files):
    return Results(files["my coin"])


def test_baselines_play_the_same_episodes_and_are_rows_of_the_tables(coin):
    played = coin.baselines("my coin")
    assert list(played["always"].episode_return - played["never"].episode_return) == pytest.approx([1] * 4)
    table = comparisons.comparison(coin, "my coin").set_index("algorithm")
    assert list(table.index) == ["eqnac", "always", "never", "random"]
    paired = stats.ttest_rel(played["random"].episode_return, coin.final("my coin", "eqnac", "episode_return"))
    assert list(table.loc["random", "difference_low":]) == pytest.approx(paired.confidence_interval())
    rows = final_performance(coin).query("experiment == 'my coin' and metric == 'episode_return'")
    assert list(rows["mean"]) == pytest.approx(list(table.score))


def test_a_baseline_meets_the_very_noise_of_the_final_runs(coin):
    name = "my coin.prize=0"
    expected = coin.final(name, "eqnac", "episode_return")
    assert list(coin.baselines(name)["random"].episode_return) == pytest.approx(list(expected))


def test_the_ablation_table_has_each_value_with_its_interval(coin, files):
    jobs.main("ablation", "table.csv", "table.tex", "--from", *files["my coin"])
    table = pd.read_csv("table.csv", dtype={"value": str}).query("algorithm == 'eqnac'")
    assert list(table.value.fillna("main")) == ["main", "0", "10", MARKUP]
    main, rich = (coin.final(name, "eqnac", "episode_return") for name in ("my coin", "my coin.prize=10"))
    row = table.iloc[2]
    assert [row.ci_low, row.ci_high] == pytest.approx(stats.ttest_1samp(rich, 0).confidence_interval(), rel=1e-5)
    assert row.difference == pytest.approx(rich.mean() - main.mean(), rel=1e-5)
    assert r"prize = 10" in Path("table.tex").read_text()


def test_a_diverged_variant_is_counted_and_explained(files):
    results = Results(files["wild"])
    table = comparisons.ablation(results, "wild")
    assert list(table.diverged) == [0, 0, 3]
    assert (table.statistic.iloc[2], table.score.iloc[2]) == ("median", float("inf"))
    (section,) = report_data(results, lambda name, kind: {})["experiments"]
    assert [hint for hint in section["hints"] if "3 of 3 runs diverged" in hint] == section["hints"] != []
    beta = results.runs("wild.alpha=0.002", "gq").settings["beta"]
    assert section["ablation"]["winners"][0] == f"GQ with alpha = 0.002: beta={beta}"


def test_runs_that_learn_nothing_get_a_hint_from_their_diagnostics(coin):
    (section,) = report_data(coin, lambda name, kind: {})["experiments"]
    assert "entropy" in coin.runs("my coin", "eqnac").diagnostics.metrics
    assert any(hint.startswith("EQNAC in my coin.prize=0:") for hint in section["hints"])
    assert not any("prize=10" in hint for hint in section["hints"])


def test_the_figures_show_each_baseline_at_its_level(coin):
    level = coin.baselines("my coin")["always"].episode_return.mean()
    for script, kind in (("learning_curves", "curves"), ("ablation", "ablation")):
        with drawing(SCRIPTS / f"{script}.py", Path(f"my coin_{kind}.csv"), Style(), EMPTY) as (sheet, _):
            lines = [line for axes in sheet.figure.axes for line in axes.lines]
        assert pytest.approx(level, rel=1e-5) in [
            line.get_ydata()[0] for line in lines if line.get_label() == "always (baseline)"
        ]


def test_the_report_has_the_same_bytes_each_time_and_prints_markup_as_text(files, monkeypatch):
    for day, name in enumerate(("first.pdf", "second.pdf"), start=1):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(86400 * day))
        template = ROOT / "workflow/documents/report.typ"
        pdf.main(name, str(template), str(SCRIPTS), ".", "--from", *files["my coin"], *files["wild"])
    assert Path("first.pdf").read_bytes() == Path("second.pdf").read_bytes()
    if not shutil.which("pdftotext"):
        pytest.skip("reading the report needs pdftotext")
    text = " ".join(subprocess.check_output(["pdftotext", "-raw", "first.pdf", "-"], text=True).split())
    for words in ("Report on my coin, wild", MARKUP, "0.001, 0.1", "With prize = 10, EQNAC is better", "1000 to 1001"):
        assert words in text


@pytest.mark.parametrize(
    ("metric", "difference", "words"),
    [
        ("episode_return", (-3, -4, -2), "a is better than b, by 3.0 [2.0, 4.0]."),
        ("episode_length", (-3, -4, -2), "a is worse than b, by 3.0 [2.0, 4.0]."),
        ("episode_return", (3, 2, 4), "a is worse than b, by 3.0 [2.0, 4.0]."),
        ("episode_return", (3, -1, 7), "These runs show no clear difference between a and b."),
        ("episode_return", (3, None, None), "There are too few runs to compare a and b."),
    ],
)
def test_a_finding_follows_the_interval_and_the_metric(metric, difference, words):
    gap = dict(zip(("difference", "difference_low", "difference_high"), difference, strict=True))
    shared = {"metric": metric, "is_baseline": False, "statistic": "mean", "score": 1, "ci_low": 0, "ci_high": 2}
    assert list(findings(pd.DataFrame({"algorithm": ["a", "b"]} | shared | gap)))[1] == words


def test_a_variant_without_an_interval_does_not_pass_for_no_different():
    shared = {"algorithm": "a", "varied": "alpha", "metric": "episode_return", "is_baseline": False, "runs": 3}
    rows = {"value": [1, 9], "diverged": [0, 3], "difference_low": [-1, None], "difference_high": [1, None]}
    assert list(ablation_findings(pd.DataFrame(rows | shared))) == [
        "With alpha = 9, 3 of 3 runs of a diverged.",
        "Variants with too few runs to compare with the main experiment: 1 of 2.",
        "Variants that show no clear difference from the main experiment: 1 of 2.",
    ]


def test_numbers_are_rounded_to_their_interval():
    assert with_interval(358.694, 346.766, 370.621) == "359 [347, 371]"
    assert with_interval(0.72009, 0.714702, 0.725372) == "0.720 [0.715, 0.725]"
    assert with_interval(5, 2, float("inf")) == "5 [2, inf]"
