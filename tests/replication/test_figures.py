"""Drawing: the shared plotting code and the scripts, on made-up data."""

import re

import matplotlib.style
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from PIL import Image
from support import ROOT

from ebrl.config.yaml_files import parse_yaml
from ebrl.plotting.caption import MINIATURE_MARK
from ebrl.plotting.curves import plot_curves, plot_finals
from ebrl.plotting.data import FigureData
from ebrl.plotting.looks import LOOKS, SPARE, looks
from ebrl.plotting.style import Style
from ebrl.replication.glossary import GLOSSARY
from ebrl.report.draw import draw

SCRIPTS, COMMITTED = ROOT / "workflow/scripts", ROOT / "paper_tables/figure_data"
SIZES = {"column": "{width: 3.4, font_size: 7}", "page": "{}", "slide": "{width: 13.3, font_size: 16, dpi: 72}"}


def made_up(values, algorithm="enatdac", metric="episode_length", experiment="octopus", miniature=False, **marks):
    """`values` has a row per seed and a column per evaluation. Each of `marks` lists the seeds that have it."""
    values = np.array(values, float)
    rows = [
        {"series": "curve", "seed": seed, "step": 100 * (i + 1), metric: v} for (seed, i), v in np.ndenumerate(values)
    ]
    for seed, run in enumerate(values):
        flags = {name: seed in seeds for name, seeds in ({"diverged": []} | marks).items()}
        rows.append({"series": "final", "seed": seed, metric: run[-1]} | flags)
    setup = {"task": experiment, "metric": metric, "step": 100 * values.shape[1], "alpha": 0.1, "beta": 0.2}
    rows.append({"series": "setup", "miniature": miniature} | setup)
    return pd.DataFrame(rows).assign(experiment=experiment, algorithm=algorithm)


def plotted(values, **options):
    axes = Figure().add_subplot()
    counts = plot_curves(FigureData(made_up(values, **options)).curves(), x="step", y="episode_length", ax=axes)
    return axes, counts


def band(axes, step):
    corners = axes.collections[0].get_paths()[0].vertices
    return sorted(set(corners[corners[:, 0] == step, 1]))


@pytest.fixture
def drawn(tmp_path):
    """Gives the sheet and the caption, and writes `figure.<suffix>` for each suffix."""

    def run(table, script="learning_curves", style="{}", suffixes=()):
        table.to_csv(tmp_path / "data.csv", index=False)
        (tmp_path / "style.yaml").write_text(style)
        targets = [f"figure.{suffix}" for suffix in ("txt", *suffixes)]
        files = [SCRIPTS / f"{script}.py", *(tmp_path / name for name in ("data.csv", "style.yaml", *targets))]
        sheet = draw(*map(str, files), glossary=GLOSSARY)
        return sheet, " ".join((tmp_path / "figure.txt").read_text("utf-8").split())

    return run


def test_the_band_is_a_standard_deviation_that_stops_at_the_extreme_runs():
    axes, _ = plotted([[10, 1], [20, 1], [60, 1]])
    np.testing.assert_allclose(axes.lines[0].get_xydata(), [[100, 30], [200, 1]])
    np.testing.assert_allclose(band(axes, 100), [10, 30 + np.std([10, 20, 60], ddof=1)])


def test_a_diverged_run_stays_in_the_mean_and_is_counted(drawn):
    axes, counts = plotted([[30], [30], [300]], diverged=[2])
    assert (axes.lines[0].get_ydata().tolist(), counts) == ([120], {"ENATDAC": 1})
    assert axes.texts[0].get_text() == "ENATDAC: 1 of 3 diverged"
    _, caption = drawn(made_up([[30], [30], [300]], diverged=[2]))
    assert "Runs of each algorithm: 3." in caption and "ENATDAC, 1 of 3" in caption


