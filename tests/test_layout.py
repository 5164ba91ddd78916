"""The rules about imports that CONTRIBUTING.md states."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src"
# CONTRIBUTING.md's table of folders is the one statement of their order.
ORDER = re.findall(r"^\| `(\w+)/` \|", (ROOT / "CONTRIBUTING.md").read_text("utf-8").split("`src/ebrl/`")[1], re.M)
FAMILIES = {"heess", "lehnert", "eppo", "gym", "python"}
# Indented too, because an import in a function or for the type checker ties two modules as well.
IMPORT = re.compile(r"^ *(?:from +([\w.]+) +)?c?import +(\([^)]*|[^\n#]*)", re.MULTILINE)


def imported_names(text):
    for module, names in IMPORT.findall(text):
        for name in filter(str.strip, names.lstrip("(").split(",")):
            yield ".".join(filter(None, [module, name.split()[0]]))


def place_of(name):
    """Returns the folder, and the family within it if there is one."""
    _, folder, family, *_ = [*name.split("."), None]
    return folder, family if family in FAMILIES else None


def fault(importer, imported):
    if imported.startswith("."):
        return "a relative import"
    if not imported.startswith("ebrl.") or place_of(imported)[0] not in ORDER:
        return None
    (folder, family), (other_folder, other_family) = place_of(importer), place_of(imported)
    if ORDER.index(other_folder) > ORDER.index(folder):
        return "a later folder"
    if {folder, other_folder} == {"tasks", "policies"}:
        return "tasks and policies are apart"
    if folder == other_folder and family and other_family and family != other_family:
        return "another family"
    return None


@pytest.fixture(scope="module")
def modules():
    files = [file for file in SOURCE.glob("ebrl/*/**/[!.]*") if file.suffix in {".py", ".pyx", ".pxd"}]
    return {
        file.relative_to(SOURCE): file.read_text("utf-8") for file in files if "/." not in str(file.relative_to(SOURCE))
    }


def test_every_folder_is_in_the_table(modules):
    assert {file.parts[1] for file in modules} == set(ORDER)


def test_imports_keep_the_rules(modules):
    faults = [
        f"{file} imports {name}: {reason}"
        for file, text in modules.items()
        for name in imported_names(text)
        if (reason := fault(".".join(file.with_suffix("").parts), name))
    ]
    assert not faults


def test_only_a_catalogue_imports_our_modules_by_string(modules):
    by_string = re.compile(r"\b(named|import_module|__import__)\(\s*f?[\"']ebrl")
    assert not [file for file, text in modules.items() if file.name != "catalogue.py" and by_string.search(text)]


@pytest.mark.parametrize(
    ("importer", "line", "reason"),
    [
        ("ebrl.policies.policy", "    from ebrl.training import record", "a later folder"),
        ("ebrl.policies.policy", "from ebrl.tasks.simulator cimport Simulator", "tasks and policies are apart"),
        ("ebrl.learners.eppo.adam", "from ebrl.learners import (\n    heess,\n)", "another family"),
        ("ebrl.learners.eppo.adam", "from . import critic", "a relative import"),
        ("ebrl.learners.eppo.adam", "import ebrl.learners.agent as agent", None),
    ],
)
def test_the_rules_find_a_fault(importer, line, reason):
    assert [fault(importer, name) for name in imported_names(line)] == [reason]
