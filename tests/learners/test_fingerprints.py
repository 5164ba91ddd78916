"""The bits of a short run of every learner on every task. They show a change of results, not that a result is right.

`PYTHONPATH=tests python tests/learners/test_fingerprints.py` renews them. Do that only in a commit that
changes results on purpose.
"""

import hashlib
import json

import pytest
from support import ROOT
from training_cases import CASES, SETTINGS

import ebrl

FILE = ROOT / "tests/data/fingerprints.json"


def fingerprint(task, algorithm, options, given):
    plays = task not in {"baird", "mountain_car", "acrobot"}
    runs = ebrl.train(
        task, algorithm, seeds=[0, 1], steps=200, evaluations=2, task_options=options,
        evaluation={"episodes": 2, "step_limit": 20} if plays else {}, **SETTINGS.get(algorithm, {}) | given,
    )  # fmt: skip
    assert not runs.diverged
    curves = runs.curves.to_csv(lineterminator="\n").encode()
    weights = b"".join(array.tobytes() for policy in runs.policies for array in policy.weights.values())
    return hashlib.sha256(curves + weights).hexdigest()[:16]


@pytest.mark.parametrize("case", CASES)
def test_a_run_has_the_recorded_bits(case):
    assert fingerprint(*CASES[case]) == json.loads(FILE.read_bytes())[case]


if __name__ == "__main__":
    FILE.write_text(json.dumps({name: fingerprint(*case) for name, case in CASES.items()}, indent=1) + "\n")
