"""Writes what `make bench` has measured: its CSV files, its figure, and the tables in docs/performance.md."""

import os
import platform
import re
import subprocess
from pathlib import Path

import matplotlib.style
import pandas as pd
import seaborn as sns

from ebrl.plotting.caption import Caption
from ebrl.plotting.saving import save
from ebrl.plotting.style import Style
from ebrl.plotting.toolkit import Sheet
from ebrl.report.markers import fill_in
from ebrl.report.tables import write_csv

ROOT = Path(__file__).parents[1]
LEVELS = {"avx512": "AVX-512", "avx2": "AVX2", "baseline": "portable"}


def describe_machine(share: float) -> str:
    """Before the measurements, so that the load is that of others."""
    cpu = [*re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()), platform.machine()][0]
    compiler = subprocess.check_output([os.environ.get("CC", "cc"), "--version"], text=True).splitlines()[0]
    trial = f"\n**This was a trial, with {share:g} of the usual steps: its figures are rough.**" * (share != 1)
    return (
        f"Measured on {len(os.sched_getaffinity(0))} cores of an {cpu}, at a load of {os.getloadavg()[0]:.1f},\n"
        f"with {compiler} and Python {platform.python_version()}.{trial}"
    )


def report(
    machine: str, speed: pd.DataFrame, releases: pd.DataFrame, overheads: pd.DataFrame, scaling: pd.DataFrame
) -> None:
    for name, table in {"speed": speed, "speed_releases": releases, "overheads": overheads, "scaling": scaling}.items():
        write_csv(table, ROOT / f"paper_tables/{name}.csv")
    draw(speed, machine)
    scaling = scaling.set_axis(["ten times the", "time, as a ratio", "peak MB before", "peak MB after"], axis=1)
    releases = releases.set_axis(["work", "runs together", "release 2, µs", "now, µs", "times as fast"], axis=1)
    tables = {"speed": ratios(speed), "releases": releases, "overheads": overheads, "scaling": scaling}
    blocks = {name: table.to_markdown(index=False, floatfmt=".3g") for name, table in tables.items()}
    fill_in(ROOT / "docs/performance.md", {"machine": machine} | blocks)


def ratios(speed: pd.DataFrame) -> pd.DataFrame:
    by_level = {name: rows.reset_index() for level, name in LEVELS.items() if len(rows := speed[speed.level == level])}
    widest, rows = next(iter(by_level.items()))
    times = {"peer, µs a step": rows.peer_microseconds, f"`ebrl` with {widest}, µs": rows.microseconds}
    return rows[["work", "peer"]].assign(**times, **{f"ratio, {name}": each.ratio for name, each in by_level.items()})


def draw(speed: pd.DataFrame, machine: str) -> None:
    style = Style.read(ROOT / "config/figures.yaml")
    data = speed.assign(work=speed.work + " against " + speed.peer, level=speed.level.map(LEVELS))
    levels = [name for name in LEVELS.values() if name in set(data.level)]
    with matplotlib.style.context(["default", style.settings()]):
        sheet = Sheet(style.width)
        (axes,) = sheet.panels(1, aspect=0, labels=2.2 * data.work.nunique() + 4)
        sns.pointplot(
            data, x="ratio", y="work", hue="level", hue_order=levels, markers=["o", "s", "^"][: len(levels)],
            palette="colorblind", linestyle="none", errorbar=None, log_scale=True, ax=axes,
        )  # fmt: skip
        for row, (_, rows) in enumerate(data.groupby("work", sort=False)):
            label = f"{rows.ratio[rows.level == levels[0]].item():.3g}"
            axes.annotate(label, (rows.ratio.max(), row), (6, 0), textcoords="offset points", va="center")
        axes.axvline(1, color="0.4", linestyle="--")
        axes.grid(axis="y", color="0.92")
        axes.set(xlabel="Times as fast as the peer", ylabel="", xlim=(None, 1.6 * data.ratio.max()))
        axes.xaxis.set_major_formatter("{x:g}")
        sheet.finish()
        notes = f"One core, in CPU time. The numbers are for {levels[0]}. {machine.replace('**', '')}"
        save(sheet, Caption("Speed against the peers", notes, False), style, ROOT / "figures/extra/speed.png")
