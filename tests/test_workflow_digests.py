"""Which results an edit to a compiled source makes stale. The files are only read, so nothing is recompiled."""

import shutil

import pytest

from ebrl.experiment import digest
from ebrl.kernels.levels import PACKAGE
from ebrl.learners.catalogue import find_algorithm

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
        ("experiment/loop.pyx", PAIRS),
        ("tasks/drawing.py", []),
        ("report/plotting/style.py", []),
    ],
)
def test_an_edit_changes_the_digests_of_its_dependants_alone(package, file, stale):
    before = digests()
    with (package / file).open("a") as source:
        source.write("\n")
    assert [pair for pair, value in digests().items() if value != before[pair]] == stale
