# The numbers of the two works' twelve figures, which show as many runs as the originals. figures.smk draws them.


rule heess_4_1_data:
    input:
        results=results_of("stochastic_1", "stochastic_2", "stochastic_3"),
        code=code_of("ebrl.replication.heess.figure_data.stochastic_tasks"),
    output:
        FIGURE_DATA / "heess_4_1.csv",
    log:
        LOGS / "heess_4_1_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["reward_per_step", "exact_reward_per_step"],
        seeds=20,
    shell:
        "python -m ebrl.replication.heess.figure_data.stochastic_tasks {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds {params.seeds} &> {log:q}"


rule heess_4_2_data:
    input:
        results=results_of("blocker"),
        code=code_of("ebrl.replication.heess.figure_data.blocker_game"),
    output:
        FIGURE_DATA / "heess_4_2.csv",
    log:
        LOGS / "heess_4_2_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["reward_per_step"],
        seeds=20,
    shell:
        "python -m ebrl.replication.heess.figure_data.blocker_game {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds {params.seeds} &> {log:q}"


rule heess_4_3_data:
    input:
        results=results_of("octopus"),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "heess_4_3.csv",
    log:
        LOGS / "heess_4_3_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["episode_length"],
        seeds=10,
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds {params.seeds} &> {log:q}"


rule heess_b_1_data:
    input:
        results=results_of("stochastic_1", "stochastic_2", "stochastic_3", algorithms=["esarsa"]),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "heess_b_1.csv",
    log:
        LOGS / "heess_b_1_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["reward_per_step"],
        seeds=20,
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds {params.seeds} --whole &> {log:q}"


rule heess_b_2_data:
    input:
        results=results_of("gridworld"),
        code=code_of("ebrl.replication.heess.figure_data.grid_map"),
    output:
        FIGURE_DATA / "heess_b_2.csv",
    log:
        LOGS / "heess_b_2_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["reward_per_step"],
        seeds=20,
    shell:
        "python -m ebrl.replication.heess.figure_data.grid_map {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds {params.seeds} &> {log:q}"


rule heess_b_3_data:
    input:
        results=results_of("blocker"),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "heess_b_3.csv",
    log:
        LOGS / "heess_b_3_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["reward_per_step"],
        seeds=20,
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds {params.seeds} &> {log:q}"


rule heess_b_4_data:
    input:
        results=results_of("octopus", algorithms=["enatdac"]),
        code=code_of("ebrl.replication.heess.figure_data.arm_poses"),
    output:
        FIGURE_DATA / "heess_b_4.csv",
    log:
        LOGS / "heess_b_4_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.replication.heess.figure_data.arm_poses {output:q} {input.results:q} &> {log:q}"


rule heess_b_5_data:
    input:
        results=results_of("octopus"),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "heess_b_5.csv",
    log:
        LOGS / "heess_b_5_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["episode_length", "counterclockwise_share"],
        seeds=10,
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds {params.seeds} &> {log:q}"


rule heess_b_6_data:
    input:
        results=results_of("octopus"),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "heess_b_6.csv",
    log:
        LOGS / "heess_b_6_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["reward_per_step", "counterclockwise_share"],
        seeds=10,
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds {params.seeds} &> {log:q}"


rule lehnert_4_1_data:
    input:
        results=results_of(
            "baird_sampled_stated",
            "baird_sampled",
            "baird_stated",
            "baird",
            without=["q_max", "pgq_printed", "greedy_gq"],
        ),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "lehnert_4_1.csv",
    log:
        LOGS / "lehnert_4_1_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["mspbe", "max_abs_q"],
        seeds=20,
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds {params.seeds} &> {log:q}"


rule lehnert_4_2_data:
    input:
        results=results_of(
            "mountain_car_author_stated", "mountain_car_author", without=["q_max", "pgq_printed", "greedy_gq"]
        ),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "lehnert_4_2.csv",
    log:
        LOGS / "lehnert_4_2_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["episode_length", "max_abs_q", "theta_l1"],
        seeds=20,
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds {params.seeds} &> {log:q}"


rule lehnert_4_3_data:
    input:
        results=results_of("acrobot_author_stated", "acrobot_author", without=["q_max", "pgq_printed", "greedy_gq"]),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        FIGURE_DATA / "lehnert_4_3.csv",
    log:
        LOGS / "lehnert_4_3_data.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        metrics=["episode_length", "max_abs_q", "theta_l1"],
        seeds=20,
    shell:
        "python -m ebrl.report.figure_data.curves {output:q} {input.results:q}"
        " --metrics {params.metrics:q} --seeds {params.seeds} &> {log:q}"
