"""What `python` means in a rule: `launcher.py SOCKETS ARGUMENT ...` hands the job to a warm server and waits for it.

It is run by its path and imports next to nothing, so that it starts in milliseconds.
"""

import _socket as socket  # the public module takes longer to import than all the rest
import marshal
import os
import sys

TRAINING = "ebrl.pipeline.jobs"
NOTEBOOKS = "ebrl.report.notebooks"
PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__))) + os.sep


def main(sockets: str, *arguments: str) -> None:
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "-m"):
        os.execv(sys.executable, [sys.executable, "-P", *arguments])
    connection = socket.socket(socket.AF_UNIX)
    job = arguments[1] if arguments[0] == "-m" else arguments[0]
    draws = job.endswith((".draw", ".pdf"))
    server = {TRAINING: "training", NOTEBOOKS: "notebooks"}.get(job, "drawing" if draws else "tables")
    is_ours = job.startswith("ebrl.") or os.path.abspath(job).startswith(PACKAGE)
    # A user's own script gets a whole interpreter, as does any job on a cluster's node.
    if not (sockets and is_ours) or connection.connect_ex(os.path.join(sockets, server)):
        os.execv(sys.executable, [sys.executable, "-P", "-m", "ebrl.pipeline.running", *arguments])
    streams = b"".join(number.to_bytes(4, sys.byteorder) for number in range(3))
    connection.sendmsg([b"."], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, streams)])
    connection.sendall(marshal.dumps((arguments, dict(os.environ))))
    try:
        status = connection.recv(1)
    except KeyboardInterrupt:
        sys.exit("Interrupted")
    sys.exit(status[0] if status else "Error: the job ended without an answer: it crashed, or ran out of memory")


if __name__ == "__main__":
    main(*sys.argv[1:])
