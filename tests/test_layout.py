"""A folder of the package imports only from those before it."""

from ebrl.kernels.levels import PACKAGE
from ebrl.storage.sources import read_source

ORDER = [
    "kernels", "config", "spaces", "storage", "plotting", "tasks", "policies", "learners", "exact", "training",
    "tuning", "analysis", "api", "pipeline", "report", "replication", "verification", "cli",
]  # fmt: skip


def test_imports_point_one_way():
    found = {
        (file.relative_to(PACKAGE).parts[0], name.split(".")[1])
        for file in PACKAGE.glob("*/**/*")
        if file.suffix in {".py", ".pyx", ".pxd"} and "bundled" not in file.parts
        for name in read_source(file).imports
        if name.startswith("ebrl.")
    }
    assert {folder for folder, _ in found} == set(ORDER)
    assert not {pair for pair in found if ORDER.index(pair[1]) > ORDER.index(pair[0])}
    assert not found & {("tasks", "policies"), ("policies", "tasks")}
