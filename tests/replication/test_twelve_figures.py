"""The twelve figures show the runs that are judged, and the sources' results."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from ebrl.pipeline.spec import Spec
from ebrl.plotting.data import FigureData
from ebrl.replication.captions import ranking
from ebrl.replication.figure_data import judged_curves, source_rows
from ebrl.replication.overlay import plot_ends, plot_source
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.measures import final
from ebrl.report.figure_data.job import joined
from ebrl.report.results import Results
from ebrl.report.scored_runs import ScoredRuns
from ebrl.training.outcomes import Point
from ebrl.training.record import Record
from ebrl.training.tables import Table

LENGTH = "episode_length"


class MadeUp(Results):
    """Each algorithm has the final values of its finalists' runs."""

    def __init__(self, task="octopus", **algorithms):
        self._specs, self._finalists, self.miniature = {}, {}, False
        for algorithm, finalists in algorithms.items():
            protocol = {"task": task, "algorithm": algorithm, "steps": 100}
            spec = Spec.model_construct(
                experiment=task, algorithm=algorithm, protocol=protocol | {"episodes": None}, score=LENGTH
            )
            header = protocol | {"task_options": {}, "settings": {}, "digest": "", "diverged": [], "evaluation": {}}
            self._specs[task, algorithm], self._finalists[task, algorithm] = spec, []
            for place, values in enumerate(finalists):
                points = [Point(seed, 100, 0, LENGTH, value) for seed, value in enumerate(values, 1000 * place)]
                record = Record(header | {"seeds": [point.seed for point in points]}, Table.of(points), [])
                self._finalists[task, algorithm].append(ScoredRuns(record, spec))

    def runs(self, experiment, algorithm):
        return self._finalists[experiment, algorithm][0].runs

    def finalists(self, experiment, algorithm):
        return self._finalists[experiment, algorithm]


def data_of(results, **options):
    return FigureData(joined(judged_curves(results, [LENGTH], **options)))


def test_a_figure_has_every_judged_final_value_and_as_many_curves_of_each_finalist():
    results = MadeUp(enatdac=[[1.0, 2.0, 3.0], [40.0, 50.0, 60.0]])
    data = data_of(results, seeds=4)
    assert data.finals()[LENGTH].tolist() == final(Evidence(results), "octopus", "enatdac", LENGTH).ravel().tolist()
    assert data.curves()[LENGTH].tolist() == [1, 2, 40, 50]


def test_the_bars_are_our_pooled_mean_and_the_papers():
    data, axes = data_of(MadeUp(enatdac=[[10.0, 20.0], [30.0, 100.0]])), Figure().add_subplot()
    plot_ends(data, "octopus", LENGTH, data.rows("source"), axes)
    assert [bar.get_segments()[0][0, 0] for bar in axes.collections] == pytest.approx([40, 47.1], abs=0.2)


@pytest.mark.parametrize(("statistic", "as_the_paper_draws_it"), [("mean", 232), ("median", 300)])
def test_the_papers_curve_has_the_figures_statistic(statistic, as_the_paper_draws_it):
    axes = Figure().add_subplot()
    plot_source(data_of(MadeUp(esarsa=[[1.0]])).rows("source"), x="step", y=LENGTH, ax=axes, statistic=statistic)
    np.testing.assert_allclose(axes.lines[0].get_xydata()[-1], [150_000, as_the_paper_draws_it], atol=0.3)


@pytest.mark.parametrize(
    ("eqnac", "expected"),
    [
        (90.0, "the means end in the paper's order, at ENATDAC 50 (paper: 47.2) and EQNAC 90 (78.1)"),
        (40.0, "the means end in another order than the paper's, at EQNAC 40 (paper: 78.1) and ENATDAC 50 (47.2)"),
    ],
)
def test_a_caption_says_whether_the_order_is_the_papers(eqnac, expected):
    data = data_of(MadeUp(enatdac=[[20.0], [80.0]], eqnac=[[eqnac]]))
    assert ranking(data.finals(), data.rows("source"), LENGTH, lower_is_better=True) == expected


@pytest.mark.parametrize(
    ("eqnac", "expected"), [(-0.725, "within 0.01 of each other"), (-0.74, "in the paper's order")]
)
def test_a_caption_finds_no_order_in_what_the_verdicts_call_alike(eqnac, expected):
    finals = pd.DataFrame({"algorithm": ["enatdac", "eqnac"], "reward_per_step": [-0.72, eqnac], "step": 1})
    assert expected in ranking(finals, finals, "reward_per_step")


@pytest.mark.parametrize(("whole", "last"), [(False, 20_000), (True, 50_000)])
def test_the_papers_longer_runs_are_cut_like_ours(whole, last):
    results = MadeUp("stochastic_2", esarsa=[])
    rows = pd.concat(source_rows(results, results.pairs[0], ["reward_per_step"], whole))
    assert rows.step.max() == last and rows.seed.isna().all()


def test_a_learner_that_the_source_lacks_has_no_source_rows():
    assert data_of(MadeUp(eppo=[[1.0]])).rows("source").empty
