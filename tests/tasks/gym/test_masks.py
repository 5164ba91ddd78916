"""No learner, policy or baseline plays an illegal action, however the environment gives its mask."""

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.wrappers import (
    FilterObservation,
    FlattenObservation,
    FrameStackObservation,
    StickyAction,
    TimeLimit,
    TransformAction,
)
from support import LAYERED, LINEAR, assert_follows, assert_same_weights, final
from toys import DISCRETE_SPACES, Idle, Toy

import ebrl
from ebrl.spaces import Distinct, Subset
from ebrl.spaces.masks import MaskForm

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
FOUR = spaces.Discrete(4)
MIXED = spaces.Tuple([spaces.Discrete(3), spaces.MultiBinary(2), spaces.Discrete(2)])
LEARNERS = [
    *((name, {}) for name in (*LAYERED, *LINEAR, "eppo", Idle)),
    *((name, {"sampler": "gibbs"}) for name in ("enatdac", "eqnac", "esarsa")),
    ("sarsa", {"epsilon": 0.5}),
]


def train(task, algorithm="eppo", **more):
    return ebrl.train(task, algorithm, **{"steps": 120, "evaluations": 1, "evaluation": {"episodes": 3}} | more)


def int8(*values):
    return np.array(values, np.int8)


class Doors(gymnasium.Env):
    """One of four doors is shut, and would pay the most. `way` says how the environment tells which."""

    action_space = FOUR

    def __init__(self, way="method", name="action_mask", strict=True):
        self.way, self.name, self.strict = way, name, strict
        entries = {"shut": FOUR, name: spaces.MultiBinary(4)}
        self.observation_space = spaces.Dict(entries) if way == "observation" else FOUR
        if way == "method":
            setattr(self, name, lambda: self.is_open)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.elapsed = 0
        return self.show()

    def show(self):
        self.shut = int(self.np_random.integers(4))
        self.is_open = (np.arange(4) != self.shut).astype(np.int8)
        if self.way == "attribute":
            setattr(self, self.name, self.is_open.tolist())
        observation = {"shut": self.shut, self.name: self.is_open} if self.way == "observation" else self.shut
        return observation, {self.name: self.is_open} if self.way == "info" else {}

    def step(self, action):
        is_illegal = action == self.shut
        assert not (is_illegal and self.strict)
        self.elapsed += 1
        observation, info = self.show()
        return observation, float(is_illegal), self.elapsed == 5, False, info


class Shifting(Toy):
    """Its mask changes at every step, and always allows some member of the action space."""

    def __init__(self, actions=MIXED):
        super().__init__(actions=actions, pay=self.check)

    def action_masks(self):
        form = MaskForm(self.action_space)
        self.legal = self.np_random.random(form.size) < 0.4
        self.legal[form.chosen_by(self.action_space.sample())] = True
        return self.legal

    def check(self, _, action):
        parts = np.hstack(action) if isinstance(action, tuple) else action
        assert self.legal[MaskForm(self.action_space).firsts + parts].all()
        return float(parts.sum())


@pytest.mark.parametrize(("algorithm", "given"), LEARNERS)
def test_no_learner_plays_an_illegal_action(algorithm, given):
    [policy] = train(Shifting, algorithm, **given).policies
    for greedy in False, True:
        assert ebrl.evaluate(policy, Shifting, 5, greedy).episode_length.sum() == 25


@pytest.mark.parametrize("actions", [Subset(4, exactly=2), Distinct(2, 3)], ids=str)
@pytest.mark.parametrize("algorithm", ["eppo", "enatdac", "pgq", Idle])
def test_masks_and_constraints_hold_together(algorithm, actions):
    [policy] = train(Shifting, algorithm, task_options={"actions": actions}).policies
    for player in policy, "random":
        assert len(ebrl.evaluate(player, lambda: Shifting(actions), 5)) == 5


