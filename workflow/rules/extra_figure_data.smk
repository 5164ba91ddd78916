# The numbers of our additional figures.


use rule learning_curves_data as eppo_comparison_data with:
    input:
        results=results_of(
            "blocker",
            "eppo_blocker_400k",
            "eppo_blocker_400k.hidden=0",
            "eppo_blocker_400k.steps=100000",
            "eppo_blocker_400k.steps=200000",
            "eppo_blocker",
            *expand(
                ["{task}", "eppo_{task}", "eppo_{task}.hidden=0"],
                task=["octopus", "stochastic_1", "stochastic_2", "stochastic_3"],
            ),
        ),
        code=code_of("ebrl.report.figure_data.curves"),
    pathvars:
        figure="eppo_comparison",
    params:
        options="--metrics reward_per_step exact_reward_per_step episode_length counterclockwise_share --seeds 16",


use rule learning_curves_data as blocker_features_data with:
    input:
        results=judged_results_of(
            "blocker",
            "blocker_features_raw",
            "blocker_features_random_400",
            "blocker_features_random_1000",
            algorithms=["enatdac"],
        ),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.figure_data"),
    pathvars:
        figure="blocker_features",
    params:
        options="--metrics reward_per_step",


use rule learning_curves_data as blocker_samples_data with:
    input:
        results=judged_results_of(
            "blocker", "blocker_samples_5", "blocker_samples_reused", algorithms=["enatdac", "eqnac"]
        ),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.figure_data"),
    pathvars:
        figure="blocker_samples",
    params:
        options="--metrics reward_per_step policy_samples_per_step",


use rule learning_curves_data as octopus_slow_actor_data with:
    input:
        results=judged_results_of("octopus", "octopus_slow_actor", algorithms=["enatdac"]),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.figure_data"),
    pathvars:
        figure="octopus_slow_actor",
    params:
        options="--metrics episode_length counterclockwise_share",


use rule learning_curves_data as octopus_cooling_data with:
    input:
        results=judged_results_of("octopus", "octopus_cold_esarsa", algorithms=["esarsa"]),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.figure_data"),
    pathvars:
        figure="octopus_cooling",
    params:
        options="--metrics episode_length",


use rule learning_curves_data as octopus_muscles_data with:
    input:
        results=results_of("octopus", algorithms=["enatdac"]),
        code=code_of("ebrl.replication.heess.figure_data.arm_muscles"),
    pathvars:
        figure="octopus_muscles",


use rule learning_curves_data as octopus_animation_data with:
    input:
        results=results_of("octopus", algorithms=["enatdac"]),
        code=code_of("ebrl.replication.heess.figure_data.arm_poses"),
    pathvars:
        figure="octopus_animation",


use rule learning_curves_data as octopus_sampling_data with:
    input:
        results=results_of("octopus", "octopus_exact_sampling", algorithms=["enatdac", "esarsa"]),
        code=code_of("ebrl.replication.heess.figure_data.arm_sampling"),
    pathvars:
        figure="octopus_sampling",
    params:
        options="--metrics episode_length",


use rule learning_curves_data as sensitivity_data with:
    input:
        results=results_of("stochastic_1", "stochastic_2", "stochastic_3", "gridworld", "blocker", "octopus"),
        code=code_of("ebrl.report.figure_data.sweeps"),
    pathvars:
        figure="sensitivity",


use rule learning_curves_data as weight_growth_data with:
    input:
        results=results_of("stochastic_1", "stochastic_2", "stochastic_3", "gridworld", "blocker", "octopus"),
        code=code_of("ebrl.report.figure_data.curves"),
    pathvars:
        figure="weight_growth",
    params:
        options="--metrics max_abs_theta --seeds 16 --every 2",


use rule learning_curves_data as thesis_textbook_data with:
    input:
        results=results_of(
            "mountain_car_stated",
            "mountain_car",
            "acrobot_stated",
            "acrobot",
            without=["q_max", "pgq_printed", "greedy_gq"],
        ),
        code=code_of("ebrl.report.figure_data.curves"),
    pathvars:
        figure="thesis_textbook",
    params:
        options="--metrics episode_length max_abs_q theta_l1 --every 8",


use rule learning_curves_data as thesis_rivals_data with:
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
    pathvars:
        figure="thesis_rivals",
    params:
        options="--metrics max_abs_q episode_length --seeds 20 --every 8",


use rule learning_curves_data as mountain_car_lockup_data with:
    input:
        results=results_of(
            "mountain_car_author_stated",
            "mountain_car_author",
            "mountain_car_stated",
            "mountain_car",
            algorithms=["pgq"],
        ),
        code=code_of("ebrl.report.figure_data.curves"),
    pathvars:
        figure="mountain_car_lockup",
    params:
        options="--metrics episode_length --every 2",


use rule learning_curves_data as lockups_data with:
    input:
        results=results_of("mountain_car_rate_ratios"),
        code=code_of("ebrl.replication.lehnert.lockups"),
    pathvars:
        figure="lockups",
