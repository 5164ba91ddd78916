"""Follows docs/figures.md in a copy of the workflow: adds a figure, and then restyles it without its results."""

import re
import shlex
import shutil
import sys

import pytest
from doc_examples import DOCS, follow
from miniature_project import ROOT, Project, rules_in
from PIL import Image

FIGURE, DATA = "figures/extra/grid_spread", "paper_tables/figure_data/grid_spread.csv"
SMALL = "--configfile", "config/quick.yaml", "--config", "algorithms=[enatdac]"


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("figures") / "l'été à Zürich")
    for name in ("workflow", "config", "examples", "profiles"):
        shutil.copytree(ROOT / name, project / name)
    for name in ("Snakefile", "Makefile", "environment.yml"):
        shutil.copy(ROOT / name, project / name)
    _, commands = follow("figures.md", project.folder)
    page = (DOCS / "figures.md").read_text("utf-8")
    for file, rule in re.findall(r"`(\S+\.smk)`:\n\n```snakemake\n(.*?)```", page, re.DOTALL):
        project.append(file, f"\n\n{rule}")
    project.run(sys.executable, "-m", *commands[-1], *SMALL)
    return project


def test_an_added_figure_is_drawn_and_joins_the_default_target(added):
    caption = (added / "results/quick" / f"{FIGURE}.txt").read_text("utf-8")
    assert caption.startswith("How far apart") and "miniature" in caption
    added.append("workflow/scripts/grid_spread.py")
    planned = rules_in(added.snakemake("--dry-run", *SMALL))
    assert {"grid_spread", "heess_4_2"} <= planned
    assert not {"grid_spread_data", "lehnert_4_1"} & planned  # the one is current, and the subset leaves the other out


def test_the_added_rule_passes_the_linter(added):
    assert "Congratulations" in added.snakemake("--lint")


def test_restyling_needs_only_the_data(added, tmp_path):
    clone = Project(
        shutil.copytree(added.folder, tmp_path / "clone", ignore=shutil.ignore_patterns("results", ".snake*"))
    )
    clone.write(DATA, (added / "results/quick" / DATA).read_text("utf-8"))
    clone.edit("config/figures.yaml", "width: 7", "width: 4")
    clone.edit("config/figures.yaml", "formats: [png, pdf]", "formats: [png, svg]")
    recipe = clone.run("make", "--dry-run", "--old-file=setup", "--no-print-directory", "figures", "FIGURE=grid_spread")
    clone.run(sys.executable, *shlex.split(recipe.splitlines()[-1])[1:])
    assert clone.outputs().keys() == {DATA, *(f"{FIGURE}.{suffix}" for suffix in ("png", "svg", "txt"))}
    assert not (clone / "results").exists()
    with Image.open(clone / f"{FIGURE}.png") as png:
        assert png.width == 4 * 150
