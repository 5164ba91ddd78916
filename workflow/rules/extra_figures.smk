"""Our additions, drawn into figures/extra/."""


rule learning_curves:
    """For any experiment, so that a new one needs no rule."""
    input:
        lambda wildcards: PLAN.figure_inputs(
            f"{wildcards.experiment}_curves", wildcards.experiment, module="learning_curves"
        ),
    output:
        figure_files("{experiment}_curves", caption="learning_curves"),
    log:
        str(LOGS / "{experiment}_curves.log"),
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "{PYTHON:q} -m ebrl.report.jobs figure {rule} {input[0]:q} {output:q} > {log:q} 2>&1"
