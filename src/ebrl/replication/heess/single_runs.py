"""What the appendix's figures of single runs share."""

import seaborn as sns
from matplotlib.axes import Axes

from ebrl.plotting.data import FigureData
from ebrl.plotting.sheet import Sheet
from ebrl.plotting.single_runs import panel_per_algorithm, share_marked, thick_line, thin_lines
from ebrl.replication.captions import note_runs
from ebrl.replication.overlay import plot_source

MOST_LINES = 24  # more would hide each other
GREYS = ("0.72", "0.5")  # for plain runs and marked ones. Black is kept for the paper


def single_runs(data: FigureData, sheet: Sheet, metric: str, statistic: str) -> list[Axes]:
    """Draws a panel per algorithm: some of its runs, their mean or median, and the paper's with its runs' range."""
    panels, marks = [], {"marked": "one_way", "label": "run that turns one way"} if "one_way" in data.table else {}
    for axes, runs in panel_per_algorithm(data, sheet):
        algorithm, seeds = runs.algorithm.iloc[0], runs.seed.unique()
        some = runs[runs.seed.isin(seeds[:: -(-len(seeds) // MOST_LINES)])]
        thin = thin_lines(some, **marks)
        thin["palette"] = dict(zip(thin["palette"], GREYS, strict=True))
        sns.lineplot(some, x="step", y=metric, **thin, ax=axes)
        sns.lineplot(runs, x="step", y=metric, **thick_line(runs), estimator=statistic, ax=axes)
        source = data.rows("source", algorithms=[algorithm])
        plot_source(source, x="step", y=metric, ax=axes, statistic=statistic, bars="range", colour="black")
        if marks:
            axes.set_title(f"{axes.get_title()}: {_one_way_count(data, algorithm)}")
        panels.append(axes)
    sheet.note(f"A panel shows at most {MOST_LINES} of the runs as lines.")
    note_runs(data, sheet)
    if len(data.rows("source")):
        sheet.note("Its bars reach from its lowest run to its highest.")
    return panels


def _one_way_count(data: FigureData, algorithm: str) -> str:
    """Returns how many runs turn only one way, and how many of its own the paper marks so."""
    count = f"{share_marked(data.finals(algorithms=[algorithm]), 'one_way')} turn one way"
    marked = data.rows("source", algorithms=[algorithm]).dropna(subset="one_way").astype({"one_way": bool})
    return f"{count} (paper: {share_marked(marked, 'one_way')})" if len(marked) else count
