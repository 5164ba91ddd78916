# The numbers of the figure of our own learner. eppo_figures.smk draws them.


rule eppo_comparison_data:
    input:
        results=results_of(
            "blocker",
            "eppo_blocker_100k",
            "eppo_blocker_200k",
            "eppo_blocker_400k",
            "eppo_blocker_400k_independent",
            "eppo_blocker",
            *expand(
                ["{task}", "eppo_{task}", "eppo_{task}_independent"],
                task=["octopus", "stochastic_1", "stochastic_2", "stochastic_3"],
            ),
        ),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "eppo_comparison.csv",
    log:
        LOGS / "eppo_comparison_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["reward_per_step", "exact_reward_per_step", "episode_length", "counterclockwise_share"],
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds 20 &> {log:q}"
