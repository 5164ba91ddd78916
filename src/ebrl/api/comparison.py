"""`ebrl.compare`."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ebrl.analysis.differences import LEAST_RUNS, difference_of_means, difference_of_medians, difference_on_episodes
from ebrl.analysis.display import chosen_metric, draw_optimum, final_table, new_axes, tidy_rows
from ebrl.analysis.runs import Runs
from ebrl.analysis.statistics import UNKNOWN
from ebrl.api.contest import Entry, Rules, play_all
from ebrl.api.defaults import TaskSource
from ebrl.plotting.curves import plot_curves
from ebrl.plotting.summaries import MEDIAN
from ebrl.plotting.wording import verbatim
from ebrl.policies.policy import Policy
from ebrl.spaces.interface import Array
from ebrl.tasks.task import EPISODE_METRICS
from ebrl.training.record import Record
from ebrl.training.sameness import evaluation_rule, task_difference
from ebrl.tuning.entries import defining_settings

LEVEL_STYLES = (":", "-.", (0, (6, 2)), (0, (4, 1, 1, 1, 1, 1)))


class Comparison(NamedTuple):
    """What `ebrl.compare` found.

    Attributes:
        table: a row for each entry, with its length, its numbers of `runs` and of `diverged` runs, its `mean`, its
            `difference` from the first row, and that difference's 95% interval from `ci_low` to `ci_high`.
        axes: the learning curves, with a level for each entry that is a single policy or a baseline.
    """

    table: pd.DataFrame
    axes: Axes

    def _repr_html_(self) -> str:
        html = str(self.table.to_html(float_format="{:.4g}".format, na_rep=""))
        if self.table.ci_low.iloc[1:].isna().any():
            return f"{html}<p>An interval needs {LEAST_RUNS} runs on each side, or 6 for medians.</p>"
        return html


def compare(
    runs: Mapping[str, Entry] | Sequence[Entry],
    metric: str | None = None,
    ax: Axes | None = None,
    *,
    episodes: int | None = None,
    greedy: bool = False,
    seed: int | np.random.Generator = 0,
    task: TaskSource | Mapping[str, TaskSource] | None = None,
    task_options: Mapping[str, Any] | None = None,
    across_tasks: bool = False,
) -> Comparison:
    """Plots several entries together, and tabulates each one's difference from the first, with a 95% interval.

    Runs alone are compared at their last evaluation. With any other entry, or with `episodes`, `greedy`, `task` or
    `task_options`, all the policies and baselines play the same new episodes, as in `ebrl.evaluate`.

    Args:
        runs: a list of entries, or a mapping from names to them. An entry is `Runs`, a `Policy`, a function from
            observation to action, or "random".
        metric: what to compare. By default it is the task's main metric, or on new episodes `episode_return`.
        ax: the axes to draw on. By default a new figure is made.
        episodes: how many new episodes each policy plays. By default there are 100.
        greedy: whether trained policies take their likeliest action.
        seed: fixes the new episodes.
        task: where they are played. By default it is the trained entries' task, but one that a function made must be
            given again. A mapping from the entries' names gives each its own wrappers.
        task_options: the options of that task.
        across_tasks: whether to accept entries whose tasks differ in their code, options or evaluation.

    Returns:
        The `table` and the `axes`. Diverged runs count at the task's worst value, and once any value is infinite,
        medians take the place of means. An interval needs three runs on each side, or six for medians.

    Raises:
        ValueError: if the entries are not of one task, or if any runs are unfinished.
    """
    entries = _named(runs)
    records = {name: entry.record for name, entry in entries.items() if isinstance(entry, Runs)}
    given = {"episodes": episodes, "greedy": greedy, "seed": seed, "task_options": task_options}
    rules = Rules.parse(given | {"metric": metric, "across_tasks": across_tasks})
    _require_comparable(records, rules.across_tasks)

    if len(records) < len(entries) or task is not None or rules.asks_for_new_episodes:
        metric = rules.metric or "episode_return"
        scores = play_all(entries, task, metric, rules)
        table = _table_on_episodes(scores)
    else:
        for record in records.values():
            metric = chosen_metric(record, metric)
        assert metric is not None
        if not rules.across_tasks:
            _require_same_measure(records, metric)
        table = _table_over_runs({name: _finals(record, metric) for name, record in records.items()})

    axes = ax or new_axes()
    _draw(axes, records, table.iloc[:, 1].drop(list(records)), metric)
    table.insert(1, "diverged", pd.Series({name: len(record.diverged) for name, record in records.items()}))
    if records:
        unit = next(iter(records.values())).unit
        table.insert(0, unit, pd.Series({name: record.length for name, record in records.items()}))
    return Comparison(table.rename_axis(metric), axes)


def _named(entries: Mapping[str, Entry] | Sequence[Entry]) -> dict[str, Entry]:
    every = list(entries.values()) if isinstance(entries, Mapping) else entries
    if isinstance(every, str) or not (isinstance(every, Sequence) and len(every) > 1):
        raise ValueError("compare takes a list of two or more entries, or a mapping from names to them")
    names = list(map(_name_of, every))
    if isinstance(entries, Mapping):
        names = list(map(str, entries))
    numbered = [name if names.count(name) == 1 else f"{name} {number}" for number, name in enumerate(names, start=1)]
    return dict(zip(numbered, every, strict=True))


def _name_of(entry: Entry) -> str:
    if isinstance(entry, Runs):
        return entry.algorithm
    if isinstance(entry, Policy):
        return str(entry.origin["algorithm"])
    if isinstance(entry, str) and entry == "random":
        return entry
    if callable(entry):
        return str(getattr(entry, "__name__", type(entry).__name__))
    raise ValueError(f'an entry of compare is Runs, a Policy, a function or "random", not {entry!r:.80}')


def _require_comparable(records: Mapping[str, Record], across_tasks: bool) -> None:
    for number, (name, record) in enumerate(records.items()):
        if record.unfinished or not record.seeds:
            count = f"{len(record.unfinished)} of {len(record.planned_seeds)}"
            raise ValueError(f"{count} runs of {name} are unfinished: resume them, or compare its finished() runs")
        # Each is set against all before it, since a file of an old format tells less than the others.
        for other_name, other in list(records.items())[:number]:
            if record.unit != other.unit:
                raise ValueError(f"{name} counts {record.unit}, but {other_name} counts {other.unit}")
            found = None if across_tasks else task_difference(record.header, other.header, with_preprocessing=False)
            if found:
                tasks = f"{name} on {record.task} and {other_name} on {other.task}"
                raise ValueError(f"the tasks of {tasks} differ in {found}. If that is meant, pass across_tasks=True")


def _require_same_measure(records: Mapping[str, Record], metric: str) -> None:
    """Refuses runs for which the metric's name means different things."""
    rules = {}
    if metric in EPISODE_METRICS:
        rules["evaluation"] = {name: evaluation_rule(record.header) for name, record in records.items()}
    for key in sorted(defining_settings(metric)):
        rules[key] = {name: record.settings[key] for name, record in records.items() if key in record.settings}
    for key, by_name in rules.items():
        if len(set(by_name.values())) > 1:
            each = "; ".join(f"{name}: {value}" for name, value in by_name.items())
            raise ValueError(
                f"{metric} depends on {key}, which differs ({each}). If that is meant, pass across_tasks=True"
            )


