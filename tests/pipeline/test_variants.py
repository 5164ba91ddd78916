"""`vary` and `baselines` in an experiment's file, through the plan that the Snakefile loads."""

from pathlib import Path

import pytest
from miniature_project import Project

from ebrl.pipeline.plan import load_plan

TRIAL = """\
task: gridworld
steps: 400
race: {seeds: [1, 2], keep: [2], held_out: 1}
algorithms:
  enatdac: {alpha: [0.001, 0.01], hidden: [3, 5]}
  sarsa: {alpha: [0.1, 0.2]}
"""


@pytest.fixture
def planned(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(more, *arguments, **others):
        Project.with_experiments(tmp_path, {"trial": TRIAL + more, **others})
        return load_plan(Path(), [], arguments)

    return load


def test_held_variants_start_from_the_winner_and_skip_algorithms_without_the_setting(planned):
    plan = planned("vary: {hidden: [4, 8]}")
    assert plan.pairs[2:] == [("trial.hidden=4", "enatdac"), ("trial.hidden=8", "enatdac")]
    spec = plan.specs["trial.hidden=8", "enatdac"]
    assert spec.base == plan.specs["trial", "enatdac"].digest
    assert spec.grid({"alpha": 0.01, "hidden": 3}) == [{"alpha": 0.01, "hidden": 8}]
    assert spec.final_seeds == plan.specs["trial", "enatdac"].final_seeds


def test_raced_variants_tune_the_other_settings_again(planned):
    plan = planned("vary: {hidden: 8}\nothers: raced")
    spec = plan.specs["trial.hidden=8", "enatdac"]
    assert spec.grid({}) == [{"alpha": 0.001, "hidden": 8}, {"alpha": 0.01, "hidden": 8}]
    assert (spec.base, spec.race) == (None, plan.specs["trial", "enatdac"].race)


def test_options_lengths_factors_and_lists_can_be_varied(planned):
    plan = planned("vary: {layout: [[.G], [..G]], task_options.step_limit: 7, steps: 200, alpha: {times: 3}}")
    assert plan.specs["trial.layout=@2", "sarsa"].scored.task_options == {"layout": ["..G"]}
    assert plan.specs["trial.task_options.step_limit=7", "sarsa"].scored.definition.step_limit == 7
    assert plan.specs["trial.steps=200", "sarsa"].scored.length == 200
    assert plan.specs["trial.alpha=@1", "sarsa"].grid({"alpha": 0.1}) == [{"alpha": 0.3}]


def test_variants_run_with_their_experiment_and_are_not_inherited(planned):
    plan = planned("vary: {hidden: 8}", "experiments=trial", longer="based_on: trial\nsteps: 800")
    assert plan.families() == {"trial": ["trial", "trial.hidden=8"]}
    assert set(plan.experiments) == {"trial", "trial.hidden=8", "longer"}


def test_adding_variants_or_baselines_leaves_the_main_results_valid(planned):
    before, after = planned(""), planned("vary: {hidden: 8}\nbaselines: random")
    assert before.specs["trial", "sarsa"].digest == after.specs["trial", "sarsa"].digest


def test_an_edited_baseline_changes_the_spec_that_its_job_reads(planned, tmp_path):
    texts = set()
    for name, action in (("one", 0), ("one", 100)):
        Project(tmp_path).write("config/experiments/rules.py", f"def {name}(observation):\n    return {action}\n")
        texts.add(planned("baselines: [rules.py:one]").spec("trial", "sarsa").text())
    assert len(texts) == 2


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("vary: {hiden: 4}", "vary.hiden (no algorithm has this setting, so it is a task option): task_options: hiden"),
        ("vary: {hidden: [4, -1]}", "vary.hidden: algorithms.enatdac: hidden"),
        ("vary: {hidden: []}", "vary.hidden"),
        ("vary: {hidden: [4, 4]}", "a value is given twice"),
        (f"vary: {{hidden: {list(range(31))}}}", "31 values exceed the limit of 30"),
        ("vary: {a/b: 1}", "vary.a/b"),
        ("vary: [hidden]", "vary: Input should be a valid dictionary"),
        ("vary: {steps: 0}", "vary.steps"),
        ("vary: {hidden: 4}\nothers: tuned", "'held' or 'raced'"),
        ("baselines: [heuristic]", '"module:function"'),
        ("baselines: [math:nothing]", "baselines.nothing: math has no function nothing"),
        ("baselines: {sarsa: random}", "sarsa is also the name of an algorithm"),
        ("baselines: [random, random]", "random is given twice"),
        ("baselines: random\nscore: exact_reward_per_step", "playing gives no exact_reward_per_step"),
        ("baselines: random\nevaluation: {episodes: 0}", "play no episodes"),
    ],
)
def test_a_mistake_is_refused_by_its_file_and_key(planned, more, words):
    with pytest.raises(ValueError, match=r"trial\.yaml") as raised:
        planned(more)
    assert words in str(raised.value)


def test_racing_again_needs_something_to_race(planned):
    with pytest.raises(ValueError, match="raced needs a setting with several values"):
        planned("", other="based_on: trial\nvary: {hidden: 8}\nothers: raced")
