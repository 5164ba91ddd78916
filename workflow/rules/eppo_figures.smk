# Our own learner beside the paper's. Apart from its data's rule, so that workflow/redraw.smk can include it.


rule eppo_comparison:
    input:
        data=FIGURE_DATA / "eppo_comparison.csv",
        script=SCRIPTS / "eppo_comparison.py",
        style=STYLE,
        code=DRAWING_CODE,
    output:
        **figure_files(FIGURES / "extra/eppo_comparison"),
    log:
        LOGS / "eppo_comparison.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        DRAW
