"""Notes the files that a job really reads, through Python's audit hook.

The package's own code and the installed libraries are left out, because `code_digest` covers them.
"""

import hashlib
import json
import os
import sys
import sysconfig
import tempfile
import threading
from contextlib import suppress
from importlib.util import source_from_cache
from pathlib import Path
from types import FrameType
from typing import IO, Any

from ebrl.kernels.levels import PACKAGE
from ebrl.storage.sources import read_source

Reads = dict[str, str | None]  # the digest of each file or folder, or None for one that was looked for in vain

SYSTEM = ("/dev", "/etc", "/proc", "/run", "/sys", "/usr/share", os.path.dirname(sysconfig.get_path("stdlib")))
LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
CODE_SUFFIXES = {".py", ".pyx", ".pxd", ".h"}


def content_digest(name: str) -> str | None:
    """Returns the digest of a file's bytes or of a folder's names, or None if there is neither."""
    with suppress(OSError):
        if os.path.isdir(name):
            names = sorted(each for each in os.listdir(name) if not each.startswith((".", "__pycache__")))
            return hashlib.sha256(json.dumps(names).encode()).hexdigest()
        if os.path.isfile(name):
            with open(name, "rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None


def read_digest(name: str) -> str | None:
    """Returns `content_digest`, except that a Python file's comments and docstrings do not count."""
    if name.endswith(".py"):
        with suppress(OSError, SyntaxError, ValueError):
            return read_source(Path(name)).code
    return content_digest(name)


def portable(path: str | Path) -> str:
    """Returns a file's one name, which is relative within the project, so that the project can be moved."""
    return os.path.abspath(path).removeprefix(_PROJECT + os.sep)


class Observer:
    """Keeps its notes in a file, to which the job's forked workers add theirs."""

    def __init__(self) -> None:
        self._journal: IO[bytes] | None = None
        self._seen: set[tuple[str, bool]] = set()
        self._busy = threading.local()
        self._ignored: tuple[str, ...] = ()

    def start(self) -> None:
        """Starts to observe. A forked job calls it again, to go on from what its server had read."""
        if self._journal is None:
            sys.addaudithook(self._hear)
        earlier = self._notes()
        self._journal = None  # a job adds nothing to the journal that it shares with its server
        self._journal = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        self._journal.write(earlier)

    def read(self) -> Reads:
        """Returns what was read and never written, as it was when it was first opened."""
        own = tuple(name + os.sep for name in self.written())  # and all that lies in a folder that the job made
        notes = map(json.loads, reversed(self._notes().splitlines()))
        reads = {name: digest for name, _, digest in notes if not (name + os.sep).startswith(own)}
        return dict(sorted(reads.items()))

    def written(self) -> set[str]:
        return {name for name, writes, _ in map(json.loads, self._notes().splitlines()) if writes}

    def ignore(self, folder: Path) -> None:
        self._ignored += (os.path.abspath(folder) + os.sep,)

    def adopt(self, reads: Reads) -> None:
        """Notes files as if the job had read them."""
        if self._journal:
            self._journal.write("".join(json.dumps([name, False, reads[name]]) + "\n" for name in reads).encode())

    def peek(self, name: str) -> str | None:
        """Returns `read_digest`, without noting the file."""
        self._busy.noting = True
        try:
            return read_digest(name)
        finally:
            self._busy.noting = False

    def _notes(self) -> bytes:
        if self._journal is None:
            return b""
        descriptor = self._journal.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            if _is_users_bytecode(arguments[0]) and _is_imports(sys._getframe(1)):
                # Python trusts it if the source has kept its size and date. After this error it reads the source.
                raise PermissionError("a job runs the source that its receipt names")
            is_nameless = arguments[2] & (os.O_WRONLY | os.O_RDWR) and os.path.isdir(arguments[0])
            if not is_nameless:  # a temporary file is opened under the name of its folder
                self._note(arguments[0], writes=bool(arguments[2] & (os.O_WRONLY | os.O_CREAT)))
        elif event == "os.mkdir" and not os.path.exists(arguments[0]):
            self._note(arguments[0], writes=True)
        elif event == "os.rename":
            self._note(arguments[1], writes=True)
        elif event in ("os.listdir", "os.scandir") and not _is_imports(sys._getframe(1)):
            self._note(arguments[0] or ".", writes=False)  # an import lists every folder on the search path

    def _note(self, path: Any, writes: bool) -> None:
        if isinstance(path, int) or self._journal is None or getattr(self._busy, "noting", False):
            return
        self._busy.noting = True
        try:
            name = os.path.abspath(os.fsdecode(path))
            if writes and "__pycache__" in name:  # a server's hundreds of these would burden each of its jobs
                return
            if name.endswith(".pyc") and not writes:  # Python opens no source that it has compiled before
                name = source_from_cache(name)
            if (name, writes) not in self._seen and not name.startswith(self._ignored):
                self._seen.add((name, writes))
                if writes or _counts(Path(name)):
                    note = [portable(name), writes, None if writes else read_digest(name)]
                    self._journal.write(json.dumps(note).encode() + b"\n")
        except ValueError:  # no file's name, which the call itself will report
            pass
        finally:
            self._busy.noting = False


def _is_imports(caller: FrameType) -> bool:
    return "importlib" in caller.f_globals.get("__name__", "")


def _is_users_bytecode(path: Any) -> bool:
    if not (isinstance(path, str) and path.endswith(".pyc")):
        return False
    try:
        return _counts(Path(os.path.abspath(source_from_cache(path))))
    except ValueError:  # a module without a source
        return False


def _counts(path: Path) -> bool:
    if path.is_relative_to(PACKAGE):
        return path.suffix not in CODE_SUFFIXES and not path.is_dir()
    if not LIBRARY_FOLDERS.isdisjoint(path.parts):
        return False
    return path.is_relative_to(_PROJECT) or not any(map(path.is_relative_to, SYSTEM))


_PROJECT = os.getcwd()  # an environment may change the working directory
OBSERVER = Observer()
