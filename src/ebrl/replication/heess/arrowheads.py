"""Marks for the values that the paper reports."""

from matplotlib.axes import Axes

from ebrl.plotting.data import FigureData
from ebrl.plotting.looks import colour_of


def plot_published(data: FigureData, ax: Axes) -> None:
    """Marks the paper's final values in the right margin. They come in close pairs, so they take two columns."""
    margin = ax.get_yaxis_transform()
    for number, row in enumerate(data.rows("published").itertuples()):
        place = 1.02 + 0.03 * (number % 2), row.reward_per_step
        ax.plot(*place, "<", color=colour_of(row.algorithm), transform=margin, clip_on=False)
        ax.update_datalim([(0, row.reward_per_step)], updatex=False)
    ax.plot([], [], "<", color="0.3", label="the paper's end (second-hand)")
    ax.autoscale(axis="y")
