"""Plays an experiment's baselines: `python -m ebrl.pipeline.baselines SPEC TARGET`."""

import sys
from collections.abc import Mapping
from pathlib import Path

from ebrl.pipeline.processes import run_job
from ebrl.pipeline.spec import Rule, Spec
from ebrl.storage.digests import code_digest
from ebrl.storage.values import from_json, to_json
from ebrl.storage.writing import write_text
from ebrl.tasks.task import Metrics
from ebrl.training.playing import baseline_metrics, find_baseline
from ebrl.training.protocol import Protocol


def checked_rules(sources: Mapping[str, str], folder: Path, protocol: Protocol, score: str) -> dict[str, Rule]:
    """Finds each baseline's function, and refuses baselines that could not be scored as the algorithms are."""
    if sources and not protocol.measurement.episodes:
        raise ValueError("baselines: this task's evaluations play no episodes; add `evaluation: {episodes: 10}`")
    if sources and score not in (played := protocol.definition.episode_metrics()):
        raise ValueError(f"baselines: playing gives no {score}; choose a `score` among {', '.join(played)}")
    rules = {}
    for name, source in sources.items():
        try:
            baseline = find_baseline(source, folder)
        except (ValueError, ImportError) as error:
            raise ValueError(f"baselines.{name}: {error}") from None
        code = code_digest("ebrl.pipeline.baselines", [baseline])
        rules[name] = Rule(source=source, folder=str(folder), code=code)
    return rules


def play(spec_file: str, target: str) -> None:
    """Each baseline plays the episodes of each final run's last scored evaluation."""
    spec = Spec.read(Path(spec_file))
    protocol, played = spec.scored, {}
    for name, rule in spec.baselines.items():
        baseline = find_baseline(rule.source, Path(rule.folder))
        try:
            played[name] = baseline_metrics(
                protocol.definition, protocol.measurement, baseline, spec.final_seeds, protocol.length
            )
        except ValueError as error:
            raise ValueError(f"the baseline {name} of {spec.experiment}: {error}") from error
    write_text(target, to_json(played))


def read_baselines(path: Path) -> dict[str, list[Metrics]]:
    """Returns each baseline's metrics, by final seed."""
    return dict(from_json(path.read_bytes()))


if __name__ == "__main__":
    run_job(play, sys.argv[1:])