def test_an_infinite_run_turns_the_mean_into_the_median_of_all_runs():
    axes, counts = plotted([[1, 1, 1], [2, 2, np.inf], [6, np.inf, np.inf]])
    np.testing.assert_equal(axes.lines[0].get_ydata(), [2, 2, np.nan])  # dropping the run would give 1.5
    assert counts == {"ENATDAC": 2} and "medians" in axes.texts[0].get_text()


def test_a_single_huge_run_ends_its_line_and_needs_no_remark():
    axes, counts = plotted([[1, 1e200]])
    assert axes.lines[0].get_ydata().tolist() == [1]
    assert counts == {"ENATDAC": 0} and not axes.texts


def test_the_median_of_final_values_counts_infinite_runs():
    axes, finals = Figure().add_subplot(), FigureData(made_up([[1], [2], [np.inf]])).finals()
    plot_finals(finals, x="episode_length", ax=axes)
    assert axes.collections[-1].get_segments()[0][0, 0] == 2


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
@pytest.mark.parametrize("values", [[[1e300, np.inf], [np.inf, np.inf]], [[np.nan], [np.nan]]])
def test_a_figure_is_drawn_even_if_no_run_has_a_value(drawn, values):
    _, caption = drawn(made_up(values, metric="max_abs_theta", diverged=[0, 1]), suffixes=["png"])
    assert "ENATDAC, 2 of 2" in caption


@pytest.mark.parametrize("name", ["my learner", "007", "NA", r"$\oops$", "_mine"])
def test_a_users_names_stay_text(drawn, name):
    sheet, caption = drawn(made_up([[1], [2]], name, experiment=name, diverged=[0]), suffixes=["png"])
    assert [text.get_text().strip().replace(r"\$", "$") for text in sheet.figure.legends[0].texts] == [name]
    assert f"Learning curves: {name}." in caption and f"{name}, 1 of 2" in caption


def test_no_two_algorithms_share_a_colour():
    names = [*LOOKS, *(f"mine {number}" for number in range(len(SPARE)))]
    assert len({colour for colour, _ in looks(names).values()}) == len(names)


@pytest.mark.parametrize(
    ("use", "name"),
    [
        (lambda data: data.curves("octopuss"), "experiment 'octopuss'"),
        (lambda data: data.finals(algorithms=["enatdac", "eqnak"]), "algorithm 'eqnak'"),
        (lambda data: data.finals(algorithms=["esarsa"]), "algorithm 'esarsa'"),
        (lambda data: plot_curves(data.curves(), x="step", y="steps", ax=None), "column 'steps'"),
    ],
)
def test_an_unknown_name_is_refused(use, name):
    with pytest.raises(ValueError, match=name):
        use(FigureData(made_up([[1]])))


@pytest.mark.parametrize("style", ["widht: 3", "formats: [bmp]", "matplotlib: {font.sise: 3}"])
def test_a_fault_in_the_style_is_named(drawn, style):
    with pytest.raises(ValueError, match=r"widht|bmp|font\.sise"):
        drawn(made_up([[1]]), style=style)


def test_runs_that_turn_one_way_are_dashed_and_counted(drawn):
    sheet, _ = drawn(made_up([[5, 5], [6, 6], [7, 7]], one_way=[1]), "heess_b_5")
    (axes,) = sheet.figure.axes
    assert axes.get_title() == "ENATDAC: 1 of 3 turn one way"
    assert [y for line in axes.lines if line.is_dashed() for y in line.get_ydata()] == [6, 6]


def test_runs_that_lock_up_stay_in_the_mean_and_are_counted(drawn):
    names = "mountain_car_author_stated", "mountain_car_author"
    table = pd.concat(made_up([[9, 2], [9, 4], [9, 900]], "pgq", experiment=name, locked=[2]) for name in names)
    sheet, caption = drawn(table.rename(columns={"step": "episode"}).assign(max_abs_q=1, theta_l1=1), "lehnert_4_2")
    assert [line.get_ydata()[-1] for line in sheet.figure.axes[1].lines if len(line.get_ydata())] == [302]
    assert "1 of PGQ's 3 runs lock up" in caption


