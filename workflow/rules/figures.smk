# The twelve figures of the two works. src/ebrl/report/figures/ has a file of the same name for each rule.

STOCHASTIC = ["stochastic_1", "stochastic_2", "stochastic_3"]
# The thesis's figures show its three algorithms and any that a user adds. The rivals have their own figure.
RIVALS = ["q_max", "pgq_printed", "greedy_gq"]
NOT_RIVALS = [algorithm for _, algorithm in PLAN.pairs if algorithm not in RIVALS]


rule heess_4_2:
    input:
        PLAN.figure_inputs("heess_4_2", "blocker"),
    output:
        figure_files("heess_4_2"),
    log:
        str(LOGS / "heess_4_2.log"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        manifest=lambda wildcards, input: input[0],
        module=lambda wildcards, output: Path(output[0]).stem,
    shell:
        "{params.python:q} -m ebrl.report.jobs figure {params.module} {params.manifest:q} {output:q} > {log:q} 2>&1"


use rule heess_4_2 as heess_4_1 with:
    input:
        PLAN.figure_inputs("heess_4_1", *STOCHASTIC),
    output:
        figure_files("heess_4_1"),
    log:
        str(LOGS / "heess_4_1.log"),


use rule heess_4_2 as heess_4_3 with:
    input:
        PLAN.figure_inputs("heess_4_3", "octopus"),
    output:
        figure_files("heess_4_3"),
    log:
        str(LOGS / "heess_4_3.log"),


use rule heess_4_2 as heess_b_1 with:
    input:
        PLAN.figure_inputs("heess_b_1", *STOCHASTIC, algorithms=["esarsa"]),
    output:
        figure_files("heess_b_1"),
    log:
        str(LOGS / "heess_b_1.log"),


use rule heess_4_2 as heess_b_2 with:
    input:
        PLAN.figure_inputs("heess_b_2", "gridworld"),
    output:
        figure_files("heess_b_2"),
    log:
        str(LOGS / "heess_b_2.log"),


use rule heess_4_2 as heess_b_3 with:
    input:
        PLAN.figure_inputs("heess_b_3", "blocker"),
    output:
        figure_files("heess_b_3"),
    log:
        str(LOGS / "heess_b_3.log"),


use rule heess_4_2 as heess_b_4 with:
    input:
        PLAN.figure_inputs("heess_b_4", "octopus", algorithms=["enatdac"]),
    output:
        figure_files("heess_b_4"),
    log:
        str(LOGS / "heess_b_4.log"),


use rule heess_4_2 as heess_b_5 with:
    input:
        PLAN.figure_inputs("heess_b_5", "octopus"),
    output:
        figure_files("heess_b_5"),
    log:
        str(LOGS / "heess_b_5.log"),


use rule heess_4_2 as heess_b_6 with:
    input:
        PLAN.figure_inputs("heess_b_6", "octopus"),
    output:
        figure_files("heess_b_6"),
    log:
        str(LOGS / "heess_b_6.log"),


use rule heess_4_2 as lehnert_4_1 with:
    input:
        PLAN.figure_inputs(
            "lehnert_4_1",
            "baird_sampled_stated",
            "baird_sampled",
            "baird_stated",
            "baird",
            algorithms=NOT_RIVALS,
        ),
    output:
        figure_files("lehnert_4_1"),
    log:
        str(LOGS / "lehnert_4_1.log"),


use rule heess_4_2 as lehnert_4_2 with:
    input:
        PLAN.figure_inputs("lehnert_4_2", "mountain_car_author_stated", "mountain_car_author", algorithms=NOT_RIVALS),
    output:
        figure_files("lehnert_4_2"),
    log:
        str(LOGS / "lehnert_4_2.log"),


use rule heess_4_2 as lehnert_4_3 with:
    input:
        PLAN.figure_inputs("lehnert_4_3", "acrobot_author_stated", "acrobot_author", algorithms=NOT_RIVALS),
    output:
        figure_files("lehnert_4_3"),
    log:
        str(LOGS / "lehnert_4_3.log"),
