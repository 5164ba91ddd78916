"""Names the likely cause when runs fail, and the setting to try."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from ebrl.analysis.display import final_table
from ebrl.tasks.task import Evaluation, Task
from ebrl.training.playing import random_play
from ebrl.training.record import Record

RANDOM_EPISODES = 20
# Shares of the uniform policy's entropy, and of the hidden units
CERTAIN, UNDECIDED, SATURATED = 0.15, 0.9, 0.8
STICKY = 0.5  # a chain's autocorrelation


class RandomLevel(NamedTuple):
    """What random play earns."""

    means: Mapping[str, float]
    deviations: Mapping[str, float]


def random_level(task: Task, how: Evaluation) -> RandomLevel:
    if not (task.episode_metrics() and (task.has_episodes() or how.step_limit)):
        return RandomLevel({}, {})
    limit = how.step_limit or task.evaluation().step_limit
    episodes = pd.DataFrame(random_play(task, Evaluation(episodes=RANDOM_EPISODES, step_limit=limit)))
    means = episodes.mean().to_dict()
    if "episode_length" in means:  # steps are pooled, as in an evaluation
        means["reward_per_step"] = means["episode_return"] / means["episode_length"]
    return RandomLevel(means, episodes.std().to_dict())


def hints(runs: Record, random: RandomLevel) -> list[str]:
    """One sentence for each kind of failure that some runs show."""
    final = final_table(runs).drop(runs.diverged)
    found = []
    actor = _first_rate(runs, "learning_rate", "beta", "alpha")

    def note(failing: pd.Series | int, text: str) -> None:
        if count := int(np.sum(failing)):
            found.append(f"{count} of {len(runs.seeds)} runs {text}.")

    fastest = _first_rate(runs, "learning_rate", "alpha", "beta")
    note(len(runs.diverged), f"diverged: a rate is too large. {_try(runs, fastest, 0.2)}")
    poor = _poor(runs, final, random)
    certainty = final.entropy / final.uniform_entropy if "entropy" in final else math.nan  # without diagnostics
    # A linear policy is greedy or nearly so by design, so its entropy tells nothing.
    is_layered = "saturated_share" in final
    collapsed = poor & is_layered & ((certainty < CERTAIN) | (final.get("saturated_share", 0) > SATURATED))
    stood_still = poor & is_layered & (certainty > UNDECIDED) & ~collapsed
    note(collapsed, f"collapsed: the policy became certain before it was good. {_try(runs, actor, 0.2)}")
    note(stood_still, f"did not move: the policy is still random. {_try(runs, actor, 5)}, or more steps")
    note(
        poor & ~collapsed & ~stood_still,
        "ended little or no better than random play. Try `ebrl tune`, or another algorithm",
    )
    if "gibbs_autocorrelation" in final:
        cause = "have Gibbs chains that do not mix, so their actions do not follow the policy"
        note(final.gibbs_autocorrelation > STICKY, f"{cause}. {_try(runs, 'gibbs_sweeps', 5)}, or eppo")
    return found


def _poor(runs: Record, final: pd.DataFrame, random: RandomLevel) -> pd.Series:
    """Within noise of random play, under a tenth of the way to a known optimum, or back below half its best gain."""
    metric = next((name for name in ("episode_return", "reward_per_step") if name in random.means), None)
    if metric is None or metric not in final:
        return pd.Series(False, final.index)
    level, episodes = random.means[metric], runs.header["evaluation"]["episodes"] or RANDOM_EPISODES
    noise = 2 * random.deviations[metric] * math.sqrt(1 / RANDOM_EPISODES + 1 / episodes)
    curves = pd.DataFrame(runs.curves.columns)
    own_best = curves[curves.metric == metric].groupby("seed").value.max()[final.index]
    needed = np.maximum((own_best - level) / 2, max(noise, (runs.optimum().get(metric, level) - level) / 10))
    return ~(final[metric] - level > needed)


def _first_rate(runs: Record, *names: str) -> str | None:
    """Returns the first of these settings that the runs have, and that is not 0."""
    return next((name for name in names if isinstance(runs.settings.get(name), float) and runs.settings[name]), None)


def _try(runs: Record, name: str | None, factor: float) -> str:
    if name is None:
        return f"Try a {'larger' if factor > 1 else 'smaller'} rate"
    return f"Try {name}={factor * runs.settings[name]:.3g}"
