# Executes each source in workflow/notebooks/. They read the tables, and link to the figures.

NOTEBOOK_INPUTS = PLAN.notebook_inputs(NOTEBOOK_SOURCES)
FIGURE_DATA_READ = {"octopus": ["octopus_sampling"], "thesis": ["mountain_car_lockup"]}


rule notebook:
    input:
        lambda wildcards: NOTEBOOK_INPUTS[wildcards.name],
        lambda wildcards: [figure_files(name)[-1] for name in FIGURE_DATA_READ.get(wildcards.name, [])],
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