@pytest.mark.parametrize(
    ("algorithm", "given"),
    [
        ("eppo", {}),
        ("nn", {"init_scale": 0.7}),
        ("enatdac", {"init_scale": 0.7}),
        ("enatdac", {"init_scale": 0.4, "sampler": "gibbs"}),
        ("gq", {"alpha": 0.01, "target_temperature": 1}),
    ],
)
def test_masked_probabilities_are_the_renormalised_ones(algorithm, given):
    [policy] = train(lambda: Toy(actions=MIXED, pay=lambda _, action: float(action[0])), algorithm, **given).policies
    mask = int8(1, 0, 1), int8(2, 1), int8(1, 1)
    is_legal = np.array([first != 1 and bits[1] == 1 for first, bits, _ in policy.actions()])
    expected = policy.probabilities(0) * is_legal
    expected /= expected.sum()
    np.testing.assert_allclose(policy.probabilities(0, mask=mask), expected, rtol=1e-4)
    assert policy.entropy(0, mask=mask) == pytest.approx(-expected[is_legal] @ np.log(expected[is_legal]), abs=1e-4)
    drawn = np.array([np.hstack(action) for action in policy.sample(0, 1500, seed=0, mask=mask)])
    assert_follows(drawn @ [8, 4, 2, 1], expected)
    assert expected[np.hstack(policy.act(0, greedy=True, mask=mask)) @ [8, 4, 2, 1]] == pytest.approx(expected.max())
    if policy.kind == "linear":
        assert (
            policy.action_values(0, mask=mask).tolist() == np.where(is_legal, policy.action_values(0), -np.inf).tolist()
        )
    if policy.kind == "rbm":
        weights = np.exp([-policy.free_energy(0, action, mask=mask) for action in policy.actions()])
        np.testing.assert_allclose(weights / weights.sum(), expected, rtol=1e-4)


@pytest.mark.parametrize("name", ["action_mask", "action_masks"])
@pytest.mark.parametrize("way", ["method", "attribute", "info", "observation"])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda env: TimeLimit(env, 3),
        lambda env: FlattenObservation(FrameStackObservation(env, 2)),
        lambda env: TransformAction(FlattenObservation(env), lambda action: (action + 1) % 4, FOUR),
        lambda env: TransformAction(env, lambda action: action // 2, spaces.Discrete(8)),
    ],
    ids=["plain", "stacked", "rotated", "doubled"],
)
def test_a_mask_is_found_wherever_it_is_given_and_through_wrappers(wrap, way, name):
    assert final(train(lambda: wrap(Doors(way, name))), "episode_return") == 0


def test_a_mask_that_a_wrapper_hides_still_holds_and_one_that_it_gives_comes_first():
    class Stricter(gymnasium.Wrapper):
        def action_masks(self):
            return np.arange(4) == (self.env.shut + 1) % 4

        def step(self, action):
            assert self.action_masks()[action]
            return self.env.step(action)

    for make in lambda: FilterObservation(Doors("observation"), ["shut"]), lambda: Stricter(Doors("info")):
        assert final(train(make), "episode_return") == 0


def test_a_mask_follows_a_wrapper_whose_mapping_changes_or_has_several_parts():
    def turning():
        doors = Doors()
        return TransformAction(doors, lambda action: (action + doors.elapsed) % 4, FOUR)

    def swapped():
        return TransformAction(Shifting(spaces.MultiDiscrete([2, 3])), np.flip, spaces.MultiDiscrete([3, 2]))

    assert not ebrl.evaluate("random", turning, 20).episode_return.any()
    assert ebrl.evaluate("random", swapped, 20).episode_length.sum() == 100


def test_a_sticky_action_is_repeated_only_while_it_is_legal():
    def make():
        doors = Doors()  # which fails on an illegal action
        doors.step = lambda action: (played.append(action), Doors.step(doors, action))[1]
        return StickyAction(doors, 0.9)

    played = []
    train(make, Idle, evaluations=0, steps=1000)
    episodes = np.reshape(played[-1000:], (-1, 5))
    # A quarter of the last actions become illegal. Otherwise nine in ten stick, and a third of the rest recur.
    assert (episodes[:, 1:] == episodes[:, :-1]).mean() == pytest.approx(0.75 * (0.9 + 0.1 / 3), abs=0.06)


