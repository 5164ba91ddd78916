"""Our LaTeX tables fit a page, and print a user's text as it is."""

import re
import shutil
import subprocess

import pandas as pd
import pytest

from ebrl.report.latex import escaped, table_of

CELLS = pd.DataFrame(
    {
        "Algorithm": ["my_very_long_algorithm_name_without_any_space_" * 2, r"\relax 100% $x^2$ & #1 {a} ~ <b>"],
        "Change": ["initial_average_reward = 0", "w" * 60],
        "Runs": ["50 (12 diverged)", "[3]"],
        "Mean [95%]": ["\N{MINUS SIGN}12345.6 [\N{MINUS SIGN}12400.1, \N{MINUS SIGN}12300.2]", "a--b"],
        "Difference from main [95%]": ["", ""],
    }
)


def test_the_columns_with_their_gaps_fill_at_most_the_line():
    shares = re.findall(r"p\{\\dimexpr ([\d.]+)\\linewidth-2\\tabcolsep", table_of(CELLS))
    assert len(shares) == 5
    assert 0.99 < sum(map(float, shares)) <= 1


def test_text_is_escaped():
    assert escaped("5% of a_b & c--d") == r"5\% of a\_b \& c-{}-d"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_finds_nothing_too_wide(tmp_path):
    preamble = r"\documentclass{article}\usepackage{booktabs,longtable}\begin{document}"
    (tmp_path / "paper.tex").write_text(f"{preamble}\n{table_of(CELLS)}\\end{{document}}")
    command = ["pdflatex", "-interaction=nonstopmode", "paper.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "Overfull" not in log
