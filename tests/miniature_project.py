"""A small project that runs the real Snakefile on a copy of the package, so that a test may edit either."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ebrl.kernels import build
from ebrl.pipeline import jobs

ROOT = Path(__file__).parents[1]
CONFIG = "tuning_runs: 2\nfirst_tuning_seed: 1000\nfinal_runs: 3\nfirst_final_seed: 0\n"
GRID_CLAIM = '{"grid": {"gridworld": ["enatdac"]}}'
# An editable install's import hook would otherwise win over PYTHONPATH.
WITHOUT_HOOK = 'import sys\nsys.meta_path[:] = [f for f in sys.meta_path if "ebrl" not in type(f).__module__]\n'


@dataclass
class Project:
    folder: Path

    @classmethod
    def with_experiments(cls, folder, experiments):
        project = cls(folder)
        project.write("config/config.yaml", CONFIG)
        for name, text in experiments.items():
            project.write(f"config/experiments/{name}.yaml", text)
        return project

    def add_workflow(self):
        """With the rules of one named figure and its claims, since the others' experiments are not here."""
        shutil.copytree(ROOT / "profiles/default", self / "profiles/default")
        shutil.copytree(ROOT / "workflow", self / "workflow", ignore=shutil.ignore_patterns("notebooks"))
        for name in ("Snakefile", "Makefile", "config/quick.yaml", "config/figures.yaml", ".gitignore"):
            shutil.copy(ROOT / name, self / name)
        for rules in (self / "workflow/rules").glob("*figure_data.smk"):
            others = r"^(use rule \w+ as|rule) (?!heess_b_2)\w+( with)?:\n(?: .*\n|\n)*"
            rules.write_text(re.sub(others, "", rules.read_text(), flags=re.MULTILINE))
        for script in (self / "workflow/scripts").glob("*.py"):
            if script.stem not in {"heess_b_2", "learning_curves", "ablation"}:
                script.unlink()
        self.edit("workflow/rules/common.smk", "{claim.id: claim.reads for claim in CLAIMS}", GRID_CLAIM)
        for source in (ROOT / "src/ebrl", Path(build.__file__).parents[1]):
            shutil.copytree(source, self / "src/ebrl", dirs_exist_ok=True)
        self.write("src/sitecustomize.py", WITHOUT_HOOK)

    def copy(self, folder):
        """With the files' dates, and without Snakemake's own records."""
        return Project(shutil.copytree(self.folder, folder, ignore=shutil.ignore_patterns(".snakemake")))

    def __truediv__(self, name):
        return self.folder / name

    def write(self, name, text):
        (self / name).parent.mkdir(parents=True, exist_ok=True)
        (self / name).write_bytes(text.encode())

    def edit(self, name, old, new):
        text = (self / name).read_bytes().decode()
        assert old in text
        self.write(name, text.replace(old, new))

    def append(self, name, text="\n# edited\n"):
        self.write(name, (self / name).read_bytes().decode() + text)

    def start(self, *command, **options):
        unset = {"DISPLAY", "WAYLAND_DISPLAY", "MPLBACKEND", "PYTHONDONTWRITEBYTECODE", "MAKEFLAGS"}
        environment = {key: value for key, value in os.environ.items() if key not in unset}
        environment["PYTHONPATH"] = str(self / "src")
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.Popen(command, cwd=self.folder, env=environment, **pipes, **options)

    def run(self, *command, succeeds=True, **options):
        with self.start(*command, **options) as process:
            output = process.communicate()[0]
        assert (process.returncode == 0) == succeeds, output
        return output

    def snakemake(self, *arguments, cores=2, **options):
        return self.run(*snakemake_command(*arguments, cores=cores), **options)

    def outputs(self, out="."):
        """A checksum of each figure, table and notebook, and of anything else that lies among them."""
        files = [file for name in ("figures", "paper_tables", "notebooks") for file in (self / out / name).rglob("*")]
        return {
            str(file.relative_to(self / out)): hashlib.sha256(file.read_bytes()).hexdigest()
            for file in files
            if file.is_file()
        }

    def cached(self):
        """A run that is trained again gets a new date."""
        return {
            (f"{file.parent.name}/{file.name}", file.stat().st_mtime_ns)
            for file in (self / "results/cache").glob("*/[!.]*")
        }

    def table(self, name, out="."):
        return pd.read_csv(self / out / "paper_tables" / f"{name}.csv", dtype={"experiment": str})


def train(plan, pair, last="final"):
    """Runs a pair's jobs in this process, in the project's folder, up to `final` or `finalists`."""
    names = "spec.json", "sweep.ebrl", "best.ebrl", "final.ebrl", "finalists.ebrl"
    spec, sweep, best, final, finalists = (plan.file(*pair, name) for name in names)
    Project(Path()).write(spec, plan.spec(*pair).text())
    base = f"--base={''.join(plan.base_winner(*pair))}"
    if plan.sweep(*pair):
        jobs.main("sweep", spec, sweep, base)
    jobs.main("select", spec, best, base, f"--scores={sweep}")
    jobs.main("final", spec, final, best)
    if last == "finalists":
        jobs.main("finalists", spec, finalists, best, final)


def snakemake_command(*arguments, cores=2):
    return [sys.executable, "-m", "snakemake", "--cores", str(cores), "--printshellcmds", *arguments]


def rules_in(output):
    return set(re.findall(r"^(?:local)?rule (\w+):", output, re.MULTILINE)) - {"all", "spec"}


def files_made(output):
    return ", ".join(re.findall(r"^ +output: (.*)", output, re.MULTILINE))
