"""Fig. 4.3 of the thesis: Acrobot, as the author's code runs it."""

from ebrl.report.plotting.panels import SHOWN_SEEDS
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.thesis import STATED, SWEPT, control_rows
from ebrl.report.results import Results


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Acrobot (after Lehnert, Fig. 4.3)", 5.4, SHOWN_SEEDS)
    control_rows(sheet, {"acrobot_author_stated": STATED, "acrobot_author": SWEPT})
    sheet.note("The task follows the author's code.")
    return sheet.finish()
