# The two works' twelve figures. Each is drawn from its CSV, which figure_data.smk makes, by the script of its name.


rule heess_4_1:
    input:
        data=FIGURE_DATA / "heess_4_1.csv",
        script=SCRIPTS / "heess_4_1.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "heess_4_1"),
    log:
        LOGS / "heess_4_1.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule heess_4_2:
    input:
        data=FIGURE_DATA / "heess_4_2.csv",
        script=SCRIPTS / "heess_4_2.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "heess_4_2"),
    log:
        LOGS / "heess_4_2.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule heess_4_3:
    input:
        data=FIGURE_DATA / "heess_4_3.csv",
        script=SCRIPTS / "heess_4_3.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "heess_4_3"),
    log:
        LOGS / "heess_4_3.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule heess_b_1:
    input:
        data=FIGURE_DATA / "heess_b_1.csv",
        script=SCRIPTS / "heess_b_1.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "heess_b_1"),
    log:
        LOGS / "heess_b_1.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule heess_b_2:
    input:
        data=FIGURE_DATA / "heess_b_2.csv",
        script=SCRIPTS / "heess_b_2.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "heess_b_2"),
    log:
        LOGS / "heess_b_2.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule heess_b_3:
    input:
        data=FIGURE_DATA / "heess_b_3.csv",
        script=SCRIPTS / "heess_b_3.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "heess_b_3"),
    log:
        LOGS / "heess_b_3.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule heess_b_4:
    input:
        data=FIGURE_DATA / "heess_b_4.csv",
        script=SCRIPTS / "heess_b_4.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "heess_b_4"),
    log:
        LOGS / "heess_b_4.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule heess_b_5:
    input:
        data=FIGURE_DATA / "heess_b_5.csv",
        script=SCRIPTS / "heess_b_5.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "heess_b_5"),
    log:
        LOGS / "heess_b_5.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule heess_b_6:
    input:
        data=FIGURE_DATA / "heess_b_6.csv",
        script=SCRIPTS / "heess_b_6.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "heess_b_6"),
    log:
        LOGS / "heess_b_6.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule lehnert_4_1:
    input:
        data=FIGURE_DATA / "lehnert_4_1.csv",
        script=SCRIPTS / "lehnert_4_1.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "lehnert_4_1"),
    log:
        LOGS / "lehnert_4_1.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule lehnert_4_2:
    input:
        data=FIGURE_DATA / "lehnert_4_2.csv",
        script=SCRIPTS / "lehnert_4_2.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "lehnert_4_2"),
    log:
        LOGS / "lehnert_4_2.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW


rule lehnert_4_3:
    input:
        data=FIGURE_DATA / "lehnert_4_3.csv",
        script=SCRIPTS / "lehnert_4_3.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "lehnert_4_3"),
    log:
        LOGS / "lehnert_4_3.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW
