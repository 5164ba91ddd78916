import runpy
from pathlib import Path

import ebrl
from ebrl.training.api import published

SCRIPT = Path(__file__).parents[1] / "scripts/copy_defaults.py"


def test_the_defaults_are_the_published_winners():
    assert published() == runpy.run_path(str(SCRIPT))["published_defaults"](), "run `make defaults`"


def test_train_uses_them_for_whatever_is_left_out():
    runs = ebrl.train("stochastic_1", "enatdac", evaluations=1, beta=0.00123)
    winner = published()["stochastic_1"]["winners"]["enatdac"] | {"beta": 0.00123}
    assert {name: runs.settings[name] for name in winner} == winner
    assert set(runs.curves.step) == {20_000}
