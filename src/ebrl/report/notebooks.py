"""`python -m ebrl.report.notebooks SOURCE TARGET` executes a notebook. The same results give the same bytes."""

import sys
from pathlib import Path

import jupytext
import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from ebrl.pipeline.processes import run_job
from ebrl.storage.writing import replacing


def execute(source: str, target: str) -> None:
    """It runs in the target's folder, so `../paper_tables` is the same to it as to a reader."""
    notebook = jupytext.read(source)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
    # Without any kernel folders, the only kernel is this Python, whatever the user has installed.
    kernels = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, km=kernels, record_timing=False, coalesce_streams=True)
    client.execute(cwd=str(Path(target).parent), cleanup_kc=True)
    # A progress bar leaves an empty output, and only where the machine was slow enough to show one.
    for cell in notebook.cells:
        if "outputs" in cell:
            cell.outputs = [output for output in cell.outputs if not _is_blank(output)]
    notebook.metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    with replacing(target) as temporary:
        nbformat.write(notebook, temporary)  # type: ignore[no-untyped-call]


def _is_blank(output: nbformat.NotebookNode) -> bool:
    return output.get("data") == {"text/plain": ""} or (output.output_type == "stream" and not output.text.strip())


if __name__ == "__main__":
    run_job(execute, sys.argv[1:])
