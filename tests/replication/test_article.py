"""The article is typeset from small tables of invented results, and read back as text."""

import math
import re
import shutil
import subprocess

import pandas as pd
import pytest
from support import ROOT

from ebrl.replication.article import pdf
from ebrl.replication.claims import CLAIMS
from ebrl.replication.other_seeds import record_of

TEMPLATE = ROOT / "workflow/documents/article.typ"
FIGURES = ["heess_4_1", "heess_4_2", "heess_4_3", "lehnert_4_1", "lehnert_4_2", "lehnert_4_3", "lockups"]
EXACT, REWARD, LENGTH = "exact_reward_per_step", "reward_per_step", "episode_length"
LEARNERS = ["enatdac", "eqnac", "esarsa", "nn"]
CAR, STABLE = "lehnert_car_pgq_beats_gq", "lehnert_only_pgq_bounded"


def paper_figure(experiments, metric, values):
    """Each learner has two runs, 0.001 either side of its value, and the paper has that value too."""
    for experiment in experiments:
        for algorithm, value in zip(LEARNERS, values, strict=True):
            pair = {"experiment": experiment, "algorithm": algorithm, "step": 10}
            yield pair | {"series": "setup", "miniature": False, "task": experiment}
            yield pair | {"series": "source", metric.removeprefix("exact_"): value}
            yield from (pair | {"series": "final", metric: value + gap, "diverged": False} for gap in (-0.001, 0.001))


def car_figure(series, locked_runs):
    for algorithm in ("gq", "pgq"):
        pair = {"experiment": "mountain_car_author_stated", "algorithm": algorithm}
        yield pair | {"series": "setup", "miniature": False, "task": "mountain_car", "episode": 500}
        for beta, locked in locked_runs.items():
            run = pair | {"series": series, "alpha": 0.1, "beta": beta, "diverged": False}
            yield from (run | {"locked": algorithm == "pgq" and seed < locked} for seed in range(4))


def invented_tables():
    finding = {"criterion": "It is so.", "estimate": 0.5, "ci_low": 0.4, "ci_high": 0.6, "verdict": "replicated"}
    finding |= {"source_value": 0.45, "source_ci_low": None, "source_ci_high": None}
    claims = [finding | {"id": c.id, "claim": c.text, "main": c.main, "cause": "", "note": ""} for c in CLAIMS]
    late = {"id": CAR, "other_reading": CLAIMS[[c.id for c in CLAIMS].index(CAR)].other_reading.condition}
    late |= {"estimate": 1.5, "ci_low": 1.2, "ci_high": 1.9}
    eppo = {"experiment": "eppo_octopus", "algorithm": "eppo", "metric": LENGTH, "optimum": None}
    stochastic = [f"stochastic_{number}" for number in (1, 2, 3)]
    tables = {
        "claims": claims,
        "claim_comparisons": [*(finding | {"id": claim.id} for claim in CLAIMS), finding | late],
        "sweep_scores": [{"experiment": "blocker", "algorithm": "nn"}] * 1234,
        "final_performance": [eppo | {"mean": 25, "ci_low": 20, "ci_high": 30}],
        "reference_values": [{"experiment": "blocker", "metric": REWARD, "value": -0.72}],
        "errata": [{"where": where, "median_error": 0.05} for where in ("Algorithm 9", "Algorithm 9, corrected")],
        "figure_data/heess_4_1": paper_figure(stochastic, EXACT, [3.3, 3.2, 1.5, 0.2]),
        "figure_data/heess_b_2": paper_figure(["gridworld"], EXACT, [-0.18, -0.19, -0.3, -0.2]),
        "figure_data/heess_4_2": paper_figure(["blocker", "blocker_rule_adjacent"], REWARD, [-0.6, -0.7, -0.8, -0.9]),
        "figure_data/heess_4_3": paper_figure(["octopus"], LENGTH, [50, 70, 230, 40]),
        "figure_data/octopus_cooling": paper_figure(["octopus_cold_esarsa"], LENGTH, [50, 70, 217, 40]),
        "figure_data/lehnert_4_2": car_figure("final", {0.005: 3}),
        "figure_data/lockups": car_figure("tuning", {0.01: 4, 0.0025: 1}),
    }
    return {name: pd.DataFrame(rows) for name, rows in tables.items()}


def save(tables, folder):
    (folder / "figure_data").mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    return folder


