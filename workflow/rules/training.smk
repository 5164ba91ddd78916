# One sweep, one selection and one set of final runs for each experiment and algorithm.
#
# Finished runs are also kept under results/cache/, which no rule declares: Snakemake deletes a job's outputs before
# it reruns the job.


wildcard_constraints:
    experiment="[^/]+",
    algorithm="[^/]+",


rule sweep:
    input:
        spec=PLAN.file("{experiment}", "{algorithm}", "spec.json"),
        base=PLAN.base_winner,
    output:
        PLAN.file("{experiment}", "{algorithm}", "sweep.ebrl"),
    log:
        PLAN.file("{experiment}", "{algorithm}", "sweep.log"),
    priority: 1
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        cache=str(PLAN.cache),
    shell:
        "{params.python:q} -m ebrl.pipeline.jobs sweep {input.spec:q} {params.cache:q} {input.base:q} > {log:q} 2>&1"


rule select:
    input:
        spec=PLAN.file("{experiment}", "{algorithm}", "spec.json"),
        base=PLAN.base_winner,
        scores=PLAN.sweep_scores,
    output:
        PLAN.file("{experiment}", "{algorithm}", "best.ebrl"),
    log:
        PLAN.file("{experiment}", "{algorithm}", "select.log"),
    priority: 1
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        cache=str(PLAN.cache),
    shell:
        "{params.python:q} -m ebrl.pipeline.jobs select {input.spec:q} {params.cache:q} {input.base:q} > {log:q} 2>&1"


rule final_runs:
    input:
        spec=PLAN.file("{experiment}", "{algorithm}", "spec.json"),
        best=PLAN.file("{experiment}", "{algorithm}", "best.ebrl"),
    output:
        PLAN.file("{experiment}", "{algorithm}", "final.ebrl"),
    log:
        PLAN.file("{experiment}", "{algorithm}", "final.log"),
    priority: 1
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        cache=str(PLAN.cache),
    shell:
        "{params.python:q} -m ebrl.pipeline.jobs final {input.spec:q} {params.cache:q} > {log:q} 2>&1"
