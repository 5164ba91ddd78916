# For each experiment and algorithm: a sweep or race, the choice of its winner, and the runs on fresh seeds.
#
# Finished runs are also kept under results/cache/, which no rule declares: Snakemake deletes a job's outputs before
# it reruns the job.


rule sweep:
    input:
        spec=PLAN.file("{experiment}", "{algorithm}", "spec.json"),
        base=lambda wildcards: PLAN.base_winner(**wildcards),
    output:
        PLAN.file("{experiment}", "{algorithm}", "sweep.ebrl"),
    log:
        PLAN.file("{experiment}", "{algorithm}", "sweep.log"),
    priority: 1
    conda:
        ENVIRONMENT
    params:
        cache=str(CACHE),
    shell:
        "python -m ebrl.pipeline.jobs sweep spec={input.spec:q} base={input.base:q} cache={params.cache:q}"
        " out={output:q} > {log:q} 2>&1"


rule select:
    input:
        spec=PLAN.file("{experiment}", "{algorithm}", "spec.json"),
        base=lambda wildcards: PLAN.base_winner(**wildcards),
        scores=lambda wildcards: PLAN.sweep(**wildcards),
    output:
        PLAN.file("{experiment}", "{algorithm}", "best.ebrl"),
    log:
        PLAN.file("{experiment}", "{algorithm}", "select.log"),
    priority: 1
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.pipeline.jobs select spec={input.spec:q} base={input.base:q} scores={input.scores:q}"
        " out={output:q} > {log:q} 2>&1"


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
        cache=str(CACHE),
    shell:
        "python -m ebrl.pipeline.jobs final spec={input.spec:q} best={input.best:q} cache={params.cache:q}"
        " out={output:q} > {log:q} 2>&1"


rule finalist_runs:
    """What the claims are judged on: the winner's final runs, more of them, and as many of each runner-up."""
    input:
        spec=PLAN.file("{experiment}", "{algorithm}", "spec.json"),
        best=PLAN.file("{experiment}", "{algorithm}", "best.ebrl"),
        final=PLAN.file("{experiment}", "{algorithm}", "final.ebrl"),
    output:
        PLAN.file("{experiment}", "{algorithm}", "finalists.ebrl"),
    log:
        PLAN.file("{experiment}", "{algorithm}", "finalists.log"),
    priority: 1
    conda:
        ENVIRONMENT
    params:
        cache=str(CACHE),
    shell:
        "python -m ebrl.pipeline.jobs finalists spec={input.spec:q} best={input.best:q} cache={params.cache:q}"
        " out={output:q} > {log:q} 2>&1"
