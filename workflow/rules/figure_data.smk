# The numbers of the two works' twelve figures: the runs that the claims judge, and the sources' own results.


use rule learning_curves_data as heess_4_1_data with:
    input:
        results=judged_results_of("stochastic_1", "stochastic_2", "stochastic_3"),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.heess.figure_data.stochastic_tasks"),
    pathvars:
        figure="heess_4_1",
    params:
        options="--metrics exact_reward_per_step --seeds 100",


use rule learning_curves_data as heess_4_2_data with:
    input:
        results=judged_results_of("blocker", beside="blocker_rule_adjacent"),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.heess.figure_data.blocker_game"),
    pathvars:
        figure="heess_4_2",
    params:
        options="--metrics reward_per_step --seeds 100",


use rule learning_curves_data as heess_4_3_data with:
    input:
        results=judged_results_of("octopus"),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.figure_data"),
    pathvars:
        figure="heess_4_3",
    params:
        options="--metrics episode_length --seeds 100",


use rule learning_curves_data as heess_b_1_data with:
    input:
        results=judged_results_of("stochastic_1", "stochastic_2", "stochastic_3", algorithms=["esarsa"]),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.figure_data"),
    pathvars:
        figure="heess_b_1",
    params:
        options="--metrics exact_reward_per_step --seeds 48 --whole",


use rule learning_curves_data as heess_b_2_data with:
    input:
        results=judged_results_of("gridworld"),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.heess.figure_data.grid_map"),
    pathvars:
        figure="heess_b_2",
    params:
        options="--metrics exact_reward_per_step --seeds 48",


use rule learning_curves_data as heess_b_3_data with:
    input:
        results=judged_results_of("blocker"),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.figure_data"),
    pathvars:
        figure="heess_b_3",
    params:
        options="--metrics reward_per_step --seeds 100",


use rule learning_curves_data as heess_b_4_data with:
    input:
        results=judged_results_of("octopus", algorithms=["enatdac"]),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.heess.figure_data.judged_arm"),
    pathvars:
        figure="heess_b_4",


use rule learning_curves_data as heess_b_5_data with:
    input:
        results=judged_results_of("octopus"),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.figure_data"),
    pathvars:
        figure="heess_b_5",
    params:
        options="--metrics episode_length counterclockwise_share --seeds 100",


use rule learning_curves_data as heess_b_6_data with:
    input:
        results=judged_results_of("octopus"),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.figure_data"),
    pathvars:
        figure="heess_b_6",
    params:
        options="--metrics reward_per_step counterclockwise_share --seeds 100",


use rule learning_curves_data as lehnert_4_1_data with:
    input:
        results=judged_results_of(
            "baird_sampled_stated",
            "baird_sampled",
            "baird_stated",
            "baird",
            without=["q_max", "pgq_printed", "greedy_gq"],
        ),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.figure_data"),
    pathvars:
        figure="lehnert_4_1",
    params:
        options="--metrics mspbe max_abs_q --seeds 100 --every 5",


use rule learning_curves_data as lehnert_4_2_data with:
    input:
        results=judged_results_of(
            "mountain_car_author_stated", "mountain_car_author", without=["q_max", "pgq_printed", "greedy_gq"]
        ),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.figure_data"),
    pathvars:
        figure="lehnert_4_2",
    params:
        options="--metrics episode_length max_abs_q theta_l1 --seeds 100 --every 2",


use rule learning_curves_data as lehnert_4_3_data with:
    input:
        results=judged_results_of(
            "acrobot_author_stated", "acrobot_author", without=["q_max", "pgq_printed", "greedy_gq"]
        ),
        sources=SOURCE_TABLES,
        code=code_of("ebrl.replication.figure_data"),
    pathvars:
        figure="lehnert_4_3",
    params:
        options="--metrics episode_length max_abs_q theta_l1 --seeds 100 --every 5",