def test_a_mask_that_cannot_pass_a_wrapper_is_refused_by_name():
    with pytest.raises(ValueError, match=r"TransformAction changes the actions.*ignore_masks"):
        train(lambda: TransformAction(Doors(), lambda bits: 2 * bits[0] + bits[1], spaces.MultiBinary(2)))

    class Rotating(gymnasium.Wrapper):
        def step(self, action):
            return self.env.step((int(action) + self.turn) % 4)

    with pytest.raises(ValueError, match=r"Once changes the actions.*ignore_masks"):
        train(lambda: type("Once", (Rotating,), {"turn": 1})(Doors()))
    assert final(train(lambda: type("Fully", (Rotating,), {"turn": 4})(Doors())), "episode_return") == 0


@pytest.mark.parametrize(
    "space", [*DISCRETE_SPACES, MIXED, spaces.Dict(x=MIXED, y=spaces.MultiDiscrete([3, 2]))], ids=str
)
def test_gymnasiums_own_form_means_what_it_does_to_gymnasium(space):
    form, rng = MaskForm(space), np.random.default_rng(0)
    space.seed(0)
    for _ in range(3):
        flags = rng.random(form.size) < 0.5
        flags[form.chosen_by(space.sample())] = True
        mask = form.for_sampling(flags)
        chosen = np.unique([form.chosen_by(space.sample(mask=mask)) for _ in range(60)])
        assert chosen.tolist() == np.flatnonzero(form.flags(mask)).tolist() == np.flatnonzero(flags).tolist()


@pytest.mark.parametrize(
    ("space", "mask", "flags"),
    [
        (spaces.Discrete(3), [[1.0, 0.0, 1.0]], "101"),
        (spaces.MultiDiscrete([2, 3]), [[0, 1], [True, True, False]], "01110"),
        (spaces.MultiDiscrete([2, 2]), np.eye(2), "1001"),
        (spaces.MultiBinary(3), int8(0, 1, 2), "100111"),
        (spaces.MultiBinary(2), [True, False], "1110"),
        (spaces.MultiBinary(2), [[0, 1], [1, 1]], "0111"),
        (spaces.Dict(b=spaces.Discrete(2), a=spaces.Discrete(3)), {"a": [0, 0, 1], "b": None}, "11001"),
    ],
)
def test_each_form_of_a_mask(space, mask, flags):
    assert "".join(map(str, MaskForm(space).flags(mask).astype(int))) == flags


@pytest.mark.parametrize(
    ("actions", "mask", "cause"),
    [
        (FOUR, [1, 1, 1], "3 flags, but needs 4"),
        (FOUR, [0, 1, 2, 3], "only true and false"),
        (FOUR, np.array([0, -np.inf, 0, 0]), "only true and false"),
        (FOUR, np.zeros(4, bool), "no legal value"),
        (FOUR, "1101", "booleans or numbers"),
        (spaces.MultiDiscrete([2, 3]), [[1, 1, 1], [1, 1]], "sizes"),
        (spaces.Dict(a=FOUR), {"b": [1] * 4}, "keys"),
        (Subset(3, exactly=2), [True, False, False], "no legal action"),
    ],
)
def test_a_bad_mask_is_refused_in_training_and_by_a_policy(actions, mask, cause):
    with pytest.raises(ValueError, match=f"action mask.*{cause}"):
        train(lambda: type("Masked", (Toy,), {"action_masks": lambda _: mask})(actions=actions))
    with pytest.raises(ValueError, match=f"action mask.*{cause}"):
        train(lambda: Toy(actions=actions), steps=1).policies[0].act(0, mask=mask)


class PickEach(gymnasium.Env):
    observation_space, action_space = spaces.MultiBinary(4), FOUR

    def reset(self, *, seed=None, options=None):
        self.left = np.ones(4, np.int8)
        return self.left.copy(), {}

    def action_masks(self):
        return self.left == 1

    def step(self, action):
        assert self.left[action]
        self.left[action] = 0
        return self.left.copy(), 1.0, False, False, {}


