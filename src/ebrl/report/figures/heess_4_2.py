"""Fig. 4.2 of the paper: a blocker game, and the learning curves."""

from ebrl.report.plotting.panels import SHOWN_SEEDS, compare_algorithms
from ebrl.report.plotting.playing import draw_frames, first_policy, play
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.results import Results

FRAMES = 7


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Blocker task (after Heess et al., Fig. 4.2)", 5.2, SHOWN_SEEDS)
    top, bottom = sheet.cells(2, 1, height_ratios=(1, 3.6))
    compare_algorithms(sheet, sheet.figure.add_subplot(bottom), "blocker", "reward_per_step")

    algorithms = results.algorithms("blocker")
    player = "enatdac" if "enatdac" in algorithms else algorithms[0]
    if policy := first_policy(sheet, "blocker", player):
        game = play(policy)
        steps = game.spaced(FRAMES)
        draw_frames(sheet.panels(len(steps), FRAMES, top), game, steps, "won")
        sheet.note("In its game (top), one of the numbered agents must pass the dark blockers.")
        states = [game.states[step] for step in steps]
        cells = dict(zip(("agent_1", "agent_2", "agent_3", "gap"), zip(*states, strict=True), strict=True))
        labels = {"experiment": "blocker", "algorithm": player, "seed": policy.origin["seed"]}
        sheet.record({"x": steps} | cells, series="game", **labels)
    return sheet.finish()
