# Dates cannot tell what is stale. So a job's inputs include a small file that describes its code and settings, and that
# is written again only when this description changes.

from urllib.parse import unquote


rule spec:
    """All that decides one algorithm's results in one experiment."""
    input:
        lambda wildcards: unless_it_holds(PLAN.file(**wildcards, name="spec.json"), PLAN.spec(**wildcards).text()),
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


rule record:
    """The digest of some code that reports, or the list of what runs."""
    input:
        lambda wildcards: unless_it_holds(PLAN.record(unquote(wildcards.name)), PLAN.record_text(wildcards.name)),
    output:
        "<results>/records/{name}.txt",
    log:
        "<logs>/records/{name}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        text=lambda wildcards: PLAN.record_text(wildcards.name),
    shell:
        "printf %s {params.text:q} > {output:q} 2> {log:q}"
