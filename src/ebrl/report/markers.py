"""Writes measured results into the marked places of a Markdown page, so that nobody copies numbers by hand."""

from collections.abc import Mapping
from pathlib import Path


def fill_in(page: Path, blocks: Mapping[str, str]) -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- end -->` by the block of that name, and prints it."""
    text = page.read_text(encoding="utf-8")
    for name, block in blocks.items():
        before, rest = text.split(f"<!-- {name} -->")
        text = f"{before}<!-- {name} -->\n\n{block}\n\n{rest[rest.index('<!-- end -->') :]}"
        print(block, end="\n\n")
    page.write_text(text, encoding="utf-8")
