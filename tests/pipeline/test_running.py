"""What `python` does in a rule, in a warm server and without one: the same job, under observation."""

import os
import py_compile
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from ebrl.pipeline import warm
from ebrl.pipeline.observing import content_digest
from ebrl.pipeline.receipts import take_notes

JOB = """
import os, sys
from pathlib import Path
import numpy

Path("read.txt").read_text()
os.listdir("folder")
Path("scratch").write_text("x")
Path("scratch").read_text()
try:
    open("absent.txt")
except FileNotFoundError:
    pass
if os.fork() == 0:
    Path("read by a worker.txt").read_text()
    os._exit(0)
os.wait()
sys.path.append(os.getcwd())
import helper
Path(sys.argv[1]).write_text(os.environ["WORD"])
print("done")
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("l'été")
    files = {"job.py": JOB, "read.txt": "1", "read by a worker.txt": "2", "helper.py": "", "random.py": "1 / 0"}
    files |= {"fails.py": "int('slip')", "crashes.py": "import os; os.kill(os.getpid(), 9)"}
    for name, text in files.items():
        (folder / name).write_text(text)
    (folder / "folder").mkdir()
    (folder / ".snakemake").mkdir()
    return folder


@pytest.fixture(scope="module")
def sockets(folder):
    """Of servers that a stand-in for the workflow has started, and that must end with it."""
    code = "from ebrl.pipeline.warm import start_servers; print(start_servers(), flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-P", "-c", code], cwd=folder, **pipes) as workflow:
        yield workflow.stdout.readline().strip()
        workflow.kill()
        assert workflow.stdout.read() == ""  # it returns once the servers, which share this pipe, have ended


def shell(folder, sockets, command):
    script = warm.shell_prefix(sockets) + command
    return subprocess.run(["bash", "-c", script], cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("is_warm", [True, False])
def test_a_job_leaves_notes_of_just_what_it_read(folder, sockets, is_warm, monkeypatch):
    done = shell(
        folder, sockets if is_warm else "gone", "WORD=word python -m ebrl.pipeline.running job.py 'the output'"
    )
    assert (done.stdout, (folder / "the output").read_text()) == ("done\n", "word")
    monkeypatch.chdir(folder)
    monkeypatch.setattr("ebrl.pipeline.observing._PROJECT", str(folder))
    reads = {name: digest for name, digest in take_notes(["the output"]).items() if not Path(name).is_absolute()}
    assert reads.keys() == {"job.py", "helper.py", "read.txt", "read by a worker.txt", "folder", "absent.txt"}
    assert (reads["read.txt"], reads["absent.txt"]) == (content_digest("read.txt"), None)


def test_a_file_beside_the_temporary_ones_is_noted_by_job_after_job(folder, sockets, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setattr("ebrl.pipeline.observing._PROJECT", str(folder))
    with tempfile.NamedTemporaryFile() as data:
        job = f"import tempfile; tempfile.TemporaryFile(); open({data.name!r}); open('out', 'w')"
        (folder / "temporary.py").write_text(job)
        for _ in range(2):
            shell(folder, sockets, "python -m ebrl.pipeline.running temporary.py out")
            reads = take_notes(["out"])
            assert data.name in reads
            assert tempfile.gettempdir() not in reads


def test_a_job_runs_an_edit_that_kept_the_files_size_and_date(folder, sockets):
    module = folder / "edited.py"
    module.write_text("print('old')")
    py_compile.compile(module, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    before = module.stat()
    module.write_text("print('new')")
    os.utime(module, ns=(before.st_atime_ns, before.st_mtime_ns))
    (folder / "imports.py").write_text("import os, sys; sys.path.append(os.getcwd()); import edited")
    assert shell(folder, sockets, "python -m ebrl.pipeline.running imports.py").stdout == "new\n"


def test_a_users_script_ends_as_it_would_in_python(folder, sockets):
    (folder / "open.py").write_text("def cycle(): pass\nfile = open('left open', 'w')\nfile.write('kept')")
    assert shell(folder, sockets, "python open.py").returncode == 0
    assert (folder / "left open").read_text() == "kept"


@pytest.mark.parametrize(("script", "words"), [("fails.py", 'fails.py", line 1'), ("crashes.py", "it crashed")])
def test_a_warm_job_that_fails_says_why(folder, sockets, script, words):
    done = shell(folder, sockets, f"python -m ebrl.pipeline.running {script}")
    assert done.returncode == 1 and words in done.stderr
