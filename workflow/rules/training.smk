# For each experiment and algorithm: a sweep or race, the choice of its winner, and the runs on fresh seeds.
#
# Finished runs are also kept under results/cache/, which no rule declares: Snakemake deletes a job's outputs before
# it reruns the job.


rule sweep:
    input:
        spec="<results>/experiments/{experiment}/{algorithm}/spec.json",
        base=lambda wildcards: PLAN.base_winner(**wildcards),
    output:
        "<results>/experiments/{experiment}/{algorithm}/sweep.ebrl",
    log:
        "<results>/experiments/{experiment}/{algorithm}/sweep.log",
    priority: 1
    conda:
        ENVIRONMENT
    params:
        cache=str(CACHE),
    shell:
        "python -m ebrl.pipeline.jobs sweep spec={input.spec:q} base={input.base:q} cache={params.cache:q}"
        " out={output:q} &> {log:q}"


rule select:
    input:
        spec="<results>/experiments/{experiment}/{algorithm}/spec.json",
        base=lambda wildcards: PLAN.base_winner(**wildcards),
        scores=lambda wildcards: PLAN.sweep(**wildcards),
    output:
        "<results>/experiments/{experiment}/{algorithm}/best.ebrl",
    log:
        "<results>/experiments/{experiment}/{algorithm}/select.log",
    priority: 1
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "python -m ebrl.pipeline.jobs select spec={input.spec:q} base={input.base:q} scores={input.scores:q}"
        " out={output:q} &> {log:q}"


rule final_runs:
    input:
        spec="<results>/experiments/{experiment}/{algorithm}/spec.json",
        best="<results>/experiments/{experiment}/{algorithm}/best.ebrl",
    output:
        "<results>/experiments/{experiment}/{algorithm}/final.ebrl",
    log:
        "<results>/experiments/{experiment}/{algorithm}/final.log",
    priority: 1
    conda:
        ENVIRONMENT
    params:
        cache=str(CACHE),
    shell:
        "python -m ebrl.pipeline.jobs final spec={input.spec:q} best={input.best:q} cache={params.cache:q}"
        " out={output:q} &> {log:q}"


rule finalist_runs:
    """What the claims are judged on: the winner's final runs, more of them, and as many of each runner-up."""
    input:
        spec="<results>/experiments/{experiment}/{algorithm}/spec.json",
        best="<results>/experiments/{experiment}/{algorithm}/best.ebrl",
        final="<results>/experiments/{experiment}/{algorithm}/final.ebrl",
    output:
        "<results>/experiments/{experiment}/{algorithm}/finalists.ebrl",
    log:
        "<results>/experiments/{experiment}/{algorithm}/finalists.log",
    priority: 1
    conda:
        ENVIRONMENT
    params:
        cache=str(CACHE),
    shell:
        "python -m ebrl.pipeline.jobs finalists spec={input.spec:q} best={input.best:q} cache={params.cache:q}"
        " out={output:q} &> {log:q}"
