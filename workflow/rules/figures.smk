"""The twelve figures of the two works. src/ebrl/report/figures/ has a file of the same name for each rule."""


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
    shell:
        "{PYTHON:q} -m ebrl.report.jobs figure {rule} {input[0]:q} {output:q} > {log:q} 2>&1"
