# The tables. docs/file-formats.md describes their columns.

TABLE_NAMES = ["best_settings", "final_performance", "sweep_scores", "reference_values"]


rule tables:
    input:
        results=results_of(*PLAN.names(study=False)),
        pairs=PLAN.record(PAIRS),
        code=code_of("ebrl.report.jobs"),
    output:
        [report(str(TABLES / f"{name}.csv"), category="Tables") for name in TABLE_NAMES],
    log:
        str(LOGS / "tables.log"),
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.report.jobs tables {output:q} --from {input.results:q} > {log:q} 2>&1"


rule study_tables:
    input:
        results=results_of(*PLAN.names(study=True)),
        pairs=PLAN.record(PAIRS),
        code=code_of("ebrl.report.jobs"),
    output:
        [str(TABLES / "extra" / f"{name}.csv") for name in TABLE_NAMES],
    log:
        str(LOGS / "study_tables.log"),
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.report.jobs tables {output:q} --from {input.results:q} > {log:q} 2>&1"


rule claims:
    input:
        results=results_of(*PLAN.names()),
        pairs=PLAN.record(PAIRS),
        code=code_of("ebrl.report.jobs"),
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
    shell:
        "python -m ebrl.report.jobs claims {output:q} --from {input.results:q} > {log:q} 2>&1"


rule errata:
    input:
        code=code_of("ebrl.report.jobs"),
    output:
        report(str(TABLES / "errata.csv"), category="Tables"),
    log:
        str(LOGS / "errata.log"),
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.report.jobs errata {output:q} > {log:q} 2>&1"
