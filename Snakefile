# Sweep -> best setting -> final runs -> tables, figures, notebooks and the article. The README says how to run it.

from snakemake.utils import min_version

min_version("9.27")


report: "workflow/captions/overview.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/functions.smk"
include: "workflow/rules/training.smk"
include: "workflow/rules/tables.smk"
include: "workflow/rules/curves_data.smk"
include: "workflow/rules/figure_data.smk"
include: "workflow/rules/extra_figure_data.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/notebooks.smk"
include: "workflow/rules/article.smk"


rule all:
    default_target: True
    input:
        paper_tables,
        extra_tables,
        all_figures,
        ablations_and_report,
        [NOTEBOOKS / f"{name}.ipynb" for name in NOTEBOOK_NAMES],
        whole_runs_article,


rule paper:
    input:
        paper_tables,
        paper_figures,
