"""Saved runs and policies: round trips, files of earlier formats, and damaged files."""

import io
import json
import pickle
import zipfile
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from gymnasium import spaces
from hypothesis import given
from hypothesis import strategies as st
from support import assert_follows, assert_same_weights, make_agent
from twins import layered as twins

import ebrl
from ebrl.spaces.interface import Interface
from ebrl.storage.archive import packed, unpacked

KINDS = ("rbm", "network", "linear")
OLD_FILES = [f"format_1/{kind}.zip" for kind in KINDS] + [f"format_2/{name}.zip" for name in ("enatdac", "eppo", "pgq")]
SPACES = {
    "box": (spaces.Box(-np.inf, np.array([[1, 2], [3, np.inf]], np.float32)), spaces.Discrete(3, start=-1)),
    "image": (spaces.Box(0, 255, (2, 2, 1), np.uint8), spaces.MultiBinary([2, 2])),
    "discrete": (
        spaces.Discrete(4, start=2),
        spaces.MultiDiscrete([[2, 3], [2, 2]], start=[[1, 0], [-1, 5]]),
    ),
    "tuple": (
        spaces.Tuple([spaces.MultiBinary(2), spaces.Box(-1, 1, (2,))]),
        spaces.Tuple([spaces.Discrete(3), spaces.MultiBinary(2)]),
    ),
    "dict": (
        spaces.Dict([("z", spaces.Discrete(2)), ("a", spaces.Tuple([spaces.MultiDiscrete([2, 3])]))]),
        spaces.Dict([("y", spaces.Discrete(3)), ("b", spaces.MultiBinary(1))]),
    ),
    "text": (spaces.Text(3, charset="cab"), spaces.Discrete(2)),
    "one_of": (spaces.OneOf([spaces.Discrete(3), spaces.Box(-1, 1, (2,))]), spaces.Discrete(2)),
}


def assert_acts_alike(policy, loaded):
    assert (loaded.kind, loaded.origin) == (policy.kind, policy.origin)
    assert (loaded.observation_space, loaded.action_space) == (policy.observation_space, policy.action_space)
    assert_same_weights(loaded, policy)
    policy.observation_space.seed(0)
    for _ in range(10):
        observation = policy.observation_space.sample()
        action = loaded.act(observation)
        assert action in policy.action_space
        np.testing.assert_equal(action, policy.act(observation))
    np.testing.assert_array_equal(loaded.probabilities(observation), policy.probabilities(observation))


@pytest.mark.parametrize(
    ("task", "algorithm", "given"),
    [
        ("stochastic_2", "esarsa", {"final_temperature": 0.3, "task_options": {"random_good_actions": True}}),
        ("gridworld", "eqnac", {"task_options": {"layout": ["..G"]}}),
        ("blocker", "enatdac", {"hidden": 17}),
        ("octopus", "enatdac", {"gibbs_sweeps": 2, "task_options": {"step_limit": 3, "compartments": 2}}),
        ("acrobot", "nn", {"scale_inputs": True}),
        ("mountain_car", "sarsa", {"exploration": "epsilon_greedy", "epsilon": 0.5}),
        ("baird", "pgq", {}),
    ],
)
def test_runs_round_trip(tmp_path, task, algorithm, given):
    runs = ebrl.train(task, algorithm, seeds=[4, 2**63 - 1], steps=40, evaluations=2, **given)
    runs.policies[0].act(runs.policies[0].observation_space.sample())  # its place in its stream is saved too
    runs.save(path := tmp_path / "new folder" / "é.zip")
    loaded = ebrl.load(path)
    loaded.save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == path.read_bytes()
    pd.testing.assert_frame_equal(loaded.curves, runs.curves, check_exact=True)
    for name in "task", "task_options", "algorithm", "settings", "digest", "seeds", "diverged":
        assert getattr(loaded, name) == getattr(runs, name)
    for policy, other in zip(runs.policies, loaded.policies, strict=True):
        assert_acts_alike(policy, other)
    for name, content in members(path).items():
        json.loads(content) if name == "header.json" else np.load(io.BytesIO(content), allow_pickle=False)


def random_policy(rng, algorithm, space, **given):
    compiled = make_agent(algorithm, Interface(*SPACES[space]), **given)[0].policy()
    compiled.theta = rng.normal(0, 0.5, compiled.theta.size)
    return ebrl.Policy(compiled, {"task": space, "algorithm": algorithm, "seed": 0})


