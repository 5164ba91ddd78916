# Our additions, drawn into figures/extra/.

PAPER_TASKS = [*STOCHASTIC, "gridworld", "blocker", "octopus"]
CURVE_INPUTS = PLAN.curve_inputs()


rule learning_curves:
    """For any experiment, so that a new one needs no rule."""
    input:
        lambda wildcards: CURVE_INPUTS[wildcards.experiment],
    output:
        figure_files("{experiment}_curves", caption="learning_curves"),
    log:
        str(LOGS / "{experiment}_curves.log"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        manifest=lambda wildcards, input: input[0],
        module="learning_curves",
    shell:
        "{params.python:q} -m ebrl.report.jobs figure {params.module} {params.manifest:q} {output:q} > {log:q} 2>&1"


use rule heess_4_2 as octopus_6 with:
    input:
        PLAN.figure_inputs("octopus_6", "octopus_6"),
    output:
        figure_files("octopus_6"),
    log:
        str(LOGS / "octopus_6.log"),


use rule heess_4_2 as octopus_muscles with:
    input:
        PLAN.figure_inputs("octopus_muscles", "octopus", algorithms=["enatdac"]),
    output:
        figure_files("octopus_muscles"),
    log:
        str(LOGS / "octopus_muscles.log"),


use rule heess_4_2 as octopus_animation with:
    input:
        PLAN.figure_inputs("octopus_animation", "octopus", algorithms=["enatdac"]),
    output:
        report(
            str(FIGURES / "extra/octopus_animation.gif"),
            caption=str(Path(workflow.basedir, "workflow/captions/octopus_animation.rst")),
            category="Additions",
        ),
        str(TABLES / "figure_data/octopus_animation.csv"),
    log:
        str(LOGS / "octopus_animation.log"),


use rule heess_4_2 as octopus_sampling with:
    input:
        PLAN.figure_inputs("octopus_sampling", "octopus", "octopus_exact_sampling", algorithms=["enatdac", "esarsa"]),
    output:
        figure_files("octopus_sampling"),
    log:
        str(LOGS / "octopus_sampling.log"),


use rule heess_4_2 as thesis_textbook with:
    input:
        PLAN.figure_inputs(
            "thesis_textbook",
            "mountain_car_stated",
            "mountain_car",
            "acrobot_stated",
            "acrobot",
            algorithms=NOT_RIVALS,
        ),
    output:
        figure_files("thesis_textbook"),
    log:
        str(LOGS / "thesis_textbook.log"),


use rule heess_4_2 as thesis_rivals with:
    input:
        PLAN.figure_inputs(
            "thesis_rivals",
            "baird_sampled_stated",
            "baird_sampled",
            "mountain_car_author_stated",
            "mountain_car_author",
            "acrobot_author_stated",
            "acrobot_author",
            algorithms=["pgq", "q_rho", *RIVALS],
        ),
    output:
        figure_files("thesis_rivals"),
    log:
        str(LOGS / "thesis_rivals.log"),


use rule heess_4_2 as mountain_car_lockup with:
    input:
        PLAN.figure_inputs(
            "mountain_car_lockup",
            "mountain_car_author_stated",
            "mountain_car_author",
            "mountain_car_stated",
            "mountain_car",
            algorithms=["pgq"],
        ),
    output:
        figure_files("mountain_car_lockup"),
    log:
        str(LOGS / "mountain_car_lockup.log"),


use rule heess_4_2 as blocker_features with:
    input:
        PLAN.figure_inputs(
            "blocker_features",
            "blocker",
            "blocker_features_raw",
            "blocker_features_random_400",
            "blocker_features_random_1000",
            algorithms=["enatdac"],
        ),
    output:
        figure_files("blocker_features"),
    log:
        str(LOGS / "blocker_features.log"),


use rule heess_4_2 as blocker_samples with:
    input:
        PLAN.figure_inputs(
            "blocker_samples",
            "blocker",
            "blocker_samples_5",
            "blocker_samples_reused",
            algorithms=["enatdac", "eqnac"],
        ),
    output:
        figure_files("blocker_samples"),
    log:
        str(LOGS / "blocker_samples.log"),


use rule heess_4_2 as blocker_readings with:
    input:
        PLAN.figure_inputs(
            "blocker_readings",
            "blocker",
            "blocker_per_episode",
            "blocker_sorted_starts",
            "blocker_rule_adjacent",
            "blocker_rule_farthest",
        ),
    output:
        figure_files("blocker_readings"),
    log:
        str(LOGS / "blocker_readings.log"),


use rule heess_4_2 as blocker_beyond with:
    input:
        PLAN.figure_inputs(
            "blocker_beyond",
            "blocker",
            "blocker_more_hidden",
            "blocker_forgetting",
            "blocker_entropy",
            "blocker_traces",
            algorithms=["enatdac"],
        ),
    output:
        figure_files("blocker_beyond"),
    log:
        str(LOGS / "blocker_beyond.log"),


use rule heess_4_2 as blocker_episode_ends with:
    input:
        PLAN.figure_inputs(
            "blocker_episode_ends",
            "blocker",
            "blocker_bootstrap_reset",
            "blocker_bootstrap_truncation",
            "blocker_average_from_zero",
        ),
    output:
        figure_files("blocker_episode_ends"),
    log:
        str(LOGS / "blocker_episode_ends.log"),


use rule heess_4_2 as stochastic_random_sets with:
    input:
        PLAN.figure_inputs("stochastic_random_sets", "stochastic_3", "stochastic_3_random_sets"),
    output:
        figure_files("stochastic_random_sets"),
    log:
        str(LOGS / "stochastic_random_sets.log"),


use rule heess_4_2 as sensitivity with:
    input:
        PLAN.figure_inputs("sensitivity", *PAPER_TASKS),
    output:
        figure_files("sensitivity"),
    log:
        str(LOGS / "sensitivity.log"),


use rule heess_4_2 as weight_growth with:
    input:
        PLAN.figure_inputs("weight_growth", *PAPER_TASKS),
    output:
        figure_files("weight_growth"),
    log:
        str(LOGS / "weight_growth.log"),
