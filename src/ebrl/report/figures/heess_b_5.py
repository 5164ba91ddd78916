"""Fig. B.5 of the paper: the runs of Fig. 4.3, one by one."""

from ebrl.report.plotting.curves import use_log_scale
from ebrl.report.plotting.panels import OCTOPUS_SEEDS
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.turning import runs_by_turning
from ebrl.report.results import Results


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Octopus arm, steps to the target (after Heess et al., Fig. B.5)", 5.4, OCTOPUS_SEEDS)
    panels = runs_by_turning(sheet, "octopus", "episode_length")
    use_log_scale(panels[0])  # the good runs differ by a few steps, and the bad ones by hundreds
    return sheet.finish()
