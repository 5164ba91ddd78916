"""Fig. 4.3 of the paper: the steps that the octopus arm needs to hit its target."""

from ebrl.report.plotting.panels import OCTOPUS_SEEDS, compare_algorithms
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.results import Results


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Octopus arm (after Heess et al., Fig. 4.3)", 4, OCTOPUS_SEEDS)
    axes = sheet.figure.add_subplot()
    compare_algorithms(sheet, axes, "octopus", "episode_length")
    axes.set_ylim(bottom=0)
    return sheet.finish()
