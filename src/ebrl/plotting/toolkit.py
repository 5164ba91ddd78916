"""The helpers that any figure's script can use. docs/figures.md describes them."""

from ebrl.plotting.axes import SPANS_DECADES, use_log_scale
from ebrl.plotting.curves import plot_curves, plot_finals
from ebrl.plotting.data import FigureData
from ebrl.plotting.levels import levels_of, plot_levels
from ebrl.plotting.looks import by_algorithm, by_variant, dashed
from ebrl.plotting.sheet import Sheet
from ebrl.plotting.single_runs import panel_per_algorithm, share_marked, thick_line, thin_lines
from ebrl.plotting.summaries import MEAN, MEAN_AND_RANGE, MEDIAN
from ebrl.plotting.wording import label_of, name_of, verbatim

__all__ = [
    "MEAN", "MEAN_AND_RANGE", "MEDIAN", "SPANS_DECADES", "FigureData", "Sheet", "by_algorithm", "by_variant", "dashed",
    "label_of", "levels_of", "name_of", "panel_per_algorithm", "plot_curves", "plot_finals", "plot_levels",
    "share_marked", "thick_line", "thin_lines", "use_log_scale", "verbatim",
]  # fmt: skip
