# The numbers behind any experiment's learning curves. Every other figure's data rule inherits from this one.
#
# After `with:`, `input` is replaced whole, so each such rule names its `code` again.


rule learning_curves_data:
    input:
        results=lambda wildcards: results_of(wildcards.experiment),
        code=code_of("ebrl.report.figure_data.curves"),
    output:
        update("<tables>/figure_data/<figure>.csv"),
    log:
        "<logs>/<figure>_data.log",
    pathvars:
        figure="{experiment}_curves",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        options="",
    shell:
        "python {input.code:q} {output:q} {input.results:q} {params.options} &> {log:q}"
