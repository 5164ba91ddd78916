"""A figure's caption: its script's words, and then what no figure may leave unsaid."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ebrl.plotting.data import FigureData
from ebrl.plotting.wording import name_of

MINIATURE_MARK = "miniature run: not a result"


class Caption(NamedTuple):
    title: str
    notes: str
    miniature: bool


def caption_of(docstring: str, notes: Iterable[str], data: FigureData, leads: Iterable[str] = ()) -> Caption:
    """Returns the caption. Its title is the docstring's first line, where `{experiment}` names the data's first."""
    title, _, description = docstring.strip().partition("\n")
    miniature = bool(data.rows("setup").miniature.any())
    warning = [f"This is a {MINIATURE_MARK}."] if miniature else []
    sentences = [*warning, *leads, *description.split(), *notes, *_facts(data)]
    first = data.experiments[0]
    title = title.replace("{experiment}", data.glossary.experiments.get(first, first))
    return Caption(title, " ".join(sentences), miniature)


def _facts(data: FigureData) -> Iterator[str]:
    yield from (remark for series, remark in data.glossary.remarks.items() if len(data.rows(series)))
    curves = data.rows("curve").groupby(["experiment", "algorithm"])
    if any(runs.dropna(axis=1, how="all").isna().any(axis=None) for _, runs in curves):
        yield "Where a run finished no episode between two evaluations, it has no value there."
    yield from _run_counts(data)
    guessed = data.glossary.reconstructed
    if ours := dict.fromkeys(guessed[task] for task in data.rows("setup").task if task in guessed):
        yield f"Our reconstruction: {'; '.join(ours)}."


def _run_counts(data: FigureData) -> Iterator[str]:
    runs = data.table.dropna(subset="diverged").astype({"diverged": bool})
    counts = runs.groupby(["experiment", "algorithm"], sort=False).diverged.agg(["sum", "size"])
    if counts.empty:
        return
    sizes = " or ".join(map(str, sorted(set(counts["size"]))))
    several = len(data.experiments) > 1
    yield f"Runs of each algorithm{' in each experiment' if several else ''}: {sizes}."
    failures = [
        f"{name_of(algorithm)}{f' in {experiment}' if several else ''}, {count} of {size}"
        for (experiment, algorithm), (count, size) in counts.iterrows()
        if count
    ]
    if failures:
        yield f"Diverged runs (not finite, and counted at the worst value): {'; '.join(failures)}."
    else:
        yield "Every run stayed finite."
