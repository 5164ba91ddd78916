"""A receipt says what a job was asked to do, what it read and what it wrote. It holds until any of that changes."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ebrl.pipeline.observing import Reads, content_digest, portable, read_digest
from ebrl.storage.digests import code_digest, digest_of
from ebrl.storage.writing import write_text

NOTES = Path(".snakemake/reads")  # where a job leaves what it read, under the name of a file that it wrote


class Order(NamedTuple):
    """A job as its rule states it."""

    command: str  # before its files are filled in
    params: str
    inputs: Sequence[str]
    outputs: Sequence[str]


@dataclass
class Receipt:
    order: str  # the digest of the order, and of the code that it runs
    declared: Reads  # the inputs and outputs
    observed: Reads
    outputs: list[str]


def leave_notes(reads: Reads, written: Iterable[str]) -> None:
    """Passes on what a job has read to the Snakemake process that writes its receipt."""
    for name in written:
        write_text(NOTES / digest_of(name), json.dumps(reads))


def take_notes(outputs: Iterable[str]) -> Reads | None:
    """Returns what the job that wrote these files has read, or None if it was not observed."""
    found: Reads | None = None
    for name in outputs:
        file = NOTES / digest_of(portable(name))
        with suppress(FileNotFoundError):
            found = (found or {}) | json.loads(file.read_bytes())
            file.unlink()
    return found


class Ledger:
    """The receipts of one output folder.

    It reads each source once, before any job starts. So a source that is edited during a run is stale after it.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._contents: Reads = {}
        self._read_digest = cache(read_digest)
        self._code_digest = cache(code_digest)

    def changes(self, order: Order) -> list[str] | None:
        """Returns the files that have changed since the job ran, or None if it never ran with this order and code."""
        declared, digest = self._declared(order), self._digest(order)
        receipt = self._load(self._file(order.outputs))
        if receipt is None or receipt.order != digest:
            return None
        changed = [name for name, then in receipt.declared.items() if declared.get(name) != then]
        return changed + [name for name, then in receipt.observed.items() if self._read_digest(name) != then]

    def has_observed(self, order: Order, names: Iterable[str]) -> bool:
        receipt = self._load(self._file(order.outputs))
        return receipt is not None and not receipt.observed.keys().isdisjoint(names)

    def issue(self, order: Order, observed: Reads) -> None:
        """Writes the receipt of a job that has just succeeded."""
        self._contents |= {name: content_digest(name) for name in order.outputs}
        declared = self._declared(order)
        known = set(map(portable, declared))
        others = {name: digest for name, digest in observed.items() if name not in known}
        receipt = Receipt(self._digest(order), declared, others, list(order.outputs))
        write_text(self._file(order.outputs), json.dumps(asdict(receipt), indent=1))

    def untouched_outputs(self) -> Iterator[str]:
        """Yields the files that are still as some job wrote them."""
        for receipt in filter(None, map(self._load, self.folder.glob("*.json"))):
            yield from (name for name in receipt.outputs if self._content(name) == receipt.declared[name])

    def _file(self, outputs: Sequence[str]) -> Path:
        return self.folder / f"{digest_of(sorted(outputs))}.json"

    def _load(self, file: Path) -> Receipt | None:
        try:
            return Receipt(**json.loads(file.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def _content(self, name: str) -> str | None:
        if name not in self._contents:
            self._contents[name] = content_digest(name)
        return self._contents[name]

    def _declared(self, order: Order) -> Reads:
        return {name: self._content(name) for name in (*order.inputs, *order.outputs)}

    def _digest(self, order: Order) -> str:
        modules = re.findall(r"\bpython -m (ebrl[\w.]*)", order.command)
        scripts = [Path(name) for name in order.inputs if name.endswith(".py") and self._content(name)]
        code = [self._code_digest(start) for start in (*modules, *scripts)]
        return digest_of([*order, code])
