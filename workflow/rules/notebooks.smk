# Executes each source in workflow/notebooks/. They read the tables, and link to the figures.

NOTEBOOK_SOURCES = HOME / "workflow/notebooks"
# Notebooks discuss every experiment, so a partial run has none.
NOTEBOOK_NAMES = sorted(source.stem for source in NOTEBOOK_SOURCES.glob("[!.]*.py")) if PLAN.is_whole else []
FIGURE_DATA_READ = {"octopus": ["octopus_sampling"], "thesis": ["mountain_car_lockup"]}


rule notebook:
    input:
        source=NOTEBOOK_SOURCES / "{name}.py",
        tables=lambda wildcards: [*paper_tables(wildcards), *extra_tables(wildcards)],
        data=lambda wildcards: [f"<tables>/figure_data/{name}.csv" for name in FIGURE_DATA_READ.get(wildcards.name, [])],
    output:
        update("<notebooks>/{name}.ipynb"),
    log:
        "<logs>/{name}.ipynb.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.report.notebooks {input.source:q} {output:q} &> {log:q}"


ruleorder: tutorial > notebook


rule tutorial:
    """It runs a small study of its own, and reads none of our results."""
    input:
        source=NOTEBOOK_SOURCES / "tutorial.py",
        task=HOME / "examples/patrol.py",
        code=code_of("ebrl.report.pdf"),
    output:
        notebook=update("<notebooks>/tutorial.ipynb"),
        report=update("<notebooks>/tutorial_report.pdf"),
    log:
        "<logs>/tutorial.ipynb.log",
    # It is the longest job that needs no other, so at the end it would leave cores idle.
    priority: 1
    localrule: True
    conda:
        ENVIRONMENT
    params:
        miniature=bool(PLAN.config.miniature),
    shell:
        "EBRL_MINIATURE={params.miniature} python -m ebrl.report.notebooks {input.source:q} {output.notebook:q} &> {log:q}"