def _finals(record: Record, metric: str) -> Array:
    """A run that ended no episode lately has no value."""
    return np.asarray(final_table(record).reindex(columns=[metric])[metric].dropna())


def _table_over_runs(finals: Mapping[str, Array]) -> pd.DataFrame:
    is_finite = all(np.isfinite(values).all() for values in finals.values())
    centre, difference = ("mean", difference_of_means) if is_finite else ("median", difference_of_medians)
    reference = next(iter(finals.values()))
    rows = []
    for values in finals.values():
        has_difference = values is not reference and len(values) and len(reference)
        interval = difference(values, reference) if has_difference else UNKNOWN
        rows.append([len(values), pd.Series(values, dtype=float).agg(centre), *interval])
    return pd.DataFrame(rows, list(finals), ["runs", centre, "difference", "ci_low", "ci_high"])


def _table_on_episodes(scores: Mapping[str, Array]) -> pd.DataFrame:
    """The scores of runs are indexed [run, episode], and those of a fixed policy [episode]."""
    table = _table_over_runs({name: np.atleast_2d(values).mean(axis=1) for name, values in scores.items()})
    table["runs"] = table.runs.where([values.ndim == 2 for values in scores.values()])
    if "mean" in table:
        reference, *others = scores
        for name in others:
            table.loc[name, ["ci_low", "ci_high"]] = difference_on_episodes(scores[name], scores[reference])[1:]
    return table


def _draw(axes: Axes, records: Mapping[str, Record], levels: pd.Series, metric: str) -> None:
    drawn = {name: each for name, each in records.items() if metric in each.curves.metrics + each.diagnostics.metrics}
    if drawn:
        first = next(iter(drawn.values()))
        rows = [tidy_rows(record, metric).assign(algorithm=name) for name, record in drawn.items()]
        plot_curves(pd.concat(rows, ignore_index=True), x=first.clock, y=metric, ax=axes, **MEDIAN)
        if all(record.optimum() == first.optimum() for record in drawn.values()):
            draw_optimum(axes, first, metric)
    for (name, level), style in zip(levels.items(), cycle(LEVEL_STYLES), strict=False):
        axes.axhline(level, color="dimgrey", linestyle=style, linewidth=1.2, label=verbatim(name))
    if axes.get_legend_handles_labels()[0]:
        axes.legend(title="median and quartiles" if drawn else metric)
