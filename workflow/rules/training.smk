# For each experiment and algorithm: a sweep or race, the choice of its winner, and the runs on fresh seeds.
#
# Finished runs are also kept under results/cache/, which no rule declares: Snakemake deletes a job's outputs before
# it reruns the job.


rule spec:
    """All that decides one algorithm's results in one experiment."""
    output:
        "<results>/experiments/{experiment}/{algorithm}/spec.json",
    log:
        "<results>/experiments/{experiment}/{algorithm}/spec.log",
    priority: 1
    localrule: True
    conda:
        ENVIRONMENT
    params:
        text=lambda wildcards: PLAN.spec(**wildcards).text(),
    shell:
        "printf %s {params.text:q} > {output:q} 2> {log:q}"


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
    threads: lambda wildcards: threads_for("sweep.ebrl", **wildcards)
    shell:
        "python -m ebrl.pipeline.jobs sweep {input.spec:q} {output:q} --base={input.base:q} --cores {threads} &> {log:q}"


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
        "python -m ebrl.pipeline.jobs select {input.spec:q} {output:q} --base={input.base:q} --scores={input.scores:q}"
        " &> {log:q}"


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
    threads: lambda wildcards: threads_for("final.ebrl", **wildcards)
    shell:
        "python -m ebrl.pipeline.jobs final {input.spec:q} {output:q} {input.best:q} --cores {threads} &> {log:q}"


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
    threads: lambda wildcards: threads_for("finalists.ebrl", **wildcards)
    shell:
        "python -m ebrl.pipeline.jobs finalists {input.spec:q} {output:q} {input.best:q} {input.final:q}"
        " --cores {threads} &> {log:q}"
