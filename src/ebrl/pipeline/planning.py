"""Turns experiments into specs, and refuses before any job starts whatever a job would refuse."""

import math
import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gymnasium

from ebrl.config import limits
from ebrl.config.model import as_list
from ebrl.pipeline.baselines import checked_rules
from ebrl.pipeline.config import Config
from ebrl.pipeline.experiments import Experiment
from ebrl.pipeline.spec import Axis, Given, Spec
from ebrl.pipeline.variants import Variant, main_of
from ebrl.storage.digests import code_digest, files_digest
from ebrl.training.protocol import Protocol
from ebrl.tuning.entries import checked_score

Pair = tuple[str, str]  # experiment, algorithm
MINIATURE_EVALUATIONS = 10


def plan(config: Config, experiments: Mapping[str, Experiment], files: Mapping[str, Path]) -> dict[Pair, Spec]:
    """A spec for every algorithm in every experiment, bases first."""
    specs: dict[Pair, Spec] = {}
    examples: dict[Pair, Given] = {}  # one setting of each grid, which stands in for the unknown winner
    jobs_code = code_digest("ebrl.pipeline.jobs")
    for name, experiment in experiments.items():
        for algorithm in experiment.algorithms:
            base = (experiment.based_on or "", algorithm)
            try:
                spec = _spec(config, name, experiment, algorithm, files[name].parent, specs.get(base), jobs_code)
                specs[name, algorithm], examples[name, algorithm] = _checked(spec, examples.get(base, {}))
            except Exception as error:  # a user's own environment or algorithm may raise anything
                main = main_of(name, experiments)
                changed = f" with changes.{main}" if main in config.changes else ""
                varied = f"{experiment.place}: " if isinstance(experiment, Variant) else ""
                raise ValueError(f"{files[name]}{changed}: {varied}{_cause(error)}") from None
    return specs


def _cause(error: Exception) -> str:
    if isinstance(error, ValueError | TypeError | ImportError | SyntaxError | gymnasium.error.Error):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {place.filename}, line {place.lineno}: {error}"


def chosen_pairs(config: Config, experiments: Mapping[str, Experiment], specs: Mapping[Pair, Spec]) -> list[Pair]:
    for key, wanted, known in (
        ("experiments", config.experiments, [name for name in experiments if name == main_of(name, experiments)]),
        ("algorithms", config.algorithms, sorted({algorithm for _, algorithm in specs})),
    ):
        for name in sorted(set(wanted or []) - set(known)):
            raise ValueError(f"{config.place(key)}: unknown name {name!r} (known: {', '.join(known)})")
    pairs = [
        (name, algorithm)
        for name, algorithm in specs
        if (not config.experiments or main_of(name, experiments) in config.experiments)
        and algorithm in (config.algorithms or [algorithm])
    ]
    if not pairs:
        raise ValueError(f"{config.place('algorithms')}: none of the chosen experiments has any of these")
    return pairs


def _spec(
    config: Config, name: str, experiment: Experiment, algorithm: str, folder: Path, base: Spec | None, jobs_code: str
) -> Spec:
    entry = dict(experiment.algorithms[algorithm])
    file = entry.pop("file", None)
    inherited_file = base.protocol["algorithm_file"] if base else None
    protocol = Protocol.parse(
        experiment.model_dump(include=set(Protocol.model_fields))
        | {"algorithm": algorithm, "algorithm_file": str(folder / str(file)) if file else inherited_file}
    )
    longer = experiment.longer.get(algorithm)
    if config.miniature:
        full, protocol = protocol, _shrunk(protocol, config.miniature.length)
        longer = longer and math.ceil(longer / full.length * protocol.evaluations) * protocol.length
        longer = longer and longer // protocol.evaluations
    race = experiment.race
    if race and config.miniature:
        race = race.model_copy(update={"seeds": (1,) * len(race.seeds), "held_out": 1, "widen": 0})
    tuning, final = (_seeds(config, experiment, kind) for kind in ("tuning", "final"))
    finalist_runs = len(final) if config.miniature else experiment.finalist_runs or len(final)
    if shared := set(tuning) & set(final):
        keys = " and ".join(map(config.place, ("first_tuning_seed", "first_final_seed")))
        raise ValueError(f"tuning and final runs share the seed {min(shared)} (see {keys})")
    if race:  # it needs more seeds than the user may have left room for
        tuning = sorted(set(range(tuning[0], tuning[0] + race.all_seeds + len(final))) - set(final))[: race.all_seeds]
    spec = Spec(
        experiment=name,
        algorithm=algorithm,
        code=protocol.origin["digest"],
        jobs_code=jobs_code,
        base=base.digest if base else None,
        protocol=protocol.model_dump(),
        longer=longer,
        axes={key: _axis(value, f"algorithms.{algorithm}.{key}") for key, value in sorted(entry.items(), key=str)},
        most_settings=config.miniature.settings if config.miniature else None,
        score=experiment.score,
        race=race,
        tuning_seeds=tuning,
        final_seeds=final,
        finalist_runs=finalist_runs,
        varied=experiment.varied if isinstance(experiment, Variant) else None,
        baselines=checked_rules(experiment.baselines, folder, protocol, experiment.score),
    )
    limits.require_at_most(limits.GRID_SETTINGS, spec.grid_size, f"settings in the grid of {algorithm}")
    return spec


def _seeds(config: Config, experiment: Experiment, kind: str) -> list[int]:
    first, usual = getattr(config, f"first_{kind}_seed"), getattr(config, f"{kind}_runs")
    count = getattr(experiment, f"{kind}_runs") or usual
    return list(range(first, first + (min(count, usual) if config.miniature else count)))


def _shrunk(protocol: Protocol, share: float) -> Protocol:
    evaluations = min(protocol.evaluations, MINIATURE_EVALUATIONS)
    length = evaluations * math.ceil(share * protocol.length / evaluations)
    evaluation = protocol.evaluation | {"episodes": math.ceil(share * protocol.measurement.episodes)}
    return protocol.changed(**{protocol.unit: length}, evaluations=evaluations, evaluation=evaluation)


def _axis(value: Any, where: str) -> Axis:
    relative = isinstance(value, dict) and "times" in value
    if relative and len(value) > 1:
        raise ValueError(f"{where}: `times` takes no other key beside it")
    axis = Axis.parse(value, where) if relative else Axis(values=as_list(value))
    if not (axis.times if relative else axis.values):
        raise ValueError(f"{where}: the list of values is empty")
    return axis


def _checked(spec: Spec, base: Given) -> tuple[Spec, Given]:
    """Validates every setting, and gives each value its one spelling, so that `1e-3` and `0.001` are the same."""
    protocol, where = spec.final_protocol(), f"algorithms.{spec.algorithm}"
    whole_grid = spec.model_copy(update={"most_settings": None}).grid(base)
    settings = [protocol.settings(given, where) for given in whole_grid]
    axes = {}
    for name, axis in spec.axes.items():
        spelled = {repr(getattr(each, name)): each for each in settings}.values()
        values = [each._recorded()[name] for each in spelled]
        axes[name] = Axis(times=list(dict.fromkeys(axis.times))) if axis.times else Axis(values=values)

    checked_score(spec.score, protocol, settings, where)
    files = files_digest([protocol.task_options, [each._recorded() for each in settings]])
    checked = Spec(**spec.model_dump() | {"axes": axes, "files": files})
    return checked, checked.grid(base)[0]
