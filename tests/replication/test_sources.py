"""The sources' own results: the tables, and our criteria on them."""

import numpy as np
import pytest

from ebrl.replication.claims import CLAIMS
from ebrl.replication.sources.evidence import SOURCES, WORST_AND_BEST
from ebrl.replication.sources.tables import source_curves
from ebrl.report.claims.measures import final
from ebrl.report.claims.verdicts import verdict
from ebrl.tasks.catalogue import make_task

BY_ID = {claim.id: claim for claim in CLAIMS}
# The sources show nothing on which these could be measured.
WITHOUT_DATA = """
    heess_robust_stochastic heess_features_matter heess_features_energy heess_features_random heess_one_sample
    heess_reused_samples heess_octopus_hits heess_grid_esarsa_sensitive heess_eqnac_cheaper heess_esarsa_diverges
    lehnert_car_q_beats_pgq lehnert_car_solutions_differ lehnert_car_q_norms lehnert_car_rate_explains_norms
    lehnert_acrobot_solutions_differ lehnert_acrobot_q_linear lehnert_acrobot_gradient_slows
    lehnert_acrobot_pgq_best_described lehnert_acrobot_pgq_best_tuned lehnert_pgq_bounded lehnert_only_pgq_bounded
"""


@pytest.mark.parametrize("name", BY_ID)
def test_the_source_meets_every_criterion_that_its_data_can_serve(name):
    comparisons = BY_ID[name].source_comparisons()
    assert bool(comparisons) == (name not in WITHOUT_DATA.split())
    for comparison in comparisons:
        interval, claimed = comparison.interval(), comparison.claimed
        assert verdict(interval, claimed) != "not replicated"
        assert claimed.low <= interval.estimate <= claimed.high, comparison.quantity


@pytest.mark.parametrize(
    ("experiment", "metric", "means", "deviations", "precision"),
    [
        ("blocker", "reward_per_step", [-0.6899, -0.695, -0.7141, -0.7114], [0.0106, 0.0209, 0.013, 0.0294], 3e-4),
        ("octopus", "episode_length", [47.1, 78.1, 232, 42.5], [12.1, 20.3, 109.8, 5], 0.3),
    ],
)
def test_the_appendixs_runs_give_the_last_points_of_figs_4_2_and_4_3(experiment, metric, means, deviations, precision):
    runs = np.concatenate([final(SOURCES, experiment, each, metric) for each in ("enatdac", "eqnac", "esarsa", "nn")])
    np.testing.assert_allclose(runs.mean(axis=1), means, atol=precision)
    np.testing.assert_allclose(runs.std(axis=1, ddof=1), deviations, atol=precision)


def test_the_cars_logs_keep_the_ratio_of_their_last_ten_episodes():
    (comparison,) = BY_ID["lehnert_car_pgq_beats_gq"].source_comparisons()
    assert comparison.interval().estimate == pytest.approx(723 / 2947, abs=1e-3)


def test_no_curve_of_a_source_has_a_gap():
    for algorithm in ("q_rho", "gq", "pgq"):
        assert np.isfinite(source_curves("baird_sampled_stated", algorithm)["max_abs_q"]).all(axis=None)


@pytest.mark.parametrize("task", WORST_AND_BEST)
def test_our_tasks_have_the_papers_optima(task):
    assert make_task(task, {}).optimum()["exact_reward_per_step"] == pytest.approx(WORST_AND_BEST[task][1])
