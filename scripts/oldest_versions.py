"""`make oldest`: runs the tests on a wheel, with each dependency at the oldest version that pyproject.toml allows.

Arguments, if any, go to pytest.
"""

import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).parents[1]
HOME = ROOT / "build/oldest"

project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
floors = [requirement.replace(">=", "==") for requirement in project["dependencies"]]
python = HOME / "venv/bin/python"
if not python.exists():
    venv.create(HOME / "venv")
pip = [sys.executable, "-m", "pip"]
wheel = ["wheel", "--no-deps", "--no-build-isolation", f"--config-settings=build-dir={HOME / 'build'}"]
subprocess.run([*pip, *wheel, "--quiet", "--wheel-dir", HOME, ROOT], check=True)
install = [*pip, "--python", python, "install", "--quiet"]
subprocess.run([*install, *floors, "pytest", "pytest-xdist", "hypothesis"], check=True)
subprocess.run([*install, "--force-reinstall", "--no-deps", *HOME.glob("*.whl")], check=True)
sys.exit(
    subprocess.run(
        [python, "-m", "pytest", *(sys.argv[1:] or ["-n", "auto", "--dist", "loadfile"])], cwd=ROOT
    ).returncode
)
