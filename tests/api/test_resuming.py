"""Stopping, saving and going on gives the bits of one long run; and so does spreading runs over cores."""

import itertools
import signal

import gymnasium
import numpy as np
import pytest
from support import LAYERED, LINEAR, assert_same_runs
from training_cases import CASES, SETTINGS

import ebrl

OWN_TASKS = [name for name, (task, *_) in CASES.items() if "-v" not in task]
# Every variant, and each learner on two or three tasks
CHOSEN = [name for number, name in enumerate(OWN_TASKS) if number % 5 == 0 or name.split()[0] != CASES[name][0]]


def reloaded(runs, folder):
    runs.save(folder / "runs")
    return ebrl.load(folder / "runs")


def arguments_of(case):
    task, algorithm, options, given = CASES[case]
    plays = task not in {"baird", "mountain_car", "acrobot"}
    settings = SETTINGS.get(algorithm, {}) | given
    if "anneal_steps" in ebrl.train(task, algorithm, steps=1, evaluations=0, task_options=options).settings:
        settings = settings | {"anneal_steps": 210}
    evaluation = {"episodes": 1, "step_limit": 5} if plays else {}
    return task, algorithm, settings, {"seeds": [0, 1], "task_options": options, "evaluation": evaluation}


@pytest.mark.parametrize("case", CHOSEN)
def test_resuming_gives_the_bits_of_one_long_run(case, tmp_path):
    task, algorithm, settings, arguments = arguments_of(case)
    whole = ebrl.train(task, algorithm, steps=210, evaluations=3, **arguments, **settings)
    part = ebrl.train(task, algorithm, steps=70, evaluations=1, **arguments, **settings)
    for steps in (140, 210):
        part = ebrl.train(task, algorithm, steps=steps, resume=reloaded(part, tmp_path))
    assert_same_runs(part, whole)


def test_the_cases_cover_every_learner():
    assert {CASES[name][1] for name in CHOSEN} >= {*LAYERED, *LINEAR, "eppo"}


@pytest.mark.usefixtures("keyboard")
@pytest.mark.parametrize("case", ["octopus enatdac", "acrobot pgq", "blocker esarsa", "mean updates gq"])
@pytest.mark.parametrize("pauses", [0, 2, 4])
def test_runs_that_are_stopped_anywhere_end_as_if_undisturbed(case, pauses, tmp_path):
    task, algorithm, settings, arguments = arguments_of(case)
    calls, arguments = itertools.count(), arguments | {"steps": 210, "evaluations": 3}

    def press_ctrl_c(_share):
        if next(calls) == pauses:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt) as interruption:
        ebrl.train(task, algorithm, progress=press_ctrl_c, **arguments, **settings)
    stopped = interruption.value.runs
    whole = ebrl.train(task, algorithm, **arguments, **settings)
    assert len(stopped.curves) < len(whole.curves)
    assert_same_runs(ebrl.train(task, algorithm, resume=reloaded(stopped, tmp_path), cores=2), whole)


def test_runs_in_episodes_and_diverged_runs_go_on_too():
    for given in ({"alpha": 0.1}, {"alpha": 1e308}):
        first = ebrl.train("gridworld", "q_max", episodes=10, evaluations=1, **given)
        whole = ebrl.train("gridworld", "q_max", episodes=30, evaluations=3, **given)
        assert_same_runs(ebrl.train("gridworld", "q_max", episodes=30, resume=first), whole)
    assert whole.diverged


def test_a_schedule_that_followed_the_length_follows_the_new_one():
    first = ebrl.train("gridworld", "esarsa", steps=50, evaluations=0, final_temperature=0.2)
    more = ebrl.train("gridworld", "esarsa", steps=200, resume=first)
    assert more.settings["anneal_steps"] == 200
    assert more.policies[0]._compiled.architecture.temperature == pytest.approx(0.2)


