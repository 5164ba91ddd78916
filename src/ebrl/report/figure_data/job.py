"""The command line that the data jobs share: `TARGET RESULT_FILES [options]`."""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import pandas as pd

from ebrl.pipeline.processes import run_job
from ebrl.report.results import Results
from ebrl.report.tables import write_csv

Parts = Iterable[pd.DataFrame]  # each holds rows of one `series`
FIRST = ["series", "experiment", "algorithm"]


def joined(parts: Parts) -> pd.DataFrame:
    # Nullable integers, so that seeds and steps are not written as floats where other rows lack them.
    typed = [part.astype(dict.fromkeys(part.select_dtypes("integer"), "Int64")) for part in parts]
    table = pd.concat(typed, ignore_index=True)
    return table[FIRST + list(table.columns.drop(FIRST))]


def main(parts: Callable[..., Parts]) -> None:
    """`parts` takes the results, and each option that was given as a keyword."""
    parser = argparse.ArgumentParser(argument_default=argparse.SUPPRESS)
    parser.add_argument("target", type=Path)
    parser.add_argument("results", nargs="*", default=[])
    parser.add_argument("--metrics", nargs="+", help="by default, those that the experiments are scored on")
    parser.add_argument("--seeds", type=_positive, help="only the first so many runs")
    parser.add_argument("--every", type=_positive, help="only every so many evaluations, and the first")
    parser.add_argument("--whole", action="store_true", help="do not cut the runs that train for longer")

    def write(*arguments: str) -> None:
        options = vars(parser.parse_args(arguments))
        target, results = options.pop("target"), Results(options.pop("results"))
        write_csv(joined(parts(results, **options)), target)

    run_job(write, sys.argv[1:])


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, got {text!r}")
    return int(text)