def test_files_repeat_byte_for_byte(drawn, tmp_path, monkeypatch):
    def saved(year):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(year * 32_000_000))  # Matplotlib's clock
        drawn(made_up([[3, 1], [5, 2]]), suffixes=["png", "pdf", "svg"])
        return [file.read_bytes() for file in sorted(tmp_path.glob("figure.*"))]

    assert saved(1) == saved(2)


def test_a_failure_in_the_last_file_replaces_none(tmp_path):
    made_up([[1]]).to_csv(tmp_path / "data.csv", index=False)
    (tmp_path / "style.yaml").write_text("{dpi: 20}")
    (tmp_path / "script.py").write_text("def draw(data, sheet):\n    sheet.frames = (1 / 0 for _ in 'a')")
    targets = [tmp_path / "out" / f"figure.{suffix}" for suffix in ("png", "txt", "gif")]
    (tmp_path / "out").mkdir()
    for target in targets:
        target.write_text("old")
    with pytest.raises(ZeroDivisionError):
        draw(*(str(tmp_path / name) for name in ("script.py", "data.csv", "style.yaml", *targets)))
    assert {file: file.read_text() for file in (tmp_path / "out").iterdir()} == dict.fromkeys(targets, "old")


def test_the_pdf_has_real_fonts_and_the_styles_width_and_no_caption(drawn, tmp_path):
    sheet, _ = drawn(made_up([[1], [2]]), style="{width: 4, dpi: 100}", suffixes=["png", "pdf"])
    pdf, height = (tmp_path / "figure.pdf").read_bytes(), sheet.figure.get_figheight()
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
    page = re.search(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", pdf).groups()
    assert list(map(float, page)) == pytest.approx([4 * 72, height * 72])
    with Image.open(tmp_path / "figure.png") as png:
        assert png.width == 400 and png.height > 100 * height + 30


@pytest.mark.parametrize("miniature", [False, True])
def test_only_a_miniature_run_is_marked(drawn, miniature):
    sheet, caption = drawn(made_up([[1], [2]], miniature=miniature))
    assert (MINIATURE_MARK in caption) == miniature
    assert [text.get_text() for text in sheet.figure.texts] == [MINIATURE_MARK] * miniature


def check_layout(sheet, size):
    """Each panel with its labels, and the legend, lie within the figure and clear of each other."""
    figure = sheet.figure
    with matplotlib.style.context(Style.parse(parse_yaml(SIZES[size], size)).settings()):  # it decides the ticks
        figure.draw_without_rendering()
        boxes = [artist.get_tightbbox().padded(-1) for artist in [*figure.axes, *figure.legends]]
    for number, box in enumerate(boxes):
        assert figure.bbox.contains(*box.p0) and figure.bbox.contains(*box.p1), number
        assert not box.count_overlaps(boxes[:number]), number


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("size", SIZES)
def test_a_crowded_layout_holds_at_every_size(drawn, size):
    names = "stochastic_1", "stochastic_2", "stochastic_3", "gridworld", "blocker", "octopus"
    algorithms = "enatdac", "esarsa", "pgq_printed", "a learner with a long name"
    table = pd.concat(made_up([[1, 9]], each, "max_abs_theta", name) for name in names for each in algorithms)
    check_layout(drawn(table, "weight_growth", SIZES[size])[0], size)


@pytest.mark.slow
@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", sorted(file.stem for file in COMMITTED.glob("*.csv")))
def test_every_published_layout_holds_at_every_size(drawn, name, size):
    script = {"curves": "learning_curves", "ablation": "ablation"}.get(name.split("_")[-1], name)
    check_layout(drawn(FigureData.read(COMMITTED / f"{name}.csv", GLOSSARY).table, script, SIZES[size])[0], size)
