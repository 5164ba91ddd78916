"""What the rules may ask: which experiments run, and where their files lie. Loading a plan changes no file."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ebrl.learners.catalogue import COMPILED
from ebrl.pipeline.cache import CACHE, MARKS
from ebrl.pipeline.config import Config, load_config
from ebrl.pipeline.experiments import Experiment, find_experiment_files, load_experiments
from ebrl.pipeline.planning import Pair, chosen_pairs, plan
from ebrl.pipeline.spec import Spec
from ebrl.pipeline.variants import main_of, with_variants

RESULTS = Path("results")
OUTPUTS = ("figures", "paper_tables", "notebooks", "article")
INTERMEDIATE = ("experiments", "receipts", "logs")


@dataclass(frozen=True)
class Plan:
    home: Path  # holds the Snakefile
    out: Path  # holds the folders of OUTPUTS
    config: Config
    experiments: dict[str, Experiment]
    specs: dict[Pair, Spec]
    pairs: list[Pair]  # those that the user's subset keeps
    known: dict[str, set[str]]  # each experiment's algorithms, with those that `changes` or a user's file took out

    @property
    def work(self) -> Path:
        return RESULTS if self.out == Path() else self.out

    @property
    def is_whole(self) -> bool:
        return len(self.pairs) == len(self.specs)

    def names(self, study: bool | None = None) -> list[str]:
        """The experiments that run: all, only the studies, or only the others."""
        running = dict.fromkeys(name for name, _ in self.pairs)
        return sorted(name for name in running if study in (None, self.experiments[name].study))

    def families(self) -> dict[str, list[str]]:
        """Returns each experiment that runs, with a list of itself and the variants that its `vary` makes."""
        families: dict[str, list[str]] = {}
        for name in dict.fromkeys(name for name, _ in self.pairs):
            families.setdefault(main_of(name, self.experiments), []).append(name)
        return families

    def file(self, experiment: str, algorithm: str, name: str) -> str:
        return str(self.work / "experiments" / experiment / algorithm / name)

    def spec(self, experiment: str, algorithm: str) -> Spec:
        _require_known("experiment", [experiment], self.experiments)
        _require_known("algorithm", [algorithm], self.experiments[experiment].algorithms)
        return self.specs[experiment, algorithm]

    def base_winner(self, experiment: str, algorithm: str) -> list[str]:
        """The best setting that a pair starts from, if its experiment is based on another."""
        base = self.spec(experiment, algorithm).base and self.experiments[experiment].based_on
        return [self.file(base, algorithm, "best.ebrl")] if base else []

    def sweep(self, experiment: str, algorithm: str) -> list[str]:
        """A single setting needs none."""
        is_swept = self.spec(experiment, algorithm).grid_size > 1
        return [self.file(experiment, algorithm, "sweep.ebrl")] if is_swept else []

    def results_of(
        self, *experiments: str, algorithms: Sequence[str] | None = None, without: Sequence[str] = ()
    ) -> list[str]:
        """The result files of these experiments, or none at all if the user's subset leaves one of them out."""
        _require_known("experiment", experiments, self.known)
        known = {name for each in experiments for name in self.known[each]}
        _require_known("algorithm", without, {*known, *COMPILED})
        _require_known("algorithm", algorithms or [], known)
        kept = known.intersection(known if algorithms is None else algorithms).difference(without)
        pairs = [pair for name in experiments for pair in self.pairs if pair[0] == name and pair[1] in kept]
        if {name for name, _ in pairs} != set(experiments):
            return []
        files = [self.file(*pair, "final.ebrl") for pair in pairs]
        played = [name for name in experiments if self.experiments[name].baselines]
        return files + [str(self.work / "experiments" / name / "baselines.json") for name in played]

    def finalists_of(self, reads: Mapping[str, Mapping[str, Sequence[str]]]) -> list[str]:
        """Returns the files of the runs that these claims read, as far as the user's subset keeps them."""
        judged: set[Pair] = set()
        for claim, experiments in reads.items():
            try:
                _require_known("experiment", experiments, self.known)
                for experiment, algorithms in experiments.items():
                    _require_known(f"algorithm of {experiment}:", algorithms, self.known[experiment])
                    judged.update((experiment, algorithm) for algorithm in algorithms)
            except ValueError as error:
                raise ValueError(f"the claim {claim} reads an {error}") from None
        return [self.file(*pair, "finalists.ebrl") for pair in self.pairs if pair in judged]


def load_plan(home: Path, override_files: Sequence[Path] = (), arguments: Sequence[str] = ()) -> Plan:
    """The working directory's config/ is laid over the one in `home`, and the overrides over that."""
    home, own = Path(os.path.relpath(home)), Path("config/config.yaml")
    config = load_config([own if own.exists() else home / own, *override_files], arguments)
    ours = find_experiment_files([home / "config/experiments"])
    files = ours | find_experiment_files([Path("config/experiments")])
    experiments = load_experiments(files, config.changes, config.place("changes"))
    experiments, declared_in = with_variants(experiments, files)
    specs = plan(config, experiments, declared_in)
    pairs = chosen_pairs(config, experiments, specs)
    is_overridden = bool(override_files or arguments or config.miniature or config.changes or len(pairs) < len(specs))
    known = {name: set(experiment.algorithms) for name, experiment in experiments.items()}
    if config.changes or files != ours:
        for name, experiment in with_variants(load_experiments(ours, {}), ours)[0].items():
            known.setdefault(name, set()).update(experiment.algorithms)
    return Plan(home, _out(config, home, is_overridden), config, experiments, specs, pairs, known)


def _out(config: Config, home: Path, is_overridden: bool) -> Path:
    """Only the whole, unchanged workflow writes the published folders, however `out` is spelled."""
    out = Path(os.path.relpath(os.path.expanduser(config.out)))
    real = out.resolve()
    if real == Path.cwd():
        return RESULTS / "custom" if is_overridden else Path()
    taken = [*map(Path, OUTPUTS), *(RESULTS / name for name in INTERMEDIATE), CACHE, MARKS]
    if real in (RESULTS.resolve(), home.resolve()) or any(real.is_relative_to(t.resolve()) for t in taken):
        place = config.place("out")
        raise ValueError(f"{place}: {out} belongs to the published run; choose a folder such as results/mine")
    return out


def _require_known(kind: str, names: Iterable[str], known: Iterable[str]) -> None:
    for name in sorted(set(names) - set(known)):
        raise ValueError(f"unknown {kind} {name!r} (known: {', '.join(sorted(known))})")
