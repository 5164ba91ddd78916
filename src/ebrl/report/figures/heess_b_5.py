"""Fig. B.5 of the paper: the runs of Fig. 4.3, one by one."""

from ebrl.report.plotting.panels import OCTOPUS_SEEDS
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.turning import runs_by_turning
from ebrl.report.results import Results


def draw(results: Results) -> Drawing:
    sheet = Sheet(
        results, "Octopus arm, steps to the target (after Heess et al., Fig. B.5)", 5.4, OCTOPUS_SEEDS
    )
    runs_by_turning(sheet, "octopus", "episode_length")
    return sheet.finish()