def typeset(tables, folder, template=TEMPLATE):
    """Returns the article's file. Its figures are blank."""
    save(tables, folder)
    for name in FIGURES:
        (folder / f"{name}.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="400" height="10"/>')
        (folder / f"{name}.txt").write_text(f"The title of {name}.\n\nNotes on #two\n*lines*.\n")
    pdf.write(str(folder / "article.pdf"), str(template), str(folder), *(f"{folder / name}.svg" for name in FIGURES))
    return folder / "article.pdf"


def change(table, where, **values):
    table.loc[table.eval(where), list(values)] = list(values.values())


@pytest.fixture
def tables():
    return invented_tables()


@pytest.fixture
def read(tmp_path):
    """Returns a function from tables to the article's text."""
    if not shutil.which("pdftotext"):
        pytest.skip("reading the article needs pdftotext")

    def text_of(tables, template=TEMPLATE):
        article = typeset(tables, tmp_path / "tables", template)
        return Text(subprocess.check_output(["pdftotext", "-raw", article, "-"], encoding="utf-8"))

    return text_of


class Text(str):
    """Finds a phrase wherever the lines or the pages break."""

    def __contains__(self, phrase):
        def letters(text):
            return re.sub(r"[\s\xad\u200b\u2019'-]", "", text)

        pages = [page.rstrip().rpartition("\n")[0] for page in self.split("\f")]  # without their numbers
        return letters(phrase) in letters("".join(pages))


def test_the_same_tables_give_the_same_bytes(tables, tmp_path):
    first, second = (typeset(tables, tmp_path / copy).read_bytes() for copy in ("first", "the second"))
    assert first == second
    assert b"CreationDate" not in first


def test_numbers_and_sentences_come_from_the_tables(tables, read):
    text = read(tables)
    for phrase in (
        "Figure 7: The title of lockups. Notes on #two *lines*.",
        "with 1,234 runs",
        "Octopus arm (steps) 50.0 (50.0) 70.0 (70.0) 230 (230) 40.0 (40.0)",
        "in the paper's order: the network, ENATDAC, EQNAC, and ESARSA",
        "the paper's level, ESARSA needs 217 steps",
        "We confirm that PGQ alone stays stable",
        "3 of 4 runs of PGQ on Mountain Car",
        "thus reverses in longer runs",
        "as the argument predicts",
        "better than that learner's mean on the octopus arm",
        "It was not run for the results in this article",
    ):
        assert phrase in text, phrase
    assert "could not replicate" not in text
    assert "Miniature" not in text


def test_other_outcomes_give_other_sentences(tables, read):
    change(tables["claims"], f"id == '{STABLE}'", verdict="not replicated", cause="unknown", ci_high=math.inf)
    change(tables["claim_comparisons"], "other_reading.notna()", ci_low=0.9)
    change(tables["figure_data/heess_4_3"], "series == 'final' and algorithm == 'esarsa'", episode_length=9.996)
    change(tables["figure_data/heess_4_2"], "series == 'final'", reward_per_step=-0.7)
    change(tables["figure_data/lehnert_4_2"], "series == 'final'", locked=False)
    change(tables["figure_data/lockups"], "beta == 0.01", locked=False)
    text = read(tables)
    for phrase in (
        "We could not replicate that PGQ alone stays stable",
        "Our runs contradict the claim that PGQ alone stays stable",
        "[0.400, ∞]",
        "ESARSA needs 10.0 steps to the target, against 230 in the paper",
        "our means rank ESARSA, the network, ENATDAC, and EQNAC, whereas",
        "means lie within 0.01 of each other",
        "does not bear the argument out",
        "Its whole interval is worse on the octopus arm",
    ):
        assert phrase in text, phrase
    for phrase in ("runs of PGQ on Mountain Car", "thus reverses", "as the argument predicts"):
        assert phrase not in text, phrase


@pytest.mark.parametrize(
    ("verdict", "sentence"),
    [
        ("inconclusive", "The evidence leaves open whether PGQ alone stays stable"),
        ("depends on tuning", "Equally good settings disagree on whether PGQ alone stays stable"),
        ("not replicated", "The other claims that are not replicated"),
    ],
)
def test_every_claim_may_get_any_verdict(tables, read, verdict, sentence):
    text = read(tables | {"claims": tables["claims"].assign(verdict=verdict, cause="unknown")})
    assert sentence in text
    assert "we can name a cause for none" in text
    assert "We confirm" not in text


def test_a_run_without_some_learners_says_what_it_did_not_test(tables, read):
    for name, table in tables.items():
        if "id" in table:
            tables[name] = table[table.id.str.startswith("heess")]
        elif "algorithm" in table:
            tables[name] = table[~table.algorithm.isin(["pgq", "enatdac"])]
    assert "This run did not test whether PGQ alone stays stable" in read(tables)


def test_text_from_a_table_stays_text(tables, read):
    markup = '#panic("x") *bold* $x^2$ @label <b> [y] \\ // z'
    change(tables["claims"], f"id == '{STABLE}'", verdict="not replicated", claim="NA", cause=markup)
    text = read(tables)
    assert f"Cause: {markup}" in text
    assert "We could not replicate that NA." in text


def test_a_miniature_run_is_marked_on_every_page(tables, read):
    change(tables["figure_data/lockups"], "series == 'setup'", miniature=True)
    pages = read(tables).split("\f")[:-1]
    assert len(pages) > 1
    assert all("Miniature run: not a result" in page for page in pages)


@pytest.mark.parametrize(
    ("verdict", "outcome"), [("inconclusive", "Our results pass it"), ("not replicated", "Our results fail it")]
)
def test_second_seeds_are_reported_only_for_these_very_results(tables, read, tmp_path, verdict, outcome):
    second = invented_tables()
    change(second["claims"], f"id == '{STABLE}'", verdict=verdict)
    first_folder, second_folder = save(tables, tmp_path / "tables"), save(second, tmp_path / "second")
    (first_folder / "other_seeds").mkdir()
    for name, table in record_of(first_folder / "claims.csv", second_folder / "claims.csv").items():
        (first_folder / "other_seeds" / name).write_text(table)
    text = read(tables)
    assert outcome in text
    assert f"that PGQ alone stays stable gets the verdict {verdict} on the second set" in text

    change(tables["claim_comparisons"], f"id == '{STABLE}'", estimate=0.55)
    assert "It was not run for the results in this article" in read(tables)


def test_a_misspelt_claim_stops_the_article(tables, read, tmp_path):
    template = shutil.copytree(TEMPLATE.parent, tmp_path / "edited") / TEMPLATE.name
    template.write_text(TEMPLATE.read_text("utf-8").replace(STABLE, "lehnert_typo"), "utf-8")
    with pytest.raises(Exception, match="unknown claim lehnert_typo"):
        read(tables, template)
