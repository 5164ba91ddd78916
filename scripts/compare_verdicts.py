"""Tests whether two sets of seeds tell the same story, and exits with 1 if not. docs/claims.md explains the test."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from ebrl.replication.other_seeds import Z_95, agreement, record_of, side_by_side
from ebrl.storage.writing import write_text


def agree(first: Path, second: Path) -> bool:
    """Prints the comparison, and returns whether it passes."""
    both = side_by_side(first, second)
    found = agreement(both)
    changed = both[both.verdict_a != both.verdict_b][["id", "verdict_a", "verdict_b", "estimate_a", "estimate_b"]]
    print(changed.to_markdown(index=False, floatfmt=".3g"), end="\n\n")
    print(f"{found.changed} of {found.claims} verdicts changed. {found.reversed} were reversed, and none may be.")
    far = both.id[both.z.abs() > Z_95]
    print(f"{found.far} of {found.estimates} estimates differ by |z| > {Z_95}, and {found.far_allowed} may.", *far)
    print(f"{found.a_in_b} and {found.b_in_a} estimates lie in the other run's interval. Expect about 83%.")
    print("The test passes." if found.passes else "The test fails.")
    return found.passes


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("first", type=Path, help="a claims.csv, with its claim_comparisons.csv beside it")
    parser.add_argument("second", type=Path, help="that of the other seeds")
    parser.add_argument("--record", action="store_true", help="write the result into other_seeds/ beside the first")
    arguments = parser.parse_args()
    try:
        if arguments.record:
            for name, text in record_of(arguments.first, arguments.second).items():
                write_text(arguments.first.parent / "other_seeds" / name, text)
        sys.exit(not agree(arguments.first, arguments.second))
    except FileNotFoundError as error:
        parser.error(f"there is no {error.filename}; `snakemake claims` makes it")
