from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

# The same few examples on every run. `--hypothesis-profile thorough` tries many, and new ones each time.
settings.register_profile(
    "quick",
    max_examples=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=3000, derandomize=False)
settings.load_profile("quick")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="session")
def data():
    return Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def outside_reference():
    """Finds reference data that the repository does not carry, and skips the test where it is absent."""

    def find(name):
        path = Path(__file__).resolve().parents[2] / "shared" / "reference" / name
        if not path.exists():
            pytest.skip(f"{name} is not distributed with the project")
        return path

    return find
