"""The octopus's single runs, with those that always turn the arm one way set apart."""

from matplotlib.axes import Axes

from ebrl.report.behaviour import ONE_WAY_SHARE, turns_one_way
from ebrl.report.plotting.curves import Curves
from ebrl.report.plotting.panels import single_runs
from ebrl.report.plotting.sheet import Sheet
from ebrl.report.plotting.style import Look
from ebrl.report.plotting.summaries import MEDIAN

ONE_WAY, OTHER = Look("run that turns one way", "0.72"), Look("other run", "0.25")


def runs_by_turning(sheet: Sheet, experiment: str, metric: str) -> list[Axes]:
    found: list[tuple[int, int]] = []  # for each panel: the runs that turn one way, and all that it shows

    def looks_of(curves: Curves) -> dict[int, Look]:
        shares = sheet.results.final(experiment, curves.algorithm, "counterclockwise_share")
        one_way = turns_one_way(shares[curves.table.index].drop(curves.diverged))
        found.append((int(one_way.sum()), len(curves.table)))
        return {seed: ONE_WAY if one_way.get(seed) else OTHER for seed in curves.table.index}

    panels = single_runs(sheet, experiment, metric, MEDIAN, looks_of=looks_of)
    for axes, (count, runs) in zip(panels, found, strict=True):
        axes.set_title(f"{axes.get_title()}: {count or 'none'} of {runs} turn one way")
    sheet.note(
        "A run turns one way (light grey) if its final policy turns the base in the same direction in "
        f"at least {ONE_WAY_SHARE:.0%} of its evaluation episodes."
    )
    if not any(count for count, _ in found):
        sheet.note("There is no such run here.")
    return panels
