"""`ebrl.train`."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import islice
from typing import Annotated, Any

from pydantic import Field

from ebrl.checks import limits
from ebrl.checks.model import Model
from ebrl.checks.yaml_files import read_yaml
from ebrl.kernels.levels import PACKAGE
from ebrl.learners.python_learner import Learner
from ebrl.learners.settings import Settings
from ebrl.tasks.catalogue import canonical_name, make_task
from ebrl.training.batches import Run, train_runs
from ebrl.training.protocol import Protocol, Seed
from ebrl.training.runs import Runs

OTHER_TASKS: dict[str, Any] = {"steps": 200_000, "evaluations": 10}


class _Seeds(Model):
    seeds: Annotated[list[Seed], Field(min_length=1, max_length=limits.SEEDS)]


@cache
def published() -> dict[str, Any]:
    """Each named task's lengths and winning settings in the published run."""
    return read_yaml(PACKAGE / "defaults.yaml")


def train(
    task: str | Callable[..., Any],
    algorithm: str | type[Learner],
    *,
    seeds: Iterable[int] = (0,),
    steps: int | None = None,
    episodes: int | None = None,
    evaluations: int | None = None,
    task_options: Mapping[str, Any] | None = None,
    evaluation: Mapping[str, Any] | None = None,
    progress: Callable[[float], None] | None = None,
    **settings: Any,
) -> Runs:
    """Trains one run per seed. For a named task, whatever is left out is as in the published run.

    task: a name, a Gymnasium id, or a function that makes a Gymnasium environment.
    algorithm: a name, a subclass of `ebrl.Learner`, or the path of a Python file with one.
    steps, episodes: the length of a run; give at most one.
    evaluations: how many, evenly spaced, the last at the end. 0 means none.
    task_options: for the task's definition, `gymnasium.make` or the function.
    evaluation: changes to `episodes`, `step_limit` and `exact`.
    progress: is called now and then with the share of the work that is done.
    settings: the algorithm's, such as `alpha`. `ebrl list` shows them.
    """
    if not isinstance(seeds, Iterable):
        raise ValueError(f"seeds must list the seeds: for {seeds} runs give range({seeds})")
    seeds = _Seeds.parse({"seeds": list(islice(seeds, limits.SEEDS + 1))}).seeds
    if len(set(seeds)) < len(seeds):
        raise ValueError("seeds must differ: the same seed gives the same run")

    protocol, chosen = resolve(task, algorithm, steps, episodes, evaluations, task_options, evaluation, settings)
    report = None if progress is None else lambda done: progress(done / len(seeds))
    return Runs._gather(protocol, list(train_runs(protocol, [Run(chosen, seed) for seed in seeds], True, report)))


def resolve(
    task: str | Callable[..., Any],
    algorithm: str | type[Learner],
    steps: int | None = None,
    episodes: int | None = None,
    evaluations: int | None = None,
    task_options: Mapping[str, Any] | None = None,
    evaluation: Mapping[str, Any] | None = None,
    settings: Mapping[str, Any] | None = None,
) -> tuple[Protocol, Settings]:
    """Checks the arguments of `train`, and fills in whatever they leave out."""
    # Outside the validation below, which would put its own error in place of the environment's.
    make_task(task, task_options or {}).interface()
    task = canonical_name(task) if isinstance(task, str) else task
    defaults = published().get(task, OTHER_TASKS) if isinstance(task, str) else OTHER_TASKS
    uses_published_length = steps is None and episodes is None
    if uses_published_length:
        steps, episodes = defaults.get("steps"), defaults.get("episodes")
    protocol = Protocol.parse({
        "task": task, "task_options": task_options or {}, "algorithm": algorithm, "steps": steps,
        "episodes": episodes, "evaluations": evaluations or 0, "evaluation": evaluation or {},
    })  # fmt: skip
    if evaluations is None:
        protocol = protocol.changed(evaluations=min(defaults["evaluations"], protocol.length))

    winners = dict(defaults.get("winners", {}).get(protocol.learner.name, {})) if protocol.learner.is_ours else {}
    if not uses_published_length:
        winners.pop("anneal_steps", None)  # it belongs to the published length
    return protocol, protocol.settings(winners | dict(settings or {}))
