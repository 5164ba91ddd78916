"""Configuration as people type it, through the plan that the Snakefile loads."""

import datetime
import math
from pathlib import Path

import gymnasium
import pytest
from miniature_project import ROOT, Project

from ebrl.pipeline.plan import load_plan
from ebrl.pipeline.spec import Spec

FILE = "config/experiments/trial.yaml"
TRIAL = """\
task: gridworld
steps: 400
algorithms:
  enatdac: &rates
    alpha: [0.001, 0.01]
    beta: [0.002]
  eqnac: *rates
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project.with_experiments(tmp_path, {"trial": TRIAL})


def load(*arguments, files=()):
    return load_plan(Path(), [Path(file) for file in files], arguments)


def refusal(*arguments, files=()):
    with pytest.raises(ValueError) as raised:
        load(*arguments, files=files)
    assert "\n" not in str(raised.value)
    return str(raised.value)


def digests(plan):
    return {pair: spec.digest for pair, spec in plan.specs.items()}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("0.001", "1e-3"),
        ("0.001", "1.0e-3"),
        ("0.001", "'1E-3'"),
        ("0.001", "0.001, 1e-3"),
        ("400", "4e2"),
        ("[0.002]", "0.002"),
        ("\n", "  # a comment\r\n"),
        ("task", "\ufefftask"),
        ("enatdac", "ENATDAC"),
        ("gridworld", "GridWorld"),
        ("*rates", "{<<: *rates, beta: 2e-3}"),
        ("*rates", "{beta: 0.002, alpha: [0.001, 0.01]}"),
    ],
)
def test_spellings_of_one_experiment_have_one_spec(project, old, new):
    before = digests(load())
    project.edit(FILE, old, new)
    assert digests(load()) == before


@pytest.mark.parametrize(
    ("old", "new", "parts"),
    [
        ("steps", "stpes", ["stpes", "unknown key"]),
        ("alpha", "alhpa", ["algorithms.enatdac", "alhpa", "unknown key"]),
        ("beta", "alpha", ["line 6", "alpha is given twice"]),
        ("*rates", "{<<: *rates, beta: 1, beta: 2}", ["line 7", "beta is given twice"]),
        ("eqnac", "ENATDAC", ["algorithms", "enatdac is given twice"]),
        ("eqnac", "eqnak", ["unknown algorithm 'eqnak'"]),
        ("eqnac", "'=cmd()'", ["cannot be a name"]),
        ("eqnac", "$(touch x)", ["cannot be a name"]),
        ("gridworld", "gridwold", ["unknown task 'gridwold'"]),
        ("0.001", "-0.001", ["alpha", "greater than or equal to 0"]),
        ("0.001", ".nan", ["alpha", "finite"]),
        ("0.001", "1e999", ["alpha", "finite"]),
        ("0.001", "true", ["alpha", "expected a number"]),
        ("0.001", "0,001", ["line 5", "with a point"]),
        ("[0.002]", "[]", ["algorithms.enatdac.beta", "empty"]),
        ("[0.002]", "{times: [2]}", ["beta", "`times` needs a number"]),
        ("[0.002]", "{times: [2], values: [1]}", ["beta", "no other key"]),
        ("[0.002]", str(list(range(5001))), ["10,002 settings", "limit of 10,000"]),
        ("beta: [0.002]", "hidden: [2000, 4]", ["hidden", "1024"]),
        ("    beta", "\tbeta", ["line 6"]),
        ("400", "2024-13-45", ["month"]),
        ("400", "400\nepisodes: 10", ["either steps or episodes"]),
        ("400", "400\nrace: {seeds: [1, 1]}", ["race", "one entry fewer"]),
        ("400", "400\nrace: {seeds: [1, 1, 1], keep: [2, 3]}", ["race", "cannot rise"]),
        ("400", "400\nscore: regret", ["score", "no metric 'regret'"]),
        ("400", "400\nlonger: {esarsa: 800}", ["longer.esarsa", "not among"]),
        ("400", "400\nbased_on: trial", ["based_on", "leads back here"]),
        ("400", "400\nbased_on: 2024", ["based_on", "not an experiment"]),
        ("400", "400\ntask_options: {layout: ['.#G']}", ["task_options", "goal"]),
        ("400", f"400\ntask_options: {{layout: ['G{'.' * 10_000}']}}", ["task_options", "limit of 10,000"]),
        ("eqnac: *rates", "mine: {file: absent.py}", ["no file", "absent.py"]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_fault_names_its_file_key_and_cause(project, old, new, parts):
    project.edit(FILE, old, new)
    message = refusal()
    assert message.startswith(FILE) and all(part in message for part in parts), message


def test_a_limit_is_checked_for_every_setting_not_only_the_last(project):
    octopus = "task: octopus\ntask_options: {compartments: 6}\nsteps: 100\nalgorithms:\n"
    project.write(FILE, octopus + "  enatdac: {state_features: [one_hot, raw]}")
    assert refusal().startswith(f"{FILE}: algorithms.enatdac: ")


def test_a_fault_in_a_users_python_file_names_its_line(project):
    project.write("config/experiments/mine.py", "\nnmupy.zeros(3)\n")
    project.edit(FILE, "eqnac: *rates", "mine: {file: mine.py}")
    assert "NameError in config/experiments/mine.py, line 2" in refusal()


@pytest.mark.parametrize(
    ("argument", "parts"),
    [
        ("finalruns=3", ["finalruns", "unknown key"]),
        ("final_runs=0", ["final_runs", "greater than or equal to 1"]),
        ("final_runs=1e5", ["final_runs", "10000"]),
        ("first_final_seed=999", ["first_final_seed", "share the seed 1000"]),
        ("experiments=trail", ["experiments", "unknown name 'trail'"]),
        ("algorithms=[enatdac, gq]", ["algorithms", "unknown name 'gq'"]),
        ("algorithms=[]", ["algorithms", "at least 1"]),
        ("algorithms=[enatdac", ["algorithms", "expected ','"]),
        ("changes={trail: {steps: 5}}", ["changes", "unknown experiment 'trail'"]),
    ],
)
def test_a_faulty_override_names_where_it_came_from(project, argument, parts):
    project.write("mine.yaml", argument.replace("=", ": ", 1))
    for where, message in (("--config", refusal(argument)), ("mine.yaml", refusal(files=["mine.yaml"]))):
        assert all(part in message for part in (where, parts[1])), message
    assert parts[0] in refusal(argument)


gymnasium.register(
    "Lake-v0",
    lambda is_slippery, success_rate, map_name: gymnasium.make("FrozenLake-v1").unwrapped,
    max_episode_steps=9,
)


@pytest.mark.parametrize("false", ["false", "False", "no"])
def test_options_reach_a_users_environment_with_their_types(project, false):
    project.write(FILE, "task: Lake-v0\nsteps: 100\nalgorithms: enatdac")
    changes = f"{{trial: {{task_options: {{is_slippery: {false}, success_rate: 5e-1, map_name: 4x4}}}}}}"
    project.write("mine.yaml", f"changes: {changes}")
    for plan in (load(f"changes={changes}"), load(files=["mine.yaml"])):
        options = plan.specs["trial", "enatdac"].protocol["task_options"]
        assert options == {"is_slippery": False, "success_rate": 0.5, "map_name": "4x4"}


def test_later_overrides_win(project):
    project.write("a.yaml", "final_runs: 5\ntuning_runs: 5\nfirst_final_seed: 5\nalgorithms: eqnac")
    project.write("b.yaml", "final_runs: 6\ntuning_runs: 6")
    config = load("final_runs=7", "algorithms=null", files=["a.yaml", "b.yaml"]).config
    assert (config.first_final_seed, config.tuning_runs, config.final_runs, config.algorithms) == (5, 6, 7, None)


def test_a_mapping_of_algorithms_changes_them_and_a_list_chooses_among_them(project):
    project.write("config/experiments/variant.yaml", "based_on: trial")
    plan = load("changes={variant: {algorithms: {eqnac: {beta: 0.5}}}}", "experiments=variant")
    assert plan.pairs == [("variant", "enatdac"), ("variant", "eqnac")]
    plan = load("changes={trial: {algorithms: [EQNAC]}}", "experiments=trial")
    assert plan.pairs == [("trial", "eqnac")] and plan.specs["trial", "eqnac"].grid_size == 2


def test_an_experiment_may_be_named_like_a_number(project):
    project.write("config/experiments/2024.yaml", TRIAL)
    project.write("config/experiments/1e3.yaml", "based_on: 2024")
    assert load("experiments=1e3").names() == ["1e3"]
    assert load("experiments=[2024, '1e3']").names() == ["1e3", "2024"]


def test_only_the_whole_unchanged_workflow_is_published(project):
    assert load().out == Path()
    project.write("mine.yaml", "final_runs: 2")
    assert load(files=["mine.yaml"]).out == Path("results/custom")
    assert load(files=[ROOT / "config/quick.yaml"]).out == Path("results/quick")
    assert load("out=run #1: été").out == Path("run #1: été")
    project.append("config/config.yaml", "algorithms: [eqnac]")
    assert (load().out, load().pairs) == (Path("results/custom"), [("trial", "eqnac")])


@pytest.mark.parametrize("out", [".", "./", "results/..", "{here}", "../{name}", "link"])
def test_no_spelling_of_this_folder_publishes_an_override(project, out):
    (project / "link").symlink_to(".")
    assert load("out=" + out.format(here=project.folder, name=project.folder.name)).out == Path("results/custom")


@pytest.mark.parametrize(
    "out", ["results", "results/", "link/results", "figures", "paper_tables/x", "results/experiments", "results/cache"]
)
def test_out_cannot_lie_among_the_published_files(project, out):
    (project / "link").symlink_to(".")
    assert refusal(f"out={out}").startswith("--config: out: ")


@pytest.mark.parametrize("files", [[], ["config/quick.yaml"]])
def test_the_projects_own_configuration_is_valid(monkeypatch, files):
    monkeypatch.chdir(ROOT)
    assert ("blocker", "enatdac") in load(files=files).pairs


def test_loading_a_plan_writes_nothing(project):
    before = set(project.folder.rglob("*"))
    load("final_runs=2")
    assert set(project.folder.rglob("*")) == before


def test_only_a_subset_leaves_results_out(project):
    project.write("config/experiments/other.yaml", TRIAL)
    assert load().results_of("trial", algorithms=["eqnac"]) == ["results/experiments/trial/eqnac/final.ebrl"]
    assert load("experiments=other").results_of("trial", "other") == []
    assert load("changes={trial: {algorithms: [enatdac]}}").results_of("trial", algorithms=["eqnac"]) == []
    for name, experiments, algorithms in [("trail", ["trail"], None), ("gq", ["trial"], ["gq"])]:
        with pytest.raises(ValueError, match=f"unknown .* '{name}'"):
            load().results_of(*experiments, algorithms=algorithms)


def test_options_come_out_of_a_spec_as_they_went_in(project):
    project.write("anything.py", ANYTHING)
    options = "{prizes: {0: 5.0, true: 1, '1': 2}, cap: .inf, day: 2024-01-02, walls: !!set {1, 2}, $type: x}"
    project.write(FILE, f"task: anything:Anything-v0\nsteps: 10\nalgorithms: sarsa\ntask_options: {options}")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(project.folder)
        project.write("spec.json", load().spec("trial", "sarsa").text())
    assert Spec.read(project / "spec.json").protocol["task_options"] == {
        "prizes": {0: 5.0, True: 1, "1": 2}, "cap": math.inf, "day": datetime.date(2024, 1, 2), "walls": {1, 2},
        "$type": "x",
    }  # fmt: skip


ANYTHING = """
import gymnasium
gymnasium.register("Anything-v0", lambda **_: gymnasium.make("FrozenLake-v1").unwrapped)
"""


def test_a_race_skips_the_final_seeds_and_gives_way_to_a_change_of_tuning_runs(project):
    project.write("config/experiments/raced.yaml", "task: gridworld\nsteps: 20\nrace: true\nalgorithms: [sarsa]")
    raced = load_plan(Path(), arguments=["first_tuning_seed=0", "first_final_seed=2"]).specs["raced", "sarsa"]
    assert raced.tuning_seeds == [0, 1, *range(5, 43)] and raced.final_seeds == [2, 3, 4]
    gridded = load_plan(Path(), arguments=["changes={raced: {tuning_runs: 3}}"]).specs["raced", "sarsa"]
    assert (gridded.race, gridded.tuning_seeds) == (None, [1000, 1001, 1002])


@pytest.mark.parametrize(("reads", "typo"), [({"trail": ["eqnac"]}, "'trail'"), ({"trial": ["eqnca"]}, "'eqnca'")])
@pytest.mark.parametrize("subset", [[], ["experiments=other"], ["changes={trial: {algorithms: [enatdac]}}"]])
def test_a_claims_typo_is_named_in_any_subset(project, reads, typo, subset):
    project.write("config/experiments/other.yaml", TRIAL)
    plan = load(*subset)
    assert bool(plan.finalists_of({"right": {"trial": ["eqnac"]}})) == (not subset)
    with pytest.raises(ValueError, match=f"the claim slip reads an unknown .*{typo}"):
        plan.finalists_of({"slip": reads})
