"""Which results an edit makes stale. The package's files are only read, so nothing is recompiled."""

import linecache
import shutil
import subprocess
import sys
from importlib import metadata

import pytest

import ebrl
from ebrl.kernels.levels import PACKAGE
from ebrl.storage import imports
from ebrl.storage.digests import code_digest, files_digest
from ebrl.tasks.catalogue import TASKS, Entry
from ebrl.training.protocol import Protocol

PAIRS = [("octopus", "enatdac"), ("blocker", "enatdac"), ("blocker", "nn"), ("baird", "pgq"), ("acrobot", "gq")]


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    return shutil.copytree(PACKAGE, tmp_path_factory.mktemp("package") / "ebrl")


@pytest.fixture
def package(copy, monkeypatch):
    monkeypatch.setattr(imports, "PACKAGE", copy)
    return copy


def edit(file, old, new):
    text = file.read_text() if file.exists() else ""
    assert old in text
    file.parent.mkdir(exist_ok=True)
    file.write_text(text.replace(old, new, 1) if old else text + new)


def digest(task, algorithm):
    return Protocol(task=task, algorithm=algorithm, steps=10).origin["digest"]


def made_stale(change):
    before = [digest(*pair) for pair in PAIRS]
    change()
    return [pair for pair, old in zip(PAIRS, before, strict=True) if digest(*pair) != old]


@pytest.mark.parametrize(
    ("file", "stale"),
    [
        ("tasks/heess/_octopus_physics.pyx", PAIRS[:1]),
        ("tasks/heess/_octopus.pxd", PAIRS[:1]),
        ("tasks/heess/episodic.py", PAIRS[1:3]),
        ("learners/heess/enatdac.pyx", PAIRS[:2]),
        ("learners/heess/enatdac_settings.py", PAIRS[:2]),
        ("learners/lehnert/pgq.pyx", PAIRS[3:4]),
        ("policies/lehnert/linear.pyx", PAIRS[3:]),
        ("kernels/lanes.h", PAIRS),
        ("training/loop.pyx", PAIRS),
        ("tasks/catalogue.py", PAIRS),
        ("tasks/heess/gridworld.py", []),
        ("tasks/gym/foreign.py", []),
        ("tasks/drawing.py", []),
        ("exact/errata.py", []),
        ("plotting/style.py", []),
    ],
)
def test_an_edit_makes_just_its_dependants_stale(package, file, stale):
    assert made_stale(lambda: edit(package / file, "", "\nedited = 1\n")) == stale


@pytest.mark.parametrize(
    ("file", "old", "new", "counts"),
    [
        ("training/batches.py", "Trains runs.", "Trains.", False),
        ("training/batches.py", "import math\n", "import math  # why\r\n\n", False),
        ("training/loop.pyx", "The one loop", "The loop", False),
        ("training/loop.pyx", "Any number of runs", "Many runs", False),
        ("training/loop.pyx", "# Sums over", '# "Sums" over', False),
        ("kernels/lanes.h", "/* The sum of an array", "// why\n/* The sum of\n an array", False),
        ("training/loop.pyx", "copies of the task need", "copies # of the task need", True),
        ("tasks/heess/_octopus_physics.pyx", "#define SUBSTEP 0.2", "#define SUBSTEP 0.1", True),
    ],
)
def test_only_code_counts(package, file, old, new, counts):
    assert bool(made_stale(lambda: edit(package / file, old, new))) == counts


def test_adding_a_task_or_a_learner_makes_no_other_stale(package):
    def add():
        edit(package / "tasks/corridor.py", "", "class Corridor: ...")
        edit(package / "tasks/catalogue.py", "TASKS = {", 'TASKS = {"corridor": Entry("corridor.Corridor"),')
        edit(package / "learners/catalogue.py", "COMPILED = {", 'COMPILED = {"new": ("new.New", "new.Settings"),')
        edit(package / "__init__.py", '"GridWorld":', '"Corridor": {"task": "corridor"}, "GridWorld":')

    assert made_stale(add) == []


def test_a_tasks_entry_and_a_librarys_version_count(monkeypatch):
    entry = Entry(TASKS["blocker"].name, {"rule": "adjacent"})
    assert made_stale(lambda: monkeypatch.setitem(TASKS, "blocker", entry)) == PAIRS[1:3]
    real = imports._library_version
    for library, stale in (("pandas", []), ("numpy", PAIRS)):

        def version(top, place, library=library):
            return "0" if top == library else real(top, place)

        assert made_stale(lambda: monkeypatch.setattr(imports, "_library_version", version)) == stale


def test_a_jobs_digest_needs_no_search_of_every_installed_package(monkeypatch):
    monkeypatch.setattr(imports, "_providers", lambda: pytest.fail("this search adds a third to a job's start-up"))
    imports._library_version.cache_clear()
    assert "numpy" in imports.closure(["ebrl.pipeline.jobs"]).libraries


