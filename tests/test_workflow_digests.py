"""Which results an edit to a compiled source makes stale. The files are only read, so nothing is recompiled."""

import shutil

import pytest

from ebrl.kernels.levels import PACKAGE
from ebrl.learners.catalogue import find_algorithm
from ebrl.tasks.catalogue import TASKS, Entry
from ebrl.tasks.task import Task
from ebrl.training import digest

PAIRS = [("octopus", "enatdac"), ("blocker", "enatdac"), ("blocker", "nn"), ("baird", "pgq"), ("acrobot", "gq")]


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.setattr(digest, "PACKAGE", shutil.copytree(PACKAGE, tmp_path / "ebrl"))
    digest._sources_by_owner.cache_clear()
    yield digest.PACKAGE
    digest._sources_by_owner.cache_clear()


def digests():
    return {(task, algorithm): digest.code_digest(task, find_algorithm(algorithm)) for task, algorithm in PAIRS}


@pytest.mark.parametrize(
    ("file", "stale"),
    [
        ("tasks/_octopus.pyx", PAIRS[:1]),
        ("tasks/_octopus_physics.pyx", PAIRS[:1]),
        ("tasks/_octopus_physics.pxd", PAIRS[:1]),
        ("learners/enatdac.pyx", PAIRS[:2]),
        ("learners/pgq.pyx", [("baird", "pgq")]),
        ("kernels/lanes.h", PAIRS),
        ("training/loop.pyx", PAIRS),
        ("tasks/drawing.py", []),
        ("report/plotting/style.py", []),
    ],
)
def test_an_edit_changes_the_digests_of_its_dependants_alone(package, file, stale):
    before = digests()
    with (package / file).open("a") as source:
        source.write("\n")
    assert [pair for pair, value in digests().items() if value != before[pair]] == stale


def test_adding_a_task_makes_no_other_stale(package, monkeypatch):
    before = digests()
    for file in ("corridor.py", "_corridor.pyx", "catalogue.py"):
        with (package / "tasks" / file).open("a") as source:
            source.write("# the corridor\n")
    monkeypatch.setitem(TASKS, "corridor", Entry(type("Corridor", (Task,), {"__module__": "ebrl.tasks.corridor"})))
    digest._sources_by_owner.cache_clear()
    assert digests() == before


def test_changing_a_tasks_entry_makes_that_task_stale(monkeypatch):
    before = digests()
    monkeypatch.setitem(TASKS, "blocker", Entry(TASKS["blocker"].definition, {"rule": "adjacent"}))
    assert [pair for pair, value in digests().items() if value != before[pair]] == PAIRS[1:3]
