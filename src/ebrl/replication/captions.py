"""The sentences of the twelve figures' captions that are computed from their data."""

from collections.abc import Iterable

import pandas as pd

from ebrl.plotting.data import FigureData
from ebrl.plotting.sheet import Sheet
from ebrl.plotting.wording import name_of
from ebrl.replication.overlay import last_values, sampled
from ebrl.replication.terms import EXACT, MARGIN, REWARD

CREDITS = {
    "paper": "Hollow marks and dotted lines: the results of Heess, Silver and Teh (2012), read from their figures.",
    "marks": "The paper's count is from its Fig. B.5 (Heess, Silver and Teh, 2012).",
    "logs": (
        "Hollow marks and dotted lines: means of Lucas Lehnert's logs (lucaslehnert/pgq), "
        "which come from a conference version of the work."
    ),
}


def listed(parts: Iterable[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last


def number(value: float) -> str:
    return f"{value:,.0f}" if 100 <= abs(value) < 1e6 else f"{value:.3g}"


def beside(ours: pd.Series, theirs: pd.Series, source: str = "paper") -> str:
    """Returns each algorithm's value in the order given, with the source's in brackets."""
    parts, naming = [], f"{source}: "
    for algorithm, value in ours.items():
        parts.append(f"{name_of(str(algorithm))} {number(value)}")
        if algorithm in theirs:
            parts[-1] += f" ({naming}{number(theirs[algorithm])})"
            naming = ""
    return listed(parts)


def summaries(rows: pd.DataFrame, metric: str, statistic: str = "mean") -> pd.Series:
    return rows.groupby("algorithm", sort=False)[metric].agg(statistic)


def ranking(
    finals: pd.DataFrame, source: pd.DataFrame, metric: str, statistic: str = "mean", lower_is_better: bool = False
) -> str:
    """Returns a clause that ranks the algorithms by their final values, and says whether the paper's order is that."""
    ours = summaries(finals, metric, statistic).sort_values(ascending=lower_is_better)
    theirs = summaries(last_values(source), sampled(metric), statistic).sort_values(ascending=lower_is_better)
    shared = [name for name in ours.index if name in theirs]
    order = ""
    if len(ours) > 1 and sampled(metric) == REWARD and ours.max() - ours.min() < MARGIN:
        order = f" within {MARGIN} of each other"  # the verdicts call that alike, so it is no order
    elif len(shared) > 1:
        same = shared == [name for name in theirs.index if name in ours]
        order = " in the paper's order" if same else " in another order than the paper's"
    return f"the {statistic}s end{order}, at {beside(ours, theirs)}"


def note_runs(data: FigureData, sheet: Sheet, source: str = "paper") -> None:
    """Says which runs are drawn, and credits the source if its results are among the data."""
    finals, pair = data.finals(), ["experiment", "algorithm"]
    if "finalist" in finals and finals.finalist.max() > 1:
        sheet.note("Tuned runs are those of all of a race's finalists, as in the verdicts.")
    drawn = data.rows("curve").groupby(pair).seed.nunique()
    if fewer := sorted(set(drawn[drawn < finals.groupby(pair).size()[drawn.index]])):
        sheet.note(f"Curves use at most {fewer[-1]} runs of an algorithm, and final values use all.")
    if EXACT in data.table:
        sheet.note(
            "Our exact values are each policy's expected reward. A sampled value can exceed the optimum by chance."
        )
    if len(data.rows("source")):
        sheet.note(CREDITS[source])
