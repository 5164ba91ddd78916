"""All that the figures' scripts import from us. A change in any of it draws the figures again."""

from ebrl.plotting.axes import use_log_scale
from ebrl.plotting.curves import plot_curves, plot_finals
from ebrl.plotting.data import FigureData
from ebrl.plotting.levels import plot_levels, plot_published
from ebrl.plotting.looks import by_algorithm, by_variant, dashed
from ebrl.plotting.sheet import Sheet
from ebrl.plotting.single_runs import panel_per_algorithm, share_marked, thick_line, thin_lines
from ebrl.plotting.summaries import MEAN, MEAN_AND_RANGE, MEDIAN
from ebrl.plotting.variants import finals_beside, panel_per_variant
from ebrl.plotting.wording import PAPER_TASKS, label_of, name_of
from ebrl.replication.heess.arm import chosen_policy, draw_pose
from ebrl.replication.lehnert.panels import control_rows, rates
from ebrl.tasks.pictures import draw_board, draw_map

__all__ = [
    "MEAN", "MEAN_AND_RANGE", "MEDIAN", "PAPER_TASKS", "FigureData", "Sheet", "by_algorithm", "by_variant",
    "chosen_policy", "control_rows", "dashed", "draw_board", "draw_map", "draw_pose", "finals_beside", "label_of",
    "name_of", "panel_per_algorithm", "panel_per_variant", "plot_curves", "plot_finals", "plot_levels",
    "plot_published", "rates", "share_marked", "thick_line", "thin_lines", "use_log_scale",
]  # fmt: skip
