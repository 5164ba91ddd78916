"""How the blocker's results depend on what the paper leaves unsaid about episode ends."""

from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.variants import curves_and_finals, variants
from ebrl.report.results import Results

CHOICES = {
    "blocker": "main: no value after the goal or the limit",
    "blocker_bootstrap_reset": "bootstrap through every reset",
    "blocker_bootstrap_truncation": "bootstrap at the step limit",
    "blocker_average_from_zero": "average reward starts at 0",
}


def draw(results: Results) -> Drawing:
    algorithms = results.algorithms("blocker")
    sheet = Sheet(
        results,
        "Episode ends and the initial average reward on the blocker task",
        2.1 * len(algorithms) + 0.4,
    )
    rows = sheet.figure.subplots(len(algorithms), 2, width_ratios=(2, 1), squeeze=False)
    for (left, right), algorithm in zip(rows, algorithms, strict=True):
        curves_and_finals(sheet, left, right, variants(sheet, algorithm, "reward_per_step", CHOICES))
        left.set_title(sheet.looks[algorithm].label)
    sheet.note("Each choice has its own sweep. ESARSA keeps no average reward.")
    return sheet.finish()
