"""`ebrl play`."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import gymnasium
import typer

import ebrl
from ebrl.cli.targets import Overwrite, free_names


def play(
    file: Annotated[Path, typer.Argument(help="Saved runs, or a saved policy.")],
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
    [target] = free_names(out, file.with_suffix(".gif"), [".gif"], overwrite)
    with closing(_environment(policy)) as environment:
        first, *rest = map(Image.fromarray, islice(_frames(environment, policy, episodes), frames))
        duration = max(20, 1000 / environment.metadata.get("render_fps", 10))
    with replacing(target) as temporary:
        first.save(temporary, save_all=True, append_images=rest, duration=duration, loop=0)
    print(f"Saved {target}")


def _choose(saved: "ebrl.Runs | ebrl.Policy", seed: int | None) -> "ebrl.Policy":
    policies = saved.policies if isinstance(saved, ebrl.Runs) else [saved]
    seeds = [policy.origin["seed"] for policy in policies]
    if not seeds:
        raise ValueError("these runs were saved without their policies")
    if seed is not None and seed not in seeds:
        raise ValueError(f"no run has the seed {seed} (known: {', '.join(map(str, seeds))})")
    return policies[0 if seed is None else seeds.index(seed)]


def _environment(policy: "ebrl.Policy") -> gymnasium.Env[Any, Any]:
    from ebrl.tasks.catalogue import TASKS, make_task
    from ebrl.tasks.environment import TaskEnv

    task, options = policy.origin["task"], policy.origin["task_options"]
    if task in TASKS:
        faced = make_task(task, options).for_run(policy.origin["seed"])
        return TaskEnv(task, "rgb_array", **faced.model_dump())
    if task.endswith("()"):
        raise ValueError(f"the function {task} made this policy's environment: play it with Policy.act")
    return gymnasium.make(task, **options | {"render_mode": "rgb_array"})


def _frames(environment: gymnasium.Env[Any, Any], policy: "ebrl.Policy", episodes: int) -> Iterator[Any]:
    for episode in range(episodes):
        observation, _ = environment.reset(seed=episode)
        yield environment.render()
        ended = False
        while not ended:
            observation, _, terminated, truncated, _ = environment.step(policy.act(observation))
            ended = terminated or truncated
            yield environment.render()
