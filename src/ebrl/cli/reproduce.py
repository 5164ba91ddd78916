"""`ebrl reproduce`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from ebrl.cli.options import core_count

PACKAGE = Path(__file__).parents[1]
CONFIG_FLAGS = ("--configfile", "--configfiles")


def reproduce(
    more: Annotated[list[str] | None, typer.Argument(help="Targets, then any of Snakemake's own arguments.")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Run in miniature, into results/quick/.")] = False,
    cores: Annotated[str | None, typer.Option("--cores", help="How many to use, or all (the default).")] = None,
    slurm: Annotated[bool, typer.Option("--slurm", help="Train on a Slurm cluster.")] = False,
) -> None:
    """Run the workflow in the current folder.

    It also runs the experiments in ./config/experiments/, and ./config/config.yaml replaces its own.
    """
    command = snakemake_command(more or [], quick, cores, slurm)
    os.execv(sys.executable, command)  # so that signals and the exit status are Snakemake's own


def workflow_home() -> Path:
    """The current folder if it is a checkout, else the wheel's copy, else an editable install's checkout."""
    for home in (Path.cwd(), PACKAGE / "bundled", PACKAGE.parents[1]):
        rules = home / "workflow/rules/common.smk"
        if (home / "Snakefile").is_file() and rules.is_file() and b"from ebrl." in rules.read_bytes():
            return home
    raise ValueError("this installation lacks the workflow: install ebrl again")


def snakemake_command(more: list[str], quick: bool, cores: str | None, slurm: bool) -> list[str]:
    home = workflow_home()

    def own_or_bundled(name: str) -> str:
        return name if Path(name).exists() else str(home / name)

    options = ["--snakefile", str(home / "Snakefile")]
    if slurm:
        options += ["--profile", own_or_bundled("profiles/slurm")]
    if cores or not slurm:
        options += ["--local-cores" if slurm else "--cores", str(core_count(cores or "all"))]
    if quick:
        # Snakemake heeds only the last --configfile, so the user's files must follow the same flag.
        more = [part for each in more for part in _split_config_flag(each)]
        if not set(more) & set(CONFIG_FLAGS):
            more = [*more, CONFIG_FLAGS[0]]
        place = max(i for i, each in enumerate(more) if each in CONFIG_FLAGS) + 1
        more = [*more[:place], own_or_bundled("config/quick.yaml"), *more[place:]]
    profile = ["--workflow-profile", str(home / "profiles/default")]
    return [sys.executable, "-P", "-m", "snakemake", *profile, *options, *more]


def _split_config_flag(argument: str) -> list[str]:
    return argument.split("=", 1) if argument.partition("=")[0] in CONFIG_FLAGS else [argument]
