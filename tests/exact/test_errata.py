import pytest

from ebrl.exact import errata
from ebrl.exact.errata import errata_table

CORRECTED = "Algorithm 9, corrected"


def test_only_the_corrected_formula_is_the_gradient():
    table = errata_table(mdps=30)
    assert list(table) == ["where", "fault", "compared_with", "mdps", "median_error", "max_error"]
    assert (table["mdps"] == 30).all()
    table = table.set_index("where")
    assert table.loc[CORRECTED, "max_error"] < 1e-9
    assert (table.drop(CORRECTED)["median_error"] > 0.01).all()
    # One greedy action of three loses its third of epsilon.
    assert table.loc["(2.24)", "max_error"] == pytest.approx(errata.EPSILON / 3)


def test_missing_importance_ratios_cost_nothing_on_policy(monkeypatch):
    monkeypatch.setattr(errata, "BEHAVIOUR_TEMPERATURE", errata.TARGET_TEMPERATURE)
    table = errata_table(mdps=5)
    assert set(table.loc[table["max_error"] < 1e-9, "where"]) == {
        CORRECTED,
        "Algorithm 9",
        "(3.16) and (3.18)",
    }


def test_the_seed_governs_the_table():
    assert errata_table(3, seed=1).equals(errata_table(3, seed=1))
    assert not errata_table(3, seed=1).equals(errata_table(3, seed=2))


def test_an_empty_sample_is_refused():
    with pytest.raises(ValueError, match="mdps"):
        errata_table(0)