@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize("algorithm", ["eqnac", "nn", "gq"])
def test_policies_round_trip_in_any_space(rng, tmp_path, algorithm, space):
    policy = random_policy(rng, algorithm, space)
    policy.save(tmp_path / "policy")
    assert_acts_alike(policy, ebrl.load(tmp_path / "policy"))
    assert_acts_alike(policy, pickle.loads(pickle.dumps(policy)))  # as multiprocessing would


@pytest.mark.parametrize("space", ["discrete", "tuple", "dict"])
@pytest.mark.parametrize("algorithm", ["eqnac", "nn", "gq"])
def test_a_policy_acts_with_its_stated_probabilities(rng, algorithm, space):
    policy = random_policy(rng, algorithm, space)
    policy.observation_space.seed(0)
    observation = policy.observation_space.sample()

    def key(action):
        return tuple(spaces.flatten(policy.action_space, action))

    numbers = {key(action): number for number, action in enumerate(policy.actions())}
    for actions in policy.sample(observation, 400), [policy.act(observation) for _ in range(400)]:
        assert_follows([numbers[key(action)] for action in actions], policy.probabilities(observation))
    first, again, other = (list(map(key, policy.sample(observation, 200, seed))) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("kind", KINDS)
def test_runs_of_format_1_open(data, kind):
    expected = json.loads((data / "format_1/expected.json").read_text())[kind]
    runs = ebrl.load(data / f"format_1/{kind}.zip")
    assert (runs.task, runs.algorithm, runs.seeds) == (expected["task"], expected["algorithm"], [0, 7])
    assert (len(runs.curves), runs.curves.iloc[-1].tolist()) == (expected["rows"], expected["last_row"])
    assert [policy.kind for policy in runs.policies] == [kind, kind]
    probabilities = [[policy.probabilities(s) for s in expected["observations"]] for policy in runs.policies]
    np.testing.assert_allclose(probabilities, expected["probabilities"], rtol=1e-4, atol=1e-7)


@pytest.mark.parametrize("folder", ["format_2", "format_3"])
@pytest.mark.parametrize("algorithm", ["enatdac", "eppo", "pgq"])
def test_runs_of_later_formats_open_and_go_on(data, algorithm, folder):
    expected = json.loads((data / folder / "expected.json").read_text())[algorithm]
    runs = ebrl.load(data / folder / f"{algorithm}.zip")
    assert runs.curves.value.tolist() == expected["curves"]
    assert runs.diagnostics.value.tolist() == expected["diagnostics"]
    np.testing.assert_allclose([policy.probabilities(3) for policy in runs.policies], expected["in_cell_3"], rtol=1e-4)
    more = ebrl.train("gridworld", algorithm, steps=200, resume=runs)
    assert more.curves.step.unique().tolist() == [50, 100, 150, 200]


def test_a_policy_of_format_1_means_what_its_arrays_say(data):
    path = data / "format_1/rbm_policy.zip"
    names = "state_weights", "action_weights", "hidden_bias", "action_bias", "state_bias"
    with np.load(path) as arrays:
        theta = np.concatenate([arrays[f"policy/{name}"].ravel() for name in names])
    policy, twin = ebrl.load(path), twins.RBM(25, spaces.Discrete(4), 3)
    for cell, s in enumerate(np.eye(25)):
        np.testing.assert_allclose(policy.probabilities(cell), twin.probabilities(theta, s), atol=1e-5)
        assert policy.free_energy(cell, 2) == pytest.approx(twin.free_energy(theta, s, np.eye(4)[2]), abs=1e-4)


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(source, target, changes):
    """A sound zip file with some members replaced, or left out where the change is None."""
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in (members(source) | changes).items():
            if content is not None:
                archive.writestr(name, content)
    return target


def npy(array):
    np.save(buffer := io.BytesIO(), array, allow_pickle=True)
    return buffer.getvalue()


def load_or_refusal(path):
    try:
        return ebrl.load(path)
    except ValueError as error:
        assert str(path) in str(error)
        return None


def use(runs):
    repr(runs), runs.curves, runs.diagnostics, runs.finished()
    for policy in runs.policies:
        repr(policy)
        with suppress(ValueError):
            assert policy.act(policy.observation_space.sample()) in policy.action_space


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("damage") / "runs.zip"


@pytest.mark.parametrize("file", OLD_FILES)
def test_a_truncated_file_is_refused_by_name(data, scratch, file):
    content = (data / file).read_bytes()
    for length in [*range(0, len(content), 397), len(content) - 1]:
        scratch.write_bytes(content[:length])
        assert load_or_refusal(scratch) is None


@pytest.mark.parametrize("file", OLD_FILES)
def test_a_flipped_bit_is_refused_or_harmless(rng, data, scratch, file):
    path = data / file
    original, content = ebrl.load(path), path.read_bytes()
    for place in rng.integers(8 * len(content), size=60):
        damaged = bytearray(content)
        damaged[place // 8] ^= 1 << place % 8
        scratch.write_bytes(damaged)
        if runs := load_or_refusal(scratch):
            assert runs.curves.equals(original.curves) and runs.diagnostics.equals(original.diagnostics)
            np.testing.assert_equal(runs.record.states, original.record.states)
            for policy, other in zip(runs.policies, original.policies, strict=True):
                assert_same_weights(policy, other)


@pytest.mark.parametrize("file", OLD_FILES)
def test_a_missing_or_misshapen_member_is_refused(data, scratch, file):
    path = data / file
    for name in members(path):
        for content in None, b"", npy(np.zeros(1001)), npy(np.float64(1)), npy(np.array([{}], object)):
            assert load_or_refusal(rewrite(path, scratch, {name: content})) is None, name


def entries(node):
    """Every place in a JSON value, as its container and key."""
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from entries(node[key])


@pytest.mark.parametrize("file", OLD_FILES)
@given(
    choice=st.data(),
    value=st.sampled_from([None, -1, 0, 1, 2**31, 10**30, 0.5, np.nan, "", "x", [], {}, [3]]),
)
def test_an_edited_header_is_refused_or_usable(data, scratch, file, choice, value):
    path = data / file
    header = json.loads(members(path)["header.json"])
    places = [place for place in entries(header) if "bootstrap_reset" not in place[0]]  # settings are only shown
    container, key = places[choice.draw(st.integers(0, len(places) - 1))]
    container[key] = value
    if runs := load_or_refusal(rewrite(path, scratch, {"header.json": json.dumps(header)})):
        use(runs)


@pytest.mark.parametrize("algorithm", ["enatdac", "eppo", "pgq"])
def test_a_state_with_a_missing_or_misshapen_field_is_not_resumed(data, scratch, algorithm):
    path, member = data / f"format_2/{algorithm}.zip", "state0/record.npy"
    state = unpacked({"record": np.load(io.BytesIO(members(path)[member]), max_header_size=10**6)})
    of_today = [name for name in state if not name.startswith(("agent.before.", "agent.actor.stamps"))]
    for name in of_today[::3]:
        others = {key: array for key, array in state.items() if key != name}
        for damaged, cause in (others, f"lacks {name}"), (others | {name: np.zeros((7, 11))}, None):
            runs = ebrl.load(rewrite(path, scratch, {member: npy(packed(damaged)["record"])}))
            with pytest.raises(ValueError, match=cause):
                ebrl.train("gridworld", algorithm, steps=101, resume=runs)


@pytest.mark.parametrize("value", [None, [5]], ids=str)
@pytest.mark.parametrize("key", ["seeds", "diverged", "done", "not_kept", "last_tenth", "steps", "evaluation"])
def test_a_header_that_does_not_fit_its_runs_is_refused(data, scratch, key, value):
    path = data / "format_2/pgq.zip"
    header = json.loads(members(path)["header.json"])
    header["runs"][key] = value
    assert load_or_refusal(rewrite(path, scratch, {"header.json": json.dumps(header)})) is None


def test_a_later_format_is_refused(data, scratch):
    path = data / "format_1/rbm.zip"
    header = json.loads(members(path)["header.json"]) | {"format": 99}
    with pytest.raises(ValueError, match="format 99"):
        ebrl.load(rewrite(path, scratch, {"header.json": json.dumps(header)}))


def test_a_failed_save_leaves_the_old_file(data, tmp_path, monkeypatch):
    def full_disk(*args, **kwargs):
        raise OSError("no space left on device")

    runs, path = ebrl.load(data / "format_1/rbm.zip"), tmp_path / "runs"
    path.write_text("old")
    monkeypatch.setattr(np, "save", full_disk)
    with pytest.raises(OSError, match="no space"):
        runs.save(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
