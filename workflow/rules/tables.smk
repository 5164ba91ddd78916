# The tables. A report job's first input is its manifest, which lists the results that it may read.

TABLE_NAMES = ["best_settings", "final_performance", "sweep_scores", "reference_values"]


rule tables:
    input:
        PLAN.table_inputs("tables", PLAN.names(study=False)),
    output:
        [report(str(TABLES / f"{name}.csv"), category="Tables") for name in TABLE_NAMES],
    log:
        str(LOGS / "tables.log"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        manifest=lambda wildcards, input: input[0],
    shell:
        "{params.python:q} -m ebrl.report.jobs tables {params.manifest:q} {output:q} > {log:q} 2>&1"


use rule tables as study_tables with:
    input:
        PLAN.table_inputs("study_tables", PLAN.names(study=True)),
    output:
        [str(TABLES / "extra" / f"{name}.csv") for name in TABLE_NAMES],
    log:
        str(LOGS / "study_tables.log"),


use rule tables as errata with:
    input:
        PLAN.table_inputs("errata", []),
    output:
        report(str(TABLES / "errata.csv"), category="Tables"),
    log:
        str(LOGS / "errata.log"),


rule claims:
    input:
        PLAN.table_inputs("claims", PLAN.names(), folder="claims"),
    output:
        report(str(TABLES / "claims.csv"), category="Tables"),
        str(TABLES / "claims.md"),
        str(TABLES / "claims.tex"),
        str(TABLES / "claim_comparisons.csv"),
    log:
        str(LOGS / "claims.log"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        manifest=lambda wildcards, input: input[0],
    shell:
        "{params.python:q} -m ebrl.report.jobs claims {params.manifest:q} {output:q} > {log:q} 2>&1"
