# The tables. docs/file-formats.md describes their columns.

TABLE_NAMES = ["best_settings", "finalists", "sweep_scores", "final_scores", "final_performance", "reference_values"]

PAPER_LEARNERS, THESIS_LEARNERS = ["enatdac", "eqnac", "esarsa", "nn"], ["q_rho", "gq", "pgq"]
JUDGED = {
    "stochastic_1": PAPER_LEARNERS,
    "stochastic_2": PAPER_LEARNERS,
    "stochastic_3": PAPER_LEARNERS,
    "gridworld": ["enatdac", "eqnac", "esarsa"],
    "gridworld_rates_low": ["enatdac", "eqnac", "esarsa"],
    "gridworld_rates_high": ["enatdac", "eqnac", "esarsa"],
    "blocker": PAPER_LEARNERS,
    "blocker_sorted_starts": PAPER_LEARNERS,
    "blocker_features_raw": ["enatdac"],
    "blocker_features_random_400": ["enatdac"],
    "blocker_features_random_1000": ["enatdac"],
    "blocker_samples_5": ["enatdac"],
    "blocker_samples_reused": ["enatdac"],
    "octopus": PAPER_LEARNERS,
    "octopus_slow_actor": ["enatdac"],
    "baird_sampled_stated": THESIS_LEARNERS,
    "mountain_car_author_stated": THESIS_LEARNERS,
    "mountain_car_equal_rates": THESIS_LEARNERS,
    "acrobot_author_stated": THESIS_LEARNERS,
    "acrobot_author": THESIS_LEARNERS,
    "acrobot_described_grid": THESIS_LEARNERS,
}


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
        results=PLAN.finalists_of(JUDGED),
        pairs=PLAN.record(PAIRS),
        code=code_of("ebrl.report.jobs"),
    output:
        report(str(TABLES / "claims.csv"), category="Tables"),
        str(TABLES / "claims.md"),
        str(TABLES / "claims.tex"),
        str(TABLES / "claim_comparisons.csv"),
        str(TABLES / "claim_runs.csv"),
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
