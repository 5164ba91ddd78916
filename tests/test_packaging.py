"""Installs the package as users do, and works with it away from the checkout. That needs a package index."""

import csv
import os
import subprocess
import sys
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest
from doc_examples import follow

CHECKOUT = Path(__file__).parents[1]


def run(*command, cwd=None, check=True):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, text=True, capture_output=True)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done.stdout + done.stderr


def install(requirement, folder):
    """Gives the `bin` of a new environment. Only what the package declares is installed, at the pinned versions."""
    venv.create(folder)
    pip = sys.executable, "-m", "pip", "--python", folder / "bin/python"
    run(*pip, "install", "--no-compile", "--constraint", CHECKOUT / "requirements.txt", requirement)
    return folder / "bin"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """`build` makes the sdist, and then the wheel from the sdist alone, as pip does to install one."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    return install(wheel, tmp_path_factory.mktemp("environment"))


def test_an_isolated_build_uses_the_pinned_tools():
    required = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["build-system"]["requires"]
    assert set(required) <= set((CHECKOUT / "requirements.txt").read_text().splitlines())


@pytest.mark.parametrize("kind", ["wheel", "editable"])
def test_snakemake_finds_our_logger_in_an_installation(kind, tmp_path):
    """Nothing is compiled, since the logger needs none of the library."""
    build = f"import sys, scikit_build_core.build as b; b.build_{kind}(sys.argv[1], {{'wheel.cmake': 'false'}})"
    run(sys.executable, "-c", build, tmp_path, cwd=CHECKOUT)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    search = (
        "import pkgutil, site; site.addsitedir('site'); print(*(m.name for m in pkgutil.iter_modules() if m.ispkg))"
    )
    assert "snakemake_logger_plugin_ebrl" in run(sys.executable, "-S", "-c", search, cwd=tmp_path).split()


def test_the_version_is_the_same_everywhere():
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]
    assert f"\nversion: {version}\n" in (CHECKOUT / "CITATION.cff").read_text("utf-8")
    assert (CHECKOUT / "CHANGELOG.md").read_text("utf-8").split("\n## ")[1].startswith(version)


@pytest.mark.slow
def test_the_wheel_has_the_workflow_the_stubs_and_every_source(wheel):
    paths = [path for path in (CHECKOUT / "src").rglob("*") if path.suffix in {".py", ".pyi", ".pyx"}]
    sources = {path.relative_to(CHECKOUT / "src").as_posix() for path in paths}
    bundled = ["Snakefile", "profiles/slurm/config.yaml", "workflow/costs.yaml", "examples/vanilla_actor_critic.py"]
    bundled += [f"workflow/documents/{file.name}" for file in (CHECKOUT / "workflow/documents").glob("*.typ")]
    data = ["replication/sources/lehnert_runs.csv", "replication/sources/lehnert_LICENSE.txt", "py.typed"]
    expected = {*(f"ebrl/{name}" for name in data), *sources, *(f"ebrl/bundled/{name}" for name in bundled)}
    assert expected <= set(zipfile.ZipFile(wheel).namelist())


@pytest.mark.slow
def test_mypy_understands_a_users_script(installed, tmp_path):
    (tmp_path / "script.py").write_text(
        "import ebrl\n"
        "policy = ebrl.train('blocker', 'enatdac', alpha=0.1).policies[0]\n"
        "text: str = policy.free_energy(0, 0)\n"
    )
    mypy = sys.executable, "-m", "mypy", "--strict", "--python-executable", installed / "python"
    said = run(*mypy, "script.py", CHECKOUT / "examples/vanilla_actor_critic.py", cwd=tmp_path, check=False)
    assert 'expression has type "float", variable has type "str"' in said
    assert "Found 1 error" in said, said


@pytest.mark.slow
def test_an_own_environment_algorithm_and_experiment(installed, tmp_path):
    folder = tmp_path / "my étude"
    folder.mkdir()
    _, commands = follow("extending.md", folder)
    for program, *arguments in commands:
        run(installed / program, *arguments, cwd=folder)
    results = folder / "results/custom"
    assert (results / "figures/extra/corridor_curves.png").exists()
    with open(results / "paper_tables/final_performance.csv") as table:
        rows = [row for row in csv.DictReader(table) if row["metric"] == "episode_return"]
    assert [row["algorithm"] for row in rows if float(row["median"]) > -10] == ["enatdac", "q_learning"]

    experiment = folder / "config/experiments/corridor.yaml"
    experiment.write_text(experiment.read_text().replace("[0.1, 0.5]", "[0.1, 0.5, 0.9]"))
    sweep = results / "experiments/corridor/q_learning/sweep.ebrl"
    run(installed / "ebrl", "reproduce", sweep.relative_to(folder), *commands[-1][2:], cwd=folder)
    assert "training 1 of 3 settings" in sweep.with_suffix(".log").read_text()


@pytest.mark.slow
def test_from_a_git_url(tmp_path):
    """This installs the last commit, not the working tree."""
    ebrl = install(f"git+{CHECKOUT.as_uri()}", tmp_path / "environment") / "ebrl"
    figure = "results/quick/figures/extra/vanilla_actor_critic_curves.png"
    run(ebrl, "reproduce", figure, "--quick", "--config", "algorithms=vanilla_ac", cwd=tmp_path)
    assert (tmp_path / figure).exists()
    assert "optimum" in run(ebrl, "train", "gridworld", "enatdac", cwd=tmp_path)
    assert "Saved" in run(ebrl, "play", "runs/gridworld_enatdac.ebrl", "--frames", "2", cwd=tmp_path)