@pytest.mark.parametrize("algorithm", ["eppo", "enatdac", "q_max", Idle])
def test_nothing_need_be_legal_once_the_time_is_up(algorithm):
    [policy] = train(lambda: TimeLimit(PickEach(), 4), algorithm).policies
    assert ebrl.evaluate(policy, PickEach, 2, step_limit=4).episode_return.tolist() == [4, 4]
    with pytest.raises(ValueError, match="no legal value"):
        ebrl.evaluate(policy, PickEach, 2, step_limit=5)


@pytest.mark.parametrize("algorithm", LINEAR)
def test_a_learner_bootstraps_from_the_legal_actions_alone(algorithm):
    """Every step costs 1, so the value is -1 / (1 - gamma). The illegal action keeps its value of 0, which is more."""

    def make():
        costly = type("Costly", (Toy,), {"action_masks": lambda _: [1, 0]})
        return costly(spaces.Discrete(1), pay=lambda *_: -1.0, terminates=False)

    [policy] = train(make, algorithm, steps=1500, gamma=0.5, alpha=0.1).policies
    np.testing.assert_allclose(policy.action_values(0, mask="ignore")[0], -2, atol=0.02)


def test_told_to_ignore_masks_everyone_does(tmp_path):
    options = {"strict": False, "ignore_masks": True}
    train(Doors, "q_max", steps=500, task_options=options, gamma=0, alpha=0.5).save(tmp_path / "runs")
    [policy] = ebrl.load(tmp_path / "runs").policies
    assert policy.act(2, greedy=True) == 2
    assert set(ebrl.evaluate(policy, Doors, greedy=True).episode_return) == {5}
    assert set(ebrl.evaluate(policy, Doors, task_options={"ignore_masks": False}).episode_return) == {0}
    assert ebrl.evaluate("random", Doors, task_options=options).episode_return.mean() == pytest.approx(5 / 4, abs=0.5)
    with pytest.raises(ValueError, match="ignore_masks is true or false"):
        train(Doors, task_options={"ignore_masks": "no"})


def test_a_policy_that_was_trained_under_masks_asks_for_one(tmp_path):
    train(Doors).policies[0].save(tmp_path / "policy")
    policy = ebrl.load(tmp_path / "policy")
    for method in policy.act, policy.probabilities, policy.entropy, lambda seen: policy.sample(seen, 2):
        with pytest.raises(ValueError, match="trained under action masks"):
            method(0)
    assert policy.probabilities(0, mask="ignore").all()
    [policy] = train(lambda: Doors("observation")).policies
    assert (policy.probabilities({"shut": 1, "action_mask": [1, 0, 1, 1]}) > 0).tolist() == [True, False, True, True]


def test_a_baseline_plays_by_the_same_rules():
    for baseline in "random", lambda _, mask: np.flatnonzero(mask)[0], lambda shut: (shut + 1) % 4:
        assert not ebrl.evaluate(baseline, Doors).episode_return.any()
    with pytest.raises(ValueError, match="no parameter `mask`, chose 0, which the action mask forbids"):
        ebrl.evaluate(lambda _: 0, Doors)


def test_a_python_learner_is_given_the_masks_and_held_to_them():
    class Watchful(Idle):
        def update(self, state, action, reward, next_state):
            assert self.action_mask.tolist() == (state == 0).tolist()
            assert next_state is None or self.next_action_mask.tolist() == (next_state == 0).tolist()
            self.policy.theta += 1

    class Stubborn(Idle):
        def act(self, state):
            return np.eye(self.units)[0]

    assert set(train(Doors, Watchful).policies[0].weights["theta"]) == {120}
    with pytest.raises(ValueError, match=r"Stubborn\.act chose 0, which the action mask forbids"):
        train(Doors, Stubborn)
    with pytest.raises(ValueError, match=r"Stubborn\.act chose \[1 0 0\], which is not in Subset"):
        train(lambda: Toy(actions=Subset(3, exactly=2)), Stubborn)


@pytest.mark.parametrize("algorithm", ["eppo", "enatdac", "nn", "sarsa"])
def test_a_mask_that_allows_everything_changes_nothing(algorithm):
    permissive = type("Permissive", (Toy,), {"action_masks": lambda _: [1, 1]})
    assert_same_weights(train(permissive, algorithm).policies[0], train(Toy, algorithm).policies[0])
