"""Servers that import the libraries once and fork for each job, since most jobs are shorter than their imports.

Training, tables, drawing and notebooks each have their own, so that a job carries only the libraries that it needs.
"""

import atexit
import gc
import marshal
import os
import select
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from ebrl.config.model import Model
from ebrl.learners.catalogue import COMPILED, find_algorithm
from ebrl.pipeline import launcher
from ebrl.pipeline.observing import OBSERVER
from ebrl.pipeline.running import run
from ebrl.storage.digests import code_digest
from ebrl.tasks.catalogue import TASKS

PRELOADED = {
    "training": [launcher.TRAINING, "numpy.ma", "numpy.random"],
    "tables": ["ebrl.report.figure_data.curves", "ebrl.report.jobs", "numpy.ma"],
    "drawing": ["ebrl.report.draw", "matplotlib.backends.backend_pdf", "fontTools.subset"],
    "notebooks": [launcher.NOTEBOOKS],
}
# A server imports nothing until its first job comes, so one that is not needed costs nothing.
STANDBY = """
import gc, select, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
if sys.stdin not in select.select([int(sys.argv[2]), sys.stdin], [], [])[0]:
    gc.disable()  # imports leave next to no garbage, and looking for it takes a fifth of their time
    from ebrl.pipeline.warm import serve
    serve(sys.argv[1], int(sys.argv[2]))
"""


def shell_prefix(sockets: str = "") -> str:
    """Returns shell code after which `python` is this interpreter, whatever the PATH, and its job is observed."""
    command = shlex.join([sys.executable, "-I", "-S", launcher.__file__, sockets])
    return f'set -euo pipefail; python() {{ {command} "$@"; }}; '


def start_servers() -> str:
    """Returns the folder of their sockets. They end with this process, however it ends."""
    folder = os.path.relpath(tempfile.mkdtemp(prefix="warm.", dir=".snakemake"))  # a socket's path must be short
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name in PRELOADED:
        with socket.socket(socket.AF_UNIX) as listener, suppress(OSError):  # some file systems have no sockets
            listener.bind(os.path.join(folder, name))
            listener.listen(socket.SOMAXCONN)
            command = [sys.executable, "-P", "-c", STANDBY, name, str(listener.fileno())]
            server = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()])
            atexit.register(server.communicate)
    return folder


def serve(name: str, descriptor: int) -> None:
    """Forks a job for each connection to the listening socket, until the standard input closes."""
    listener = socket.socket(fileno=descriptor)
    _warm_up(name)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as connection:
            if os.fork() == 0:
                listener.close()
                _run_for(connection)
        _reap()
    _reap()


def _warm_up(name: str) -> None:
    OBSERVER.start()
    with suppress(Exception):  # each job meets the same error, and reports it in its own log
        for module in PRELOADED[name]:
            import_module(module)
        if name in ("training", "tables"):
            _load_catalogues(with_digests=name == "training")
        _build_validators()
    gc.freeze()
    gc.enable()


def _load_catalogues(with_digests: bool) -> None:
    """Does once what every job would do: imports tasks and learners, and parses their sources for the digests."""
    tasks = [entry.definition for entry in TASKS.values()]
    learners = [find_algorithm(name).code for name in COMPILED]
    if with_digests:
        code_digest(launcher.TRAINING, tasks, learners)


def _build_validators() -> None:
    models: list[type[Model]] = [Model]
    for model in models:
        models += model.__subclasses__()
        model.model_rebuild()


def _reap() -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _run_for(connection: socket.socket) -> NoReturn:
    """Takes over the launcher's streams and environment, runs its job, and sends it the exit status."""
    status = 1
    try:
        atexit._clear()  # the server's
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for number, descriptor in enumerate(socket.recv_fds(connection, 1, 3)[1]):
            os.dup2(descriptor, number)
            os.close(descriptor)
        arguments, environment = marshal.load(connection.makefile("rb"))
        os.environ.clear()
        os.environ.update(environment)
        threading.Thread(target=_end_with_launcher, args=(connection,), daemon=True).start()
        run(*arguments)
        status = 0
    except SystemExit as end:
        print(end.code, file=sys.stderr)
    except BaseException:
        traceback.print_exc()
    finally:
        atexit._run_exitfuncs()  # an environment may have a simulator to shut down
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        with suppress(OSError):
            connection.send(bytes([status]))
        os._exit(status)


def _end_with_launcher(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.recv(1)
    os._exit(1)
