"""A program written against release 1: it uses each public name, flag, config key and target. Only ever add to it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pandas as pd
import pytest
from support import ROOT

import ebrl
from ebrl.cli import main

TASK_OPTIONS = {
    "stochastic_1": {"variant": 2, "good_actions": ["10", "01"], "random_good_actions": True},
    "stochastic_2": {},
    "stochastic_3": {},
    "gridworld": {"layout": ["..G"]},
    "blocker": {"rule": "adjacent", "start_order": "sorted"},
    "octopus": {"compartments": 1, "target": [1, 1], "start_angles": [10]},
    "baird": {"mode": "sampled"},
    "mountain_car": {"variant": "author"},
    "acrobot": {"variant": "author"},
}
ENDS = {"bootstrap_truncation": True, "bootstrap_termination": True, "bootstrap_reset": True}
LAYERED = ENDS | {"hidden": 2, "init_scale": 0.2, "decay_steps": 9, "gamma": 0.5, "scale_inputs": True, "beta": 0.01}
SAMPLER = {"sampler": "exact", "gibbs_sweeps": 2}
ACTOR_CRITIC = LAYERED | {
    "alpha": 0.01, "average_reward": False, "initial_average_reward": 1, "forgetting": 0.1, "normalise_alpha": True,
    "scale_rewards": True,
}  # fmt: skip
LINEAR = ENDS | {
    "alpha": 0.01, "gamma": 0.5, "grid": None, "exploration": "epsilon_greedy", "behaviour_temperature": 2,
    "epsilon": 0.2, "glie_visits": 3,
}  # fmt: skip
GRADIENT = LINEAR | {"beta": 0.01, "target_temperature": 2}
SETTINGS = {
    "enatdac": ACTOR_CRITIC | SAMPLER | {
        "samples_k": 2, "samples_l": 2, "samples_m": 2, "reuse_samples": True, "state_features": "random",
        "feature_count": 9, "feature_ones": 3, "feature_view": 0.5, "feature_scale": 2, "entropy_bonus": 0.1,
        "trace_decay": 0.5,
    },
    "eqnac": ACTOR_CRITIC | SAMPLER,
    "esarsa": LAYERED | SAMPLER | {"final_temperature": 0.5, "anneal_steps": 5},
    "nn": ACTOR_CRITIC,
    "q_max": LINEAR, "sarsa": LINEAR, "expected_sarsa": LINEAR,
    "q_rho": LINEAR | {"target_temperature": 2},
    "greedy_gq": LINEAR | {"beta": 0.01},
    "gq": GRADIENT, "pgq": GRADIENT, "pgq_printed": GRADIENT,
}  # fmt: skip
ORIGINALS = [
    *(f"heess_{number}" for number in ("4_1", "4_2", "4_3", "b_1", "b_2", "b_3", "b_4", "b_5", "b_6")),
    *(f"lehnert_4_{number}" for number in (1, 2, 3)),
]
ADDITIONS = [
    *(f"blocker_{name}" for name in ("features", "samples")),
    *(f"octopus_{name}" for name in ("muscles", "sampling")),
    *("sensitivity", "weight_growth", "thesis_textbook", "thesis_rivals"),
    "mountain_car_lockup",
]
CURVES = ["vanilla_actor_critic_curves", "mountain_car_equal_rates_curves"]
ABLATIONS = ["blocker_episode_ends_ablation", "blocker_beyond_ablation", "octopus_compartments_ablation"]
TABLES = ["best_settings", "final_performance", "sweep_scores", "reference_values"]
NOTEBOOKS = ["overview", "finite_tasks", "blocker_studies", "octopus", "thesis", "tutorial"]


def command(*arguments, folder):
    done = subprocess.run([Path(sys.executable).with_name("ebrl"), *arguments], cwd=folder, capture_output=True)
    said = os.fsdecode(done.stdout + done.stderr)
    assert done.returncode == 0, said
    return said


@pytest.mark.parametrize("algorithm", SETTINGS)
def test_every_setting(algorithm):
    runs = ebrl.train("gridworld", algorithm, steps=5, evaluations=0, **SETTINGS[algorithm])
    assert runs.settings.items() >= SETTINGS[algorithm].items()


@pytest.mark.parametrize("task", TASK_OPTIONS)
def test_every_task_option(task):
    options = TASK_OPTIONS[task] | {"step_limit": 3}
    runs = ebrl.train(task, "sarsa", episodes=2, evaluations=0, task_options=options)
    assert (runs.task, {name: runs.task_options[name] for name in options}) == (task, options)


def test_train_runs_and_policy(tmp_path):
    shares = []
    runs = ebrl.train(
        task="blocker", algorithm="enatdac", seeds=[4], steps=20, episodes=None, evaluations=2, task_options={},
        evaluation={"episodes": 1, "step_limit": 5, "exact": False}, progress=shares.append,
    )  # fmt: skip
    runs.save(path=tmp_path / "runs")
    loaded = ebrl.load(path=tmp_path / "runs")
    assert isinstance(loaded, ebrl.Runs) and shares[-1] == 1
    assert list(loaded.curves) == ["seed", "step", "episode", "metric", "value"]
    assert list(loaded.curves.step.unique()) == [10, 20]
    assert (loaded.seeds, loaded.diverged, loaded.algorithm, loaded.digest) == ([4], [], "enatdac", runs.digest)

    loaded.policies[0].save(path=tmp_path / "policy")
    policy, observation = ebrl.load(tmp_path / "policy"), [0, 3, 6, 1, 0]
    assert isinstance(policy, ebrl.Policy) and policy.kind == "rbm" and observation in policy.observation_space
    assert policy.origin.keys() >= {"task", "task_options", "algorithm", "settings", "seed", "digest"}
    assert policy.weights["action_weights"].shape == (12, 16)
    assert np.array_equal(policy.act(observation, 3), policy.act(observation=observation, seed=3))
    assert all(action in policy.action_space for action in policy.sample(observation, count=2, seed=0))
    energies = np.array([policy.free_energy(observation=observation, action=each) for each in policy.actions()])
    assert policy.probabilities(observation) == pytest.approx(np.exp(-energies) / np.exp(-energies).sum(), rel=1e-4)
    assert ebrl.train("gridworld", "gq", steps=1, evaluations=0).policies[0].action_values(observation=0).shape == (4,)


def test_a_learner():
    starts = []

    class Mine(ebrl.Learner):
        class Settings(ebrl.Settings):
            rate: float = 0.1

        def setup(self):
            self.policy = self.rbm(hidden=2, init_scale=0.1, sampler="gibbs", temperature=2.0)
            self.critic = self.linear(grid=None, temperature=1.0, epsilon=0.1)
            assert (self.inputs, self.units) == (25, 4)

        def start_episode(self):
            starts.append(self.rng.random())

        def act(self, state):
            return self.critic.sample(state, 1)[0]

        def update(self, state, action, reward, next_state):
            assert np.isfinite(self.policy.free_energy(state, action))
            assert self.critic.action_values(state).shape == self.critic.probabilities(state).shape
            for model in (self.policy, self.critic):
                model.theta += self.settings.rate * reward * model.features(state, action)

    runs = ebrl.train("gridworld", Mine, episodes=2, evaluations=0, rate=0.01)
    assert len(starts) == 3 and runs.algorithm == "Mine"


def test_exact(rng):
    from ebrl.exact.errata import errata_table

    exact = ebrl.exact
    made = exact.random_mdp(rng=rng, states=3, actions=2, gamma=0.5)
    mdp = exact.FiniteMDP(transitions=made.transitions, rewards=made.rewards, gamma=0.5, start=None, terminal=None)
    best = exact.policy_iteration(mdp=mdp)
    assert best.iterations and exact.policy_values(mdp=mdp, policy=best.policy) == pytest.approx(best.values)
    assert exact.iterative_policy_evaluation(mdp, best.policy, tolerance=1e-9, max_sweeps=99) == pytest.approx(
        best.values
    )
    q, phi, psi, theta = mdp.action_values(values=best.values), np.eye(3), np.eye(6).reshape(3, 2, 6), np.zeros(6)
    behaviour = exact.epsilon_greedy(q=q, epsilon=0.5)
    d = exact.state_distribution(mdp=mdp, policy=behaviour)
    assert exact.td_fixed_point(mdp, phi, best.policy, state_weights=d) == pytest.approx(best.values)
    learning = {"features": phi, "policy": best.policy, "rng": rng, "steps": 5, "behaviour": behaviour, "theta": d}
    assert exact.td0(mdp, **learning, alpha=0.1, importance_sampling=False).shape == (3,)
    assert exact.tdc(mdp, **learning, alpha=lambda step: 1 / step, beta=0.1).shape == (3,)
    found = exact.approximate_policy_iteration(
        mdp, features=psi, improve=lambda q: exact.epsilon_greedy(q, 0.1), rng=rng, alpha=0.1, tolerance=1e-3,
        max_steps=10, max_iterations=1,
    )  # fmt: skip
    assert (found.policy.shape, found.theta.shape, found.iterations, found.converged) == ((3, 2), (6,), 1, False)
    objective = {"mdp": mdp, "features": psi, "theta": theta, "state_weights": d, "temperature": 1}
    pi = exact.boltzmann(q=psi @ theta, temperature=1)
    error = exact.projected_bellman_error(mdp, psi, theta, policy=pi, weights=d[:, None] * pi)
    assert exact.mspbe(**objective) == pytest.approx(error)
    assert exact.mspbe_gradient(**objective).shape == exact.auxiliary_weights(**objective).shape == (6,)
    assert {"where", "fault", "compared_with", "mdps", "median_error", "max_error"} <= set(errata_table(mdps=1, seed=0))

    assert exact.optimum(task="gridworld", layout=["..G"])["episode_return"] == 1.5
    policy = ebrl.train("stochastic_1", "nn", steps=1, evaluations=0, init_scale=0, beta=0).policies[0]
    assert exact.exact_value(policy=policy) == {"reward_per_step": pytest.approx(10 / 32)}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("StochasticPolicy", {"variant": 2, "good_actions": ["10", "01"]}),
        ("GridWorld", {"layout": ["......G"]}),
        ("Blocker", TASK_OPTIONS["blocker"]),
        ("OctopusArm", TASK_OPTIONS["octopus"] | {"target": (9, 9)}),
        ("BairdStar", {}),
        ("MountainCar", {"variant": "author"}),
        ("Acrobot", {"variant": "author"}),
    ],
)
def test_an_environment(name, options):
    env = gymnasium.make(f"ebrl/{name}-v0", step_limit=1, render_mode="rgb_array", **options)
    first, _ = env.reset(seed=0)
    assert np.array_equal(env.reset(options={"state": env.unwrapped.state})[0], first)
    assert env.step(np.zeros(env.action_space.shape, int))[3] and env.render().shape == (320, 320, 3)
    copies = gymnasium.make_vec(f"ebrl/{name}-v0", num_envs=2, step_limit=1, **options)
    assert np.array_equal(copies.reset(seed=0)[0][0], first)


@pytest.mark.usefixtures("in_empty_folder")
def test_the_commands(capsys):
    def output_of(line):
        assert main(line.split()) == 0
        return capsys.readouterr().out

    assert "enatdac" in output_of("list")
    assert "hidden" in output_of("list blocker enatdac")
    train = "train gridworld nn --seeds 2 --first-seed 3 --evaluations 1 --set hidden=2 --task-option step_limit=5"
    output_of(f"{train} --steps 9")
    output_of(f"{train} --episodes 2 --out runs/gridworld_nn --overwrite")
    output_of("play runs/gridworld_nn.ebrl --seed 4 --episodes 1 --frames 2 --out film.gif --overwrite")
    assert ebrl.load("runs/gridworld_nn.ebrl").seeds == [3, 4]
    assert Path("runs/gridworld_nn.png").exists() and Path("film.gif").exists()
    assert "--slurm" in output_of("reproduce --help")


def test_every_target(tmp_path):
    pair = "results/experiments/blocker/enatdac"
    files = [
        *(f"figures/{name}.{suffix}" for name in ORIGINALS for suffix in ("png", "pdf")),
        *(f"figures/extra/{name}.{suffix}" for name in ADDITIONS + CURVES + ABLATIONS for suffix in ("png", "pdf")),
        "figures/extra/octopus_animation.gif",
        *(f"paper_tables/figure_data/{name}.csv" for name in [*ORIGINALS, *ADDITIONS, *CURVES, "octopus_animation"]),
        *(f"paper_tables/{folder}{name}.csv" for name in TABLES for folder in ("", "extra/")),
        *(f"paper_tables/{name}" for name in ("errata.csv", "claims.csv", "claims.md", "claims.tex")),
        "paper_tables/claim_comparisons.csv",
        *(f"notebooks/{name}.ipynb" for name in NOTEBOOKS),
        *(f"{pair}/{name}.ebrl" for name in ("sweep", "best", "final")),
    ]
    named = ["all", "paper", "tables", "study_tables", "errata", "claims", *ORIGINALS, *ADDITIONS, "octopus_animation"]
    planned = command("reproduce", *files, *named, "--cores", "1", "--dry-run", folder=tmp_path)
    rules = {*named, "sweep", "select", "final_runs", "learning_curves", "notebook"}
    assert rules <= set(re.findall(r"^(?:local)?rule (\w+):", planned, re.MULTILINE))
    assert "results/quick/figures/heess_4_2.png" in command("reproduce", "--quick", "--dry-run", folder=tmp_path)
    made = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert {"reproduce", "quick", "test", "setup", "lint", "sanitize", "defaults", "bench"} <= set(made)


CONFIG = """
tuning_runs: 3
first_tuning_seed: 100
final_runs: 3
first_final_seed: 10
experiments: [base, variant]
algorithms: [sarsa, mine]
changes: {base: {steps: 40}}
out: results/mine
miniature: {length: 0.5, settings: 2}
"""
BASE = """
task: gridworld
task_options: {step_limit: 5}
steps: 20
evaluations: 2
evaluation: {episodes: 2, step_limit: 4, exact: true}
score: exact_reward_per_step
tuning_runs: 2
final_runs: 2
longer: {sarsa: 80}
algorithms: {sarsa: {alpha: [0.1, 0.2]}, gq: null}
"""
VARIANT = """
based_on: base
study: true
episodes: 4
algorithms: {sarsa: {alpha: {times: 0.5}}, mine: {file: ../../mine.py}}
"""
COLUMNS = {
    "best_settings": "experiment algorithm parameter value on_grid_edge swept score_metric settings_tried score "
    "cross_validated_score win_share diverged_tuning_runs",
    "sweep_scores": "experiment algorithm seed setting score diverged",
    "final_performance": "experiment task algorithm metric runs diverged mean sd median ci_low ci_high optimum",
    "reference_values": "experiment metric value policy",
}


def test_every_config_key(tmp_path):
    (tmp_path / "config/experiments").mkdir(parents=True)
    (tmp_path / "mine.py").write_bytes((ROOT / "examples/vanilla_actor_critic.py").read_bytes())
    for name, text in {"config": CONFIG, "experiments/base": BASE, "experiments/variant": VARIANT}.items():
        (tmp_path / f"config/{name}.yaml").write_text(text)
    command("reproduce", "tables", "study_tables", folder=tmp_path)

    out = tmp_path / "results/mine"
    for name, columns in COLUMNS.items():
        assert set(columns.split()) <= set(pd.read_csv(out / f"paper_tables/{name}.csv"))
    assert set(pd.read_csv(out / "paper_tables/sweep_scores.csv").seed) == {100, 101}
    assert set(pd.read_csv(out / "paper_tables/extra/final_performance.csv").algorithm) == {"sarsa", "mine"}
    base, variant = (ebrl.load(out / f"experiments/{name}/sarsa/final.ebrl") for name in ("base", "variant"))
    assert (base.seeds, base.curves.step.max(), variant.curves.episode.max()) == ([10, 11], 40, 2)
    assert variant.settings["alpha"] == base.settings["alpha"] / 2
    assert (out / "config.json").exists() and (out / "experiments/base/sarsa/spec.json").exists()
