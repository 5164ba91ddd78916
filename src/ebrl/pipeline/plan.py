"""What the Snakefile knows: the validated plan, the names of its files, and which of them are stale.

Dates alone cannot tell what is stale. So each job's first input is a small file that describes all its code and
settings, and that is rewritten only when this description changes.
"""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ebrl.kernels.levels import PACKAGE
from ebrl.pipeline.config import load_config
from ebrl.pipeline.experiments import find_experiment_files, load_experiments
from ebrl.pipeline.planning import Pair, chosen_pairs, plan
from ebrl.pipeline.processes import adopt_jobs, lock_folder
from ebrl.storage.archive import FORMAT_VERSION
from ebrl.storage.writing import write_if_changed
from ebrl.training.digest import digest_of_files, sources_in

RESULTS = Path("results")
REPORT = PACKAGE / "report"
OUTPUTS = ("figures", "paper_tables", "notebooks")
INTERMEDIATE = ("experiments", "manifests", "logs")


class Plan:
    def __init__(self, home: Path, override_files: Sequence[Path], arguments: Sequence[str], writes: bool) -> None:
        """`home` holds the Snakefile. Only the process that leads a run `writes`; a cluster's jobs do not."""
        self.home, self.writes = Path(os.path.relpath(home)), writes
        own = Path("config/config.yaml")
        self.config = load_config([own if own.exists() else self.home / own, *override_files], arguments)
        files = find_experiment_files([self.home / "config/experiments", Path("config/experiments")])
        self.experiments = load_experiments(files, self.config.changes, self.config.place("changes"))
        self.specs = plan(self.config, self.experiments, files)
        self.pairs = chosen_pairs(self.config, self.experiments, self.specs)
        self.is_whole = len(self.pairs) == len(self.specs)

        is_overridden = bool(override_files or arguments or self.config.miniature or self.config.changes)
        self.cache = RESULTS / "cache"
        self.out = self._out(is_published=self.is_whole and not is_overridden)
        self.work = RESULTS if self.out == Path() else self.out
        self.drawn: dict[str, list[str]] = {}  # the experiments of each figure that this run can draw
        if writes:
            self._lock = lock_folder()
            self._remove_partial_files()
            self._write_specs()

    def _out(self, is_published: bool) -> Path:
        """Only the whole, unchanged workflow writes the published folders, however `out` is spelled."""
        out = Path(os.path.relpath(os.path.expanduser(self.config.out)))
        real = out.resolve()
        if real == Path.cwd():
            return Path() if is_published else RESULTS / "custom"
        taken = [*map(Path, OUTPUTS), *(RESULTS / name for name in INTERMEDIATE), self.cache]
        if real in (RESULTS.resolve(), self.home.resolve()) or any(real.is_relative_to(t.resolve()) for t in taken):
            place = self.config.place("out")
            raise ValueError(f"{place}: {out} belongs to the published run; choose a folder such as results/mine")
        return out

    def _remove_partial_files(self) -> None:
        """Those that a killed job left behind."""
        for folder in (RESULTS, *(self.out / name for name in (*OUTPUTS, *INTERMEDIATE))):
            for file in folder.rglob(".*.[0-9]*.partial.*"):
                file.unlink(missing_ok=True)

    def _write_specs(self) -> None:
        effective = {"config": self.config.model_dump()} | {
            "experiments": {name: experiment.model_dump() for name, experiment in self.experiments.items()}
        }
        write_if_changed(self.work / "config.json", json.dumps(effective, indent=1, default=str))
        for pair, spec in self.specs.items():
            write_if_changed(Path(self.file(*pair, "spec.json")), spec.model_dump_json(indent=1))

    def file(self, experiment: str, algorithm: str, name: str) -> str:
        return str(self.work / "experiments" / experiment / algorithm / name)

    def base_winner(self, wildcards: Any) -> list[str]:
        """The best setting that a pair starts from, if its experiment is based on another."""
        experiment = self.experiments[wildcards.experiment]
        starts_from_base = self.specs[wildcards.experiment, wildcards.algorithm].base
        return [self.file(str(experiment.based_on), wildcards.algorithm, "best.ebrl")] if starts_from_base else []

    def sweep_scores(self, wildcards: Any) -> list[str]:
        """A single setting needs no sweep."""
        return self._sweeps([(wildcards.experiment, wildcards.algorithm)])

    def _sweeps(self, pairs: Iterable[Pair]) -> list[str]:
        return [self.file(*pair, "sweep.ebrl") for pair in pairs if self.specs[pair].grid_size > 1]

    def pairs_of(self, experiments: Sequence[str], algorithms: Sequence[str] | None = None) -> list[Pair]:
        wanted = [pair for pair in self.pairs if algorithms is None or pair[1] in algorithms]
        return [pair for name in experiments for pair in wanted if pair[0] == name]

    def names(self, study: bool | None = None) -> list[str]:
        """The experiments that run: all, only the studies, or only the others."""
        running = dict.fromkeys(name for name, _ in self.pairs)
        return sorted(name for name in running if study in (None, self.experiments[name].study))

    def inputs(self, name: str, pairs: Sequence[Pair], code: Iterable[Path] = ()) -> list[str]:
        """A report job's manifest, followed by the result files that the manifest lets it read.

        Call this while the Snakefile loads: Snakemake would miss a manifest written after it had listed their folder.
        """
        manifest = {
            "format": FORMAT_VERSION,
            "name": name,
            "code": digest_of_files([*sources_in(REPORT), *code]),
            "miniature": self.config.miniature is not None,
            "specs": [[*pair, self.specs[pair].digest] for pair in pairs],
        }
        path = self.work / "manifests" / f"{name}.json"
        if self.writes:
            write_if_changed(path, json.dumps(manifest, indent=1))
        results = [self.file(*pair, file) for pair in pairs for file in ("best.ebrl", "final.ebrl")]
        return [str(path), *results, *self._sweeps(pairs)]

    def table_inputs(self, name: str, experiments: Sequence[str], folder: str | None = None) -> list[str]:
        """`folder` names a subpackage of `report` that the table's code lies in."""
        code = [*sources_in(PACKAGE / "exact"), *(sources_in(REPORT / folder) if folder else [])]
        return self.inputs(name, self.pairs_of(experiments), code)

    def figure_inputs(self, name: str, *experiments: str, algorithms: Sequence[str] | None = None) -> list[str]:
        """For the figure that `report/figures/<name>.py` draws. It is left out if an experiment is not run."""
        if all(self.pairs_of([experiment], algorithms) for experiment in experiments):
            self.drawn[name] = list(experiments)
        return self.inputs(name, self.pairs_of(experiments, algorithms), _figure_code(name))

    def curve_inputs(self) -> dict[str, list[str]]:
        """For the plain learning curves of each experiment."""
        code = _figure_code("learning_curves")
        return {name: self.inputs(f"{name}_curves", self.pairs_of([name]), code) for name in self.names()}

    def notebook_inputs(self, folder: Path) -> dict[str, list[str]]:
        """For each source in the folder. Notebooks discuss every experiment, so a partial run has none."""
        sources = sorted(sources_in(folder)) if self.is_whole else []
        return {source.stem: self.inputs(f"{source.stem}.ipynb", [], [source]) for source in sources}

    def undrawn(self) -> list[str]:
        """The experiments that no figure of their own shows."""
        shown = {experiment for experiments in self.drawn.values() for experiment in experiments}
        return [name for name in self.names() if name not in shown]


def _figure_code(module: str) -> list[Path]:
    of_tasks = [PACKAGE / "tasks/drawing.py", PACKAGE / "tasks/environment.py"]
    return [REPORT / "figures" / f"{module}.py", *of_tasks, *sources_in(REPORT / "plotting")]


def load_plan(workflow: Any) -> Plan:
    """Ends the process with one line if the configuration is at fault."""
    sys.path.append(os.getcwd())  # for a task of the form module:id, as in the jobs
    if workflow.is_main_process:
        adopt_jobs()
    try:
        files = [Path(os.path.relpath(file)) for file in workflow.config_settings.configfiles]
        return Plan(Path(workflow.basedir), files, workflow.config_settings.config_args or [], workflow.is_main_process)
    except (ValueError, OSError) as error:
        print("Error:", *str(error).splitlines(), file=sys.stderr, flush=True)
        os._exit(2)  # Snakemake would wrap any exception, SystemExit too, in a traceback
