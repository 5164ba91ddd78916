"""Do ESARSA's weights diverge, as the paper suspects? And do the others'?"""

from ebrl.report.plotting.curves import use_log_scale
from ebrl.report.plotting.panels import compare_algorithms
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.summaries import MEDIAN
from ebrl.report.plotting.wording import PAPER_TASKS
from ebrl.report.results import Results


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Growth of the policy's weights", 5.2)
    for axes, (experiment, title) in zip(sheet.panels(len(PAPER_TASKS), 3), PAPER_TASKS.items(), strict=True):
        compare_algorithms(sheet, axes, experiment, "max_abs_theta", MEDIAN, levels=False)
        use_log_scale(axes)
        axes.set_title(title)
    return sheet.finish()
