"""A figure's caption: its script's words, and then what no figure may leave unsaid."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ebrl.plotting.data import FigureData
from ebrl.plotting.wording import STUDIES, name_of

MINIATURE_MARK = "miniature run: not a result"
RECONSTRUCTED = {
    **dict.fromkeys(("stochastic_1", "stochastic_2", "stochastic_3"), "the sets of good actions"),
    "gridworld": "the grid's map and start cells",
    "blocker": "the blockers' rule, the agents' start order and how reward is averaged",
    "octopus": "the arm's dimensions, target, start poses and input scales",
    "baird": "the star's features (from the author's code)",
    "mountain_car": "the car's dynamics, rewards and step cap, and the number of episodes",
    "acrobot": "the Acrobot's dynamics, rewards and grid bounds, and the number of episodes",
}


class Caption(NamedTuple):
    title: str
    notes: str
    miniature: bool


def caption_of(docstring: str, notes: Iterable[str], data: FigureData) -> Caption:
    """The docstring's first line is the title. `{experiment}` in it stands for the data's experiments."""
    title, _, description = docstring.strip().partition("\n")
    miniature = bool(data.rows("setup").miniature.any())
    sentences = [f"This is a {MINIATURE_MARK}."] * miniature + [*description.split(), *notes, *_facts(data)]
    experiments = ", ".join(STUDIES.get(name, name) for name in data.experiments)
    return Caption(title.replace("{experiment}", experiments), " ".join(sentences), miniature)


def _facts(data: FigureData) -> Iterator[str]:
    if len(data.rows("fixed roles")):
        yield "Fixed roles: the agents end every game in the same order from left to right."
    if len(data.rows("published")):
        yield "Arrowheads: a second-hand reading of the paper's final values, from the repository Louiii/DPPsForRL."
    curves = data.rows("curve").groupby(["experiment", "algorithm"])
    if any(runs.dropna(axis=1, how="all").isna().any(axis=None) for _, runs in curves):
        yield "Where a run finished no episode between two evaluations, it has no value there."
    yield from _run_counts(data)
    if ours := dict.fromkeys(RECONSTRUCTED[task] for task in data.rows("setup").task if task in RECONSTRUCTED):
        yield f"Our reconstruction: {'; '.join(ours)}."


def _run_counts(data: FigureData) -> Iterator[str]:
    runs = data.table.dropna(subset="diverged").astype({"diverged": bool})
    counts = runs.groupby(["experiment", "algorithm"], sort=False).diverged.agg(["sum", "size"])
    if counts.empty:
        return
    sizes = " or ".join(map(str, sorted(set(counts["size"]))))
    yield f"Runs of each algorithm{' in each experiment' * (len(data.experiments) > 1)}: {sizes}."
    failures = [
        f"{name_of(algorithm)}{f' in {experiment}' * (len(data.experiments) > 1)}, {count} of {size}"
        for (experiment, algorithm), (count, size) in counts.iterrows()
        if count
    ]
    if failures:
        yield f"Diverged runs (not finite, and counted at the worst value): {'; '.join(failures)}."
    else:
        yield "Every run stayed finite."
