"""Blocker task (after Heess et al., Fig. 4.2).

Lines: means. Bands: ±1 standard deviation, cut at the lowest and the highest run. In the game (top), one of the
numbered agents must pass the two grey blockers.
"""

import pandas as pd
import seaborn as sns

from ebrl.plotting.toolkit import MEAN, FigureData, Sheet, by_algorithm, name_of, plot_levels
from ebrl.replication.heess.arrowheads import plot_published
from ebrl.tasks.pictures import draw_board


def draw(data: FigureData, sheet: Sheet) -> None:
    draw_game(data.rows("game"), sheet)
    (axes,) = sheet.panels(1, aspect=0.38)
    runs = data.curves("blocker")
    sns.lineplot(runs, x="step", y="reward_per_step", **by_algorithm(runs), **MEAN, ax=axes)
    plot_levels(data, "blocker", "reward_per_step", axes)
    plot_published(data, axes)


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
