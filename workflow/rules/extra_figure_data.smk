# The numbers of our additional figures. extra_figures.smk draws them.


rule stochastic_random_sets_data:
    input:
        results=results_of("stochastic_3", "stochastic_3_random_sets"),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "stochastic_random_sets.csv",
    log:
        LOGS / "stochastic_random_sets_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["exact_reward_per_step"],
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} &> {log:q}"


rule blocker_features_data:
    input:
        results=results_of(
            "blocker",
            "blocker_features_raw",
            "blocker_features_random_400",
            "blocker_features_random_1000",
            algorithms=["enatdac"],
        ),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "blocker_features.csv",
    log:
        LOGS / "blocker_features_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["reward_per_step"],
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} &> {log:q}"


rule blocker_samples_data:
    input:
        results=results_of("blocker", "blocker_samples_5", "blocker_samples_reused", algorithms=["enatdac", "eqnac"]),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "blocker_samples.csv",
    log:
        LOGS / "blocker_samples_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["reward_per_step", "policy_samples_per_step"],
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} &> {log:q}"


rule blocker_readings_data:
    input:
        results=results_of(
            "blocker", "blocker_per_episode", "blocker_sorted_starts", "blocker_rule_adjacent", "blocker_rule_farthest"
        ),
        code=code_of("ebrl.replication.heess.figure_data.blocker_published"),
    output:
        FIGURE_DATA / "blocker_readings.csv",
    log:
        LOGS / "blocker_readings_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["reward_per_step", "mean_episode_reward_per_step"],
    shell:
        "python -m ebrl.replication.heess.figure_data.blocker_published {output:q} {input.results:q}"
        " --metrics {params.metrics:q} &> {log:q}"


rule blocker_episode_ends_data:
    input:
        results=results_of(
            "blocker", "blocker_bootstrap_reset", "blocker_bootstrap_truncation", "blocker_average_from_zero"
        ),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "blocker_episode_ends.csv",
    log:
        LOGS / "blocker_episode_ends_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["reward_per_step"],
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} &> {log:q}"


rule blocker_beyond_data:
    input:
        results=results_of(
            "blocker",
            "blocker_more_hidden",
            "blocker_forgetting",
            "blocker_entropy",
            "blocker_traces",
            algorithms=["enatdac"],
        ),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "blocker_beyond.csv",
    log:
        LOGS / "blocker_beyond_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["reward_per_step"],
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} &> {log:q}"


rule octopus_6_data:
    input:
        results=results_of("octopus_6"),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "octopus_6.csv",
    log:
        LOGS / "octopus_6_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["episode_length", "reward_per_step"],
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} &> {log:q}"


rule octopus_slow_actor_data:
    input:
        results=results_of("octopus", "octopus_slow_actor", algorithms=["enatdac"]),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "octopus_slow_actor.csv",
    log:
        LOGS / "octopus_slow_actor_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["episode_length", "counterclockwise_share"],
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} &> {log:q}"


rule octopus_muscles_data:
    input:
        results=results_of("octopus", algorithms=["enatdac"]),
        code=code_of("ebrl.replication.heess.figure_data.arm_muscles"),
    output:
        FIGURE_DATA / "octopus_muscles.csv",
    log:
        LOGS / "octopus_muscles_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.replication.heess.figure_data.arm_muscles {output:q} {input.results:q} &> {log:q}"


rule octopus_animation_data:
    input:
        results=results_of("octopus", algorithms=["enatdac"]),
        code=code_of("ebrl.replication.heess.figure_data.arm_poses"),
    output:
        FIGURE_DATA / "octopus_animation.csv",
    log:
        LOGS / "octopus_animation_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.replication.heess.figure_data.arm_poses {output:q} {input.results:q} &> {log:q}"


rule octopus_sampling_data:
    input:
        results=results_of("octopus", "octopus_exact_sampling", algorithms=["enatdac", "esarsa"]),
        code=code_of("ebrl.replication.heess.figure_data.arm_sampling"),
    output:
        FIGURE_DATA / "octopus_sampling.csv",
    log:
        LOGS / "octopus_sampling_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["episode_length"],
    shell:
        "python -m ebrl.replication.heess.figure_data.arm_sampling {output:q} {input.results:q}"
        " --metrics {params.metrics:q} &> {log:q}"


rule sensitivity_data:
    input:
        results=results_of("stochastic_1", "stochastic_2", "stochastic_3", "gridworld", "blocker", "octopus"),
        code=code_of("ebrl.report.figure_data.sweeps"),
    output:
        FIGURE_DATA / "sensitivity.csv",
    log:
        LOGS / "sensitivity_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.report.figure_data.sweeps {output:q} {input.results:q} &> {log:q}"


rule weight_growth_data:
    input:
        results=results_of("stochastic_1", "stochastic_2", "stochastic_3", "gridworld", "blocker", "octopus"),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "weight_growth.csv",
    log:
        LOGS / "weight_growth_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["max_abs_theta"],
        every=2,
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --every {params.every} &> {log:q}"


rule thesis_textbook_data:
    input:
        results=results_of(
            "mountain_car_stated",
            "mountain_car",
            "acrobot_stated",
            "acrobot",
            without=["q_max", "pgq_printed", "greedy_gq"],
        ),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "thesis_textbook.csv",
    log:
        LOGS / "thesis_textbook_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["episode_length", "max_abs_q", "theta_l1"],
        every=4,
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --every {params.every} &> {log:q}"


rule thesis_rivals_data:
    input:
        results=results_of(
            "baird_sampled_stated",
            "baird_sampled",
            "mountain_car_author_stated",
            "mountain_car_author",
            "acrobot_author_stated",
            "acrobot_author",
            algorithms=["pgq", "pgq_printed", "greedy_gq", "q_rho", "q_max"],
        ),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "thesis_rivals.csv",
    log:
        LOGS / "thesis_rivals_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["max_abs_q", "episode_length"],
        seeds=20,
        every=4,
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds {params.seeds} --every {params.every} &> {log:q}"


rule mountain_car_lockup_data:
    input:
        results=results_of(
            "mountain_car_author_stated",
            "mountain_car_author",
            "mountain_car_stated",
            "mountain_car",
            algorithms=["pgq"],
        ),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "mountain_car_lockup.csv",
    log:
        LOGS / "mountain_car_lockup_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["episode_length"],
        every=2,
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --every {params.every} &> {log:q}"


# For any experiment, so that a new one needs no rule.
rule learning_curves_data:
    input:
        results=lambda wildcards: results_of(wildcards.experiment),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "{experiment}_curves.csv",
    log:
        LOGS / "{experiment}_curves_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q} &> {log:q}"
