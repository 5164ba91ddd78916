"""The thesis's control tasks as the textbook defines them."""

from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.thesis import control_rows
from ebrl.report.results import Results

TITLES = {
    "mountain_car_stated": "Mountain Car, stated settings",
    "mountain_car": "Mountain Car, swept settings",
    "acrobot_stated": "Acrobot, stated settings",
    "acrobot": "Acrobot, swept settings",
}


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Mountain Car and Acrobot in their textbook variants", 9.2)
    control_rows(sheet, TITLES)
    sheet.note("The swept settings are those that won in the author's variants.")
    return sheet.finish()
