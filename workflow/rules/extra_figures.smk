# Our additions. Each is drawn from its CSV, which extra_figure_data.smk makes, by the script of its name.


rule stochastic_random_sets:
    input:
        data=FIGURE_DATA / "stochastic_random_sets.csv",
        script=SCRIPTS / "stochastic_random_sets.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/stochastic_random_sets"),
    log:
        LOGS / "stochastic_random_sets.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule blocker_features:
    input:
        data=FIGURE_DATA / "blocker_features.csv",
        script=SCRIPTS / "blocker_features.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/blocker_features"),
    log:
        LOGS / "blocker_features.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule blocker_samples:
    input:
        data=FIGURE_DATA / "blocker_samples.csv",
        script=SCRIPTS / "blocker_samples.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/blocker_samples"),
    log:
        LOGS / "blocker_samples.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule blocker_readings:
    input:
        data=FIGURE_DATA / "blocker_readings.csv",
        script=SCRIPTS / "blocker_readings.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/blocker_readings"),
    log:
        LOGS / "blocker_readings.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule blocker_episode_ends:
    input:
        data=FIGURE_DATA / "blocker_episode_ends.csv",
        script=SCRIPTS / "blocker_episode_ends.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/blocker_episode_ends"),
    log:
        LOGS / "blocker_episode_ends.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule blocker_beyond:
    input:
        data=FIGURE_DATA / "blocker_beyond.csv",
        script=SCRIPTS / "blocker_beyond.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/blocker_beyond"),
    log:
        LOGS / "blocker_beyond.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule octopus_6:
    input:
        data=FIGURE_DATA / "octopus_6.csv",
        script=SCRIPTS / "octopus_6.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/octopus_6"),
    log:
        LOGS / "octopus_6.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule octopus_slow_actor:
    input:
        data=FIGURE_DATA / "octopus_slow_actor.csv",
        script=SCRIPTS / "octopus_slow_actor.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/octopus_slow_actor"),
    log:
        LOGS / "octopus_slow_actor.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule octopus_muscles:
    input:
        data=FIGURE_DATA / "octopus_muscles.csv",
        script=SCRIPTS / "octopus_muscles.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/octopus_muscles"),
    log:
        LOGS / "octopus_muscles.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule octopus_animation:
    input:
        data=FIGURE_DATA / "octopus_animation.csv",
        script=SCRIPTS / "octopus_animation.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/octopus_animation", formats=["gif"]),
    log:
        LOGS / "octopus_animation.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule octopus_sampling:
    input:
        data=FIGURE_DATA / "octopus_sampling.csv",
        script=SCRIPTS / "octopus_sampling.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/octopus_sampling"),
    log:
        LOGS / "octopus_sampling.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule sensitivity:
    input:
        data=FIGURE_DATA / "sensitivity.csv",
        script=SCRIPTS / "sensitivity.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/sensitivity"),
    log:
        LOGS / "sensitivity.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule weight_growth:
    input:
        data=FIGURE_DATA / "weight_growth.csv",
        script=SCRIPTS / "weight_growth.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/weight_growth"),
    log:
        LOGS / "weight_growth.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule thesis_textbook:
    input:
        data=FIGURE_DATA / "thesis_textbook.csv",
        script=SCRIPTS / "thesis_textbook.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/thesis_textbook"),
    log:
        LOGS / "thesis_textbook.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule thesis_rivals:
    input:
        data=FIGURE_DATA / "thesis_rivals.csv",
        script=SCRIPTS / "thesis_rivals.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/thesis_rivals"),
    log:
        LOGS / "thesis_rivals.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule mountain_car_lockup:
    input:
        data=FIGURE_DATA / "mountain_car_lockup.csv",
        script=SCRIPTS / "mountain_car_lockup.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/mountain_car_lockup"),
    log:
        LOGS / "mountain_car_lockup.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


# For any experiment, so that a new one needs no rule.
rule learning_curves:
    input:
        data=FIGURE_DATA / "{experiment}_curves.csv",
        script=SCRIPTS / "learning_curves.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/{experiment}_curves"),
    log:
        LOGS / "{experiment}_curves.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW
