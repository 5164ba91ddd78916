"""A run is a function of its task, algorithm, setting and seed, and of nothing else."""

import json
import os
import subprocess
import sys

import pandas as pd
import pytest
from support import LAYERED, assert_same_weights

import ebrl
from ebrl.kernels.build import available_levels
from ebrl.training.batches import train_runs
from ebrl.training.outcomes import Run
from ebrl.training.protocol import Protocol

NEAR_TARGET = {"target": (1.5, 2.5), "step_limit": 12}  # the arms' episodes end at different steps
CASES = [
    *(("blocker", algorithm, {}) for algorithm in LAYERED),
    ("stochastic_2", "enatdac", {"task_options": {"random_good_actions": True}}),
    ("gridworld", "enatdac", {"forgetting": 0.5, "state_features": "random", "sampler": "gibbs"}),
    ("octopus", "enatdac", {"task_options": NEAR_TARGET, "alpha": 0.001, "beta": 0.0004}),
    ("octopus", "nn", {"task_options": NEAR_TARGET, "alpha": 0.001, "beta": 0.0004}),
    ("mountain_car", "pgq", {"task_options": {"step_limit": 30}}),
    ("acrobot", "sarsa", {"task_options": {"step_limit": 30}}),
    ("baird", "gq", {"task_options": {"mode": "sampled"}}),
]
each_case = pytest.mark.parametrize(
    ("task", "algorithm", "given"), CASES, ids=[f"{task}-{algorithm}" for task, algorithm, _ in CASES]
)


def train(task, algorithm, given, episodes=3, **options):
    evaluation = {} if task in {"mountain_car", "acrobot", "baird"} else {"episodes": episodes}
    return ebrl.train(task, algorithm, steps=150, evaluation=evaluation, **given, **options)


@each_case
def test_a_run_is_the_same_alone_and_in_a_batch(task, algorithm, given):
    seeds = list(range(19 if task in {"octopus", "acrobot"} else 9))  # more runs than lanes
    together = train(task, algorithm, given, seeds=seeds, evaluations=2)
    assert not together.diverged
    for seed in {1, seeds[len(seeds) // 2], seeds[-1]}:
        alone = train(task, algorithm, given, seeds=[seed], evaluations=2)
        assert_same_weights(alone.policies[0], together.policies[seed])
        own = together.curves[together.curves.seed == seed].reset_index(drop=True)
        pd.testing.assert_frame_equal(alone.curves, own, check_exact=True)
    with pytest.raises(AssertionError):
        assert_same_weights(*together.policies[:2])


RATES = [{"alpha": 0.001}, {"alpha": 1e30}, {"alpha": 0.002, "beta": 0.0003, "decay_steps": 20, "init_scale": 9}]
EXTENSIONS = [{"entropy_bonus": 0.1}, {"trace_decay": 0.5, "gamma": 0.9}, {"forgetting": 50.0}]
EXPLORATIONS = [{}, {"alpha": 1e200}, {"glie_visits": 3, "gamma": 0.9}, {"behaviour_temperature": 0.2, "epsilon": 0.6}]


@pytest.mark.parametrize(
    ("task", "options", "algorithm", "settings"),
    [
        ("octopus", NEAR_TARGET, "eqnac", [*RATES[:2], {"hidden": 5}]),
        ("blocker", {}, "enatdac", RATES + EXTENSIONS),
        ("gridworld", {}, "nn", RATES),
        ("gridworld", {}, "esarsa", [{}, {"beta": 1e30}, {"final_temperature": 1.0}, {"gamma": 0.5}]),
        ("mountain_car", {"step_limit": 30}, "pgq", [{}, {"alpha": 1e200}, {"target_temperature": 2.0, "beta": 0.3}]),
        ("gridworld", {}, "pgq", EXPLORATIONS),
        ("gridworld", {}, "sarsa", [each | {"exploration": "epsilon_greedy"} for each in EXPLORATIONS]),
        ("baird", {"mode": "sweep"}, "gq", EXPLORATIONS),
    ],
)
def test_runs_with_different_settings_share_the_lanes(task, options, algorithm, settings):
    """There are more runs than lanes. Some diverge, and the others finish their episodes at different steps."""
    length = {"steps": 120} if algorithm == "esarsa" or task == "baird" else {"episodes": 8}
    evaluation = {} if task in {"mountain_car", "baird"} else {"episodes": 2}
    protocol = Protocol(
        task=task, task_options=options, algorithm=algorithm, evaluations=2, evaluation=evaluation, **length
    )
    runs = [Run(protocol.settings(settings[seed % len(settings)]), seed) for seed in range(11)]
    together = list(train_runs(protocol, runs))
    assert [outcome.diverged for outcome in together[:2]] == [False, True]
    for run, outcome in zip(runs, together, strict=True):
        (alone,) = train_runs(protocol, [run])
        assert alone.points == outcome.points
        assert_same_weights(alone.policy, outcome.policy)


@each_case
def test_evaluating_does_not_change_a_run(task, algorithm, given):
    never, once, often = (train(task, algorithm, given, evaluations=n) for n in (0, 1, 7))
    longer = train(task, algorithm, given, episodes=5, evaluations=3)
    for other in once, often, longer:
        assert_same_weights(never.policies[0], other.policies[0])
    if task not in {
        "mountain_car",
        "acrobot",
    }:  # these report the training episodes since the last evaluation
        assert often.curves.query("step == 150").value.tolist() == once.curves.value.tolist()


FINGERPRINTS = """
import hashlib, json, sys
import ebrl, ebrl.policies.heess.rbm

prints = {}
for task, algorithm, given in json.loads(sys.argv[1]):
    runs = ebrl.train(task, algorithm, steps=200, evaluations=1, evaluation={"episodes": 2}, **given)
    assert not runs.diverged, (task, algorithm, given)
    arrays = [runs.record.curves.columns["value"], *(a for policy in runs.policies for a in policy.weights.values())]
    prints[f"{task} {algorithm} {given}"] = hashlib.sha256(b"".join(a.tobytes() for a in arrays)).hexdigest()
print(json.dumps([ebrl.policies.heess.rbm.__file__, prints]))
"""


@pytest.mark.skipif(len(available_levels()) < 2, reason="this CPU has one SIMD level")
def test_every_simd_level_gives_the_same_bits():
    cases = []
    for algorithm in LAYERED:
        rates = {"beta": 0.0002} | ({} if algorithm == "esarsa" else {"alpha": 0.001})
        cases.append(("octopus", algorithm, rates | {"seeds": list(range(9)), "task_options": NEAR_TARGET}))
        for sampler in [{}] if algorithm == "nn" else [{"sampler": "exact"}, {"sampler": "gibbs"}]:
            cases.append(("stochastic_3", algorithm, rates | sampler))
            for hidden, scale in [(16, 0.1), (32, 0.3), (37, 0.3), (21, 8), (16, 14), (21, 40)]:
                cases.append(("blocker", algorithm, rates | sampler | {"hidden": hidden, "init_scale": scale}))
    extensions = {"normalise_alpha": True, "forgetting": 5, "trace_decay": 0.5, "entropy_bonus": 0.1}
    cases.append(("blocker", "enatdac", extensions | {"alpha": 0.1, "beta": 0.002}))
    for task in "acrobot", "mountain_car":
        cases.append((task, "pgq", {"seeds": list(range(5)), "task_options": {"step_limit": 50}}))

    results = []
    for level in available_levels():
        command = [sys.executable, "-c", FINGERPRINTS, json.dumps(cases)]
        output = subprocess.check_output(command, env=os.environ | {"EBRL_SIMD": level}, timeout=600)
        module, prints = json.loads(output)
        assert f"_{level}" in module
        results.append(prints)
    assert len(results[0]) == len(cases)
    for prints in results[1:]:
        assert prints == results[0]


def test_a_level_that_the_cpu_lacks_is_refused():
    command = [sys.executable, "-c", "import ebrl.learners"]
    result = subprocess.run(command, env=os.environ | {"EBRL_SIMD": "avx9"}, capture_output=True, text=True)
    assert "ImportError: EBRL_SIMD is 'avx9'" in result.stderr
