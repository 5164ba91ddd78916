"""PGQ's single runs on Mountain Car, where some stop reaching the goal for good."""

from ebrl.report.plotting.curves import Curves, use_log_scale
from ebrl.report.plotting.panels import SHOWN_SEEDS
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.style import RED, Look
from ebrl.report.plotting.summaries import MEDIAN
from ebrl.report.plotting.thesis import rates
from ebrl.report.results import Results

TITLES = {
    "mountain_car_author_stated": "Author's variant, stated settings",
    "mountain_car_author": "Author's variant, swept settings",
    "mountain_car_stated": "Textbook variant, stated settings",
    "mountain_car": "Textbook variant, swept settings",
}
METRIC = "episode_length"
LOCKED, FREE = Look("run that locks up", RED), Look("other run", "0.6")


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Does PGQ lock up on Mountain Car?", 5.8, SHOWN_SEEDS)
    panels = sheet.panels(len(TITLES), 2, sharey=True)
    for axes, (experiment, title) in zip(panels, TITLES.items(), strict=True):
        cap = results.spec(experiment, "pgq").scored.definition.step_limit
        final, diverged = results.final(experiment, "pgq", METRIC), results.runs(experiment, "pgq").diverged
        # A diverged run is scored at the cap too, but that is another failure.
        locked = (final >= cap) & ~final.index.isin(diverged)
        looks = {seed: LOCKED if is_locked else FREE for seed, is_locked in locked.items()}
        Curves(sheet, experiment, "pgq", METRIC).draw_runs(axes, MEDIAN, looks)

        count = f"{locked.sum()} of all {len(locked)} runs lock up ({locked.mean():.0%})"
        count += f", {len(diverged)} diverge" * bool(diverged)
        axes.set_title(f"{title}: {rates(sheet, experiment, 'pgq')}\n{count}")
        share = {
            "series": "share locked up",
            "y": [locked.mean()],
            "runs": len(locked),
            "diverged": len(diverged),
        }
        sheet.record(share, experiment=experiment, algorithm="pgq")
    use_log_scale(panels[0])
    sheet.note("A run locks up if every episode in its last tenth ends at the step cap.")
    return sheet.finish()
