"""Fig. 4.2 of the thesis: Mountain Car, as the author's code runs it."""

from ebrl.report.plotting.panels import SHOWN_SEEDS
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.thesis import STATED, SWEPT, control_rows
from ebrl.report.results import Results


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Mountain Car (after Lehnert, Fig. 4.2)", 5.4, SHOWN_SEEDS)
    control_rows(sheet, {"mountain_car_author_stated": STATED, "mountain_car_author": SWEPT})
    sheet.note("The task follows the author's code.")
    return sheet.finish()
