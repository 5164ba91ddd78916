# The tables. docs/file-formats.md describes their columns.

TABLE_NAMES = ["best_settings", "finalists", "sweep_scores", "final_scores", "final_performance", "reference_values"]


rule tables:
    input:
        results=results_of(*PLAN.names(study=False)),
    output:
        [report(f"<tables>/{name}.csv", category="Tables") for name in TABLE_NAMES],
    log:
        "<logs>/tables.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.report.jobs tables {output:q} --from {input.results:q} &> {log:q}"


use rule tables as study_tables with:
    input:
        results=results_of(*PLAN.names(study=True)),
    output:
        [f"<tables>/extra/{name}.csv" for name in TABLE_NAMES],
    log:
        "<logs>/study_tables.log",


rule claims:
    input:
        results=JUDGED,
        sources=SOURCE_TABLES,
    output:
        report("<tables>/claims.csv", category="Tables"),
        "<tables>/claims.md",
        "<tables>/claims.tex",
        "<tables>/claim_comparisons.csv",
        "<tables>/claim_runs.csv",
    log:
        "<logs>/claims.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.replication.jobs claims {output:q} --from {input.results:q} &> {log:q}"


rule errata:
    output:
        report("<tables>/errata.csv", category="Tables"),
    log:
        "<logs>/errata.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.replication.jobs errata {output:q} &> {log:q}"
