"""What the docs point to exists: pages, headings, files and functions."""

import re
from pathlib import Path

import pytest

from ebrl.learners.catalogue import COMPILED

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def defines(file, dotted_name):
    definition = r"^ *(?:class|def|cdef|cpdef) [\w *]*\b{}[(:]"
    return all(re.search(definition.format(name), file.read_text("utf-8"), re.M) for name in dotted_name.split("."))


def is_sound(page, text, address):
    path, _, anchor = address.partition("#")
    target = page.parent / path if path else page
    if not target.exists():
        return False
    if target.suffix in {".py", ".pyx"} and re.fullmatch(r"`[\w.]+`", text) and target.name not in text:
        return defines(target, text.strip("`"))
    return not anchor or anchor in anchors_of(target)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\[([^\[\]]*)\]\((?!https?:)([^) ]+)\)", prose_of(page))
    assert not [link for link in links if not is_sound(page, *link)]


def test_the_source_files_that_the_docs_name_exist():
    files = [
        file.as_posix() for folder in ("src", "tests", "workflow", "scripts") for file in (ROOT / folder).rglob("*")
    ]
    files += [file.as_posix() for folder in ("examples", "benchmarks") for file in (ROOT / folder).rglob("*")]
    missing = [
        (page.name, name)
        for page in PAGES
        if page.name != "CHANGELOG.md"
        for name in re.findall(r"`([a-z_]+/[a-z_/]+\.(?:py|pyx|pxd|h|smk|sh))`", prose_of(page))
        if "corridor" not in name  # the task that a reader is told to write
        and not any(file.endswith(f"/{name}") for file in files)
    ]
    assert not missing


def test_every_learner_of_the_two_works_is_stated():
    page = prose_of(ROOT / "docs/algorithms.md")
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)", page, re.MULTILINE))
    assert rows.keys() == COMPILED.keys() - {"eppo"}
    assert not [name for name, row in rows.items() if f"/{name}.pyx)" not in row]
