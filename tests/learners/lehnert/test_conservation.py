"""With one-hot features and no discount, GQ and PGQ keep sum(theta) - (alpha / beta) * sum(w) at 0.

docs/parameters.md derives this, and says why it makes PGQ lock up.
"""

import pytest

import ebrl

ALPHA, BETA = 0.1, 0.005


def sums(task, algorithm, variant="author", **settings):
    """The sum of theta, and that of w times alpha / beta."""
    given = {"episodes": 40, "evaluations": 0, "task_options": {"variant": variant}, "alpha": ALPHA, "beta": BETA}
    runs = ebrl.train(task, algorithm, **given, **settings)
    (w,) = (array for name, array in runs.record.states[0].items() if name.endswith(".w"))
    return runs.policies[0].weights["theta"].sum(), ALPHA / BETA * w.sum()


@pytest.mark.parametrize("task", ["mountain_car", "acrobot"])
@pytest.mark.parametrize("algorithm", ["gq", "pgq"])
def test_the_sum_of_theta_is_tied_to_that_of_w(task, algorithm):
    theta, w = sums(task, algorithm)
    assert theta < -100
    assert theta == pytest.approx(w, rel=1e-10)


@pytest.mark.parametrize("change", [{"gamma": 0.9}, {"variant": "textbook"}])
def test_a_discount_or_a_goal_of_value_zero_breaks_the_tie(change):
    theta, w = sums("mountain_car", "pgq", **change)
    assert theta != pytest.approx(w, rel=1e-6)
