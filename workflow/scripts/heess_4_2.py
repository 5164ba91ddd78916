"""Blocker task (after Heess et al., Fig. 4.2).

Lines: means. Bands: ±1 standard deviation, cut at the lowest and the highest run. The middle panel enlarges the second
half. Dots: each run's final value, with a bar at the mean. In the game (top), one of the numbered agents must pass the
two grey blockers.
"""

import pandas as pd
import seaborn as sns
from matplotlib.ticker import EngFormatter

from ebrl.plotting.toolkit import MEAN, FigureData, Sheet, by_algorithm, name_of, plot_levels
from ebrl.replication.captions import note_runs, ranking
from ebrl.replication.overlay import plot_ends, plot_source
from ebrl.tasks.pictures import draw_board

METRIC = "reward_per_step"
RULES = {"blocker": "nearest", "blocker_rule_adjacent": "adjacent"}


def draw(data: FigureData, sheet: Sheet) -> None:
    draw_game(data.rows("game"), sheet)
    source = data.rows("source", "blocker")
    for experiment in data.experiments:
        rule = RULES[experiment]
        sheet.lead(f"Under the blockers' rule '{rule}', {ranking(data.finals(experiment), source, METRIC)}.")
        whole, enlarged, ends = sheet.panels(3, aspect=0.65, least=14)
        runs, half = data.curves(experiment), data.setup(experiment).step / 2
        sns.lineplot(runs, x="step", y=METRIC, **by_algorithm(runs), **MEAN, ax=whole)
        plot_source(source, x="step", y=METRIC, ax=whole)
        plot_levels(data, experiment, METRIC, whole)
        whole.set_title(f"Rule '{rule}'")

        late = runs[runs.step >= half]
        sns.lineplot(late, x="step", y=METRIC, **by_algorithm(late), errorbar=None, ax=enlarged)
        plot_source(source[source.step >= half], x="step", y=METRIC, ax=enlarged)
        enlarged.set(title="Second half", xlabel="Training actions", ylabel="")
        enlarged.xaxis.set_major_formatter(EngFormatter(sep=""))
        plot_ends(data, experiment, METRIC, source, ends)
    if "blocker_rule_adjacent" in data.experiments:
        sheet.note(
            "The verdicts use 'nearest', our literal reading. We picked 'adjacent' for meeting the paper's level."
        )
    note_runs(data, sheet)


def draw_game(game: pd.DataFrame, sheet: Sheet) -> None:
    if game.empty:
        sheet.note("All of the player's runs diverged, so there is no game to show.")
        return
    for axes, frame in zip(sheet.panels(len(game), aspect=0.55, labels=2, least=8), game.itertuples(), strict=True):
        draw_board(axes, [frame.agent_1, frame.agent_2, frame.agent_3], frame.gap)
        outcome = ": won" if frame.won else ": time up"
        ending = outcome if frame.Index == game.index[-1] else ""
        axes.set_title(f"step {frame.step:.0f}{ending}", size="small")
    sheet.note(
        f"Of {frame.games:.0f} games by {frame.policies:.0f} final policies of {name_of(frame.algorithm)}, "
        f"{frame.split_games:.0f} were won by splitting the blockers, as the paper's is. This is the first "
        f"{'of those' if frame.split_games else 'game'}, by the policy with seed {frame.seed:.0f}."
    )
