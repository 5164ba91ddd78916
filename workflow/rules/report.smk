# What any experiment's file can ask for: baselines, ablations, and the report that shows them (docs/reports.md).


rule baselines:
    input:
        spec=lambda wildcards: first_spec(wildcards.experiment),
    output:
        "<results>/experiments/{experiment}/baselines.json",
    log:
        "<logs>/{experiment}_baselines.log",
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.pipeline.baselines {input.spec:q} {output:q} &> {log:q}"


use rule learning_curves_data as ablation_data with:
    input:
        results=lambda wildcards: results_of(*family(wildcards.experiment)),
        code=code_of("ebrl.report.figure_data.ablation"),
    pathvars:
        figure="{experiment}_ablation",


rule ablation_table:
    input:
        results=lambda wildcards: results_of(*family(wildcards.experiment)),
    output:
        "<tables>/extra/{experiment}_ablation.csv",
        "<tables>/extra/{experiment}_ablation.tex",
    log:
        "<logs>/{experiment}_ablation_table.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.report.jobs ablation {output:q} --from {input.results:q} &> {log:q}"


rule report_pdf:
    input:
        results=lambda wildcards: results_of(*(each for name in reported() for each in family(name))),
        data=report_figure_data,
        template=HOME / "workflow/documents/report.typ",
        layout=HOME / "workflow/documents/common.typ",
        scripts=[SCRIPTS / "learning_curves.py", SCRIPTS / "ablation.py"],
    output:
        PLAN.out / "report.pdf",
    log:
        "<logs>/report.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        scripts=lambda wildcards, input: Path(input.scripts[0]).parent,
        data=lambda wildcards, input: Path(input.data[0]).parent,
    shell:
        "python -m ebrl.report.pdf {output:q} {input.template:q} {params.scripts:q} {params.data:q}"
        " --from {input.results:q} &> {log:q}"
