"""Fig. B.6 of the paper: the runs of Fig. B.5, by their reward per step."""

from ebrl.report.plotting.panels import OCTOPUS_SEEDS
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.turning import runs_by_turning
from ebrl.report.results import Results


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Octopus arm, reward per step (after Heess et al., Fig. B.6)", 5.4, OCTOPUS_SEEDS)
    runs_by_turning(sheet, "octopus", "reward_per_step")
    return sheet.finish()
