"""`python -m ebrl.verification [CONFIGFILE ...]`, in the folder of a finished run. Exits with 1 on any mismatch."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from snakemake.utils import available_cpu_count

from ebrl.config.yaml_files import parse_yaml
from ebrl.pipeline.plan import Plan, load_plan
from ebrl.pipeline.processes import run_job
from ebrl.verification.published import PAIR, Published
from ebrl.verification.recomputing import CHECKS
from ebrl.verification.retraining import retrain, sample


def recomputed(plan: Plan, published: Published) -> Iterator[str]:
    for subject, check in CHECKS.items():
        try:
            mismatches = list(check(plan, published))
        except (LookupError, AttributeError, TypeError, ValueError, OSError) as error:
            mismatches = [f"{subject}: a table is damaged: {error!r}"]
        print(f"{'MISMATCH' if mismatches else 'ok':<12}{subject}", flush=True)
        yield from mismatches


def retrained(plan: Plan, published: Published, kinds: Counter[str]) -> Iterator[str]:
    winners = published.table("finalists").query("finalist == 1").set_index(PAIR).settings
    for pair in sample(plan):
        name = "/".join(pair)
        if pair not in winners or pair not in published.scores:
            yield f"{name} is not in the tables"
            continue
        given = parse_yaml(winners[pair], f"finalists.csv: {name}")
        kind, detail = retrain(plan.specs[pair], given, published.scores[pair], available_cpu_count())
        print(f"{kind:<12}{name}  {detail}".rstrip(), flush=True)
        kinds[kind] += 1
        if kind == "mismatch":
            yield f"{name}, trained again: {detail}"


def main(*config_files: str) -> None:
    plan = load_plan(Path(), list(map(Path, config_files)))
    published, kinds = Published(plan.out / "paper_tables"), Counter[str]()
    if mismatches := [*recomputed(plan, published), *retrained(plan, published, kinds)]:
        sys.exit("\n".join(["These do not match:", *mismatches]))
    how = f"only statistically in {kinds['statistical']} of" if kinds["statistical"] else "to the bit in all"
    print(f"The tables follow from their runs. Training again agrees {how} {kinds.total()} pairs of task and learner.")


if __name__ == "__main__":
    run_job(main, sys.argv[1:])