def test_anothers_environment_goes_on_with_a_new_episode_and_its_wrappers_statistics(tmp_path):
    def make():
        return gymnasium.wrappers.NormalizeObservation(gymnasium.make("CartPole-v1"))

    first = reloaded(ebrl.train(make, "enatdac", steps=300, evaluations=1), tmp_path)
    more, again = (ebrl.train(make, "enatdac", steps=301, evaluations=1, resume=first) for _ in range(2))
    assert_same_runs(more, again)
    assert more.curves.step.unique().tolist() == [300, 301]
    assert more.policies[0]._wrappers["NormalizeObservation.obs_rms"]["count"] > 301
    change = more.policies[0].weights["state_weights"] - first.policies[0].weights["state_weights"]
    assert 0 < np.abs(change).max() < 0.01


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"task": "blocker"}, "another task, gridworld"),
        ({"algorithm": "sarsa"}, "algorithm"),
        ({"alpha": 0.3}, "alpha 0.1, not 0.3"),
        ({"task_options": {"step_limit": 5}}, "option step_limit"),
        ({"evaluation": {"episodes": 3}}, "evaluation"),
        ({"seeds": [1]}, "seeds"),
        ({"steps": 10}, "at least 20"),
        ({"steps": None, "episodes": 50}, "total of steps"),
        ({"resume": 3}, "expected Runs or the path"),
        ({"steps": 20, "evaluations": 2}, "number of evaluations"),
    ],
)
def test_other_runs_are_refused(change, cause):
    first = ebrl.train("gridworld", "q_max", steps=20, evaluations=1)
    with pytest.raises(ValueError, match=cause):
        ebrl.train(**{"task": "gridworld", "algorithm": "q_max", "steps": 40, "resume": first} | change)


def test_what_has_no_state_is_refused_with_the_reason(data):
    old = ebrl.load(data / "format_1/rbm.zip")
    with pytest.raises(ValueError, match="format 1"):
        ebrl.train(old.task, old.algorithm, steps=10**6, resume=old)


@pytest.mark.parametrize(
    ("held", "cause"),
    [
        (lambda: (itertools.count(), 0), "attribute first is a count"),
        (lambda: ([0] * 10**6, 0), "attribute first is a list"),
        (lambda: (table := np.zeros((2, 2)), table[0]), "first and second share"),
        (lambda: (table := np.zeros((2, 2)), [table[0]]), "first and second share"),
    ],
)
def test_a_python_learner_whose_state_a_file_cannot_hold_trains_but_does_not_resume(held, cause):
    class Holding(ebrl.Learner):
        def setup(self):
            self.policy, self.first, self.second = self.linear(), *held()

        def update(self, *_):
            pass

    runs = ebrl.train("gridworld", Holding, steps=1, evaluations=0)
    with pytest.raises(ValueError, match=cause):
        ebrl.train("gridworld", Holding, steps=9, resume=runs)


class Sharing(ebrl.Learner):
    """Holds an array, a list and a policy in two places each, and makes a generator and a second policy late."""

    def setup(self):
        self.target = self.policy = self.linear(epsilon=1.0)
        self.trace, self.noise, self.rewards = np.zeros(self.policy.theta.size), None, []
        self.groups = {"arrays": (self.trace,), "log": self.rewards, "models": [self.policy]}

    def update(self, state, action, reward, next_state):
        if self.noise is None:
            self.noise, self.target = np.random.default_rng(1), self.policy.copy()
        self.groups["log"].append(reward)
        self.groups["arrays"][0][:] += self.noise.random() * self.policy.features(state, action)
        self.groups["models"][0].theta += self.trace / len(self.rewards) - self.target.theta


def test_a_python_learners_attributes_come_back_shared_as_they_were(tmp_path):
    first = reloaded(ebrl.train("gridworld", Sharing, steps=20, evaluations=1), tmp_path)
    whole = ebrl.train("gridworld", Sharing, steps=40, evaluations=2)
    assert_same_runs(ebrl.train("gridworld", Sharing, steps=40, resume=first), whole)


@pytest.mark.parametrize("task", ["octopus", lambda: gymnasium.make("CartPole-v1")], ids=["compiled", "lambda"])
def test_the_cores_make_no_difference(task):
    arguments = {"seeds": [5, 3, 4], "steps": 40, "evaluations": 2, "evaluation": {"episodes": 1, "step_limit": 5}}
    shares = []
    spread = ebrl.train(task, "eqnac", cores=2, progress=shares.append, **arguments)
    assert_same_runs(spread, ebrl.train(task, "eqnac", **arguments))
    assert shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize(
    ("failure", "error"), [("1 / 0", ZeroDivisionError), ("__import__('os')._exit(1)", RuntimeError)]
)
def test_a_workers_failure_reaches_the_user(failure, error):
    class Failing(ebrl.Learner):
        def setup(self):
            self.policy = self.linear()

        def update(self, *_):
            eval(failure)

    with pytest.raises(error):
        ebrl.train("gridworld", Failing, seeds=[0, 1], steps=10, cores=2)
