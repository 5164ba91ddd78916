"""Large buffers are cut from shared mappings, and must still behave as if each stood alone."""

import re
from pathlib import Path

import numpy as np
import pytest

from ebrl.training.protocol import Protocol

STATUS = Path("/proc/self/status")


@pytest.fixture(scope="module")
def policy():
    """Its table takes 0.7 MB, so that 50 copies fill a mapping."""
    protocol = Protocol(task="acrobot", algorithm="pgq", steps=100)
    settings = protocol.settings({"alpha": 0.1, "beta": 0.01})
    return protocol.learner.make(protocol.definition.interface(), settings, 0).policy()


def test_large_arrays_keep_their_values_while_their_neighbours_come_and_go(policy):
    kept = {}
    for number in range(120):
        fresh = type(policy)(policy.interface, policy.architecture)
        assert not fresh.theta.any()
        fresh.theta = np.full(fresh.theta.size, number + 1.0)
        if number % 3 == 0:
            kept[number + 1] = fresh, fresh.theta
    for value, (owner, copy) in kept.items():
        assert (copy == value).all()
        copy[:] = -1
        assert (owner.theta == value).all()


@pytest.mark.skipif(not STATUS.exists(), reason="needs Linux")
def test_large_arrays_give_their_memory_back(policy):
    def mapped_megabytes():
        return int(re.findall(r"VmSize:\s*(\d+)", STATUS.read_text())[0]) / 1024

    before = mapped_megabytes()
    assert sum(policy.theta.nbytes for _ in range(1000)) > 600e6
    assert mapped_megabytes() - before < 100