LOADED = """
import sys
from ebrl.kernels.levels import PACKAGE
from ebrl.storage.imports import closure
from ebrl.training.batches import Run, train_runs
from ebrl.training.protocol import Protocol

protocol = Protocol(task=sys.argv[1], algorithm=sys.argv[2], steps=2, evaluations=1, evaluation={"step_limit": 2})
list(train_runs(protocol, [Run(protocol.settings({}), 0)]))
roots = [each.__module__ for each in (*protocol.definition.code(), *protocol.learner.code)]
files = closure(["ebrl.training.batches", *roots]).files
known = {".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts) for file in files}
print(*(name for name, module in sys.modules.items() if name.startswith("ebrl.") and name not in known
        and not hasattr(module, "__path__")))
"""


@pytest.mark.parametrize("pair", [PAIRS[0], PAIRS[3]])
def test_the_digest_covers_every_module_that_training_loads(pair):
    passed_on_by_its_package = {f"ebrl.exact.{name}" for name in ("policy_iteration", "prediction", "task_values")}
    assert (
        set(subprocess.check_output([sys.executable, "-c", LOADED, *pair], text=True).split())
        <= passed_on_by_its_package
    )


WALK = """
import gymnasium
from ..rules import PRIZE
class Walk(gymnasium.Env):
    observation_space = action_space = gymnasium.spaces.Discrete(1)
"""
LEARNER = """
import ebrl
class Idle(ebrl.Learner):
    def setup(self):
        import beside_the_learner
    def update(self, *_): pass
"""


def test_an_unknown_module_is_an_error():
    for name in ("ebrl.report.jbos", "ebrl.report.jobs.tables", "no_such_module"):
        with pytest.raises(ValueError, match=f"there is no module {name}"):
            code_digest(name)


def test_a_library_that_conda_installed_counts_by_its_version(tmp_path):
    (tmp_path / "direct_url.json").write_text('{"url": "file:///build"}')
    for installer, is_local in (("pip\n", True), ("conda", False)):
        (tmp_path / "INSTALLER").write_text(installer)
        assert imports._is_local(metadata.PathDistribution(tmp_path)) == is_local


def test_relative_imports_count_in_folders_without_init(tmp_path, monkeypatch):
    (tmp_path / "lab").mkdir()
    edit(tmp_path / "lab/envs/prize.py", "", "from .rewards import PRIZE\nfrom .. import rules")
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("lab/envs/rewards.py", "lab/rules.py"):
        before = code_digest("lab.envs.prize")
        edit(tmp_path / name, "", "PRIZE = 1")
        assert code_digest("lab.envs.prize") != before


def test_a_users_helper_modules_count(tmp_path, monkeypatch):
    files = {
        "walks/__init__.py": "import gymnasium\ngymnasium.register('Walk-v0', 'walks.envs.walk:Walk')\n",
        "walks/envs/__init__.py": "",
        "walks/envs/walk.py": WALK,
        "walks/rules.py": "PRIZE = 1\n",
        "learners/idle.py": LEARNER,
        "learners/beside_the_learner.py": "",
        "walks/unused.py": "",
    }
    for name, text in files.items():
        edit(tmp_path / name, "", text)
    monkeypatch.syspath_prepend(tmp_path)
    for name in files:
        before = digest("walks:Walk-v0", str(tmp_path / "learners/idle.py"))
        edit(tmp_path / name, "", "EDITED = 1\n")
        assert (digest("walks:Walk-v0", str(tmp_path / "learners/idle.py")) != before) == ("unused" not in name), name


def test_the_files_that_options_name_count(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = {"maps": [{"first": "map.txt"}], "levels": "levels", "here": ".", "text": "no\0file" * 999}
    for name, counts in (("map.txt", True), ("map.txt", True), ("levels/1.txt", True), ("notes.txt", False)):
        before = files_digest(options)
        edit(tmp_path / name, "", "#")
        assert (files_digest(options) != before) == counts


def test_any_two_learners_have_different_digests():
    def in_a_notebook(text):
        cell, source = f"<cell {text}>", LEARNER.replace("pass", text)
        linecache.cache[cell] = len(source), None, source.splitlines(keepends=True), cell  # as IPython keeps it
        exec(compile(source, cell, "exec"), names := {"__name__": "__main__"})
        return names["Idle"]

    def from_a_factory(rate):
        class Made(in_a_notebook("pass")):
            def update(self, *_):
                return rate

        return Made

    class Variant(in_a_notebook("pass")):
        rate = 2

    def with_members(**members):
        return type("Idle", (in_a_notebook("pass"),), members)

    members = [
        with_members(_rate=lambda _: 1),
        with_members(_rate=lambda _: 2),
        with_members(_rate=property(lambda _: 3)),
    ]
    Variant.instances = [Variant]  # a class may hold itself
    learners = [*map(in_a_notebook, ("pass", "return 1", "return 2")), *map(from_a_factory, (1, 2)), Variant, *members]
    digests = [digest("gridworld", learner) for learner in [*learners, "gq", "pgq"]]
    assert len(set(digests)) == len(digests)
    assert digest("gridworld", from_a_factory(1)) == digests[3]
    assert ebrl.train("gridworld", "gq", steps=1, evaluations=0).digest == digests[-2]
