"""`ebrl.load`."""

from typing import Any

from ebrl.analysis.runs import Runs
from ebrl.config.arguments import StrPath
from ebrl.policies.policy import Policy
from ebrl.storage.archive import reading_archive
from ebrl.tasks.old_files import with_every_option
from ebrl.training.record import Record


def load(path: StrPath) -> Any:
    """Opens a file that `Runs.save` or `Policy.save` wrote, and returns the `Runs` or the `Policy`.

    It also opens the workflow's `final.ebrl` files, and the files of every earlier release.

    Raises:
        ValueError: if the file is damaged, or holds something else.
    """
    with reading_archive(path) as archive:
        if archive.header["kind"] == "policy":
            return Policy._rebuild(with_every_option(archive.header), archive.arrays("policy"))
        if archive.header["kind"] != "runs":
            raise ValueError(f"it holds the workflow's {archive.header['kind']} step, not runs or a policy")
        return Runs(Record.read(archive))
