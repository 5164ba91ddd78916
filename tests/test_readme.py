"""The README's verdicts and ratios are those of the committed tables."""

import runpy
import shutil

import pandas as pd
from support import ROOT

from ebrl.report.markers import fill_in

SCRIPT = runpy.run_path(ROOT / "scripts/fill_readme.py")
CLAIMS = pd.DataFrame(
    [
        ("a", "Heess et al., section 4", "A holds.", True, "replicated", ""),
        ("b", "Lehnert, section 5.1", "B holds.", True, "not replicated", "A guess of ours."),
        ("c", "Heess et al., section 5", "C holds.", True, "replicated", ""),
        ("d", "Lehnert, section 4", "D holds.", False, "depends on tuning", "unknown"),
        ("e", "Lehnert, section 4", "E holds.", False, "cannot be tested", ""),
    ],
    columns=["id", "source", "claim", "main", "verdict", "cause"],
)


def test_the_readme_agrees_with_the_committed_tables(tmp_path):
    renewed = shutil.copy(ROOT / "README.md", tmp_path / "README.md")
    fill_in(renewed, SCRIPT["blocks"](ROOT / "paper_tables"))
    assert (ROOT / "README.md").read_text("utf-8") == renewed.read_text("utf-8"), "run scripts/fill_readme.py"


def test_the_main_claims_stand_by_work_with_their_causes():
    sentence, table = SCRIPT["main_verdicts"](CLAIMS).split("\n\n")
    assert sentence == "Of the 3 main claims, 2 are *replicated* and 1 is *not replicated*."
    assert table.splitlines()[2:] == [
        "| **Heess et al.** | |",
        "| A holds. | replicated |",
        "| C holds. | replicated |",
        "| **Lehnert** | |",
        "| B holds. | **not replicated**. Cause: A guess of ours. |",
    ]


def test_changed_and_reversed_verdicts_are_counted_among_the_tested_claims():
    again = CLAIMS.assign(verdict=["replicated", "replicated", "inconclusive", "depends on tuning", "cannot be tested"])
    text = " ".join(SCRIPT["counts"](CLAIMS, again).split())
    assert "1 *depends on tuning*, 1 is *not replicated* and 1 *cannot be tested*. We judged 4 of them" in text
    assert text.endswith("the same for 2, among them 1 of the 3 main ones, and 1 turned into the opposite.")
