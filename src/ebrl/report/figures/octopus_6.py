"""The longer arm that the paper's website showed."""

from ebrl.report.plotting.panels import compare_algorithms
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.results import Results


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Octopus arm with 6 compartments", 3.6)
    steps, reward = sheet.panels(2, 2)
    compare_algorithms(sheet, steps, "octopus_6", "episode_length")
    compare_algorithms(sheet, reward, "octopus_6", "reward_per_step")
    steps.set_ylim(bottom=0)
    sheet.note("The settings are those that won with 4 compartments.")
    return sheet.finish()
