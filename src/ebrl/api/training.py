"""`ebrl.train`."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import islice
from typing import Annotated, Any

from pydantic import Field

from ebrl.analysis.runs import Runs
from ebrl.config import limits
from ebrl.config.model import Model, Whole
from ebrl.config.yaml_files import read_yaml
from ebrl.kernels.levels import PACKAGE
from ebrl.learners.catalogue import find_algorithm
from ebrl.learners.python.learner import Learner
from ebrl.learners.settings import Settings
from ebrl.tasks.catalogue import canonical_name, make_task, task_name, whole_options
from ebrl.training import resuming
from ebrl.training.outcomes import Run, Wanted
from ebrl.training.progress import reporting
from ebrl.training.protocol import Protocol, Seed
from ebrl.training.record import Record
from ebrl.training.workers import in_order, train_on_cores

OTHER_TASKS: dict[str, Any] = {"steps": 200_000, "evaluations": 10}
Cores = Annotated[Whole, Field(ge=1, le=limits.CORES)]


class _Arguments(Model):
    seeds: Annotated[list[Seed], Field(min_length=1, max_length=limits.SEEDS)]
    cores: Cores


@cache
def published() -> dict[str, Any]:
    """Each named task's lengths and winning settings in the published run."""
    return read_yaml(PACKAGE / "defaults.yaml")


def train(
    task: str | Callable[..., Any],
    algorithm: str | type[Learner],
    *,
    seeds: Iterable[int] | None = None,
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
    seeds: by default only 0.
    steps, episodes: the length of a run; give at most one.
    evaluations: how many, evenly spaced, the last at the end. 0 means none.
    task_options: for the task's definition, `gymnasium.make` or the function.
    evaluation: changes to `episodes`, `step_limit`, `exact` and `at_start`.
    progress: is called now and then with the share of the work that is done. By default a long wait shows a bar.
    cores: how many processes share the seeds. The results are the same.
    resume: Runs to go on from, to a new total length. Whatever is left out is as in those.
    settings: the algorithm's, such as `alpha`. `ebrl list` shows them.
    """
    arguments: dict[str, Any] = {"seeds": seeds, "steps": steps, "episodes": episodes, "evaluations": evaluations}
    arguments |= {"task_options": task_options, "evaluation": evaluation}
    own_names = _settings_of(algorithm)
    for name in own_names & {name for name, value in arguments.items() if value is not None}:
        warnings.warn(f"`{name}` goes to ebrl.train, not to the algorithm's setting of that name", stacklevel=2)
    ours = {name: settings.pop(name) for name in {"cores", "resume"} & settings.keys() - own_names}
    return train_with(task, algorithm, settings, progress=progress, **arguments, **ours)


def _settings_of(algorithm: Any) -> set[str]:
    return set(find_algorithm(algorithm).settings.model_fields) if isinstance(algorithm, str | type) else set()


def train_with(
    task: str | Callable[..., Any],
    algorithm: str | type[Learner],
    settings: Mapping[str, Any],
    seeds: Any = None,
    cores: Any = 1,
    resume: Any = None,
    progress: Callable[[float], None] | None = None,
    stop: Callable[[], bool] = bool,
    **arguments: Any,
) -> Runs:
    """`train`, with the settings apart. Once `stop()` is true, it gives the runs as far as they have come."""
    if not isinstance(resume, Runs | None):
        raise ValueError(f"resume takes Runs, as `ebrl.train` and `ebrl.load` give them, not {resume!r:.80}")
    earlier = None if resume is None else resuming.require_resumable(resume.record)
    if earlier:
        seeds, arguments = earlier.seeds if seeds is None else seeds, _as_before(earlier, task, arguments)
        settings = resuming.inherited_settings(earlier, arguments.get(earlier.unit)) | dict(settings)
    if not isinstance(seeds := [0] if seeds is None else seeds, Iterable):
        raise ValueError(f"seeds must list the seeds: for {seeds} runs give range({seeds})")
    given = _Arguments.parse({"seeds": list(islice(seeds, limits.SEEDS + 1)), "cores": cores})
    if len(set(given.seeds)) < len(given.seeds):
        raise ValueError("seeds must differ: the same seed gives the same run")

    protocol, chosen = resolve(task, algorithm, settings=settings, **arguments)
    runs = [Run(chosen, seed) for seed in given.seeds]
    if earlier:
        runs = resuming.continuations(earlier, protocol, chosen, given.seeds)
    protocol.warn()
    with reporting(progress, len(runs), "Training", stop) as report:
        outcomes = in_order(train_on_cores(protocol, runs, Wanted(diagnostics=True, states=True), given.cores, report))
    return Runs(Record.gather(protocol, chosen, outcomes))


def _as_before(runs: Record, task: Any, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Fills in from saved runs what the arguments leave out. Evaluations keep their interval where it fits."""
    given = {name: value for name, value in arguments.items() if value is not None}
    if task_name(task) != runs.task:
        raise ValueError(f"resume: these runs have the task {runs.task!r}, not {task_name(task)!r}")
    before = runs.length
    length = {} if given.keys() & {"steps", "episodes"} else {runs.unit: before}
    total = (given | length).get(runs.unit)
    if isinstance(total, int | float):
        length["evaluations"] = min(round(runs.header["evaluations"] * total / before), limits.EVALUATIONS)
    options = whole_options(runs.task_options | dict(given.get("task_options", {})))
    evaluation = runs.header["evaluation"] | dict(given.get("evaluation", {}))
    return length | given | {"task_options": options, "evaluation": evaluation}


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
    lengths = defaults.get("lengths", {}).get(str(algorithm).lower(), defaults)  # eppo has experiments of its own
    uses_published_length = steps is None and episodes is None
    if uses_published_length:
        steps, episodes = lengths.get("steps"), lengths.get("episodes")
    protocol = Protocol.parse({
        "task": task, "task_options": task_options or {}, "algorithm": algorithm, "steps": steps,
        "episodes": episodes, "evaluations": evaluations or 0, "evaluation": evaluation or {},
    })  # fmt: skip
    if evaluations is None:
        protocol = protocol.changed(evaluations=min(lengths["evaluations"], protocol.length))

    winners = dict(defaults.get("winners", {}).get(protocol.learner.name, {})) if protocol.learner.is_ours else {}
    if not uses_published_length:
        winners.pop("anneal_steps", None)  # it belongs to the published length
    return protocol, protocol.settings(winners | dict(settings or {}))
