# Executes each source in workflow/notebooks/. They read the tables, and link to the figures.


rule notebook:
    input:
        lambda wildcards: PLAN.notebook_inputs(wildcards.name),
        paper_tables(),
        extra_tables(),
    output:
        str(NOTEBOOKS / "{name}.ipynb"),
    log:
        str(LOGS / "{name}.ipynb.log"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        source=lambda wildcards: str(NOTEBOOK_SOURCES / f"{wildcards.name}.py"),
    shell:
        "{params.python:q} -m ebrl.report.jobs notebook {params.source:q} {output:q} > {log:q} 2>&1"
