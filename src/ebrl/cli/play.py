"""`ebrl play`."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import gymnasium
import typer

import ebrl
from ebrl.cli.options import SavedFile
from ebrl.cli.targets import Overwrite, Targets


def play(
    file: SavedFile,
    seed: Annotated[int | None, typer.Option(help="The run to play. By default, the first.")] = None,
    episodes: Annotated[int, typer.Option(min=1, help="How many to play.")] = 3,
    frames: Annotated[int, typer.Option(min=1, max=10_000, help="Stop after this many.")] = 300,
    out: Annotated[Path | None, typer.Option(help="By default, a free name beside FILE.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Render a saved policy to a GIF."""
    from PIL import Image

    from ebrl.storage.writing import replacing

    policy = _choose(ebrl.load(file), seed)
    targets = Targets(out, file.with_suffix(".gif"), [".gif"], overwrite)
    with closing(_environment(policy)) as environment:
        first, *rest = map(Image.fromarray, islice(_frames(environment, policy, episodes), frames))
        duration = max(20, 1000 / environment.metadata.get("render_fps", 10))
    with targets.claimed() as [target], replacing(target) as temporary:
        first.save(temporary, save_all=True, append_images=rest, duration=duration, loop=0)
    print(f"Saved {target}")


def policies_in(saved: "ebrl.Runs | ebrl.Policy") -> "list[ebrl.Policy]":
    policies = saved.policies if isinstance(saved, ebrl.Runs) else [saved]
    if not policies:
        raise ValueError("these runs were saved without their policies")
    return policies


def _choose(saved: "ebrl.Runs | ebrl.Policy", seed: int | None) -> "ebrl.Policy":
    policies = policies_in(saved)
    seeds = [policy.origin["seed"] for policy in policies]
    if seed is not None and seed not in seeds:
        raise ValueError(f"no run has the seed {seed} (known: {', '.join(map(str, seeds))})")
    return policies[0 if seed is None else seeds.index(seed)]


def _environment(policy: "ebrl.Policy") -> gymnasium.Env[Any, Any]:
    from ebrl.api.evaluation import task_for
    from ebrl.tasks.gym.environment import TaskEnv
    from ebrl.tasks.gym.foreign import ForeignTask
    from ebrl.tasks.gym.wrappers import apply_changes

    task = task_for(policy, None, None)
    if not isinstance(task, ForeignTask):
        return TaskEnv(policy.origin["task"], "rgb_array", **task.model_dump())
    environment = task.make(render_mode="rgb_array")
    apply_changes(environment, policy._wrappers, frozen=True)
    return environment


def _frames(environment: gymnasium.Env[Any, Any], policy: "ebrl.Policy", episodes: int) -> Iterator[Any]:
    from ebrl.tasks.gym.watching import Watch

    watch, ignores_masks = Watch(environment), policy.origin["task_options"].get("ignore_masks")
    for episode in range(episodes):
        observation, info = watch.reset(episode)
        yield environment.render()
        ended = False
        while not ended:
            mask = None if ignores_masks else watch.mask(observation, info)
            action = policy.act(observation, mask="ignore" if mask is None else mask)
            observation, _, terminated, truncated, info = environment.step(action)
            ended = terminated or truncated
            yield environment.render()
