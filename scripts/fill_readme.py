"""Writes the README's verdicts and speed ratios from paper_tables/. Run it after a published run or `make bench`."""

import textwrap
from pathlib import Path

import pandas as pd

from ebrl.replication.other_seeds import reversals
from ebrl.report.claims.verdicts import WORST_FIRST
from ebrl.report.markers import fill_in

ROOT = Path(__file__).parents[1]
LEVELS = {"avx512": "AVX-512", "avx2": "AVX2", "baseline": "portable code"}  # the widest first


def tally(claims: pd.DataFrame) -> str:
    """Returns words such as "7 are *replicated* and 1 is *inconclusive*"."""
    counts = claims.verdict.value_counts().reindex([*reversed(WORST_FIRST), "cannot be tested"]).dropna()
    parts = []
    for verdict, count in counts.astype(int).items():
        singular, plural = {
            "depends on tuning": ("*depends on tuning*", "*depend on tuning*"),
            "cannot be tested": ("*cannot be tested*", "*cannot be tested*"),
        }.get(verdict, (f"is *{verdict}*", f"are *{verdict}*"))
        parts.append(f"{count} {singular if count == 1 else plural}")
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def verdict_with_cause(claim: pd.Series) -> str:
    if claim.verdict == "replicated":
        return claim.verdict
    return f"**{claim.verdict}**" + (f". Cause: {claim.cause}" if claim.cause else "")


def main_verdicts(claims: pd.DataFrame) -> str:
    main = claims[claims.main]
    lines = ["| the work claims | our verdict |", "|---|---|"]
    for work, rows in main.groupby(main.source.str.partition(",")[0], sort=False):
        lines.append(f"| **{work}** | |")
        lines += [f"| {row.claim} | {verdict_with_cause(row)} |" for _, row in rows.iterrows()]
    return "\n\n".join([wrapped(f"Of the {len(main)} main claims, {tally(main)}."), "\n".join(lines)])


def counts(claims: pd.DataFrame, on_other_seeds: pd.DataFrame) -> str:
    both = claims.merge(on_other_seeds[["id", "verdict"]], on="id", suffixes=("", "_again"))
    both = both[both.verdict != "cannot be tested"]
    same = both.verdict == both.verdict_again
    opposite = reversals(both.verdict, both.verdict_again)
    return wrapped(
        f"Of [all {len(claims)} claims](paper_tables/claims.md), {tally(claims)}. "
        f"We judged {len(both)} of them again on other seeds. The verdict stayed the same for {same.sum()}, among them "
        f"{(same & both.main).sum()} of the {both.main.sum()} main ones, and {opposite or 'none'} turned into the "
        "opposite."
    )


def speed(timings: pd.DataFrame) -> str:
    level = next(level for level in LEVELS if level in set(timings.level))
    timings = timings[timings.level == level]

    def times(work: str, peer: str) -> str:
        ratios = timings.ratio[timings.work.str.contains(work) & (timings.peer == peer)]
        if ratios.empty:
            raise ValueError(f"speed.csv does not compare {work} with {peer}")
        return " to ".join(dict.fromkeys(f"{ratio:.1f}" for ratio in (ratios.min(), ratios.max())))

    return wrapped(
        f"On one core with {LEVELS[level]}, our learners train {times('blocker', 'JAX, tuned')} times as fast "
        f"as in tuned JAX on the blocker, and {times('octopus', 'JAX, tuned')} times as fast on the octopus. "
        f"ENATDAC is {times('blocker', 'plain C, tuned')} times as fast as in tuned C that was written for the blocker "
        f"alone. PGQ is {times('pgq', 'gymnax')} times as fast as on gymnax."
    )


def wrapped(paragraph: str) -> str:
    return textwrap.fill(paragraph, 120, break_long_words=False, break_on_hyphens=False)


def blocks(tables: Path) -> dict[str, str]:
    claims, on_other_seeds, timings = (
        pd.read_csv(tables / f"{name}.csv", keep_default_na=False) for name in ("claims", "other_seeds/claims", "speed")
    )
    return {"verdicts": main_verdicts(claims), "counts": counts(claims, on_other_seeds), "speed": speed(timings)}


if __name__ == "__main__":
    fill_in(ROOT / "README.md", blocks(ROOT / "paper_tables"))
